"""URLs that start a manual workflow."""
