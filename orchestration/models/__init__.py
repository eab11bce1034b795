from orchestration.models.instances import Attempt, Backfill, Dependency, Instance, LogChunk, Wait
from orchestration.models.processes import Heartbeat, SchedulerClock
from orchestration.models.published import Node, NodeDefinition, Version, Workflow

__all__ = [
    "Attempt",
    "Backfill",
    "Dependency",
    "Heartbeat",
    "Instance",
    "LogChunk",
    "Node",
    "NodeDefinition",
    "SchedulerClock",
    "Version",
    "Wait",
    "Workflow",
]
