from rest_framework import serializers

from operations_center.api.instance_rows import STATES, InstanceSerializer
from studio.api.serializers import names

_MAX_STEPS = 100


class GrowthSerializer(serializers.Serializer):
    grow = serializers.ListField(
        child=serializers.RegexField(r"^(up|down)(:[0-9.-]{1,60})?$"),
        required=False,
        max_length=_MAX_STEPS,
        help_text="Steps, in order: `up:KEY` or `down:KEY` for one card, `up` or `down` for all.",
    )

    def validate_grow(self, steps: list[str]) -> list[tuple[str, str | None]]:
        return [(way, card or None) for way, _, card in (step.partition(":") for step in steps)]


class InstanceCardSerializer(serializers.Serializer):
    key = serializers.CharField()
    instances = InstanceSerializer(many=True)
    hidden_states = serializers.ListField(
        child=serializers.ChoiceField(STATES),
        help_text="In place of the instances, in a workspace that you cannot see.",
    )
    branches = names()
    more_upstream = serializers.BooleanField()
    more_downstream = serializers.BooleanField()


class CardEdgeSerializer(serializers.Serializer):
    upstream = serializers.CharField()
    downstream = serializers.CharField()
    branch = serializers.CharField(allow_null=True)
    previous_cycle = serializers.BooleanField()


class NeighbourhoodSerializer(serializers.Serializer):
    cards = InstanceCardSerializer(many=True)
    edges = CardEdgeSerializer(many=True)
    cut = serializers.BooleanField(help_text="It stopped growing at 5,000 instances.")
