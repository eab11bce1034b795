import pytest

from workspaces.models import ResourceGroup

pytestmark = pytest.mark.django_db

LOADS = """
    defaults: {type: virtual}
    nodes: {first: {}, other: {priority: 3}, feed: {}}
"""
PACK = """
    defaults: {type: virtual}
    nodes:
      mart: {after: loads/feed}
      pack: {after: mart, priority: 5, %s}
"""


def test_upstreams_in_any_workflow_inherit_the_priority_of_a_deadline(site):
    ResourceGroup.objects.update(slots=1)
    loads = site.publish(LOADS, "loads")
    site.publish(PACK % "deadline: {by: '08:00'}")
    assert [each.node.name for each in site.work()] == ["other", "feed", "mart", "pack", "first"]
    assert site.instance("feed", backfill=site.backfill(loads, "2026-01-01")).priority == 0

    site.publish(PACK % "")
    site.move_to("2026-03-05T00:00")
    assert site.instance("feed", "03-05 00:00").priority == 0
