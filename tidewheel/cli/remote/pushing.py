"""`push`: files to drafts, and drafts to versions."""

from collections import defaultdict
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from typing import Annotated, Any

import typer

from orchestration.rules.graph import reachable
from orchestration.spec.problems import Problem
from orchestration.spec.references import Reference
from orchestration.spec.validation import validate
from tidewheel.cli.inputs import Json
from tidewheel.cli.output import BAD_INPUT, CONFLICT, counted, note, plain, print_json, refuse
from tidewheel.cli.remote.client import Refused, Server, WorkspaceName, connect
from tidewheel.cli.remote.content import marks_of
from tidewheel.cli.remote.folders import Paths, read_all
from tidewheel.cli.remote.pairs import WORDS, Pair, fetch

# What the workspace lacks does not make a file wrong, until it is to be published.
_OF_THE_WORKSPACE = {
    f"unknown_{kind}"
    for kind in ("workflow", "connection", "secret", "resource_group", "channel", "calendar")
}
_UNDECIDED = "This unfreezes past instances. Give --unfrozen run or --unfrozen expire."


class Unfrozen(StrEnum):
    RUN = "run"
    EXPIRE = "expire"


@dataclass
class Outcome:
    workflow: str
    file: str
    # created, updated, unchanged, conflict, invalid or not_pushed.
    draft: str = "not_pushed"
    # published, unchanged, review_requested, awaits_review or refused.
    publication: str | None = None
    version: int | None = None
    review_url: str | None = None
    expired: list[dict[str, Any]] = field(default_factory=list)
    unfrozen: list[dict[str, Any]] = field(default_factory=list)
    messages: list[str] = field(default_factory=list)


def push(
    paths: Paths = None,
    publish: Annotated[
        bool, typer.Option("--publish", help="Also publish, or ask for review if that is required.")
    ] = False,
    message: Annotated[
        str, typer.Option("--message", "-m", metavar="TEXT", help="For the version or the review.")
    ] = "",
    run_expired: Annotated[
        bool, typer.Option("--run-expired", help="Run instances whose time has passed today.")
    ] = False,
    unfrozen: Annotated[
        Unfrozen | None, typer.Option(help="For the past instances of nodes that this unfreezes.")
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Overwrite drafts that changed since the pull.")
    ] = False,
    unfinished: Annotated[
        bool, typer.Option("--unfinished", help="Save drafts that could not be published yet.")
    ] = False,
    workspace: WorkspaceName = None,
    as_json: Json = False,
) -> None:
    """Save files as drafts, unless those changed since the pull."""
    if publish and unfinished:
        refuse("Give --publish or --unfinished, not both.")
    if not publish and (message or run_expired or unfrozen):
        refuse("--message, --run-expired and --unfrozen go with --publish.")
    options = {"message": message[:2000], "run_expired": run_expired}
    files = read_all(paths)
    with connect(workspace) as server:
        job = _Push(server, [Pair(server, file) for file in files])
        try:
            if job.free_of_conflicts(force) and job.valid(publish, unfinished):
                job.save()
                if publish:
                    job.publish(options | ({"unfrozen": unfrozen} if unfrozen else {}))
            else:
                note("Nothing was pushed.")
        finally:
            # Also when the server goes away halfway.
            _print(list(job.outcomes.values()), as_json)
    raise typer.Exit(job.status)


def _print(outcomes: list[Outcome], as_json: bool) -> None:
    if as_json:
        print_json(map(asdict, outcomes))
    for each in () if as_json else outcomes:
        if each.draft in ("created", "updated", "unchanged"):
            said = each.messages if each.publication != "refused" else ["Not published."]
            print(plain(" ".join([f"{each.workflow}: draft {each.draft}.", *said])))


class _Push:
    def __init__(self, server: Server, pairs: list[Pair]) -> None:
        self.server, self.pairs, self.status = server, pairs, 0
        self.outcomes = {pair.name: Outcome(pair.name, pair.file.name) for pair in pairs}
        self.upstreams: dict[str, set[str]] = {}

    def _complain(self, pair: Pair, message: str, status: int) -> None:
        note(message)
        self.outcomes[pair.name].messages.append(message)
        self.status = status

    def _located(self, pair: Pair, found: dict[str, Any]) -> str:
        keys = {key: found[key] for key in ("severity", "text_line") if key in found}
        problem = Problem(found["code"], found["message"], tuple(found["path"]), **keys)
        return str(pair.file.locate(problem))

    def free_of_conflicts(self, force: bool) -> bool:
        clashing = [
            p for p in self.pairs if not force and p.standing not in ("new", "same", "ahead")
        ]
        for pair in clashing:
            way = "Pull first, or overwrite it with --force."
            if pair.standing != "behind":
                # A plain pull would refuse this too.
                way = (
                    "Compare them with 'tidewheel diff'. "
                    "'push --force' keeps the file, and 'pull --force' the draft."
                )
            if pair.standing == "gone":
                way = "Remove the file, or make the workflow anew with --force."
            elif pair.base.history_is_cut:
                way += " If CI pushed that draft, give this clone git's whole history."
            self._complain(pair, f"{pair.file.name}: {WORDS[pair.standing]} {way}", CONFLICT)
            self.outcomes[pair.name].draft = "conflict"
        # A file with nothing new does not hold up the others.
        self.pairs = [pair for pair in self.pairs if pair not in clashing]
        return all(pair.standing == "behind" for pair in clashing)

    def valid(self, publish: bool, unfinished: bool) -> bool:
        pairs = [pair for pair in self.pairs if publish or pair.changes_draft]
        documents = [pair.outgoing for pair in pairs]
        checked = self.server.post("workflows/check/", documents=documents) if pairs else []
        for pair, found in zip(pairs, checked, strict=True):
            self.upstreams[pair.name] = set(found["upstream_workflows"])
            for problem in found["problems"]:
                if unfinished or (not publish and problem["code"] in _OF_THE_WORKSPACE):
                    problem["severity"] = "warning"
                if problem["severity"] == "error":
                    self._complain(pair, self._located(pair, problem), BAD_INPUT)
                    self.outcomes[pair.name].draft = "invalid"
                else:
                    note(self._located(pair, problem))
        return all(outcome.draft != "invalid" for outcome in self.outcomes.values())

    def save(self) -> None:
        for pair in self.pairs:
            result = "unchanged"
            if pair.changes_draft:
                result = "updated" if pair.draft else "created"
                document = pair.outgoing
                pair.draft = pair.draft or self.server.post("workflows/", name=pair.name)
                self._put(pair, document)
            self.outcomes[pair.name].draft = result
            pair.base.record(pair.marks)

    def _put(self, pair: Pair, document: dict[str, Any]) -> None:
        revision = pair.draft["revision"]
        pair.draft = self.server.put(f"{pair.route}draft/", document=document, revision=revision)

    def publish(self, options: dict[str, Any]) -> None:
        """Upstreams first. One that is refused is tried again after the others, since a node
        can be removed only once nothing depends on it."""
        pending = self._upstreams_first()
        refusals: dict[str, list[str]] = {}
        while pending:
            refusals = {p.name: found for p in pending if (found := self._publish(p, options))}
            if len(refusals) == len(pending) and not self._untie(pending, options):
                break
            pending = [pair for pair in pending if pair.name in refusals]
        in_review = [o.workflow for o in self.outcomes.values() if o.review_url]
        for pair in pending:
            outcome = self.outcomes[pair.name]
            # The files passed their check together, so only the others' turn is missing.
            if in_review and refusals[pair.name] != [_UNDECIDED]:
                outcome.publication = "awaits_review"
                outcome.messages.append(f"Push again once {', '.join(in_review)} is approved.")
                continue
            outcome.publication = "refused"
            for message in refusals[pair.name]:
                named = message if message.startswith(pair.file.name) else f"{pair.name}: {message}"
                self._complain(pair, named, BAD_INPUT)

    def _untie(self, pending: list[Pair], options: dict[str, Any]) -> bool:
        """Of workflows that need each other's new nodes, publishes one's part that needs none."""
        names = {pair.name for pair in pending}
        if self.server.workspace["review_required"]:
            return False
        for pair in pending:
            awaited = any(pair.name in self.upstreams[name] for name in names)
            if not (awaited and self.upstreams[pair.name] & names):
                continue
            preview = self._preview(pair)
            stuck = {p["path"][1] for p in _errors(preview) if p["path"][:1] == ["nodes"]}
            below = _below(pair.draft["document"], stuck)
            only = [each["id"] for each in preview["differences"] if each["name"] not in below]
            adds = any(e["id"] in only and e["name"] for e in preview["differences"])
            if stuck and adds and not self._publish(pair, options, only=only):
                self.outcomes[pair.name].messages.append("That was the part that others need.")
                return True
        return False

    def _preview(self, pair: Pair, **choice: Any) -> Any:
        revision = pair.draft["revision"]
        return self.server.post(f"{pair.route}publish/preview/", revision=revision, **choice)

    def _upstreams_first(self) -> list[Pair]:
        left, ordered = {pair.name: pair for pair in self.pairs}, []
        while left:
            ready = [name for name in left if not self.upstreams[name] & left.keys()]
            ordered += [left.pop(name) for name in ready or [next(iter(left))]]
        return ordered

    def _publish(self, pair: Pair, options: dict[str, Any], **choice: Any) -> list[str]:
        """Returns why not, if it was not."""
        outcome = self.outcomes[pair.name]
        now = fetch(self.server, pair.route)
        # Its parsed edges follow a rename that has just been published.
        if marks_of(now["document"]).content == pair.marks.content:
            pair.draft = now
        # Saving again parses edges to what has just been published.
        self._put(pair, pair.draft["document"])
        preview = self._preview(pair, **choice)
        if errors := _errors(preview):
            return [self._located(pair, problem) for problem in errors]
        if not preview["differences"]:
            outcome.publication, outcome.version = "unchanged", preview["replaces"] or None
            outcome.messages.append("Nothing to publish.")
            return []
        if preview["unfrozen"] and "unfrozen" not in options:
            return [_UNDECIDED]
        choice |= {"replaces": preview["replaces"], "commit": preview["commit"]}
        choice["revision"] = pair.draft["revision"]
        try:
            made = self._open_review(pair, preview, options) or self.server.post(
                f"{pair.route}publish/", **choice, **options
            )
        except Refused as refusal:
            if refusal.status != BAD_INPUT:
                raise
            return [str(refusal)]
        if "number" in made:
            outcome.publication, outcome.version = "published", made["number"]
            outcome.messages.append(f"Published version {made['number']}.")
        else:
            outcome.publication = "review_requested"
            outcome.review_url = self.server.link(f"studio/reviews?review={made['id']}")
            outcome.messages.append(f"Not live yet: review was requested at {outcome.review_url}")
        outcome.expired += preview["expired"]
        outcome.unfrozen += preview["unfrozen"]
        outcome.messages += _past_instances(preview, options, later=bool(outcome.review_url))
        return []

    def _open_review(self, pair: Pair, preview: dict[str, Any], options: dict[str, Any]) -> Any:
        """A request for just this, so that another run of CI does not withdraw it."""
        if not self.server.workspace["review_required"]:
            return None

        def changes(found: dict[str, Any]) -> list[Any]:
            return [(each["id"], each["lines"]) for each in found["differences"]]

        asked = options["run_expired"], options.get("unfrozen", "")
        for review in self.server.each("reviews/", workflow=pair.draft["id"], pending=True):
            same = (review["run_expired"], review["unfrozen"]) == asked
            if same and changes(self.server.get(f"reviews/{review['id']}/")) == changes(preview):
                return review
        return None


def _errors(preview: dict[str, Any]) -> list[dict[str, Any]]:
    return [problem for problem in preview["problems"] if problem["severity"] == "error"]


def _below(document: dict[str, Any], names: set[str]) -> set[str]:
    """These nodes, and those of the document that refer to them, however indirectly."""
    spec, children = validate(document), defaultdict(list)
    for name in spec.nodes:
        node = spec.effective(name)
        edges = *node.after, *node.parsed_after, *node.windows, *node.previous_cycle.nodes
        for reference in map(Reference.parse, (*edges, *node.inputs.values())):
            if reference.workflow in (None, spec.workflow):
                children[reference.node].append(name)
    return names | reachable(names, children.__getitem__)


def _past_instances(preview: dict[str, Any], options: dict[str, Any], later: bool) -> list[str]:
    said = []
    for spans, kind, runs, hint in [
        (preview["expired"], "overdue", options["run_expired"], " (--run-expired runs them)"),
        (preview["unfrozen"], "unfrozen", options.get("unfrozen") == "run", ""),
    ]:
        if spans:
            count = counted(sum(span["count"] for span in spans), f"{kind} instance")
            nodes = ", ".join(span["node"] for span in spans[:5]) + ", ..." * (len(spans) > 5)
            fate = "will run" if runs else f"will expire without running{hint}"
            said.append(f"{count} of {nodes} {fate}{' on approval' * later}.")
    return said
