"""What the engine announces after a commit. Receivers must return at once."""

from django.dispatch import Signal

# `ids`: instances whose revision rose.
instances_changed = Signal()
# `workspace_ids`: where instances were made or deleted in bulk.
instances_replanned = Signal()
# `workspace_id`, `attempt_id`.
log_grew = Signal()
# `attempt_id`, `resource_group`: an attempt that holds a slot and needs a worker. Who receives
# this is the one difference between the embedded server and a cluster.
attempt_queued = Signal()
