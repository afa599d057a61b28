"""Addresses for static files that change with their content, so browsers may keep them."""

from functools import cache
from hashlib import sha256
from pathlib import Path

from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage


@cache
def fingerprint(name: str) -> str:
    path = finders.find(name)
    if not path or not Path(path).is_file():
        return ""
    return "?v=" + sha256(Path(path).read_bytes()).hexdigest()[:10]


class FingerprintedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return super().url(name) + fingerprint(name or "")
