"""Keeping each open deadline's prediction current."""

from datetime import datetime

from operations_center.alerts.findings import Finding


def look(now: datetime) -> list[Finding]:
    """Runs inside the caller's round, about once a second. It may report a finding repeatedly."""
    return []
