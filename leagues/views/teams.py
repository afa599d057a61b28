"""A season's teams: the list, entering one, changing its coach and withdrawing it."""

from collections.abc import Mapping

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from accounts.models import User
from accounts.views import refusals_on, signed_in
from engine.fields import Field
from engine.game import Plan
from leagues import forms
from leagues.models import Entry, Season
from leagues.selectors.honours import trophy_holder
from leagues.selectors.ladder import entries_of
from leagues.services import entries
from leagues.services.withdrawals import reinstating, withdrawing
from leagues.views.pages import (
    commissioner_page,
    done,
    league_page,
    posted,
    rights,
    show,
    show_form,
)
from teams.models import Team
from teams.services.founding import COACH_NAME
from teams.views import builder, table
from teams.views.review import review_page

TAB = "league-teams"


@league_page
def teams(request: HttpRequest, season: Season) -> HttpResponse:
    listed = list(entries_of(season).values())
    holder = season.premier_id or trophy_holder(season)
    return show(request, season, "leagues/teams.html", TAB, entries=listed, holder=holder)


@league_page
def add(request: HttpRequest, season: Season) -> HttpResponse:
    by = signed_in(request)
    entries.require_room(season, by)
    coaches: dict[str, User] = {}
    extra: list[Field] = []
    if rights(request, season).commission:
        members = User.objects.filter(memberships__league=season.league, is_active=True)
        coaches = {f"user-{user.pk}": user for user in (by, *members.order_by("username"))}
        choices = [("", "A friend with no account"), *((k, str(u)) for k, u in coaches.items())]
        own = "" if season.entries.filter(team__coach=by).exists() else f"user-{by.pk}"
        extra = [
            Field("coach", "Coach", "choice", own, choices=tuple(choices)),
            COACH_NAME._replace(label="The friend’s name", help="You then act for them."),
        ]

    def save(typed: Mapping[str, str], plan: Plan) -> Team:
        return entries.enter_team(
            season=season,
            identity=typed,
            plan=plan,
            coach=coaches.get(typed.get("coach", "")) if coaches else by,
            coach_name=typed.get("coach_name", ""),
            by=by,
        )

    return builder.build(request, rulebook=season.rulebook, save=save, extra=extra)


@commissioner_page
def roster_table(request: HttpRequest, season: Season) -> HttpResponse:
    return table.edit(request, rulebook=season.rulebook)


@commissioner_page
def withdraw(request: HttpRequest, season: Season, team: int) -> HttpResponse:
    """Each way of leaving has its own preview. For a team that has left, this brings it back."""
    entry = get_object_or_404(season.entries.select_related("team"), team=team)
    by, back = signed_in(request), season.url(TAB)
    how = request.POST.get("how") or ("back" if entry.withdrawn else request.GET.get("how"))
    if how == "back":
        act, verb, outcome = reinstating(entry=entry, by=by), "Reinstate", "is back"
    else:
        how = how or Entry.Withdrawal.FORFEIT
        act, verb, outcome = withdrawing(entry=entry, how=how, by=by), "Withdraw", "has withdrawn"
    return review_page(
        request,
        lambda reason: act,
        done=lambda review: done(request, f"{entry.team} {outcome}.", back),
        title=f"{verb} {entry.team}",
        button=f"{verb} {entry.team}",
        back=back,
        rulebook_id=season.rulebook_id,
        hidden={"how": how},
        asks_reason=False,
        template="leagues/withdraw.html",
        context={"how": how, "ways": Entry.Withdrawal.choices, "tab": TAB},
    )


@commissioner_page
def add_score_only(request: HttpRequest, season: Season) -> HttpResponse:
    form = forms.ScoreOnlyForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            by, identity = signed_in(request), form.cleaned_data
            team = entries.enter_team(season=season, identity=identity, plan=None, by=by)
            return done(request, f"{team} is in.", season.url(TAB))
    heading = f"Add a {season.game.words.team} with no roster"
    intro = "It has a place on the ladder, and its matches are reported by their scores alone."
    return show_form(request, season, TAB, form, heading=heading, intro=intro, button="Add it")


@commissioner_page
def coach(request: HttpRequest, season: Season, team: int) -> HttpResponse:
    entry = get_object_or_404(season.entries.select_related("team"), team=team)
    present = {"coach": entry.team.coach_id} if entry.team.coach_id else {}
    form = forms.CoachForm(
        season.league, posted(request), present or {"coach_name": entry.team.coach_name}
    )
    if form.is_valid():
        with refusals_on(form):
            changed = entries.change_coach(entry=entry, by=signed_in(request), **form.cleaned_data)
            message = f"{changed} is coached by {changed.coach_name or 'nobody for now'}."
            return done(request, message, season.url(TAB))
    heading = f"The coach of {entry.team}"
    intro = "The roster and the place on the ladder stay. The former coach can no longer edit it."
    return show_form(request, season, TAB, form, heading=heading, intro=intro, button="Save coach")
