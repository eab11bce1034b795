"""Which of its two values a connection, a secret or a workspace's parameter has in a run."""

from collections.abc import Mapping
from enum import Enum, auto

from orchestration.rules.states import RunKind


class Stage(Enum):
    PRODUCTION = auto()
    # A test run. Where there is no development value, it takes production's.
    DEVELOPMENT = auto()
    # A test run where publishing needs review: unreviewed code must not reach production.
    DEVELOPMENT_ONLY = auto()

    @classmethod
    def of(cls, run_kind: str, *, review_required: bool) -> "Stage":
        if run_kind != RunKind.TEST:
            return cls.PRODUCTION
        return cls.DEVELOPMENT_ONLY if review_required else cls.DEVELOPMENT

    def values(
        self, production: Mapping[str, str], development: Mapping[str, str]
    ) -> dict[str, str]:
        if self is Stage.PRODUCTION:
            return dict(production)
        return {**(production if self is Stage.DEVELOPMENT else {}), **development}
