"""The match sheet's page, and the JSON that its script sends and asks for."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any

import msgspec
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.models import User
from engine.errors import NotAllowed, Refusal
from engine.sheet.entries import Entry
from matches.models import Match
from matches.permissions import can_see_match, require_reporter
from sheets import services
from sheets.board import board
from sheets.panel import panel
from sheets.selectors import require_sheet, sheet_of, why_closed
from teams.models import bulk_of
from teams.permissions import commissions

LARGEST_ENTRY = 20_000
LONGEST_WAIT_MS = 365 * 24 * 3600 * 1000


class Sent(msgspec.Struct, forbid_unknown_fields=True):
    entry: Entry
    phone: str = ""
    seen: int | None = None
    waited_ms: int = 0  # an age rather than a time, since a phone's clock may be wrong


def _visible(request: HttpRequest, id: int) -> Match:
    matches = Match.objects.select_related("rulebook", "home", "away")
    match = get_object_or_404(matches.defer(*bulk_of("home", "away")), pk=id)
    if not can_see_match(request.user, match):
        raise Http404
    return match


def _keeper(request: HttpRequest, id: int) -> tuple[Match, User]:
    if not isinstance(request.user, User):
        raise NotAllowed("Sign in to keep a match sheet.")
    match = _visible(request, id)
    require_reporter(request.user, match, "keep its sheet")
    return match, request.user


def _for_the_script(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Gives a refusal as JSON. A 403 tells the phone to keep its entries and sign in again."""

    @wraps(view)
    def answering(request: HttpRequest, id: int) -> HttpResponse:
        try:
            return view(request, *_keeper(request, id))
        except NotAllowed as refusal:
            return JsonResponse({"trouble": refusal.message}, status=403)
        except Refusal as refusal:
            doubled = isinstance(refusal, services.Doubled)
            answer = {"refusal": refusal.message, "doubled": doubled}
            return JsonResponse(answer, status=409 if doubled else 400)

    return never_cache(answering)


def _sent(request: HttpRequest) -> Sent:
    if len(request.body) > LARGEST_ENTRY:
        raise Refusal(f"An entry is at most {LARGEST_ENTRY:,} bytes.")
    try:
        return msgspec.json.decode(request.body, type=Sent)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Refusal(f"That entry cannot be read: {error}") from None


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def sheet(request: HttpRequest, id: int) -> HttpResponse:
    match, user = _keeper(request, id)
    if request.method == "POST":
        return redirect(services.open_sheet(match=match, by=user).row)
    context: dict[str, Any] = {"match": match, "closed": why_closed(match)}
    if kept := sheet_of(match, user):
        context["board"] = board(kept)
    return render(request, "sheets/sheet.html", context)


@require_safe
@_for_the_script
def changes(request: HttpRequest, match: Match, user: User) -> HttpResponse:
    kept = require_sheet(match, user)
    if request.GET.get("stamp") == kept.stamp:
        return HttpResponse(status=204)
    return JsonResponse({"board": board(kept)})


@require_POST
@_for_the_script
def record(request: HttpRequest, match: Match, user: User) -> HttpResponse:
    sent = _sent(request)
    made_at = timezone.now() - timedelta(milliseconds=min(max(sent.waited_ms, 0), LONGEST_WAIT_MS))
    services.record_entry(
        match=match, entry=sent.entry, phone=sent.phone, seen=sent.seen, made_at=made_at, by=user
    )
    return JsonResponse({"board": board(require_sheet(match, user))})


@require_POST
@_for_the_script
def preview(request: HttpRequest, match: Match, user: User) -> HttpResponse:
    odds, result = services.preview_entry(match=match, entry=_sent(request).entry, by=user)
    chances = [("", label, chance) for label, chance in odds]
    html = render_to_string("odds/_chances.html", {"chances": chances})
    return JsonResponse({"odds": html, "result": msgspec.to_builtins(result)})


@require_POST
def to_report(request: HttpRequest, id: int) -> HttpResponse:
    match, user = _keeper(request, id)
    services.hand_to_report(match=match, by=user)
    place = "#section-shootout" if require_sheet(match).goes_to_shootout else ""
    return redirect(reverse("report-match", args=[match.pk]) + place)


@require_POST
def discard(request: HttpRequest, id: int) -> HttpResponse:
    match, user = _keeper(request, id)
    services.discard_sheet(match=match, by=user)
    messages.success(request, "The match sheet is thrown away.")
    return redirect(match)


@require_safe
def log(request: HttpRequest, id: int) -> HttpResponse:
    match, user = _keeper(request, id)
    kept = require_sheet(match, user)
    rows = [
        (row, kept.shown(row.line).result, row.key in kept.counted)
        for row in kept.row.entries.select_related("by")
    ]
    may_discard = commissions(user, match) and not why_closed(match)
    context = {"match": match, "rows": rows, "may_discard": may_discard}
    return render(request, "sheets/log.html", context)


@never_cache
@require_safe
def live(request: HttpRequest, id: int) -> HttpResponse:
    kept = sheet_of(_visible(request, id))
    if kept and request.GET.get("stamp") == kept.stamp:
        return HttpResponse(status=204)
    return render(request, "sheets/_panel.html", panel(kept))
