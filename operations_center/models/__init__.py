from operations_center.models import alerts, deadlines, webhooks

__all__ = ["alerts", "deadlines", "webhooks"]
