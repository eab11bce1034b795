"""What a first start makes."""

import os
import secrets

from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from orchestration.spec.node import DEFAULT_RESOURCE_GROUP
from workspaces.models import ResourceGroup, User, Workspace

ADMIN = "admin"
DEFAULT_WORKSPACE = "default"
DEFAULT_SLOTS = 8


def needs_migration() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def migrate() -> None:
    if needs_migration():
        call_command("migrate", verbosity=0)
    ResourceGroup.objects.get_or_create(
        name=DEFAULT_RESOURCE_GROUP, defaults={"slots": DEFAULT_SLOTS}
    )
    if not Workspace.objects.exists():
        Workspace.objects.create(name=DEFAULT_WORKSPACE)


@transaction.atomic
def ensure_admin() -> str:
    """Returns how to sign in."""
    password = os.environ.get("TIDEWHEEL_ADMIN_PASSWORD")
    if password:
        admin, _ = User.objects.get_or_create(username=ADMIN, defaults={"is_superuser": True})
        # Setting the same password again would sign the admin out.
        if not admin.check_password(password):
            admin.set_password(password)
            admin.save()
        return f"Sign in as {ADMIN}, with the password in TIDEWHEEL_ADMIN_PASSWORD."
    if User.objects.exists():
        return f"Sign in as {ADMIN}. To set a new password, start with TIDEWHEEL_ADMIN_PASSWORD."
    password = secrets.token_hex(10)
    User.objects.create_superuser(ADMIN, password=password)
    return f"Sign in as {ADMIN} with the password {password}\nIt is shown only this once."
