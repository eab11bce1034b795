"""What each role may do in a workspace."""

from collections.abc import Iterable

from django.db import models


class Role(models.TextChoices):
    VIEWER = "viewer"
    ANALYST = "analyst"
    OPERATOR = "operator"
    ADMIN = "admin"


class Permission(models.TextChoices):
    VIEW = "view", "see this workspace"
    EDIT = "edit", "edit or publish workflows"
    OPERATE = "operate", "act on instances or backfill"
    MANAGE = "manage", "manage the workspace"


GRANTED_TO: dict[Permission, tuple[Role, ...]] = {
    Permission.VIEW: tuple(Role),
    Permission.EDIT: (Role.ANALYST, Role.ADMIN),
    Permission.OPERATE: (Role.OPERATOR, Role.ADMIN),
    Permission.MANAGE: (Role.ADMIN,),
}


def permissions_of(roles: Iterable[str]) -> list[Permission]:
    held = set(roles)
    return [permission for permission, granted in GRANTED_TO.items() if held & set(granted)]
