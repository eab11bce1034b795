"""The commands that speak to a server, through its API alone."""
