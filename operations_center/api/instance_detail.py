"""One instance in full."""

from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers

from operations_center.api.instance_rows import REASONS, STATES, InstanceSerializer, listed
from operations_center.deciders import decision_behind
from operations_center.diagnosis import Diagnosis, slot_holders
from operations_center.reach import Reach
from operations_center.root_causes import RootCauses
from orchestration.engine.action_rules import Order, Verb, inherited_priority, refusal, spec_of
from orchestration.engine.rounds import name_of
from orchestration.models import Action, Attempt, Dependency, Instance, Node
from orchestration.rules.gates import Need
from orchestration.rules.graph import PREVIOUS_KINDS
from orchestration.rules.schedules import local_iso
from orchestration.rules.values import output_text
from workspaces.models import User

VERBS = [verb.value for verb in Verb]
_MAX_LINKS = 200
_MAX_HOLDERS = 20
_MAX_HISTORY = 100


class CauseSerializer(serializers.Serializer):
    code = serializers.CharField()
    message = serializers.CharField()


class SampleSerializer(serializers.Serializer):
    columns = serializers.ListField(child=serializers.CharField())
    rows = serializers.ListField(
        child=serializers.ListField(child=serializers.CharField(allow_null=True))
    )
    row_count = serializers.IntegerField()


class ReportTableSerializer(SampleSerializer):
    name = serializers.CharField()
    shown = serializers.BooleanField()
    attachment = serializers.CharField(allow_null=True)


class ReportSerializer(serializers.Serializer):
    to = serializers.ListField(child=serializers.CharField())
    cc = serializers.ListField(child=serializers.CharField())
    subject = serializers.CharField()
    text = serializers.CharField()
    tables = ReportTableSerializer(many=True)
    fate = serializers.ChoiceField(["sent", "empty", "held"])


class AttemptSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    number = serializers.IntegerField(help_text="0 for a sensor's latest look that found nothing.")
    state = serializers.ChoiceField(STATES)
    reason = serializers.ChoiceField(REASONS, allow_null=True)
    message = serializers.CharField()
    version = serializers.IntegerField(source="version.number", allow_null=True)
    worker = serializers.CharField()
    queued_at = serializers.DateTimeField()
    started_at = serializers.DateTimeField(allow_null=True)
    finished_at = serializers.DateTimeField(allow_null=True)
    code = serializers.CharField(help_text="As it ran. Empty until the attempt has finished.")
    parameters = serializers.SerializerMethodField()
    sample = SampleSerializer(
        allow_null=True, help_text="In a test run, its last query's first rows."
    )
    report = ReportSerializer(allow_null=True, help_text="A report node's mail.")

    def get_parameters(self, attempt: Attempt) -> dict[str, str]:
        return attempt.parameters or {}


class LinkSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    node = serializers.CharField(allow_null=True, help_text="Null in a workspace you cannot see.")
    workspace_id = serializers.IntegerField(allow_null=True)
    instance_id = serializers.IntegerField(allow_null=True)
    scheduled_at = serializers.CharField(allow_null=True)
    state = serializers.ChoiceField(STATES, allow_null=True)
    reason = serializers.ChoiceField(REASONS, allow_null=True)
    previous_cycle = serializers.BooleanField()
    need = serializers.ChoiceField(
        [each.value for each in Need], allow_null=True, help_text="Set if it lies in a window."
    )
    met = serializers.BooleanField(help_text="It is no longer waited for.")
    released = serializers.BooleanField()


class RemedySerializer(serializers.Serializer):
    action = serializers.ChoiceField(VERBS)
    instances = serializers.ListField(child=serializers.IntegerField())
    dependencies = serializers.ListField(child=serializers.IntegerField())


class RootCauseSerializer(serializers.Serializer):
    why = CauseSerializer(many=True)
    count = serializers.IntegerField(help_text="Instances of its node that have the same cause.")
    distance = serializers.IntegerField()
    instance = InstanceSerializer(allow_null=True, help_text="Null in a workspace you cannot see.")
    log_tail = serializers.CharField()
    path = serializers.ListField(
        child=serializers.CharField(allow_null=True),
        help_text="The nodes between, from the root down. Null stands for any that are not named.",
    )
    remedy = RemedySerializer(allow_null=True, help_text="A request for `actions/`.")


class BranchDecisionSerializer(serializers.Serializer):
    message = serializers.CharField()
    instance = InstanceSerializer(allow_null=True)
    conditions = serializers.CharField()


class ActionRecordSerializer(serializers.Serializer):
    action = serializers.CharField(source="verb")
    user = serializers.CharField(source="user.username", allow_null=True)
    at = serializers.DateTimeField()
    details = serializers.DictField()


class _ExtrasSerializer(serializers.Serializer):
    why = CauseSerializer(many=True)
    root_causes = RootCauseSerializer(many=True, help_text="The ten most urgent.")
    root_cause_count = serializers.IntegerField()
    slot_holders = InstanceSerializer(many=True, help_text="The first 20 that you may see.")
    slot_holder_count = serializers.IntegerField()
    decision = BranchDecisionSerializer(allow_null=True, help_text="Of a `branch` dry run.")
    priority = serializers.IntegerField()
    loop_id = serializers.IntegerField(allow_null=True, help_text="The loop that it is a part of.")
    round = serializers.CharField(allow_null=True, help_text="That loop and its round, in words.")
    outputs = serializers.DictField(child=serializers.CharField())
    actions = serializers.ListField(child=serializers.ChoiceField(VERBS))
    history = ActionRecordSerializer(many=True, help_text="The latest 100, oldest first.")
    attempts = AttemptSerializer(many=True)
    upstreams = LinkSerializer(many=True)
    downstreams = LinkSerializer(many=True)
    upstream_count = serializers.IntegerField()
    downstream_count = serializers.IntegerField()


class InstanceDetailSerializer(InstanceSerializer, _ExtrasSerializer):
    """An instance with its attempts and links. The first 200 links are given, unmet ones first."""


def instance_detail(instance: Instance, user: User, now: datetime) -> dict[str, Any]:
    """The instance comes from `action_rules.with_facts`."""
    reach = Reach.of(user)
    why = Diagnosis(instance, reach, now).causes()
    roots = RootCauses(instance, reach, now)
    holders = slot_holders(instance, why[0].code if why else "")
    verbs = Verb if instance.workspace_id in reach.operable else ()
    priorities = (
        instance.priority_override,
        inherited_priority(instance),
        spec_of(instance).priority,
    )
    attempts = instance.attempts.select_related("version").defer("version__document")
    upstreams = _first(instance.dependencies.select_related("upstream_node__workflow"), "upstream")
    downstreams = _first(
        instance.dependants.select_related("downstream__node__workflow"), "downstream"
    )
    extras = {
        "why": why,
        "root_causes": roots.roots,
        "root_cause_count": roots.count,
        "slot_holders": listed(holders.filter(workspace_id__in=reach.visible))[:_MAX_HOLDERS],
        "slot_holder_count": holders.count(),
        "decision": decision_behind(instance, reach),
        "priority": next(each for each in priorities if each is not None),
        "loop_id": instance.round and instance.round.loop_id,
        "round": instance.round and f"{instance.round.loop.node.name}, {name_of(instance.round)}",
        "outputs": {name: output_text(output) for name, output in instance.outputs.items()},
        "actions": [verb for verb in verbs if not refusal(Order(verb, ()), instance, now)],
        "history": _history(instance),
        "attempts": attempts.order_by("number"),
        "upstreams": [_link(d, d.upstream_node, d.upstream, reach) for d in upstreams],
        "downstreams": [_link(d, d.downstream.node, d.downstream, reach) for d in downstreams],
        "upstream_count": instance.dependencies.count(),
        "downstream_count": instance.dependants.count(),
    }
    return {**InstanceSerializer(instance).data, **_ExtrasSerializer(extras).data}


def _history(instance: Instance) -> list[Action]:
    sources = [instance.actions, *([instance.backfill.actions] if instance.backfill else [])]
    found = [
        action
        for actions in sources
        for action in actions.select_related("user").order_by("-id")[:_MAX_HISTORY]
    ]
    return sorted(found, key=lambda action: action.pk)[-_MAX_HISTORY:]


def _first(links: QuerySet[Dependency], far_end: str) -> QuerySet[Dependency]:
    related = links.select_related(far_end).defer(f"{far_end}__outputs")
    return related.order_by("met", f"{far_end}__scheduled_at", "id")[:_MAX_LINKS]


def _link(
    dependency: Dependency, node: Node, other: Instance | None, reach: Reach
) -> dict[str, Any]:
    link: dict[str, Any] = {
        "id": dependency.pk,
        "previous_cycle": dependency.kind in PREVIOUS_KINDS,
        "need": dependency.need,
        "met": dependency.met,
        "released": dependency.released,
    }
    if reach.may_name(node.workflow.workspace_id, node.pk):
        link |= {"node": node.label, "workspace_id": node.workflow.workspace_id}
        if other:
            at = local_iso(other.scheduled_at, other.timezone)
            link |= {"instance_id": other.pk, "scheduled_at": at, "reason": other.reason}
    return link | {"state": other and other.state}
