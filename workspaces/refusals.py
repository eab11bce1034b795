class Refusal(Exception):
    """An action that cannot be taken, with the cause in the user's words. Nothing has changed."""

    def __init__(self, code: str, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.field = field


class Conflict(Refusal):
    """The request was well formed, but the present state does not allow it."""
