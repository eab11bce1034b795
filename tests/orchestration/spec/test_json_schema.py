import re
from pathlib import Path
from textwrap import dedent

import pytest
from jsonschema import Draft7Validator
from ruamel.yaml import YAML

from orchestration.spec.files import InvalidFile, parse_file
from orchestration.spec.json_schema import file_schema
from orchestration.spec.node import NodeSpec
from orchestration.spec.workflow import WorkflowSpec

ROOT = Path(__file__).parents[3]
SCHEMA = file_schema()
HEAD = {"format": 1, "workflow": "w"}


def as_an_editor_reads(text):
    yaml = YAML(typ="safe")
    yaml.constructor.yaml_constructors = yaml.constructor.yaml_constructors | {
        "tag:yaml.org,2002:timestamp": lambda _, node: node.value
    }
    return yaml.load(text)


def complaints(document):
    return [error.json_path for error in Draft7Validator(SCHEMA).iter_errors(document)]


def test_it_is_a_schema_that_describes_every_key():
    Draft7Validator.check_schema(SCHEMA)
    for holder in (SCHEMA, *SCHEMA["definitions"].values()):
        assert all(key["description"] for key in holder["properties"].values())


def test_the_examples_and_the_docs_fit():
    texts = [path.read_text() for path in ROOT.glob("examples/**/*.yaml")]
    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md")):
        texts += re.findall(r"```yaml\n(.*?)```", page.read_text(), re.DOTALL)
    assert len(texts) > 20
    for text in texts:
        part = as_an_editor_reads(dedent(text))
        if part.keys() & {"jobs", "services", "scrape_configs", "groups", "kind"}:
            continue  # Another program's file.
        if part.keys() <= WorkflowSpec.model_fields.keys():
            document = HEAD | part
        else:
            is_node = part.keys() <= NodeSpec.model_fields.keys()
            document = HEAD | {"nodes": {"a": part} if is_node else part}
        assert complaints(document) == [], text


@pytest.mark.parametrize(
    ("keys", "valid"),
    [
        ("schedule: {cycle: Hour, hours: 6-22, minute: '05'}", True),
        ("schedule: {cycle: week, days: 'mon, fri', at: 2:30, valid_from: 2026-03-01}", True),
        ("after: a, mode: Dry-run, retry_on: 'error, lost', auto_parse: No, timeout: ~", True),
        ("deadline: '08:00', windows: {a: yesterday}, previous_cycle: self", True),
        ("parameters: {n: 7, x: 1.5, b: true, e: }, items: [1, 2], requirements: pandas", True),
        ("rules: {a: rows, b: {type: between, columns: x, min: 0}, c: }", True),
        ("alerts: {when: failure, to: owner}, queries: {a: select 1, b: {attach: xlsx}}", True),
        ("request: {method: post, status: 200}, body: {inner: {type: shell}}", True),
        ("tpye: shell", False),
        ("type: spark", False),
        ("retries: -1", False),
        ("retries: many", False),
        ("schedule: {at: '02:00'}", False),
        ("schedule: {cycle: day, on: x}", False),
        ("windows: {a: {over: yesterday, needs: any}}", False),
        ("body: {inner: {cod: x}}", False),
        ("position: [1]", False),
        ("code: [a]", False),
    ],
)
def test_it_agrees_with_tidewheel(keys, valid):
    text = f"format: 1\nworkflow: w\nnodes: {{n: {{{keys}}}, empty: }}"
    if valid:
        parse_file(text.encode(), "f")
    else:
        with pytest.raises(InvalidFile):
            parse_file(text.encode(), "f")
    assert (complaints(as_an_editor_reads(text)) == []) == valid
