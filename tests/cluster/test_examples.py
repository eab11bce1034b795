"""The examples, through the REST API and real Celery workers."""

import json
from pathlib import Path

import pytest

from orchestration.spec.files import read_file
from tests.support.jobs import eventually

ROOT = Path(__file__).parents[2]
EXPECTED = json.loads((ROOT / "tests/cases/examples.json").read_text())


@pytest.mark.parametrize("file", sorted(file.name for file in ROOT.glob("examples/*.yaml")))
def test_example(workspace, file):
    expected = EXPECTED[file]
    workflow = workspace.publish(read_file(ROOT / "examples" / file).spec.document())
    backfill = workspace.backfill(workflow, min(expected), max(expected))

    def settled():
        instances = workspace.instances(backfill)
        return not {"queued", "running"} & {each["state"] for each in instances} and instances

    found = {}
    for each in eventually(settled):
        state = ":".join(filter(None, [each["state"], each["reason"]]))
        found.setdefault(each["data_date"], {})[each["node"]] = state
    assert found == expected
