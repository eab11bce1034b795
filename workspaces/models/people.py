from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models import Q
from django.db.models.functions import Lower


class User(AbstractUser):
    """`is_superuser` makes a site admin."""

    # A service account has no password, and acts only through tokens and in this workspace.
    service_of = models.ForeignKey(
        "workspaces.Workspace", models.PROTECT, null=True, related_name="services"
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(Lower("username"), name="one_user_a_name_in_any_case"),
            models.CheckConstraint(
                condition=Q(service_of=None) | Q(is_superuser=False),
                name="a_service_is_no_site_admin",
            ),
        ]
