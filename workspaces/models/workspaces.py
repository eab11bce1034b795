from collections import defaultdict

from django.contrib.auth.models import Group
from django.db import models
from django.db.models import Q

from workspaces.fields import OrderedJSONField
from workspaces.models.people import User
from workspaces.roles import Permission, Role, permissions_of

NAME_LENGTH = 128


def _memberships_of(user: User) -> "models.QuerySet[Membership]":
    return Membership.objects.filter(Q(user=user) | Q(group__in=user.groups.all()))


class WorkspaceQuerySet(models.QuerySet["Workspace"]):
    def visible_to(self, user: User) -> "WorkspaceQuerySet":
        if user.is_superuser:
            return self.all()
        return self.filter(pk__in=_memberships_of(user).values("workspace"))

    def with_permissions(self, user: User) -> dict["Workspace", list[Permission]]:
        """Each that the user may see, with what they may do there."""
        held: dict[int, list[str]] = defaultdict(lambda: [Role.ADMIN] if user.is_superuser else [])
        for pk, roles in _memberships_of(user).values_list("workspace", "roles"):
            held[pk] += roles
        return {each: each.permissions_for(held[each.pk]) for each in self.visible_to(user)}


class Workspace(models.Model):
    name = models.CharField(max_length=NAME_LENGTH, unique=True)
    timezone = models.CharField(max_length=64, default="UTC")
    scheduling_enabled = models.BooleanField(default=True)
    parameters = OrderedJSONField(default=dict)
    # For test runs, in place of the parameters of the same names.
    development_parameters = OrderedJSONField(default=dict)
    review_required = models.BooleanField(default=False)
    # Empty for ever.
    keep_instances_days = models.PositiveIntegerField(null=True)
    keep_logs_days = models.PositiveIntegerField(null=True)
    archived = models.BooleanField(default=False)

    objects = WorkspaceQuerySet.as_manager()

    class Meta:
        ordering = ["name"]

    def roles_of(self, user: User) -> list[str]:
        """Their own, and those of their groups."""
        if user.is_superuser:
            return [Role.ADMIN]
        held = _memberships_of(user).filter(workspace=self).values_list("roles", flat=True)
        return [role for role in Role.values if any(role in roles for roles in held)]

    def permissions_for(self, roles: list[str]) -> list[Permission]:
        granted = permissions_of(roles)
        return [each for each in granted if not self.archived or each in _WHILE_ARCHIVED]

    def permits(self, user: User, permission: Permission) -> bool:
        return permission in self.permissions_for(self.roles_of(user))


# Its admins can still take access away.
_WHILE_ARCHIVED = (Permission.VIEW, Permission.MANAGE)


class Membership(models.Model):
    """The roles of one user, or of everyone in one group."""

    workspace = models.ForeignKey(Workspace, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="memberships")
    group = models.ForeignKey(Group, models.CASCADE, null=True, related_name="memberships")
    roles = OrderedJSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint("workspace", "user", name="one_membership_a_user"),
            models.UniqueConstraint("workspace", "group", name="one_membership_a_group"),
            models.CheckConstraint(
                condition=Q(user__isnull=True) ^ Q(group__isnull=True), name="a_user_or_a_group"
            ),
        ]
