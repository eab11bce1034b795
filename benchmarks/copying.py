"""A large CSV file into PostgreSQL: a copy node beside psql."""

import random
import subprocess
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import date, datetime, timedelta
from pathlib import Path
from statistics import median

import psutil

from tests.support import services
from tests.support.remote import Workspace
from tests.support.servers import Server

ROWS = 5_000_000
_TABLE = """DROP TABLE IF EXISTS orders; CHECKPOINT; CREATE TABLE orders
    (id bigint, zip text, customer text, amount numeric(12, 2), ordered_on date)"""


def _write_orders(file: Path) -> None:
    chance, days = random.Random(1), [date(2025, 1, 1) + timedelta(n) for n in range(365)]
    with file.open("w") as lines:
        lines.write("id,zip,customer,amount,ordered_on\n")
        lines.writelines(
            f"{n},{chance.randrange(100_000):05},Customer {chance.randrange(10**6)},"
            f"{chance.randrange(10**6) / 100},{chance.choice(days)}\n"
            for n in range(ROWS)
        )


def _peak_megabytes(server: Server) -> float:
    """Of the process that does the copy, so far."""
    for child in psutil.Process(server.parts["serve"][0].process.pid).children():
        with suppress(psutil.Error, OSError, IndexError):
            if "copying" in child.cmdline():
                status = Path(f"/proc/{child.pid}/status").read_text()
                return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6
    return 0


def measure_copy(server: Server, rounds: int) -> Iterator[list[str]]:
    file = server.folder / "orders.csv"
    _write_orders(file)
    node = {
        "type": "copy",
        "source": {"connection": "files", "path": file.name},
        "target": {"connection": "warehouse", "table": "orders", "write": "append"},
    }
    ours, theirs, peak = [], [], 0.0
    with services.postgres(durable=True) as database, closing(server.api()) as client:

        def psql(*commands: str) -> None:
            options = [f"--command={command}" for command in commands]
            subprocess.run(["psql", "-X", database.url, *options], check=True, capture_output=True)

        workspace = Workspace(client)
        for name, url in (("files", f"file://{server.folder}"), ("warehouse", database.url)):
            workspace.call("POST", "connections/", {"name": name, "url": url})
        workflow = workspace.publish({"format": 1, "workflow": "w", "nodes": {"copy": node}})
        for _ in range(rounds):
            psql(*_TABLE.split(";"))
            began = time.perf_counter()
            psql(f"\\copy orders FROM '{file}' CSV HEADER")
            theirs.append(time.perf_counter() - began)

            psql(*_TABLE.split(";"))
            backfill = workspace.backfill(workflow)
            while not (row := workspace.instances(backfill)[0])["finished_at"]:
                peak = max(peak, _peak_megabytes(server))
                time.sleep(0.5)
            assert row["progress"] == f"{ROWS:,} rows", row
            start, end = (datetime.fromisoformat(row[key]) for key in ("started_at", "finished_at"))
            ours.append((end - start).total_seconds())
    yield [f"psql's \\copy of {file.stat().st_size / 1e6:.0f} MB", f"{median(theirs):.1f} s"]
    ratio = median(ours) / median(theirs)
    yield ["A copy node", f"{median(ours):.1f} s, {ratio:.2f} ×, {peak:.0f} MB"]
