"""What every page of a league shares: finding its season, checking the visitor, and its frame."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from engine.errors import NotAllowed
from leagues.models import Season
from leagues.permissions import Access, access_to, find_access

View = Callable[..., HttpResponse]


def visit(request: HttpRequest, slug: str) -> Access:
    """The season that the address names, or else the current one, if this person may read it."""
    seasons = Season.objects.filter(league__slug=slug)
    wanted = request.GET.get("season", "")
    if wanted.isdecimal() and len(wanted) < 10:
        seasons = seasons.filter(pk=wanted)
    access = find_access(request.user, seasons.order_by("-order"))
    if access and access.follow:
        return access
    # A private league and a missing one look the same from outside.
    if request.user.is_authenticated:
        raise Http404
    raise NotAllowed("Sign in to see this league.")


def league_page(view: View) -> View:
    """Hands the view its season in place of the slug, and runs it in the league's time zone."""

    @wraps(view)
    def page(request: HttpRequest, slug: str, **more: Any) -> HttpResponse:
        season = visit(request, slug).season
        with timezone.override(season.rulebook.time_zone):
            return view(request, season, **more)

    return page


def commissioner_page(view: View) -> View:
    @wraps(view)
    def page(request: HttpRequest, season: Season, **more: Any) -> HttpResponse:
        if not rights(request, season).commission:
            raise NotAllowed("Only a commissioner of this league can use this page.")
        return view(request, season, **more)

    return league_page(page)


def rights(request: HttpRequest, season: Season) -> Access:
    access = access_to(request.user, season.rulebook_id)
    assert access is not None  # the season is the rulebook's
    return access


def show(
    request: HttpRequest, season: Season, template: str, tab: str, **context: Any
) -> HttpResponse:
    access = rights(request, season)
    frame = {
        "season": season,
        "league": season.league,
        "game": season.game,
        "words": season.game.words,
        "access": access,
        "runs": access.commission and not season.rulebook.closed,
        "tab": tab,
    }
    return render(request, template, frame | context)


def show_form(
    request: HttpRequest, season: Season, tab: str, form: forms.BaseForm, **texts: Any
) -> HttpResponse:
    """A page that is one form. `texts` are its heading, button and, if it needs one, intro."""
    return show(request, season, "leagues/form.html", tab, form=form, **texts)


def done(request: HttpRequest, message: str, address: str) -> HttpResponse:
    messages.success(request, message)
    return redirect(address)


def posted(request: HttpRequest, action: str = "") -> Any:
    """The data for a form, if this request sends it."""
    sent = request.method == "POST" and (not action or request.POST.get("action") == action)
    return request.POST if sent else None


def number(request: HttpRequest, name: str) -> int:
    """A posted row number. Anything else becomes one that no row has."""
    text = request.POST.get(name, "")
    return int(text) if text.isdecimal() and len(text) < 10 else 0
