"""Finding what is wrong with an installation's settings."""


def doctor() -> None:
    """Check the settings, and name the fix for each that is wrong."""
