from dataclasses import dataclass

from workspaces.models import User, Workspace
from workspaces.roles import Permission, permissions_of


@dataclass(frozen=True)
class Reach:
    """The workspaces in which a user may look and act, for answers that cross their borders."""

    visible: set[int]
    operable: set[int]

    @classmethod
    def of(cls, user: User) -> "Reach":
        if user.is_superuser:
            everywhere = set(Workspace.objects.values_list("pk", flat=True))
            return cls(everywhere, everywhere)
        roles = dict(user.memberships.values_list("workspace_id", "roles"))
        operable = {pk for pk, held in roles.items() if Permission.OPERATE in permissions_of(held)}
        return cls(set(roles), operable)
