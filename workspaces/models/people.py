from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    """`is_superuser` makes a site admin."""

    # A service account has no password, and acts only through tokens and in this workspace.
    service_of = models.ForeignKey(
        "workspaces.Workspace", models.PROTECT, null=True, related_name="services"
    )
