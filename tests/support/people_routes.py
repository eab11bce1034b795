"""Who may call the routes about people. `test_routes` walks them with all the others."""

from tests.support.api import Api
from tests.support.callers import ADMINS, ANYONE, MEMBERS, ROOT, W

ALLOWED = {
    "/session/": {"get": ANYONE, "post": ANYONE, "delete": ANYONE},
    "/users/": {"get": ROOT, "post": ROOT},
    W + "members/": {"get": MEMBERS, "post": ADMINS},
    W + "members/{id}/": {"patch": ADMINS, "delete": ADMINS},
}


def make_objects(workspace):
    """A real id for each collection, by the part of the path that comes before the id."""
    return {"members": Api(workspace, "viewer", name="spare").user.memberships.get().pk}
