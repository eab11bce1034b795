from dataclasses import dataclass

from orchestration.spec.alerts import Event


@dataclass(frozen=True)
class Finding:
    """Something that may be worth an alert."""

    event: Event
    # The same for as long as it is the same news, so that it is told once.
    key: str
    # The instance that it is about, whose node's rules say who is told.
    instance_id: int
    # The instance at its root, if that is another. Findings with one root make one alert.
    cause_id: int | None
    title: str
    text: str
