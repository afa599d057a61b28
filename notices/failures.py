"""How a channel says that a message did not go. The text is shown to the commissioner."""


class Undelivered(Exception):
    """Another try may work."""


class Rejected(Undelivered):
    """Another try would not."""
