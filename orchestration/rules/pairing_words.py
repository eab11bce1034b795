"""Why an instance waits for these upstream instances and no others, in plain words."""

from orchestration.rules.pairing import Rule
from orchestration.rules.windows import words
from orchestration.spec.windows import Window

_WORDS = {
    Rule.MISSING: "{up} has no instance that day, so this waits until an operator releases it.",
    Rule.THE_DAYS_ONE: "{up} has one instance a day, and this waits for it even if it is later.",
    Rule.SAME_POSITION: "Both run equally often, so first pairs with first, second with second.",
    Rule.SAME_HOUR: "An hourly node waits for all of a minute node's instances in its clock hour.",
    Rule.NEAREST_OF_CHAIN: "{up} depends on itself, so its nearest instance stands for all before.",
    Rule.NEAREST: "{up} has no instance in this one's interval, so this waits for its nearest.",
    Rule.WHOLE_DAY: "This runs once a day, so it waits for all of that day's instances of {up}.",
    Rule.SINCE_OWN_PREVIOUS: "This waits for all instances of {up} since its own previous one.",
    Rule.OWN_PREVIOUS: "It depends on itself, so it waits for its previous instance.",
    Rule.DAY_BEFORE: "The previous cycle of {up} is all that it ran the day before.",
    Rule.LAST_OF_DAY_BEFORE: "{up} depends on itself, so its last of the day before is enough.",
    Rule.PAIRED_WITH_PREVIOUS: "It waits for the {up} that its own previous instance paired with.",
    Rule.LATEST_BEFORE: "The previous cycle of {up} is its latest instance before this one.",
    Rule.WINDOW: "Its window on {up} is {window}. Off days are left out.",
    Rule.EMPTY_WINDOW: (
        "Its window on {up}, {window}, holds no instance, so this waits until an operator "
        "releases it."
    ),
}


def explain(rule: Rule, upstream: str, window: Window | None = None) -> str:
    return _WORDS[rule].format(up=upstream, window=window and words(window))


MERGE_WORDS = {
    "all_ended": "It goes on once all its upstreams have ended, in any way.",
    "any_succeeded": "It goes on as soon as one upstream has succeeded.",
    "any_failed": "It goes on as soon as one upstream has failed, and is a dry run if none does.",
}
