import re
from datetime import UTC, datetime
from pathlib import Path
from textwrap import dedent, indent

import pytest
from typer.main import get_command

from orchestration.rules.time_expressions import expand
from orchestration.spec.files import parse_file
from orchestration.spec.node import NodeSpec
from orchestration.spec.workflow import WorkflowSpec
from tests.support import graphs
from tidewheel import environment
from tidewheel.cli import app

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = [
    *sorted(ROOT.glob("*.md")),
    *sorted(ROOT.glob("[!.]*/README.md")),
    *sorted(ROOT.glob("examples/*/**/*.md")),
    *sorted(DOCS.rglob("*.md")),
]
FENCE = re.compile(r"^ *(```+|~~~+)(\w*)[^\n]*\n(.*?)^ *\1$", re.DOTALL | re.MULTILINE)
WHOLE_FILE = re.compile(r"""\bformat["']?: *1\b""")
# The YAML of Prometheus, of a CI service, of Compose, and of DataWorks or Kubernetes.
ANOTHER_PROGRAMS = re.compile(r"^(scrape_configs|groups|jobs|services|kind):", re.MULTILINE)
PACKAGES = ("tidewheel", "operations_center", "studio", "orchestration", "workspaces")
SETTING = re.compile(r"\bTIDEWHEEL_[A-Z_]*[A-Z]\b")


def name(file):
    return str(file.relative_to(ROOT))


def workflows_in(markdown):
    """YAML without a `format` is taken for nodes alone."""
    for _, language, block in FENCE.findall(markdown):
        text = dedent(block)
        if WHOLE_FILE.search(text):
            yield text
        elif language in ("yaml", "yml") and not ANOTHER_PROGRAMS.search(text):
            yield "format: 1\nworkflow: w\nnodes:\n" + indent(text, "  ")


WORKFLOWS = {
    **{
        f"{name(page)} {number}": text
        for page in PAGES
        for number, text in enumerate(workflows_in(page.read_text()))
    },
    **{name(file): file.read_text() for file in sorted(ROOT.glob("examples/*.yaml"))},
    **{name(file): file.read_text() for file in sorted(ROOT.glob("examples/*/*.yaml"))},
}


@pytest.mark.parametrize("text", WORKFLOWS.values(), ids=WORKFLOWS)
def test_each_workflow_in_the_docs_can_be_published(text):
    assert graphs.checked(parse_file(text.encode(), "example").spec).errors == []


@pytest.mark.parametrize(
    "markdown",
    [
        "```yml\na: {type: virtual}\n```",
        "1. In a list:\n   ```yaml\n   a: {type: virtual}\n   ```",
        "~~~\nformat: 1\nworkflow: w\nnodes: {a: {type: virtual}}\n~~~",
        '```json\n{"format": 1, "workflow": "w", "nodes": {"a": {"type": "virtual"}}}\n```',
    ],
)
def test_a_workflow_is_found_however_it_is_fenced(markdown):
    [text] = workflows_in(markdown)
    assert list(parse_file(text.encode(), "example").spec.nodes) == ["a"]


def prose(page):
    return FENCE.sub("", page.read_text())


def links(page):
    """Each file that the page links to or shows, with the anchor in it."""
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page))
    return [((page.parent / (path or page.name)).resolve(), anchor) for path, anchor in found]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links_and_images_lead_somewhere(page):
    broken = [
        (name(file), anchor)
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_the_readme_lists_every_page_of_the_manual():
    listed = {file for file, _ in links(ROOT / "README.md")}
    assert {name(page) for page in DOCS.rglob("*.md") if page not in listed} == set()


def test_every_page_and_image_is_reached_from_the_readme():
    reached = [ROOT / "README.md"]
    for page in reached:
        if page in PAGES:
            reached += {file for file, _ in links(page)} - set(reached)
    assert {name(file) for file in {*PAGES, *DOCS.glob("images/*")} - set(reached)} == set()


def test_the_script_retakes_every_image():
    taken = re.findall(r'take\(page, "(\w+)"\)', (ROOT / "scripts/screenshots").read_text())
    assert {image.stem for image in DOCS.glob("images/*")} == set(taken)


@pytest.mark.parametrize("model", [WorkflowSpec, NodeSpec])
def test_the_reference_names_every_key(model):
    named = set(re.findall(r"`(\w+)`", prose(DOCS / "workflow-file.md")))
    assert {field.alias or key for key, field in model.model_fields.items()} <= named


def settings_in(files):
    return {setting for file in files for setting in SETTING.findall(file.read_text())}


def test_the_settings_page_names_every_variable_and_no_page_invents_one():
    sources = [file for package in PACKAGES for file in (ROOT / package).rglob("*.py")]
    read = settings_in([*sources, ROOT / "docker-compose.yml", ROOT / "Dockerfile"])
    read.update(environment.KNOWN)
    assert settings_in([DOCS / "settings.md"]) == read
    assert {setting for page in PAGES for setting in SETTING.findall(prose(page))} <= read


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_commands_and_their_options_exist(page):
    commands = get_command(app).commands
    code = [block for _, language, block in FENCE.findall(page.read_text()) if language == "sh"]
    code += re.findall(r"`([^`]+)`", prose(page))
    lines = "\n".join(code).replace("\\\n", " ")
    calls = re.findall(r"(?:^|bin/|[;&(] *)tidewheel ([a-z-]+\b)([^\n#|;&]*)", lines, re.MULTILINE)
    for command, rest in calls:
        if not command.startswith("--"):
            options = [each.opts + each.secondary_opts for each in commands[command].params]
            known = {"--help"}.union(*options)
            assert set(re.findall(r"--[a-z][a-z-]*", rest)) <= known, command


@pytest.mark.parametrize("page", ["from-airflow.md", "from-dolphinscheduler.md"])
def test_translated_dates_have_the_values_shown(page):
    rows = re.findall(r"\| `([\dT-]+)` \| `(\$.*)` \|$", prose(DOCS / page), re.MULTILINE)
    at = datetime(2026, 3, 4, 2, tzinfo=UTC)
    assert rows
    assert [(expand(text, at), text) for _, text in rows] == rows
