"""The report form, and the summary that comes before saving it."""

from typing import cast

import msgspec
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from accounts.models import User
from engine.errors import NotAllowed, Refusal
from matches import selectors
from matches.models import Match
from matches.permissions import require_reporter, sides_of
from matches.report_form import ReportForm, Stop, first_draft
from matches.services import corrections, drafts, reports, versions
from matches.views.pages import account, frame
from teams.inputs import posted
from teams.permissions import commissions
from teams.review import Act, NeedsRuling, carry_out
from teams.views.review import review_page

BUTTONS = ("roll", "roll_rest", "review", "keep_mine", "discard", "drop_absent")


@never_cache  # going back must show the draft as it is now
def form(request: HttpRequest, pk: int) -> HttpResponse:
    match, user = open_match(request, pk)
    if request.method != "POST":
        draft = _draft(match, user)
        if draft is None and _settled(match, user):
            messages.info(request, "This report is confirmed. Ask a commissioner to correct it.")
            return redirect(match)
        if draft is None and not commissions(user, match):
            versions.require_open_season(match)
        form = ReportForm(match, first_draft(match) if draft is None else draft)
        return _form_page(request, form, drafted=draft is not None)

    typed = posted(request)
    pressed = {name: typed.pop(name) for name in BUTTONS if name in typed}
    if "discard" in pressed:
        drafts.discard_draft(match=match, by=user)
        return redirect("report-match", pk)
    if "keep_mine" in pressed or match.status == Match.Status.OPEN:
        typed["version"] = str(match.version)
    form = ReportForm(match, typed)
    if "drop_absent" in pressed:
        form = ReportForm(match, form.without_absentees())
    drafts.save_draft(match=match, typed=form.typed, by=user)
    stopped = None
    if _settled(match, user):
        stopped = Stop("The report has been confirmed meanwhile. Ask a commissioner to correct it.")
    elif "roll" in pressed or "roll_rest" in pressed:
        form.roll(user, [pressed.get("roll", "")], rest="roll_rest" in pressed)
    elif "review" in pressed and not (stopped := form.finish(user)):
        return redirect("report-summary", pk)
    return _form_page(request, form, drafted=True, stopped=stopped)


def summary(request: HttpRequest, pk: int) -> HttpResponse:
    match, user = open_match(request, pk)
    # The form travels with the page, so that what is saved is what was shown.
    typed = _unpack(request.POST["typed"]) if "typed" in request.POST else _draft(match, user)
    if typed is None:
        return redirect("report-match", pk)
    form = ReportForm(match, typed)
    version = match.version if match.status == Match.Status.OPEN else form.reading.version
    if reports.repeat_of(match, form.entries, version, user) and "token" not in request.POST:
        return redirect(match)
    try:
        if form.faults or not form.outcome.complete:
            raise Refusal("Nothing was saved, and what you typed is still here.")
        return _save(request, form, version, user)
    except NotAllowed:
        raise
    except Refusal as refusal:
        drafts.save_draft(match=match, typed=form.typed, by=user)
        messages.error(request, refusal.message)
        return redirect("report-match", pk)


def open_match(request: HttpRequest, pk: int) -> tuple[Match, User]:
    match = selectors.find_match(request.user, pk)
    require_reporter(request.user, match)
    return match, cast(User, request.user)


def _save(request: HttpRequest, form: ReportForm, version: int, user: User) -> HttpResponse:
    match, entries, played_at = form.match, form.entries, form.played_at
    hidden = {"typed": msgspec.json.encode(form.typed).decode()}

    def filing(reason: str) -> Act:
        return corrections.filing(
            match=match,
            entries=entries,
            version=version,
            played_at=played_at,
            reason=reason,
            by=user,
        )

    def done(text: str) -> HttpResponse:
        messages.success(request, text)
        return redirect(match)

    corrects = match.status == Match.Status.CONFIRMED or match.rulebook.closed
    if not corrects and "token" not in request.POST:
        if "send" in request.POST:
            reports.submit_report(
                match=match, entries=entries, version=version, played_at=played_at, by=user
            )
            return done("The report is sent. It counts once it is confirmed.")
        if "confirm" not in request.POST:
            page = frame(request, match) | account(match, form.lineups, entries, form.outcome)
            page |= {"hidden": hidden, "coaching": sides_of(user, match)}
            return render(request, "matches/summary.html", page)
        try:
            carry_out(filing(""))
            return done("The result is confirmed.")
        except NeedsRuling:
            pass
    before = match.reports.filter(version=match.version).first()
    return review_page(
        request,
        filing,
        done=lambda _: done("The correction is made." if corrects else "The result is confirmed."),
        title=f"{'Correct' if corrects else 'Confirm'} {match}",
        button="Make the correction" if corrects else "Confirm the result",
        back=reverse("report-match", args=[match.pk]),
        rulebook_id=match.rulebook_id,
        hidden=hidden,
        asks_reason=corrects,
        template="matches/correction.html",
        context={
            "difference": before and selectors.difference(selectors.says(before), form.statements)
        },
    )


def _form_page(
    request: HttpRequest, form: ReportForm, *, drafted: bool, stopped: Stop | None = None
) -> HttpResponse:
    match = form.match
    page = frame(request, match) | form.page() | {"drafted": drafted, "stopped": stopped}
    page["resumed"] = (
        drafted and request.method != "POST" and match.status == Match.Status.CONFIRMED
    )
    if form.overtaken:
        page["theirs"] = theirs = match.reports.select_related("by").get(version=match.version)
        page["difference"] = selectors.difference(selectors.says(theirs), form.statements)
    return render(request, "matches/report.html", page)


def _settled(match: Match, user: User) -> bool:
    return match.status == Match.Status.CONFIRMED and not commissions(user, match)


def _draft(match: Match, user: User) -> dict[str, str] | None:
    return match.drafts.filter(user=user).values_list("typed", flat=True).first()


def _unpack(packed: object) -> dict[str, str]:
    try:
        return msgspec.json.decode(str(packed).replace("\\u0000", ""), type=dict[str, str])
    except msgspec.DecodeError:
        raise Refusal("That form is damaged. Open the report again: your draft is kept.") from None
