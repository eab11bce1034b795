from typing import Any

from django.utils import timezone
from rest_framework import mixins, serializers
from rest_framework.validators import UniqueValidator

from orchestration.engine.admission import admit
from orchestration.engine.store import engine_step
from studio.api.fields import NameField
from workspaces.api.access import SiteAdminWrites, ViewSet
from workspaces.models import MAX_SLOTS, ResourceGroup


class ResourceGroupSerializer(serializers.ModelSerializer):
    name = NameField(
        validators=[UniqueValidator(ResourceGroup.objects.all(), "That name is taken.")]
    )
    slots = serializers.IntegerField(min_value=0, max_value=MAX_SLOTS)

    class Meta:
        model = ResourceGroup
        fields = ["id", "name", "slots"]

    def validate_name(self, name: str) -> str:
        if isinstance(self.instance, ResourceGroup) and name != self.instance.name:
            raise serializers.ValidationError("A resource group cannot be renamed.")
        return name

    def update(self, instance: ResourceGroup, validated_data: dict[str, Any]) -> ResourceGroup:
        with engine_step(timezone.now()) as step:
            super().update(instance, validated_data)
            admit(step)
        return instance


class ResourceGroupViewSet(
    mixins.ListModelMixin, mixins.CreateModelMixin, mixins.UpdateModelMixin, ViewSet
):
    """Pools of slots, shared by the whole site."""

    permission_classes = [SiteAdminWrites]
    queryset = ResourceGroup.objects.all()
    serializer_class = ResourceGroupSerializer
    http_method_names = ["get", "post", "patch"]
