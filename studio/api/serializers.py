"""The shapes of workflows and their checks."""

from typing import get_args

from rest_framework import serializers

from orchestration.spec.node import NodeType
from studio.api.fields import DocumentField, FolderField, NameField
from studio.api.parsing import ParsingSerializer, VariableSerializer
from studio.history import History
from studio.models import Draft
from workspaces.api.schema import PathField

NODE_TYPES = get_args(NodeType)
MODES = ["normal", "dry_run", "frozen"]


def names() -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField())


class WorkflowSerializer(serializers.Serializer):
    id = serializers.IntegerField(source="pk")
    name = serializers.CharField(source="workflow.name")
    folder = serializers.CharField()
    description = serializers.SerializerMethodField()
    timezone = serializers.SerializerMethodField()
    node_count = serializers.SerializerMethodField()
    published_version = serializers.IntegerField(source="workflow.version.number", allow_null=True)
    change_count = serializers.SerializerMethodField(help_text="Parts that differ from production.")
    updated_at = serializers.DateTimeField()

    def get_description(self, draft: Draft) -> str:
        return str(draft.document.get("description", ""))

    def get_timezone(self, draft: Draft) -> str:
        return str(draft.document.get("timezone", draft.workflow.workspace.timezone))

    def get_change_count(self, draft: Draft) -> int:
        history = self.context.get("history") or History([draft.workflow.version])
        return history.count_unpublished(draft)

    def get_node_count(self, draft: Draft) -> int:
        return len(draft.document.get("nodes", ()))


class WorkflowDetailSerializer(WorkflowSerializer):
    document = DocumentField()
    revision = serializers.IntegerField()


class NewWorkflowSerializer(serializers.Serializer):
    name = NameField()
    folder = FolderField(required=False)


class ImportSerializer(serializers.Serializer):
    file = serializers.FileField(allow_empty_file=True, help_text="A workflow file.")
    name = NameField(required=False, help_text="Without it, the name in the file.")
    folder = FolderField(required=False)
    replace = serializers.BooleanField(
        required=False, help_text="If the name is taken, replace that workflow's draft."
    )


class DocumentSerializer(serializers.Serializer):
    document = DocumentField()


class RevisionSerializer(serializers.Serializer):
    revision = serializers.IntegerField(
        min_value=1, max_value=2**31 - 2, help_text="The revision that the caller last saw."
    )


class DraftSerializer(DocumentSerializer, RevisionSerializer):
    lenient = serializers.BooleanField(
        required=False,
        help_text="Leave keys whose values cannot be read as they were, and save all the others.",
    )


class SavedDraftSerializer(WorkflowDetailSerializer):
    withheld = serializers.ListField(child=PathField(), help_text="The keys that were not saved.")


class KeyChangeSerializer(serializers.Serializer):
    path = PathField()
    value = serializers.JSONField(allow_null=True, help_text="Null removes the key.")


class FixSerializer(serializers.Serializer):
    label = serializers.CharField()  # type: ignore[assignment]
    changes = KeyChangeSerializer(many=True)


class ProblemSerializer(serializers.Serializer):
    code = serializers.CharField()
    message = serializers.CharField()
    severity = serializers.ChoiceField(["error", "warning"])
    path = PathField()
    text_line = serializers.IntegerField(allow_null=True)
    fix = FixSerializer(allow_null=True)


class ScheduleInfoSerializer(serializers.Serializer):
    cron = serializers.CharField(allow_null=True)
    sentence = serializers.CharField()
    summary = serializers.CharField()
    timezone = serializers.CharField()
    next_times = names()


class CheckedNodeSerializer(serializers.Serializer):
    name = serializers.CharField()
    type = serializers.ChoiceField(NODE_TYPES, allow_null=True)
    outputs = names()
    schedule = ScheduleInfoSerializer()


class CheckSerializer(serializers.Serializer):
    problems = ProblemSerializer(many=True)
    schedule = ScheduleInfoSerializer(allow_null=True)
    nodes = CheckedNodeSerializer(many=True)
    parsing = ParsingSerializer(allow_null=True)
    variables = VariableSerializer(many=True)
