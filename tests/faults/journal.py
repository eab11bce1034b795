"""Work whose code writes down each execution, and the promise as that record shows it."""

import random
from collections import defaultdict
from dataclasses import dataclass
from datetime import date, datetime, timedelta

NODES = 100
_FIRST_DATE = date(2025, 1, 1)
# The lock is held by every process of an execution, so it shows any that outlived its attempt.
# While a file names its worker, the code never ends by itself.
_CODE = """
cd {folder}
note() {{ echo "$1 {node} $SKYNET_BIZDATE $$ $PPID $EPOCHREALTIME" >> journal; }}
exec 9> "locks/{node}.$SKYNET_BIZDATE"
flock --nonblock 9 || note overlap
note start
if test -e "stall.$PPID"; then note stalled; sleep 3600; fi
sleep {seconds}
{stumble}
note end
"""
_STUMBLE = 'if mkdir "locks/failed.{node}.$SKYNET_BIZDATE"; then exit 1; fi'


@dataclass
class Execution:
    start: float
    end: float | None = None


def _seconds(moment):
    return datetime.fromisoformat(moment).timestamp()


class Journal:
    def __init__(self, folder, instances, seed):
        self.folder, self.instances = folder, instances
        (folder / "locks").mkdir()
        (folder / "journal").touch()
        self.days = [_FIRST_DATE + timedelta(n) for n in range(instances // NODES)]
        chance = random.Random(seed)
        self.nodes = {}
        for index in range(NODES):
            name = f"n{index}"
            stumble = _STUMBLE.format(node=name) if chance.random() < 0.03 else ""
            seconds = chance.choice([0, 0, 0.05, 0.1, 0.3])
            self.nodes[name] = {
                "type": "shell",
                "code": _CODE.format(folder=folder, node=name, seconds=seconds, stumble=stumble),
                "after": chance.sample(list(self.nodes), min(index // 10, chance.randint(0, 3))),
                "previous_cycle": {"self": index < 3},
            }

    def start(self, workspace):
        # An instance survives three lost attempts by itself, and may meet more faults than that.
        retries = {"retries": 10, "retry_interval": "1s", "retry_on": ["error", "lost"]}
        document = {"format": 1, "workflow": "journal", "defaults": retries, "nodes": self.nodes}
        workspace.call("PATCH", "", {"scheduling_enabled": False})
        workspace.backfill(workspace.publish(document), str(self.days[0]), str(self.days[-1]))

    def count(self, word):
        return (self.folder / "journal").read_text().count(f"{word} ")

    def progress(self):
        return self.count("end") / self.instances

    def _executions(self):
        found = defaultdict(dict)
        for line in (self.folder / "journal").read_text().splitlines():
            word, node, day, pid, _, at = line.split()
            assert word != "overlap", f"{node} of {day} ran twice at once."
            runs, at = found[node, date.fromisoformat(day)], float(at.replace(",", "."))
            if word == "start":
                runs[pid] = Execution(at)
            elif word == "end":
                runs[pid].end = at
        return {place: list(runs.values()) for place, runs in found.items()}

    def check(self, workspace):
        """Returns the attempts that were lost."""
        executions, rows, lost = self._executions(), workspace.all_instances(), []
        assert len(rows) == len(executions) == self.instances
        for row in rows:
            node, day = row["node"], date.fromisoformat(row["data_date"])
            runs = executions[node, day]
            attempts = [row]
            if row["attempt_count"] > 1:
                attempts = workspace.instance(row["id"])["attempts"]
            states = [attempt["state"] for attempt in attempts]
            assert states == ["failed"] * (len(attempts) - 1) + ["succeeded"], row
            lost += [attempt for attempt in attempts if attempt["reason"] == "lost"]

            own = [self._attempt_of(run, attempts) for run in runs]
            assert None not in own, f"{node} of {day} ran outside its attempts: {runs} {attempts}"
            assert len(set(own)) == len(own), f"One attempt of {node} of {day} ran twice."
            assert runs[-1].end, f"{node} of {day} succeeded, but its code did not end."
            assert own[-1] == len(attempts) - 1

            upstreams = [(parent, day) for parent in self.nodes[node]["after"]]
            if self.nodes[node]["previous_cycle"]["self"] and day != self.days[0]:
                upstreams.append((node, day - timedelta(1)))
            for upstream in upstreams:
                assert executions[upstream][-1].end < runs[0].start, f"{row} before {upstream}"
        return lost

    def _attempt_of(self, run, attempts):
        for index, attempt in enumerate(attempts):
            began, ended = _seconds(attempt["started_at"]), _seconds(attempt["finished_at"])
            if began <= run.start and (run.end or run.start) <= ended:
                return index
        return None
