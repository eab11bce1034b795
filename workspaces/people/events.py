"""Telling whoever holds a connection open that a user's access may have changed."""

from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models.signals import m2m_changed, post_delete, post_save, pre_delete
from django.dispatch import Signal, receiver

from workspaces.models import ApiToken, Membership, User

# Sent after commit, with `user_ids`.
access_changed = Signal()


def announce(user_ids: Iterable[int]) -> None:
    ids = set(user_ids)
    transaction.on_commit(lambda: access_changed.send(None, user_ids=ids), robust=True)


# Before deleting, while a group that is being deleted still has its users.
@receiver([post_save, pre_delete], sender=Membership)
def _membership_changed(instance: Membership, **_: Any) -> None:
    if instance.user_id:
        announce([instance.user_id])
    else:
        announce(User.objects.filter(groups=instance.group_id).values_list("pk", flat=True))


@receiver(m2m_changed, sender=User.groups.through)
def _group_changed(instance: Any, action: str, reverse: bool, pk_set: Any, **_: Any) -> None:
    if action in ("post_add", "post_remove"):
        announce(pk_set if reverse else [instance.pk])


@receiver(post_save, sender=User)
def _user_changed(instance: User, update_fields: Any, **_: Any) -> None:
    if update_fields != {"last_login"}:
        announce([instance.pk])


@receiver(post_delete, sender=ApiToken)
def _token_revoked(instance: ApiToken, **_: Any) -> None:
    announce([instance.user_id])
