"""Who is told of a finding, and by which way."""

from dataclasses import dataclass
from functools import cached_property

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from operations_center.models.alerts import WorkspaceRule
from orchestration.engine import catalog
from orchestration.models import Node
from orchestration.rules.alert_words import recipients
from orchestration.spec.alerts import OWNER, AlertRule, Event
from workspaces.models import Channel, User, Workspace
from workspaces.roles import Permission


@dataclass(frozen=True)
class Recipient:
    to: str
    channel: Channel | None = None
    owner: str = ""
    address: str = ""
    # Why it has no channel.
    problem: str = ""


def owners_channel(workspace: Workspace) -> Channel | None:
    return workspace.channels.filter(service="email").order_by("id").first()


def _is_address(text: str) -> bool:
    try:
        validate_email(text)
    except ValidationError:
        return False
    return True


class Directory:
    """One workspace's rules, channels and owners, each read once."""

    def __init__(self, workspace_id: int) -> None:
        self._workspace = Workspace.objects.get(pk=workspace_id)
        self._owners: dict[str, Recipient] = {}

    @cached_property
    def _rules(self) -> list[AlertRule]:
        return [each.rule for each in WorkspaceRule.objects.filter(workspace=self._workspace)]

    @cached_property
    def _channels(self) -> dict[str, Recipient]:
        return {each.name: Recipient(each.name, each) for each in self._workspace.channels.all()}

    def told_of(self, event: Event, node: Node) -> list[Recipient]:
        rules = [*self._rules, *catalog.definition(node.definition_id).spec.alerts]
        return [self._find(name, node.owner.strip()) for name in recipients(rules, event)]

    def _find(self, name: str, owner: str) -> Recipient:
        if name != OWNER:
            return self._channels.get(name) or Recipient(name, problem="There is no such channel.")
        if owner not in self._owners:
            self._owners[owner] = self._owner(owner)
        return self._owners[owner]

    def _owner(self, owner: str) -> Recipient:
        if not owner:
            return Recipient(OWNER, problem="The node has no owner.")
        user = User.objects.filter(username__iexact=owner, is_active=True).first()
        if user and not self._workspace.permits(user, Permission.VIEW):
            problem = f"{owner} is not a member of this workspace."
        elif not (address := (user and user.email) or (owner if _is_address(owner) else "")):
            problem = f"'{owner}' is neither a member's username nor a mail address."
            if user:
                problem = f"{owner} has given no mail address. They can, in Settings, under Alerts."
        elif channel := owners_channel(self._workspace):
            return Recipient(OWNER, channel, owner, address)
        else:
            problem = "This workspace has no email channel to mail owners through."
        return Recipient(OWNER, owner=owner, problem=problem)
