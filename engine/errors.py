"""The one error that a person is meant to read."""


class Refusal(Exception):
    """An action that the rules, the input or a person's rights do not allow."""

    def __init__(self, message: str, *, field: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.field = field


class NotAllowed(Refusal):
    """The person asking may not do this."""


class Stale(Refusal):
    """Something changed after the person last looked."""
