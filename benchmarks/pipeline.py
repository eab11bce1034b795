"""A large workflow as a warehouse has them: marts that are built in layers from shared loads."""

import random
from typing import Any

NODES = 1000
CONNECTION = "warehouse"
_LAYERS = (("load", 10), ("clean", 12), ("join", 12), ("sum", 10), ("export", 6))
_MART = sum(width for _, width in _LAYERS)


def pipeline(name: str, *, placed: bool) -> dict[str, Any]:
    chance = random.Random(1)
    nodes: dict[str, Any] = {}
    loads: list[str] = []
    for mart in range(NODES // _MART):
        above: list[str] = []
        for depth, (step, width) in enumerate(_LAYERS):
            layer = [f"m{mart}_{step}_{index}" for index in range(width)]
            for index, node in enumerate(layer):
                after = chance.sample(above, chance.randint(1, 2)) if above else []
                if step == "join" and index == 0 and mart:
                    after.append(chance.choice(loads))
                is_shell = step in ("load", "export")
                nodes[node] = (_shell(node) if is_shell else _sql(node, after)) | {"after": after}
                if placed:
                    x, y = mart % 3 * 13 + index, mart // 3 * 6 + depth
                    nodes[node]["position"] = [x * 256, y * 120]
            loads += layer if step == "load" else []
            above = layer
    return {"format": 1, "workflow": name, "nodes": nodes}


def _shell(table: str) -> dict[str, Any]:
    return {"type": "shell", "code": f"set -eu\ntransfer --table {table} --day ${{bizdate}}\n"}


def _sql(table: str, sources: list[str]) -> dict[str, Any]:
    joins = "".join(f"JOIN {source} USING (customer_id)\n" for source in sources[1:])
    code = (
        f"DELETE FROM {table} WHERE day = '${{bizdate}}';\n"
        f"INSERT INTO {table}\nSELECT a.day, customer_id, sum(a.amount) AS amount\n"
        f"FROM {sources[0]} AS a\n{joins}WHERE a.day = '${{bizdate}}'\nGROUP BY 1, 2;\n"
    )
    return {"type": "sql", "connection": CONNECTION, "code": code}
