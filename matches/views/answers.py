"""Confirming, disputing, forfeiting, voiding and putting back."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from engine.errors import NotAllowed, Refusal
from engine.report import SIDES, Entries
from matches.models import Match
from matches.services import corrections, reports
from matches.views.pages import frame
from matches.views.report import open_match
from teams.inputs import posted, whole_number
from teams.permissions import commissions
from teams.review import Act, NeedsRuling
from teams.views.review import review_page


@require_POST
def confirm(request: HttpRequest, pk: int) -> HttpResponse:
    match, user = open_match(request, pk)
    version = _version(request, match)
    if "token" not in request.POST:
        try:
            if reports.confirm_report(match=match, version=version, by=user):
                messages.success(request, "The result is confirmed.")
            else:
                messages.warning(request, "It clashes with something, so a commissioner will rule.")
            return redirect(match)
        except NeedsRuling:
            pass
    act = reports.confirming(match=match, version=version, by=user)
    return _review(request, match, lambda _: act, "Confirm", "The result is confirmed.", False)


@require_POST
def dispute(request: HttpRequest, pk: int) -> HttpResponse:
    match, user = open_match(request, pk)
    comment, version = posted(request).get("comment", ""), _version(request, match)
    try:
        reports.dispute_report(match=match, comment=comment, version=version, by=user)
        messages.success(request, "A commissioner will settle it.")
    except NotAllowed:
        raise
    except Refusal as refusal:
        messages.error(request, refusal.message + (f" You wrote: {comment[:500]}" * bool(comment)))
    return redirect(match)


@require_POST
def withdraw(request: HttpRequest, pk: int) -> HttpResponse:
    match, user = open_match(request, pk)
    corrections.withdraw_report(match=match, version=_version(request, match), by=user)
    messages.success(request, "The report is taken back, and is its author’s draft again.")
    return redirect(match)


def forfeit(request: HttpRequest, pk: int) -> HttpResponse:
    match, user = open_match(request, pk)
    if (side := request.POST.get("side")) not in SIDES:
        return render(request, "matches/forfeit.html", frame(request, match))
    entries, version = Entries(forfeited=side), _version(request, match)
    if not commissions(user, match):
        reports.submit_report(match=match, entries=entries, version=version, by=user)
        messages.success(request, "The forfeit counts once it is confirmed.")
        return redirect(match)

    def filing(reason: str) -> Act:
        return corrections.filing(
            match=match, entries=entries, version=version, reason=reason, by=user
        )

    return _review(request, match, filing, "Forfeit", "The forfeit is recorded.", side=side)


def void(request: HttpRequest, pk: int) -> HttpResponse:
    match, user = open_match(request, pk)
    version = _version(request, match)

    def voiding(reason: str) -> Act:
        return corrections.voiding(matches=[match], version=version, reason=reason, by=user)

    return _review(request, match, voiding, "Void", "The report is void, and the match is open.")


def restore(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    match, user = open_match(request, pk)
    version = _version(request, match)

    def restoring(reason: str) -> Act:
        return corrections.restoring(
            match=match, to_version=number, version=version, reason=reason, by=user
        )

    return _review(request, match, restoring, f"Put back version {number}", "It is put back.")


def _version(request: HttpRequest, match: Match) -> int:
    """The version that the person was looking at."""
    seen = whole_number(posted(request), "version")
    return match.version if seen is None else seen


def _review(
    request: HttpRequest,
    match: Match,
    act_for: Callable[[str], Act],
    verb: str,
    success: str,
    asks_reason: bool = True,
    **hidden: str,
) -> HttpResponse:
    def done(_: object) -> HttpResponse:
        messages.success(request, success)
        return redirect(match)

    return review_page(
        request,
        act_for,
        done=done,
        title=f"{verb}: {match}",
        button=verb,
        back=match.get_absolute_url(),
        rulebook_id=match.rulebook_id,
        hidden={"version": _version(request, match), **hidden},
        asks_reason=asks_reason,
    )
