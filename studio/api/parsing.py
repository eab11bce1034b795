"""The shapes of what a check says about code."""

from typing import get_args

from rest_framework import serializers

from studio.variables import Origin


class ParsedEdgeSerializer(serializers.Serializer):
    upstream = serializers.CharField()
    tables = serializers.ListField(child=serializers.CharField())


class NodeTablesSerializer(serializers.Serializer):
    name = serializers.CharField()
    reads = serializers.ListField(child=serializers.CharField())
    writes = serializers.ListField(child=serializers.CharField())
    edges = ParsedEdgeSerializer(many=True)


class ParsingSerializer(serializers.Serializer):
    stale = serializers.BooleanField(help_text="Saving would change the parsed edges.")
    nodes = NodeTablesSerializer(many=True)


class VariableSerializer(serializers.Serializer):
    name = serializers.CharField()
    origin = serializers.ChoiceField(get_args(Origin))
    value = serializers.CharField()
    node = serializers.CharField(allow_null=True, help_text="Null if every node has it.")
