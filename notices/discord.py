"""Discord's side of a webhook: its address, its formatting and its limits."""

import json
import re
from contextlib import closing
from datetime import timedelta
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from django.conf import settings

from engine.errors import Refusal
from notices.failures import Rejected, Undelivered
from notices.models import Message, Webhook

ADDRESS = re.compile(
    r"https://(?:(?:canary|ptb)\.)?discord(?:app)?\.com/api(?:/v\d\d?)?/webhooks/"
    r"(\d{1,25})/([\w-]{20,200})/?(?:\?thread_id=(\d{1,25}))?",
    re.ASCII,
)
MARKUP = re.compile(r"[\\*_~`|<>#\[\]]|:(?=//)|^-")
LONGEST_DESCRIPTION = 4096  # with the footer, well inside the 6,000 of a whole message
TIMEOUT = 10
USUAL_WAIT = timedelta(seconds=5)
LONGEST_WAIT = timedelta(days=1)
COLOUR = 0xA11226


class Gone(Rejected):
    """Discord blocks a site that keeps calling a dead webhook."""


class Answer(NamedTuple):
    posted: bool  # false if it was over the rate limit
    wait: timedelta  # before the next request


def read_address(address: str) -> dict[str, str]:
    found = ADDRESS.fullmatch(address.strip())
    if not found:
        raise Refusal(
            "That is not a Discord webhook’s address, which starts with "
            "https://discord.com/api/webhooks/ and goes on with a number and a long code.",
            field="address",
        )
    return {"number": found[1], "token": found[2], "thread": found[3] or ""}


def as_text(text: str) -> str:
    """No formatting, link or mention comes of it."""
    return MARKUP.sub(r"\\\g<0>", " ".join(text.split())).replace("@", "@\N{ZERO WIDTH SPACE}")


def payload(message: Message) -> dict[str, Any]:
    lines = [f"**{as_text(message.headline)}**", *map(as_text, message.lines)]
    link = [f"[Open it]({settings.SITE_URL}{message.path})"] if settings.SITE_URL else []
    cut: list[str] = []
    # An emoji is counted as two characters, which is the stricter way.
    while (
        len((text := "\n".join(lines + cut + link)).encode("utf-16-le")) > 2 * LONGEST_DESCRIPTION
    ):
        lines, cut = lines[:-1], ["…"]
    embed = {"description": text, "color": COLOUR, "footer": {"text": message.league.name}}
    return {"embeds": [embed], "allowed_mentions": {"parse": []}}


def post(webhook: Webhook, message: Message) -> Answer:
    api = urlsplit(settings.DISCORD_API)
    # Without `wait`, Discord reports no error for a message that it fails to save.
    path = f"{api.path}/webhooks/{webhook.number}/{webhook.token}?wait=true"
    if webhook.thread:
        path += f"&thread_id={webhook.thread}"
    headers = {"Content-Type": "application/json", "User-Agent": "DiscordBot (bloodrules, 1)"}
    # http.client follows no redirect, so nothing can lead it to another host.
    connect = {"https": HTTPSConnection, "http": HTTPConnection}[api.scheme]
    try:
        with closing(connect(api.netloc, timeout=TIMEOUT)) as connection:
            connection.request("POST", path, json.dumps(payload(message)), headers)
            return _answer(connection.getresponse())
    except (OSError, HTTPException) as error:
        raise Undelivered(f"Discord could not be reached ({type(error).__name__}).") from None


def _answer(response: HTTPResponse) -> Answer:
    status = response.status
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        return Answer(False, _seconds(response, "Retry-After"))
    if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.NOT_FOUND):
        raise Gone("Discord no longer knows this webhook. Make a new one, and save its address.")
    if status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        raise Undelivered(f"Discord had a fault of its own (status {status}).")
    if status >= HTTPStatus.MULTIPLE_CHOICES:
        raise Rejected(f"Discord turned the message down (status {status}).")
    spent = response.getheader("X-RateLimit-Remaining") == "0"
    return Answer(True, _seconds(response, "X-RateLimit-Reset-After") if spent else timedelta())


def _seconds(response: HTTPResponse, header: str) -> timedelta:
    try:
        wait = timedelta(seconds=float(response.getheader(header, "")))
    except (ValueError, OverflowError):
        return USUAL_WAIT
    return min(wait, LONGEST_WAIT) if wait > timedelta() else USUAL_WAIT
