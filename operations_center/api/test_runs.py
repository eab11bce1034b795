from django.db.models import F, QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from operations_center.api.instance_rows import InstanceSerializer, listed
from orchestration.engine import test_plans, test_runs
from orchestration.models import Backfill, Instance
from orchestration.spec.validation import validate
from studio.actions import current
from studio.api.fields import (
    DateField,
    DecisionsField,
    DocumentField,
    GivenValuesField,
    IdField,
    NameField,
    ParametersField,
)
from studio.api.serializers import MODES, ProblemSerializer, names
from studio.models import Draft
from studio.repositories import latest_commit
from workspaces.api.access import WorkspaceViewSet
from workspaces.refusals import Refusal
from workspaces.roles import Permission


class NewTestRunSerializer(serializers.Serializer):
    workflow = IdField()
    revision = IdField(required=False, help_text="Refuse if the draft has changed since this.")
    data_date = DateField()
    nodes = serializers.ListField(child=NameField(), required=False, help_text="Without any, all.")
    downstream = serializers.BooleanField(required=False, help_text="Also everything below them.")
    first_only = serializers.BooleanField(
        required=False, help_text="Of a minute or hour node, only the first instance."
    )
    parameters = GivenValuesField(required=False)
    send_reports = serializers.BooleanField(
        required=False, help_text="Without it, report nodes only show their mail."
    )
    decisions = DecisionsField(
        required=False,
        help_text="The branches to take as chosen, by an upstream that does not run.",
    )


class TestedNodeSerializer(serializers.Serializer):
    name = serializers.CharField()
    mode = serializers.ChoiceField(MODES)
    instance_count = serializers.IntegerField()
    next_real_data_date = serializers.DateField(allow_null=True, help_text="Set on an off day.")


class DecisionSerializer(serializers.Serializer):
    node = serializers.CharField()
    branches = names()
    recorded = serializers.ListField(child=serializers.CharField(), allow_null=True)


class MissingInputSerializer(serializers.Serializer):
    node = serializers.CharField()
    name = serializers.CharField()
    reference = serializers.CharField()
    tested = serializers.CharField(allow_null=True, help_text="Its value in the latest test run.")


class ProductionValueSerializer(serializers.Serializer):
    kind = serializers.ChoiceField(["connection", "secret", "parameter"])
    name = serializers.CharField()


class TestPlanSerializer(serializers.Serializer):
    problems = ProblemSerializer(many=True, source="errors")
    nodes = TestedNodeSerializer(many=True)
    left_out = serializers.ListField(child=serializers.CharField(), source="held_back")
    production_values = ProductionValueSerializer(
        many=True, help_text="It uses these for want of development values, or is refused."
    )
    decisions = DecisionSerializer(many=True)
    missing_inputs = MissingInputSerializer(many=True)
    has_reports = serializers.BooleanField()


class PeekSerializer(serializers.Serializer):
    workflow = IdField()
    data_date = DateField()
    source = DocumentField(
        help_text="A copy node's. With `*` in its path, the first match is read."
    )  # type: ignore[assignment]
    parameters = ParametersField(required=False, help_text="Beside the workflow's.")
    resource_group = NameField(required=False)


class TestRunQuerySerializer(serializers.Serializer):
    workflow = IdField()


class TestRunSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    data_date = serializers.DateField(source="data_date_from")
    parameters = GivenValuesField()
    created_by = serializers.CharField(source="created_by.username", allow_null=True)
    created_at = serializers.DateTimeField()


class TestInstanceSerializer(InstanceSerializer):
    draft_node_id = serializers.SerializerMethodField(help_text="The node's `id` in the document.")

    def get_draft_node_id(self, instance: Instance) -> str:
        return str(instance.node_key).partition(":")[2]  # type: ignore[attr-defined]


class TestRunDetailSerializer(TestRunSerializer):
    instances = TestInstanceSerializer(many=True, source="tested")


class TestRunViewSet(WorkspaceViewSet):
    """Runs of a draft. Production sees neither their instances nor their outputs."""

    write_permission = Permission.EDIT
    serializer_class = TestRunDetailSerializer

    def get_queryset(self) -> QuerySet[Backfill]:
        return self.workspace.backfills.filter(is_test=True).select_related("created_by")

    def _draft(self, workflow_id: int) -> Draft:
        return get_object_or_404(Draft.objects, workflow__workspace=self.workspace, pk=workflow_id)

    def _plan(self, *, to_run: bool = False) -> test_plans.Plan:
        form = self.validated(NewTestRunSerializer)
        draft = current(self._draft(form.pop("workflow")), form.pop("revision", None))
        commit = latest_commit(self.workspace, draft.document, development=True) if to_run else ""
        wanted = test_plans.Request(**form, commit=commit)
        return test_plans.Plan(
            draft.workflow, validate(draft.document), wanted, self.user, timezone.now()
        )

    def _detail(self, run: Backfill, status: int = 200) -> Response:
        tested = listed(run.instances.filter(left_out=False)).annotate(node_key=F("node__key"))
        run.tested = tested.order_by("scheduled_at", "id")  # type: ignore[attr-defined]
        return Response(TestRunDetailSerializer(run).data, status)

    @extend_schema(parameters=[TestRunQuerySerializer], responses=TestRunSerializer(many=True))
    def list(self, request: Request, **_: int) -> Response:
        """A workflow's latest test runs, newest first."""
        draft = self._draft(
            self.validated(TestRunQuerySerializer, request.query_params)["workflow"]
        )
        runs = test_runs.runs_of(draft.workflow).select_related("created_by")
        return Response(TestRunSerializer(runs, many=True).data)

    def retrieve(self, request: Request, **_: int) -> Response:
        """One test run, with its instances."""
        return self._detail(self.get_object())

    @extend_schema(request=NewTestRunSerializer)
    def create(self, request: Request, **_: int) -> Response:
        """Run the saved draft, or a part of it, for one data date."""
        return self._detail(
            test_runs.start(self._plan(to_run=True), self.user, timezone.now()), 201
        )

    @extend_schema(request=NewTestRunSerializer, responses=TestPlanSerializer)
    @action(detail=False, methods=["post"])
    def preview(self, request: Request, **_: int) -> Response:
        """What a test run would do, and what it must be told."""
        return Response(TestPlanSerializer(self._plan()).data)

    @extend_schema(request=PeekSerializer)
    @action(detail=False, methods=["post"])
    def peek(self, request: Request, **_: int) -> Response:
        """Have a worker read a file's first rows. They become the `sample` of the one instance."""
        form = self.validated(PeekSerializer)
        draft, now = self._draft(form.pop("workflow")), timezone.now()
        wanted = test_plans.Request(form.pop("data_date"))
        node = {"type": "copy", "id": "preview", "timeout": "5m", **form}
        kept = ("format", "workflow", "timezone", "parameters")
        document = {key: draft.document[key] for key in kept if key in draft.document}
        spec = validate(document | {"nodes": {"preview": node}})
        source = spec.nodes["preview"].source
        if not source or not source.path or source.query:
            raise Refusal("no_file", "Give the path of a file.", "source")
        plan = test_plans.Plan(draft.workflow, spec, wanted, self.user, now)
        # It has no target, and the worker tells the format.
        plan.errors = [each for each in plan.errors if not {"target", "format"} & {*each.path}]
        return self._detail(test_runs.start(plan, self.user, now, peek=True), 201)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def stop(self, request: Request, **_: int) -> Response:
        """Stop all of its instances that have not ended."""
        run = self.get_object()
        test_runs.stop(run, timezone.now())
        return self._detail(run)
