"""Workflow files from another scheduler's exports."""

from collections.abc import Callable

COMMANDS: list[Callable[..., None]] = []
