"""One instance in full."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers

from operations_center.api.instance_rows import REASONS, STATES, InstanceSerializer
from operations_center.diagnosis import Diagnosis
from orchestration.engine import actions
from orchestration.models import Attempt, Dependency, Instance, Node
from orchestration.rules.graph import EdgeKind
from orchestration.rules.schedules import local_iso
from orchestration.rules.values import output_text
from workspaces.models import User, Workspace
from workspaces.roles import Permission

_MAX_LINKS = 200


class CauseSerializer(serializers.Serializer):
    code = serializers.CharField()
    message = serializers.CharField()


class SampleSerializer(serializers.Serializer):
    columns = serializers.ListField(child=serializers.CharField())
    rows = serializers.ListField(
        child=serializers.ListField(child=serializers.CharField(allow_null=True))
    )
    row_count = serializers.IntegerField()


class AttemptSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    number = serializers.IntegerField()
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
    met = serializers.BooleanField()
    released = serializers.BooleanField()


class _ExtrasSerializer(serializers.Serializer):
    why = CauseSerializer(many=True)
    outputs = serializers.DictField(child=serializers.CharField())
    actions = serializers.ListField(child=serializers.ChoiceField(["rerun", "stop"]))
    attempts = AttemptSerializer(many=True)
    upstreams = LinkSerializer(many=True)
    downstreams = LinkSerializer(many=True)
    upstream_count = serializers.IntegerField()
    downstream_count = serializers.IntegerField()


class InstanceDetailSerializer(InstanceSerializer, _ExtrasSerializer):
    """An instance with its attempts and links. The first 200 links are given, unmet ones first."""


def instance_detail(instance: Instance, user: User, now: datetime) -> dict[str, Any]:
    visible = set(Workspace.objects.visible_to(user).values_list("pk", flat=True))
    refusals = {"rerun": actions.rerun_refusal(instance), "stop": actions.stop_refusal(instance)}
    may_operate = instance.workspace.permits(user, Permission.OPERATE)
    attempts = instance.attempts.select_related("version").defer("version__document")
    upstreams = _first(instance.dependencies.select_related("upstream_node__workflow"), "upstream")
    downstreams = _first(
        instance.dependants.select_related("downstream__node__workflow"), "downstream"
    )
    extras = {
        "why": Diagnosis(instance, visible, now).causes(),
        "outputs": {name: output_text(output) for name, output in instance.outputs.items()},
        "actions": [name for name, refusal in refusals.items() if may_operate and not refusal],
        "attempts": attempts.order_by("number"),
        "upstreams": [_link(d, d.upstream_node, d.upstream, visible) for d in upstreams],
        "downstreams": [_link(d, d.downstream.node, d.downstream, visible) for d in downstreams],
        "upstream_count": instance.dependencies.count(),
        "downstream_count": instance.dependants.count(),
    }
    return {**InstanceSerializer(instance).data, **_ExtrasSerializer(extras).data}


def _first(links: QuerySet[Dependency], far_end: str) -> QuerySet[Dependency]:
    related = links.select_related(far_end).defer(f"{far_end}__outputs")
    return related.order_by("met", f"{far_end}__scheduled_at", "id")[:_MAX_LINKS]


def _link(
    dependency: Dependency, node: Node, other: Instance | None, visible: Collection[int]
) -> dict[str, Any]:
    link: dict[str, Any] = {
        "id": dependency.pk,
        "previous_cycle": dependency.kind != EdgeKind.SAME_CYCLE,
        "met": dependency.met,
        "released": dependency.released,
    }
    if node.workflow.workspace_id in visible:
        link |= {"node": node.label, "workspace_id": node.workflow.workspace_id}
        if other:
            at = local_iso(other.scheduled_at, other.timezone)
            link |= {"instance_id": other.pk, "scheduled_at": at, "reason": other.reason}
    return link | {"state": other and other.state}
