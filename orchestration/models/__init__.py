from orchestration.models.actions import Action
from orchestration.models.backfills import Backfill
from orchestration.models.instances import Attempt, Dependency, Instance, LogChunk, Round, Wait
from orchestration.models.measurements import Measurement
from orchestration.models.processes import Heartbeat, SchedulerClock
from orchestration.models.published import Node, NodeDefinition, Version, Workflow

__all__ = [
    "Action",
    "Attempt",
    "Backfill",
    "Dependency",
    "Heartbeat",
    "Instance",
    "LogChunk",
    "Measurement",
    "Node",
    "NodeDefinition",
    "Round",
    "SchedulerClock",
    "Version",
    "Wait",
    "Workflow",
]
