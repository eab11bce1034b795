"""What the editor shows about a document as it is typed. The page itself knows no rule."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from orchestration.engine.catalog import Catalog
from orchestration.engine.publishing import check_documents, surroundings_of
from orchestration.rules import calendars, schedule_words, schedules
from orchestration.spec.problems import InvalidDocument, Problem
from orchestration.spec.schedule import Schedule
from studio.actions import read_document
from studio.models import Draft
from studio.parsed_edges import Parsing, describe_parsing, parse_draft
from studio.variables import Variable, variables
from workspaces.models import User

_NEXT_TIMES = 5


@dataclass(frozen=True)
class ScheduleInfo:
    cron: str | None
    sentence: str
    summary: str
    timezone: str
    next_times: list[str]


@dataclass(frozen=True)
class NodeInfo:
    name: str
    type: str | None
    outputs: list[str]
    schedule: ScheduleInfo


@dataclass(frozen=True)
class Inspection:
    problems: list[Problem]
    schedule: ScheduleInfo | None = None
    nodes: list[NodeInfo] = field(default_factory=list)
    parsing: Parsing | None = None
    variables: list[Variable] = field(default_factory=list)


def inspect(draft: Draft, document: Any, user: User, now: datetime) -> Inspection:
    try:
        spec, unread = read_document(draft, document)
    except InvalidDocument as error:
        return Inspection(error.problems)
    surroundings = surroundings_of(draft.workflow.workspace, user, Catalog())
    parsed = parse_draft(draft, spec, surroundings)
    [problems] = check_documents({draft.workflow: parsed.spec}, surroundings, now).problems.values()
    problems += parsed.problems
    # What else seems wrong with a node may only follow from the key that could not be read.
    in_doubt = {problem.path[:2] for problem in unread}
    problems = [*unread, *(problem for problem in problems if problem.path[:2] not in in_doubt)]
    timezone = spec.timezone or surroundings.timezone
    known: dict[str, ScheduleInfo] = {}

    def describe(written: Schedule) -> ScheduleInfo:
        key = written.model_dump_json()
        if key not in known:
            schedule = calendars.bind(written, surroundings.calendars)
            times = schedules.next_times(schedule, timezone, now, _NEXT_TIMES)
            known[key] = ScheduleInfo(
                cron=schedules.cron(schedule),
                sentence=schedule_words.sentence(schedule),
                summary=schedule_words.summary(schedule),
                timezone=timezone,
                next_times=[schedules.local_iso(moment, timezone) for moment in times],
            )
        return known[key]

    nodes = {name: spec.effective(name) for name in spec.nodes}
    infos = [
        NodeInfo(name, n.type, n.output_names, describe(n.schedule)) for name, n in nodes.items()
    ]
    of_code = describe_parsing(parsed), variables(spec, surroundings, now)
    return Inspection(problems, describe(spec.schedule), infos, *of_code)
