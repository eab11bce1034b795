from dataclasses import dataclass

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
