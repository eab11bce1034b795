"""Backing an installation up, and restoring it."""

from collections.abc import Callable

COMMANDS: list[Callable[..., None]] = []
