"""Workflows that differ with the seed, and whose failures all mend themselves or by a rerun."""

from orchestration.spec.validation import validate

# So that whatever is not done in the end is the engine's fault.
_DEFAULTS = {"retries": 1000, "retry_on": ["error", "lost"], "retry_interval": "5s"}
_BODY = {
    "first": {"type": "virtual"},
    "second": {"type": "virtual", "after": "first"},
    "tidy": {"type": "merge", "after": "second", "continue_when": "all_ended"},
}
_CONDITIONS = ["all_succeeded", "all_ended", "any_succeeded", "any_failed"]
_SPANS = ["yesterday", "last_2_days", "month_so_far", "latest_run"]
_OWN_KEYS = {
    "branch": {"branches": {"a": {"when": "True"}, "b": {"otherwise": True}}},
    "sensor": {
        "wait_for": {"url": "http://x", "every": "3s", "on_timeout": "dry_run"},
        "timeout": "10s",
    },
    "for_each": {"items": "a, b, c", "parallel": 2, "body": _BODY},
    "do_while": {"repeat_while": "True", "body": _BODY},
}


def _schedule(random):
    at = random.choice(["00:00", "02:30", "09:15", "23:30"])
    hours = sorted(random.sample([0, 1, 2, 12, 23], random.randint(1, 2)))
    # A node of 02:00 alone has no instance when clocks go forward, and its children must wait.
    hours = [1, *hours] if hours[0] == 2 else hours
    return random.choice(
        [
            {"cycle": "day", "at": at},
            {"cycle": "day", "at": at},
            {"cycle": "hour", "hours": hours},
            {"cycle": "minute", "every": 30, "hours": hours[:1]},
            {"cycle": "week", "days": random.sample(["sat", "sun", "mon"], 2), "at": at},
        ]
    )


def random_types(random, workflow):
    """By node name. Every version of a workflow has the same nodes."""
    kinds = ["virtual"] * 5 + ["merge"] * 2 + ["branch", "sensor", "for_each", "do_while"]
    return {f"{workflow}{index}": random.choice(kinds) for index in range(random.randint(2, 4))}


def _window(random):
    return {
        "over": random.choice(_SPANS),
        "need": random.choice(["all", "any"]),
        "dates": random.choice(["scheduled", "data"]),
        "if_empty": random.choice(["wait", "run"]),
    }


def random_workflow(random, workflow, types, timezone, outside=(), other_zone=False):
    nodes, above = {}, list(outside)
    for name, kind in types.items():
        nodes[name] = {
            "type": kind,
            "schedule": _schedule(random),
            "after": random.sample(above, min(len(above), random.randint(0, 2))),
            "previous_cycle": {
                "self": random.random() < 0.3,
                "children": random.random() < 0.1,
                "nodes": random.sample(list(types), int(random.random() < 0.1)),
            },
            "resource_group": random.choice(["default", "default", "other"]),
            "priority": random.randint(0, 2),
        }
        if random.random() < 0.2:
            nodes[name]["max_running"] = 1
        if random.random() < 0.3:
            nodes[name]["retries"] = 0
        after = nodes[name]["after"]
        nodes[name]["windows"] = {
            each.partition(".")[0]: _window(random)
            for each in after
            if random.random() < 0.3 or (other_zone and each in outside)
        }
        if kind == "merge" and after:
            nodes[name]["continue_when"] = random.choice(_CONDITIONS)
        nodes[name] |= _OWN_KEYS.get(kind, {})
        above.append(f"{name}.{random.choice('ab')}" if kind == "branch" else name)
    keys = {"workflow": workflow, "timezone": timezone, "defaults": _DEFAULTS}
    return validate({"format": 1, **keys, "nodes": nodes})
