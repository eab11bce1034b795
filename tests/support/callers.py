"""The kinds of caller that the tables of routes name."""

MEMBERS = {"viewer", "analyst", "operator", "admin", "root"}
SIGNED_IN = MEMBERS | {"outsider"}
ANYONE = SIGNED_IN | {"nobody"}
EDITORS, OPERATORS = {"analyst", "admin", "root"}, {"operator", "admin", "root"}
ADMINS, ROOT = {"admin", "root"}, {"root"}
W = "/workspaces/{workspace_id}/"
