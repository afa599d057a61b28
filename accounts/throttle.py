"""Tells django-axes whose sign-in is being tried."""

from typing import Any
from unicodedata import normalize

from django.http import HttpRequest


def attempted_username(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Every spelling that reaches one account counts against the same limit."""
    typed = (credentials or {}).get("username") or request.POST.get("username", "")
    return normalize("NFKC", typed).strip().lower()
