"""Groups, and the last admin."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from tests.support.api import Api
from tests.support.people import audited
from workspaces.models import User, Workspace

pytestmark = pytest.mark.django_db


def own_membership(api):
    return f"members/{api.user.memberships.get().pk}/"


def test_a_group_gives_its_roles_to_whoever_is_in_it(site, admin, root):
    viewer = Api(site.workspace, "viewer")
    group = root.ok("post", "/groups/", {"name": "On call", "users": ["VIEWER"]})
    assert group["users"] == ["viewer"]
    for body in [{"name": "on CALL"}, {"name": "x", "users": ["nobody"]}]:
        assert root.refused("post", "/groups/", body)["errors"][0]["path"] == [list(body)[-1]]
    assert admin.ok("get", "/group-names/") == ["On call"]

    member = admin.ok("post", "members/", {"group": "on call", "roles": ["operator"]})
    assert (member["group"], member["username"]) == ("On call", None)
    assert member["users"] == ["viewer"]
    admin.refused("post", "members/", member)
    admin.refused("post", "members/", {"roles": ["viewer"]})
    assert site.workspace.roles_of(viewer.user) == ["viewer", "operator"]
    root.ok("patch", f"/groups/{group['id']}/", {"users": []})
    assert site.workspace.roles_of(viewer.user) == ["viewer"]
    root.ok("delete", f"/groups/{group['id']}/")
    assert [each[0] for each in audited("group")] == [
        "group.created",
        "group.changed",
        "group.removed",
    ]
    removed, emptied, *_ = admin.ok("get", "audit/")["results"]
    assert (removed["action"], emptied["before"]) == ("member.removed", {"users": ["viewer"]})


def test_a_workspace_keeps_its_last_active_human_admin(site, admin, root):
    admin.ok("post", "services/", {"username": "robot", "roles": ["admin"]})
    gone = Api(site.workspace, "admin", name="gone")
    root.ok("patch", f"/users/{gone.user.pk}/", {"is_active": False})
    own = own_membership(admin)
    for caller in (admin, root):
        assert caller.refused("delete", own, status=409)["code"] == "last_admin"
        caller.refused("patch", own, {"roles": ["viewer"]}, status=409)
    assert audited("member") == []

    group = f"/groups/{root.ok('post', '/groups/', {'name': 'leads', 'users': ['admin']})['id']}/"
    member = admin.ok("post", "members/", {"group": "leads", "roles": ["admin"]})
    admin.ok("delete", own)
    root.refused("patch", group, {"users": ["gone"]}, status=409)
    root.refused("delete", group, status=409)
    admin.refused("delete", f"members/{member['id']}/", status=409)
    assert site.workspace.roles_of(admin.user) == ["admin"]

    # Someone who has left can always be shut out.
    root.ok("patch", f"/users/{admin.user.pk}/", {"is_active": False})
    root.ok("delete", group)


@pytest.mark.parametrize("change", [{"is_active": False}, {"is_site_admin": False}])
def test_the_site_keeps_its_last_active_admin(admin, root, change):
    own = f"/users/{root.user.pk}/"
    User.objects.create_superuser("gone", is_active=False)
    assert root.refused("patch", own, change, status=409)["code"] == "last_admin"
    root.ok("patch", f"/users/{admin.user.pk}/", {"is_site_admin": True})
    root.ok("patch", own, change)
    admin.refused("patch", f"/users/{admin.user.pk}/", change, status=409)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("of_site", [False, True])
def test_of_admins_who_all_leave_at_once_one_stays(of_site):
    workspace = Workspace.objects.create(name="team")
    admins = [Api(workspace, "admin", name=f"admin{n}", site_admin=of_site) for n in range(6)]
    together = Barrier(len(admins))

    def leave(api):
        request = ("delete", own_membership(api))
        if of_site:
            request = ("patch", f"/users/{api.user.pk}/", {"is_site_admin": False})
        together.wait()
        try:
            return api.call(*request).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(admins)) as pool:
        assert list(pool.map(leave, admins)).count(409) == 1
    left = User.objects.filter(is_superuser=True) if of_site else workspace.memberships
    assert left.count() == 1
