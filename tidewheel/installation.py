"""What a first start makes."""

import os
import secrets

from django.apps import apps
from django.contrib.auth.hashers import make_password
from django.core.management import call_command
from django.core.management.sql import emit_post_migrate_signal
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from orchestration.spec.node import DEFAULT_RESOURCE_GROUP
from workspaces import audit
from workspaces.models import ResourceGroup, User, Workspace
from workspaces.people import accounts, guesses

ADMIN = "admin"
DEFAULT_WORKSPACE = "default"
DEFAULT_SLOTS = 8


def needs_migration() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def unknown_migrations() -> list[str]:
    """Those that a newer version has applied to the store."""
    loader = MigrationExecutor(connection).loader
    replaced = {old for each in loader.disk_migrations.values() for old in each.replaces}
    unknown = set(loader.applied_migrations) - set(loader.disk_migrations) - replaced
    return sorted(".".join(each) for each in unknown)


def _create_tables() -> None:
    """For an empty store. Replaying every migration gives the same, and takes seconds."""
    executor = MigrationExecutor(connection)
    with connection.schema_editor() as editor:
        for model in apps.get_models():
            editor.create_model(model)
        editor.create_model(executor.recorder.Migration)
        applied = executor.recorder.Migration
        applied.objects.bulk_create(
            applied(app=app, name=name) for app, name in executor.loader.graph.nodes
        )
    emit_post_migrate_signal(verbosity=0, interactive=False, db=connection.alias)


def migrate() -> None:
    if not connection.introspection.table_names():
        _create_tables()
    elif needs_migration():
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
        _restore_admin(password)
        return f"Sign in as {ADMIN}, with the password in TIDEWHEEL_ADMIN_PASSWORD."
    if User.objects.exists():
        return f"Sign in as {ADMIN}. To set a new password, start with TIDEWHEEL_ADMIN_PASSWORD."
    password = secrets.token_hex(10)
    _restore_admin(password)
    return f"Sign in as {ADMIN} with the password {password}\nIt is shown only this once."


def _restore_admin(password: str) -> None:
    """The way back in, whatever has been done to the account."""
    admin = User.objects.filter(username=ADMIN).first()
    if admin is None:
        accounts.create_user(ADMIN, make_password(password), site_admin=True)
        return
    accounts.change_standing(admin.pk, active=True, site_admin=True)
    guesses.forgive(admin)
    # Setting the same password again would sign the admin out.
    if not admin.check_password(password):
        accounts.store_password(admin, make_password(password))
        audit.record("password.reset", ADMIN)
