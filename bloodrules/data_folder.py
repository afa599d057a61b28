"""The folder that holds a site's database, secret key and backups."""

import os
import secrets
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path

from engine.errors import Refusal


def open_data_folder() -> Path:
    chosen = os.environ.get("BLOODRULES_DATA") or user_data_path("bloodrules", appauthor=False)
    folder = Path(chosen).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"The data folder {folder} cannot be made: {error.strerror}.") from error
    if not os.access(folder, os.W_OK):
        raise Refusal(f"The data folder {folder} cannot be written to.")
    return folder


def secret_key(folder: Path) -> str:
    """The site's key, made on first use. Processes that start together all get the same one."""
    path = folder / "secret-key"
    with FileLock(folder / "secret-key.lock"):
        path.touch(mode=0o600)
        if not path.read_text():
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()


def private_file(path: Path) -> Path:
    """Create the file for its owner's eyes only, even in a folder that others can read."""
    if not path.exists():
        path.touch(mode=0o600)
    return path
