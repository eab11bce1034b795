from difflib import ndiff
from pathlib import Path

import pytest

from orchestration.spec.files import parse_file
from orchestration.spec.patching import patch_yaml
from orchestration.spec.validation import validate
from orchestration.spec.writing import write_yaml

EXAMPLES = sorted((Path(__file__).parents[3] / "examples").glob("*.yaml"))
TYPED = """\
# Top.
format: 1
workflow: w
nodes:
    # About a.
    a:
        code: |
            echo 1
            # Code, no comment.
        type: Shell  # Why.

    # About b.
    b: {type: virtual, after: a}
# End.
"""


def patched(text, edit):
    document = parse_file(text.encode(), "f").spec.document()
    edit(document["nodes"])
    result = patch_yaml(text.encode(), validate(document).document())
    return result and result.decode()


@pytest.mark.parametrize(
    ("edit", "old", "new"),
    [
        (lambda n: n["a"].update(type="python"), "Shell", "python"),
        (lambda n: n.pop("b"), "\n    # About b.\n    b: {type: virtual, after: a}\n", ""),
        (lambda n: n.update(c={"type": "sql"}), "# End.", "    c:\n      type: sql\n# End."),
        (
            lambda n: n["a"].update(code="x\n\ny\n"),
            "            echo 1\n            # Code, no comment.",
            "          x\n\n          y",
        ),
    ],
)
def test_only_what_changed_is_written(edit, old, new):
    assert patched(TYPED, edit) == TYPED.replace(old, new)


def test_a_change_that_an_alias_would_spread_is_refused():
    text = "format: 1\nworkflow: w\nnodes:\n  a: &a\n    retries: 1\n  b: *a\n"
    assert patched(text, lambda nodes: nodes["a"].update(retries=2)) is None


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.name)
def test_a_small_edit_of_an_exported_file_is_one_line(path):
    def edit(nodes):
        next(iter(nodes.values()))["priority"] = 77

    assert patched(path.read_text(), edit)
    text = write_yaml(parse_file(path.read_bytes(), "f").spec.document())
    lines = ndiff(text.splitlines(), patched(text, edit).splitlines())
    assert [line for line in lines if line[0] == "+"] == ["+     priority: 77"]
