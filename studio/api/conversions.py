"""The shapes of an import from DataWorks, and of its report."""

from rest_framework import serializers

from studio.api.fields import FolderField


class ExportsSerializer(serializers.Serializer):
    files = serializers.ListField(
        child=serializers.FileField(allow_empty_file=True),
        allow_empty=False,
        help_text="FlowSpec exports: JSON, YAML or zip.",
    )


class ConvertSerializer(ExportsSerializer):
    folder = FolderField(required=False)


class ConversionNoteSerializer(serializers.Serializer):
    message = serializers.CharField()
    nodes = serializers.ListField(child=serializers.CharField())


class ConvertedNodeSerializer(serializers.Serializer):
    name = serializers.CharField()
    was = serializers.CharField(help_text="Its task type in DataWorks.")
    type = serializers.CharField()
    mode = serializers.CharField()


class ConvertedWorkflowSerializer(serializers.Serializer):
    name = serializers.CharField()
    source = serializers.CharField(help_text="The file that it came from.")  # type: ignore[assignment]
    converted = ConvertedNodeSerializer(many=True)
    approximated = ConversionNoteSerializer(many=True)
    needs_person = ConversionNoteSerializer(many=True)


class UnconvertedSerializer(serializers.Serializer):
    file = serializers.CharField()
    message = serializers.CharField()


class ConversionSerializer(serializers.Serializer):
    workflows = ConvertedWorkflowSerializer(many=True)
    left_out = UnconvertedSerializer(many=True)
