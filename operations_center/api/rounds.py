"""A loop's rounds."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from rest_framework import serializers

from operations_center.api.instance_rows import STATES, InstanceSerializer, listed
from orchestration.engine.rounds import instances_in
from orchestration.models import Round
from orchestration.rules.placeholders import shorten
from orchestration.rules.values import output_text


class RoundQuerySerializer(serializers.Serializer):
    state = serializers.ChoiceField(STATES, required=False)


class RoundSerializer(serializers.Serializer):
    offset = serializers.IntegerField(help_text="From 0.")
    item = serializers.CharField(allow_null=True, help_text="Of a `for_each`.")
    state = serializers.ChoiceField(STATES)
    started_at = serializers.DateTimeField(allow_null=True)
    finished_at = serializers.DateTimeField(allow_null=True)
    instances = InstanceSerializer(many=True, help_text="Empty until the round starts.")


def with_instances(rounds: Sequence[Round]) -> list[dict[str, Any]]:
    by_round = defaultdict(list)
    for instance in listed(instances_in(*rounds)).order_by("id"):
        by_round[instance.round_id].append(instance)
    return [
        {
            **vars(each),
            "item": None if each.item is None else shorten(output_text(each.item), 200),
            "instances": by_round[each.pk],
        }
        for each in rounds
    ]
