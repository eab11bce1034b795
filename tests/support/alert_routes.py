from operations_center.alerts.findings import Finding
from operations_center.alerts.raising import raise_alerts
from tests.support.callers import ADMINS, MEMBERS, SIGNED_IN, W

ALLOWED = {
    "/alert-address/": {"get": SIGNED_IN, "put": SIGNED_IN},
    W + "alerts/": {"get": MEMBERS},
    W + "alerts/{id}/": {"get": MEMBERS},
    W + "alerts/read/": {"post": MEMBERS},
    W + "alert-rules/": {"get": MEMBERS, "post": ADMINS},
    W + "alert-rules/{id}/": {"patch": ADMINS, "delete": ADMINS},
    W + "channels/": {"get": MEMBERS, "post": ADMINS},
    W + "channels/{id}/": {"patch": ADMINS, "delete": ADMINS},
    W + "channels/{id}/test/": {"post": ADMINS},
}


def make_objects(site, workflow):
    workspace = site.workspace
    raise_alerts([Finding("slow", "a", site.instance("a").pk, None, "Slow", "Slow.")], site.now)
    return {
        "alerts": workspace.alerts.get().pk,
        "alert-rules": workspace.alert_rules.create(to=["owner"]).pk,
        # With no URL, so that a test of it goes nowhere.
        "channels": workspace.channels.create(name="ops", service="webhook").pk,
    }
