"""Who may call the routes of calendars and webhooks."""

from django.utils import timezone

from tests.support.callers import ADMINS, MEMBERS, SIGNED_IN, W

ALLOWED = {
    "/countries/": {"get": SIGNED_IN},
    # Only a webhook's token opens these.
    "/webhook-runs/": {"post": set()},
    "/webhook-runs/{id}/": {"get": set()},
    W + "calendars/": {"get": MEMBERS, "post": ADMINS},
    W + "calendars/in-use/": {"get": MEMBERS},
    W + "calendars/{id}/": {"patch": ADMINS, "delete": ADMINS},
    W + "calendars/{id}/preview/": {"post": ADMINS},
    W + "calendar-grid/": {"get": MEMBERS},
    W + "webhooks/": {"get": ADMINS, "post": ADMINS},
    W + "webhooks/{id}/": {"delete": ADMINS},
}


def make_objects(site, workflow):
    maker = site.workspace.memberships.first().user
    webhook = site.workspace.webhooks.create(
        workflow=workflow, name="hook", digest="0", created_by=maker, created_at=timezone.now()
    )
    return {
        "calendars": site.workspace.calendars.create(name="office").pk,
        "webhooks": webhook.pk,
        "webhook-runs": 1,
    }
