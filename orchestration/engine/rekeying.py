"""Encrypting all that is stored encrypted again, under the present key."""

from datetime import datetime
from typing import Any

from orchestration.engine.store import engine_step
from orchestration.models import Instance, Round
from workspaces import audit
from workspaces.encryption import WrongKey, decrypt, encrypt
from workspaces.models import Channel, Connection, Secret

ENCRYPTED: dict[Any, tuple[str, ...]] = {
    Connection: ("encrypted_url", "encrypted_development_url"),
    Secret: ("encrypted_value", "encrypted_development_value"),
    Channel: ("encrypted_url",),
    Instance: ("encrypted_outputs",),
    Round: ("encrypted_item",),
}


class Unreadable(Exception):
    pass


def encrypt_again(now: datetime) -> int:
    """All of it or none. Returns how many values there are."""
    count = 0
    with engine_step(now):
        for model, columns in ENCRYPTED.items():
            for column in columns:
                rows = model._base_manager.exclude(**{column: ""})
                for pk in list(rows.values_list("pk", flat=True)):
                    count += _encrypt_one(rows.filter(pk=pk), column)
        audit.record("key.rotated", "The secret key", after={"values": count})
    return count


def _encrypt_one(row: Any, column: str) -> bool:
    try:
        row.update(**{column: encrypt(decrypt(row.values_list(column, flat=True).get()))})
    except WrongKey:
        # Such outputs were lost already, and nobody can enter them again.
        if row.model in (Instance, Round):
            return False
        found = row.get()
        raise Unreadable(
            f"No key that was given opens the {row.model._meta.verbose_name} '{found.name}' of "
            f"'{found.workspace.name}'. Enter it again or remove it."
        ) from None
    return True
