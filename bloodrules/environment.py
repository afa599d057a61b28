"""Reads the variables that are easy to mistype, and names the one at fault. Empty means unset."""

import os
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from engine.errors import Refusal


def whole_number(variable: str, default: int) -> int:
    typed = os.environ.get(variable) or str(default)
    if not typed.isdecimal():
        raise Refusal(f"{variable} must be a whole number, such as 0 or 14, and not “{typed}”.")
    return int(typed)


def time_zone() -> str:
    typed = os.environ.get("BLOODRULES_TIME_ZONE") or "UTC"
    try:
        return ZoneInfo(typed).key
    except (ZoneInfoNotFoundError, ValueError, OSError) as error:
        raise Refusal(
            f"BLOODRULES_TIME_ZONE must be a name like Australia/Sydney, and not “{typed}”."
        ) from error


def redis_url() -> str:
    typed = os.environ.get("REDIS_URL", "")
    if typed and not typed.startswith(("redis://", "rediss://")):
        raise Refusal("REDIS_URL must start with redis:// or rediss://.")
    return typed
