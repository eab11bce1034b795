from dataclasses import dataclass
from functools import cached_property

from orchestration.engine.catalog import shared_with
from orchestration.models import Instance
from workspaces.models import User, Workspace
from workspaces.roles import Permission


@dataclass(frozen=True)
class Reach:
    """The workspaces in which a user may look and act, for answers that cross their borders."""

    visible: set[int]
    operable: set[int]

    @classmethod
    def of(cls, user: User) -> "Reach":
        found = Workspace.objects.with_permissions(user)
        operable = {each.pk for each, granted in found.items() if Permission.OPERATE in granted}
        return cls({each.pk for each in found}, operable)

    @cached_property
    def _shared(self) -> set[int]:
        return set(shared_with(self.visible).values_list("pk", flat=True))

    def may_name(self, workspace_id: int, node_id: int) -> bool:
        """Of a shared node, that is its name, owner and state, but never its code or logs."""
        return workspace_id in self.visible or node_id in self._shared

    def knows(self, instance: Instance) -> bool:
        return self.may_name(instance.workspace_id, instance.node_id)
