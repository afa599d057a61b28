"""Reading the file that a command is given."""

from pathlib import Path

from engine.errors import Refusal


def read_start(path: Path, limit: int) -> bytes:
    """One byte past the limit is enough to refuse it."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from error
