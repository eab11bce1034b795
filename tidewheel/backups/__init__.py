"""Backing up an embedded installation, upgrading it, and restoring it to either store."""


class BackupError(Exception):
    """Its text is for the user."""
