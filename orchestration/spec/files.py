"""Workflow files, and their problems as `file:line: message`."""

from dataclasses import dataclass
from pathlib import Path

from orchestration.spec import limits
from orchestration.spec.problems import InvalidDocument, Problem
from orchestration.spec.validation import validate
from orchestration.spec.workflow import WorkflowSpec
from orchestration.spec.yaml_tree import Tree, YamlError, read_tree


@dataclass(frozen=True)
class FileProblem:
    file: str
    line: int
    problem: Problem

    def __str__(self) -> str:
        warning = "warning: " if self.problem.severity == "warning" else ""
        place = f"{self.problem.place}: " if self.problem.place else ""
        return f"{self.file}:{self.line}: {warning}{place}{self.problem.message}"


class InvalidFile(Exception):
    def __init__(self, problems: list[FileProblem]) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = problems


@dataclass(frozen=True)
class WorkflowFile:
    name: str
    spec: WorkflowSpec
    tree: Tree

    def locate(self, problem: Problem) -> FileProblem:
        return _locate(self.name, self.tree, problem)


def _locate(name: str, tree: Tree, problem: Problem) -> FileProblem:
    path = problem.path
    if problem.text_line and path in tree.text_lines:
        return FileProblem(name, tree.text_lines[path] + problem.text_line - 1, problem)
    while path not in tree.lines:
        path = path[:-1]
    return FileProblem(name, tree.lines[path], problem)


def _unreadable(name: str, line: int, message: str) -> InvalidFile:
    return InvalidFile([FileProblem(name, line, Problem("unreadable_file", message))])


def parse_file(content: bytes, name: str) -> WorkflowFile:
    if len(content) > limits.MAX_FILE_BYTES:
        raise _unreadable(name, 1, f"A file has at most {limits.MAX_FILE_BYTES:,} bytes.")
    try:
        tree = read_tree(content)
    except YamlError as error:
        raise _unreadable(name, error.line, str(error)) from None
    if not isinstance(tree.data, dict):
        found = "is empty" if tree.data is None else "is not a workflow"
        raise _unreadable(name, 1, f"The file {found}. Give it 'format', 'workflow' and 'nodes'.")
    try:
        return WorkflowFile(name, validate(tree.data), tree)
    except InvalidDocument as error:
        located = [_locate(name, tree, problem) for problem in error.problems]
        raise InvalidFile(sorted(located, key=lambda found: found.line)) from None


def read_file(path: Path) -> WorkflowFile:
    try:
        with path.open("rb") as stream:
            return parse_file(stream.read(limits.MAX_FILE_BYTES + 1), str(path))
    except OSError as error:
        raise _unreadable(str(path), 1, f"Cannot read the file: {error.strerror}.") from None
