"""Windows and merge conditions, worked out again from the store and not by the engine's rules."""

from collections import defaultdict
from datetime import timedelta

from orchestration.engine import catalog
from orchestration.models import Instance
from orchestration.rules.states import DONE, SPREADING


def _spec(instance):
    return catalog.definition(instance.node.definition_id).spec


def _links(instance):
    found = instance.dependencies.filter(released=False, supplied=False)
    return list(found.select_related("upstream__node").order_by("upstream__scheduled_at"))


def _done(link):
    return link.upstream is not None and link.upstream.state in DONE


def _fails(instance, surely=False):
    """Whether it failed or lies below a failure; `surely`, with no window or condition between."""
    if instance is None or instance.state != "waiting":
        return instance is not None and instance.state == "failed"
    if surely and _spec(instance).continue_when:
        return False
    above = instance.dependencies.filter(met=False).select_related("upstream__node")
    return any(_fails(link.upstream, surely) for link in above if not (surely and link.need))


def check_start(instance):
    """Returns the ways in which it went on without all its upstreams."""
    links, windows, ways = _links(instance), defaultdict(list), []
    for link in links:
        windows[link.upstream_node_id, link.need].append(link)
    outside = {*instance.dependencies.filter(supplied=True).values_list("upstream_node", flat=True)}
    spared = []
    for (_, need), group in windows.items():
        if need == "any" and any(map(_done, group)):
            spared += group
        elif need == "latest":
            real = [k for k in group if not k.upstream or k.upstream.reason not in SPREADING]
            spared += real[:-1]
    ways += ["window"] * any(link.need for link in links)
    ways += ["part of a window"] * any(not _done(link) for link in spared)

    condition = _spec(instance).continue_when
    own = [link for link in links if link.kind == "same_cycle"]
    failing = [link for link in links if "previous" not in link.kind and _fails(link.upstream)]
    was_released = instance.dependencies.filter(released=True).exists()
    if condition == "any_failed":
        assert failing or was_released or not own, "A handler ran with no failure."
        spared += own + failing
    elif condition == "all_ended":
        spared += failing
    elif condition == "any_succeeded" and (outside or any(map(_done, own))):
        spared += own
    ways += [condition] * bool(condition and not all(map(_done, own)))
    assert all(_done(link) or link in spared for link in links), "It started before an upstream."
    _check_yesterday(instance)
    return ways


def _check_yesterday(instance):
    """From the definition too, in case a dependency was never written."""
    if instance.backfill_id or instance.round_id:
        return
    for key, window in catalog.definition(instance.linked_under_id).windows.items():
        if (window.over, window.dates) == ("yesterday", "scheduled"):
            theirs = Instance.objects.filter(
                node__key=key,
                backfill=None,
                off_day=False,
                timezone=instance.timezone,
                data_date=instance.data_date - timedelta(days=1),
            )
            assert not theirs.exclude(dependants__downstream=instance), "A window was ignored."


def check_no_merge_sleeps():
    if not Instance.with_rounds.filter(state="failed").exists():
        return
    waiting = Instance.with_rounds.filter(node__type="merge", wait="upstream")
    for merge in waiting.exclude(linked_under=None).select_related("node"):
        condition, links = _spec(merge).continue_when, _links(merge)
        if any(link.need or (link.kind != "same_cycle" and not _done(link)) for link in links):
            continue
        own = [link for link in links if link.kind == "same_cycle"]
        failing = [link for link in own if _fails(link.upstream, surely=True)]
        ended = all(_done(link) or link in failing for link in own)
        is_due = condition == "any_failed" or (condition == "all_ended" and ended)
        assert not (failing and is_due), "A merge slept through a failure."
