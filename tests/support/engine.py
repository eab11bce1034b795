"""The real engine under a clock that the test moves, with the test as its worker."""

from datetime import UTC, date, datetime, timedelta
from textwrap import dedent
from zoneinfo import ZoneInfo

from orchestration import runners, scheduler
from orchestration.engine import attempts, publishing
from orchestration.engine.action_rules import Order, Verb
from orchestration.engine.actions import perform
from orchestration.engine.backfill_forecasts import BackfillRequest
from orchestration.engine.backfills import start_backfill
from orchestration.engine.jobs import job_for
from orchestration.engine.logs import LogBuffer
from orchestration.engine.measurements import with_baselines
from orchestration.engine.store import engine_step
from orchestration.models import Attempt, Instance, Node
from orchestration.runners.interface import Outcome
from orchestration.spec.files import parse_file
from studio import actions
from studio.models import Draft
from studio.publishing import Choice, preview, publish
from workspaces.models import ResourceGroup, Workspace


def moment(text):
    typed = datetime.fromisoformat(text)
    return typed.astimezone(UTC) if typed.tzinfo else typed.replace(tzinfo=UTC)


def spec(text, workflow="flow"):
    """A workflow from the YAML below its name."""
    return parse_file(f"format: 1\nworkflow: {workflow}\n{dedent(text)}".encode(), "test").spec


def shown(instance):
    return f"{instance.state}:{instance.reason}" if instance.reason else instance.state


class _Control:
    def __init__(self):
        self.buffer = LogBuffer()
        self.log = self.buffer.write

    def interruption(self):
        return None

    def process_starting(self, folder):
        pass

    def process_started(self, group):
        pass

    def process_ended(self):
        pass


class Site:
    def __init__(self, now="2026-03-04T00:00", slots=8):
        self.now = moment(now)
        self.workspace = Workspace.objects.create(name="main")
        ResourceGroup.objects.create(name="default", slots=slots)

    def draft(self, document, workflow="flow", workspace=None):
        workspace = workspace or self.workspace
        document = spec(document, workflow) if isinstance(document, str) else document
        draft = Draft.objects.filter(
            workflow__workspace=workspace, workflow__name=document.workflow
        ).first()
        if draft is None:
            return actions.create_workflow(workspace, document, None, self.now)
        actions.save_draft(draft, document.document(), draft.revision, None, self.now)
        return draft

    def publish(self, document, workflow="flow", workspace=None, **options):
        draft = self.draft(document, workflow, workspace)
        publish(draft, Choice(draft.revision), publishing.Options(**options), self.now)
        return actions.current(draft).workflow

    def preview(self, document, workflow="flow"):
        draft = self.draft(document, workflow)
        return preview(draft, Choice(draft.revision), None, self.now)

    def share(self, node, workspace):
        Node.objects.get(name=node, test_run=0).shared_with.add(workspace)

    def switch(self, enabled):
        with engine_step(self.now) as step:
            publishing.switch_scheduling(step, self.workspace, enabled)

    def backfill(self, workflows, first, last=None, named=(), **options):
        workflows = workflows if isinstance(workflows, list) else [workflows]
        nodes = Node.objects.filter(name__in=named).values_list("pk", flat=True)
        days = date.fromisoformat(first), date.fromisoformat(last or first)
        request = BackfillRequest(workflows, *days, list(nodes), **options)
        backfill = start_backfill(request, None, self.now)
        self.tick()
        return backfill

    def act(self, verb, *instances, **order):
        return perform(Order(Verb(verb), [each.pk for each in instances], **order), self.now)

    def tick(self):
        while scheduler.tick(self.now) <= self.now:
            pass

    def move_to(self, when):
        """Jump there. To the scheduler, a jump of a minute or more is downtime."""
        self.now = moment(when if "T" in when else f"{self.now.date()}T{when}")
        self.tick()

    def wait(self, **duration):
        self.now += timedelta(**duration)
        self.tick()

    def instances(self, node=None, backfill=None):
        found = Instance.objects.filter(backfill=backfill).order_by("scheduled_at", "node_id")
        return found.filter(node__name=node) if node else found

    def instance(self, node, at=None, backfill=None):
        """By the end of its local time, such as `04:00` or `03-05 04:00`; or else the first."""
        for found in self.instances(node, backfill):
            if at is None or self.local(found).endswith(at):
                return found
        raise AssertionError(f"{node} has no instance at {at}")

    def local(self, instance):
        return f"{instance.scheduled_at.astimezone(ZoneInfo(instance.timezone)):%m-%d %H:%M}"

    def states(self, node, backfill=None):
        return [shown(instance) for instance in self.instances(node, backfill)]

    def times(self, node):
        return [self.local(instance) for instance in self.instances(node)]

    def waits(self, instance):
        found = instance.dependencies.order_by("upstream_node", "upstream__scheduled_at")
        return [f"{d.upstream_node.name} {d.upstream and self.local(d.upstream)}" for d in found]

    def admitted(self):
        """The instances that hold a slot and are not yet claimed, in the order they got it."""
        return [a.instance for a in Attempt.objects.filter(state="queued").order_by("id")]

    def start(self, instance):
        claim = attempts.claim(instance.attempts.get(state="queued").pk, "test", self.now)
        assert claim is not None
        return claim

    def finish(self, claim, failure=None, **outcome):
        attempts.finish([attempts.Result(claim.attempt_id, Outcome(failure, **outcome))], self.now)

    def end(self, instance, failure=None, **outcome):
        """Start and finish it, without running its code."""
        self.finish(self.start(instance), failure, **outcome)

    def execute(self, claim):
        control = _Control()
        outcome = runners.run(with_baselines(job_for(claim), claim.instance_id), control)
        result = attempts.Result(claim.attempt_id, outcome, control.buffer.unstored())
        attempts.finish([result], self.now)

    def work(self):
        """Really run everything that can run now. Returns the instances in order."""
        ran = []
        while waiting := self.admitted():
            self.execute(self.start(waiting[0]))
            ran.append(waiting[0])
        return ran
