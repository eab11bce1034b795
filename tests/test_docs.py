import re
from pathlib import Path
from textwrap import indent

import pytest

from orchestration.spec.files import parse_file
from tests.support import graphs

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


WORKFLOWS = {
    **{
        f"{page.name} {number}": text
        for page in PAGES
        for number, text in enumerate(re.findall(r"```yaml\n(.*?)```", page.read_text(), re.DOTALL))
    },
    **{file.name: file.read_text() for file in ROOT.glob("examples/*/*.yaml")},
}


@pytest.mark.parametrize("text", WORKFLOWS.values(), ids=WORKFLOWS)
def test_each_workflow_in_the_docs_can_be_published(text):
    """One that does not start with `format` is a node alone."""
    if "format: 1" not in text:
        text = "format: 1\nworkflow: w\nnodes:\n" + indent(text, "  ")
    assert graphs.checked(parse_file(text.encode(), "example").spec).errors == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    broken = []
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]+)#?([^)]*)\)", page.read_text()):
        file = page.parent / target
        if not file.exists() or (anchor and anchor not in anchors(file)):
            broken.append((target, anchor))
    assert broken == []


def anchors(file):
    headings = re.findall(r"^#+ (.*)", file.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}
