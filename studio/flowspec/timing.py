"""Triggers to schedules, and the settings that say how a node is run."""

import json
import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

from orchestration.rules.cron_reading import read_cron
from orchestration.spec import limits
from orchestration.spec.fields import check_time_zone, parse_date
from orchestration.spec.schedule import WEEKDAYS
from studio.flowspec.model import Flow, Task
from studio.flowspec.parts import Part

_MODES = {"normal": "normal", "skip": "dry_run", "pause": "frozen"}
_RERUNS = {"allowed": "always", "failureallowed": "on_failure", "denied": "never"}
_UNITS = {"seconds": "s", "minutes": "m", "hours": "h", "days": "d", "milliseconds": "ms"}
_IS_MANUAL = {"scheduler": False, "none": False, "manual": True}
_FOR_EVER = ("1970-01-01", "9999")


def _first(values: Iterable[Any]) -> Any:
    # All are read, since a value that a nearer one overrides is not left over.
    return next(iter([value for value in values if value not in (None, "")]), None)


def _triggers(task: Task) -> list[Part]:
    return [part.part("trigger") for part in (task.part, *task.outer)]


def set_schedules(flow: Flow) -> None:
    """The most usual schedule and time zone become the workflow's."""
    schedules = {task: _schedule(task) for task in flow.every_task()}
    counted = Counter(json.dumps(each) for task in flow.tasks if (each := schedules[task]))
    usual = json.loads(counted.most_common(1)[0][0]) if counted else {"cycle": "day"}
    flow.keys["schedule"] = usual
    for task, schedule in schedules.items():
        if task.loop:
            if schedule and schedule != (schedules[task.loop] or usual):
                task.approximate("It runs when its loop does, and not by its own trigger.")
        elif schedule is None:
            how = "like most of the workflow" if counted else "daily at 00:00"
            task.approximate(f"It has no schedule to go by, so it is scheduled {how}.")
        elif schedule != usual:
            task.keys["schedule"] = schedule

    zones = {task: zone for task in flow.every_task() if (zone := _time_zone(task))}
    if zones:
        [(flow.keys["timezone"], _)] = Counter(zones.values()).most_common(1)
    elif counted and not flow.manual:
        flow.approximated.add("The export names no time zone, so the workspace's applies.")
    for task, zone in zones.items():
        if zone != flow.keys["timezone"]:
            task.freeze(
                f"Its times are in {zone}, but a workflow has one time zone, and this one's is "
                f"{flow.keys['timezone']}. Change the times, or move it to another workflow."
            )


def _time_zone(task: Task) -> str | None:
    if not (name := _first(trigger.text("timezone") for trigger in _triggers(task))):
        return None
    if offset := re.fullmatch(r"(?:GMT|UTC)?([-+]\d\d?)(?::?00)?", name.strip().upper()):
        # The signs of the Etc zones are the other way round.
        hours = int(offset[1])
        zone = {8: "Asia/Shanghai", 0: "UTC"}.get(hours, f"Etc/GMT{-hours:+}")
        task.flow.approximated.add(f"The time zone {name} became {zone}.")
        name = zone
    try:
        return check_time_zone(name)
    except ValueError as error:
        task.freeze(str(error))
        return None


def _schedule(task: Task) -> dict[str, Any] | None:
    triggers = _triggers(task)
    manual = _first(trigger.choice("type", _IS_MANUAL) for trigger in triggers)
    if manual or task.flow.manual:
        return {"cycle": "manual"}
    if not (cron := _first(trigger.text("cron") for trigger in triggers)):
        if task.part.has("trigger"):
            task.freeze("Its trigger has no cron expression. Give it a schedule.")
        return None
    for trigger in triggers:
        # It repeats what the cron expression says.
        trigger.take("cycleType")
    try:
        schedule = read_cron(_plain_cron(cron, task)).model_dump(mode="json", exclude_unset=True)
    except ValueError as error:
        task.freeze(f"The cron expression '{cron}' has no schedule here. {error}")
        return None
    if delay := sum(trigger.number("delaySeconds") or 0 for trigger in triggers):
        _delay(schedule, delay, task)
    for key, theirs in (("valid_from", "startTime"), ("valid_to", "endTime")):
        moment = _first(trigger.text(theirs).strip() for trigger in triggers)
        if not moment or moment.startswith(_FOR_EVER):
            continue
        day, _, time = moment.replace("T", " ").partition(" ")
        try:
            schedule[key] = parse_date(day).isoformat()
        except ValueError as error:
            task.freeze(f"Its {theirs} is left out: {error}")
        if time.strip("0:") and time != "23:59:59":
            task.approximate(f"Validity is in whole days, so {theirs} {moment} counts as {day}.")
    if schedule.get("valid_from", "") > schedule.get("valid_to", "9"):
        task.freeze(f"Its endTime {schedule.pop('valid_to')} is before its startTime.")
    return schedule


def _plain_cron(cron: str, task: Task) -> str:
    fields = cron.split()
    if len(fields) not in (6, 7):
        return cron
    if fields[0].isdecimal() and fields[0].strip("0"):
        task.approximate(f"Schedules have no seconds, so '{cron}' starts on the minute.")
        fields[0] = "0"
    if re.search("[#Ll]", fields[5]):
        raise ValueError("A schedule cannot name the nth or the last weekday of a month.")
    if re.search(r"\d", fields[5]):
        # Only Quartz writes a year, and it counts from Sunday.
        first = 6 if len(fields) == 7 else 0
        fields[5] = re.sub(
            r"(?<![/\d])[0-7](?!\d)",
            lambda n: WEEKDAYS[(int(n[0]) - 1 + first) % 7][:3],
            fields[5],
        )
        day = WEEKDAYS[first].title()
        task.ask(f"In '{cron}', weekday 1 was taken to be {day}. Check the schedule's days.")
    return " ".join(fields)


def _delay(schedule: dict[str, Any], seconds: int, task: Task) -> None:
    minutes = -(-seconds // 60)
    moved: dict[str, Any]
    if "at" in schedule:
        hour, minute = divmod(int(schedule["at"][:2]) * 60 + int(schedule["at"][3:]) + minutes, 60)
        moved, fits = {"at": f"{hour:02}:{minute:02}"}, hour < 24
    else:
        minute = schedule.get("minute", 0) + minutes
        moved, fits = {"minute": minute}, minute < schedule.get("every", 60)
    if fits:
        schedule |= moved
        task.approximate(
            f"delaySeconds {seconds} moved its scheduled time {minutes} min later, "
            "which time expressions see too."
        )
    else:
        task.freeze(f"delaySeconds {seconds} reaches into the next cycle. Set its time by hand.")


def _duration(milliseconds: int) -> str:
    units = (("h", 3_600_000), ("m", 60_000), ("s", 1000), ("ms", 1))
    return next(f"{milliseconds // size}{unit}" for unit, size in units if not milliseconds % size)


def set_settings(task: Task) -> None:
    layers = [each for part in (task.part, *task.outer) for each in (part, part.part("strategy"))]
    keys = task.keys

    modes = {
        part.choice(key, _MODES)
        for part in (*layers, *_triggers(task))
        for key in ("recurrence", "recurrenceType")
        if part.has(key)
    }
    if None in modes:
        task.freeze("Its recurrence is none of Normal, Skip and Pause.")
    if "frozen" in modes:
        task.freeze("It is paused, which a node of a body cannot be alone." if task.loop else "")
    elif "dry_run" in modes:
        keys.setdefault("mode", "dry_run")

    rerun = _first(part.choice("rerunMode", _RERUNS) for part in layers) or "always"
    if rerun != "always" and task.loop:
        task.approximate("In a loop's body, the loop's rerun setting applies.")
    elif rerun != "always":
        keys["rerun"] = rerun
    retries = _first(part.number("rerunTimes") for part in layers)
    interval = _first(part.number("rerunInterval") for part in layers)
    if retries and rerun == "never":
        task.approximate("It may not be rerun, so its rerunTimes are left out.")
    elif retries:
        keys["retries"] = min(retries, limits.MAX_RETRIES)
        if retries > limits.MAX_RETRIES:
            task.approximate(f"A node is retried at most {limits.MAX_RETRIES:,} times.")
        if interval is not None:
            keys["retry_interval"] = _duration(interval) if interval else "0s"
    if priority := _first(part.number("priority") for part in layers):
        keys["priority"] = priority
    _set_timeout(task, layers)

    flags = {"true": True, "false": False}
    if _first(part.choice("ignoreBranchConditionSkip", flags) for part in layers):
        keys["follow_upstream_dry_run"] = False
    for part in layers:
        part.choice("failureStrategy", {"continue": True})
        if part.choice("instanceMode", {"t+1": True, "immediately": False}):
            task.flow.approximated.add(
                "instanceMode T+1 has no equal: publishing takes effect at once, not the next day."
            )
        resource = part.part("runtimeResource")
        if group := _first([resource.text("resourceGroup"), resource.text("resourceGroupId")]):
            task.approximate(f"It runs in the default resource group, in place of '{group}'.")


def _set_timeout(task: Task, layers: list[Part]) -> None:
    given = [(part.number("timeout"), part.choice("timeoutUnit", _UNITS), part) for part in layers]
    for amount, unit, part in given:
        if amount:
            task.keys["timeout"] = f"{amount}{unit or 'h'}"
            if not unit:
                task.approximate(
                    f"timeout {amount} was assumed to be hours, as exports mean it without a "
                    "timeoutUnit. FlowSpec's schema says seconds."
                )
            if part not in layers[:2]:
                task.approximate("The timeout of the whole workflow applies to each node alone.")
            return
