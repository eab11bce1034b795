"""The command that lists the tables of workflow files."""

import json

from tidewheel.cli.inputs import Files, Json, read
from tidewheel.cli.output import note, print_table


def lineage(files: Files, as_json: Json = False) -> None:
    """List the tables that each node reads and writes. Needs no connection."""
    # sqlglot is slow to import, and most commands have no use for it.
    from studio.lineage.tables import Reader

    loaded = read(files)
    loaded.report()
    reader = Reader(parameters={}, dialects={})
    found = {}
    for file in loaded.files:
        for name in file.spec.nodes:
            tables = reader.tables(file.spec.effective(name), file.spec.parameters)
            for problem in tables.problems:
                note(file.locate(problem.under("nodes", name)))
            label = f"{file.spec.workflow}/{name}"
            found[label] = {"reads": sorted(tables.reads), "writes": sorted(tables.writes)}
    if as_json:
        print(json.dumps(found, indent=2, sort_keys=True))
    else:
        rows = ([label, *map(", ".join, found[label].values())] for label in sorted(found))
        print_table(["Node", "Reads", "Writes"], rows)
