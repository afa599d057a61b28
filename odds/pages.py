"""What the odds pages share. They need no sign-in, so each request's size is bounded."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from engine.errors import Refusal
from engine.odds_guide import GUIDES, Guide

LONGEST_QUERY = 6000
TOOLS = {
    "oval": ("Goal chances on the oval", "A player’s chance of a goal from every square."),
    "chain": ("A chain of actions", "Dodge, pick up and shoot, with one re-roll between them."),
    "melee": ("Firing into melee", "Who may be hit, each model’s chance, and the flips."),
}


def query(request: HttpRequest) -> dict[str, object]:
    if len(request.META.get("QUERY_STRING", "")) > LONGEST_QUERY:
        raise Refusal(f"A question can have at most {LONGEST_QUERY:,} characters.")
    return dict(request.GET.items())


def guide_with(tool: str) -> Guide:
    return next(guide for guide in GUIDES.values() if tool in guide.tools)


def answer(
    request: HttpRequest,
    template: str,
    guide: Guide,
    context: dict[str, Any],
    work: Callable[[], dict[str, Any]],
) -> HttpResponse:
    """The form as it was typed, with what `work` makes of it or the reason that it cannot."""
    context |= {"guide": guide, "guides": GUIDES.values()}
    try:
        return render(request, template, context | work())
    except Refusal as refusal:
        return render(request, template, context | {"refusal": refusal.message}, status=400)
