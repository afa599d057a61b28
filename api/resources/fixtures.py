"""Rounds and deadlines, the draw, and arranging single matches."""

from datetime import datetime
from typing import Annotated

from django.db import transaction
from django.shortcuts import get_object_or_404
from msgspec import UNSET, Meta, UnsetType
from rest_framework.request import Request

from accounts.models import User
from api.operations import Routes
from api.paging import Page, paged_together
from api.shapes.base import Instant, Named, Shape
from api.shapes.matches import MatchSummary, match_now
from engine.errors import Refusal
from leagues.models import Fixture, Round, Season
from leagues.selectors.fixtures import round_sheets
from leagues.selectors.ladder import entries_of
from leagues.services import fixtures
from teams.models import Team

routes = Routes("Fixtures")


class RoundSummary(Shape):
    """The ladder's rounds and the weeks of the finals are each numbered from 1."""

    id: int
    number: int
    name: str
    finals: bool
    deadline: datetime | None
    in_play: bool
    byes: list[Named]


class Deadline(Shape):
    deadline: Instant | None


class Draw(Shape):
    home_and_away: bool = True
    first_deadline: Instant | None = None
    days_a_round: Annotated[int, Meta(ge=1, le=90)] = 7


class Drawn(Shape):
    matches: int


class NewMatch(Shape):
    """With no `round`, it is a friendly."""

    home_id: int
    away_id: int
    round: int | None = None
    starts_at: Instant | None = None
    venue: str = ""


class Arrangement(Shape):
    """What is left out stays as it is. `round` and `extended_to` are for a commissioner."""

    starts_at: Instant | UnsetType | None = UNSET
    venue: str | UnsetType = UNSET
    round: int | UnsetType = UNSET
    extended_to: Instant | UnsetType | None = UNSET


class OtherMatch(Shape):
    match_id: int


def _rounds(season: Season, rounds: list[Round]) -> list[RoundSummary]:
    sheets = round_sheets(season, entries_of(season), rounds)
    return [
        RoundSummary.of(
            one, in_play=one.pk == season.round_in_play, byes=list(map(Named.of, sheet.byes))
        )
        for one, sheet in zip(rounds, sheets, strict=True)
    ]


def _entered(season: Season, id: int, field: str) -> Team:
    if team := Team.objects.filter(pk=id, entries__season=season).first():
        return team
    raise Refusal(f"{season.name} has no {season.game.words.team} {id}.", field=field)


@routes.get("leagues/<slug:slug>/rounds/")
def list_rounds(request: Request, season: Season) -> Page[RoundSummary]:
    return paged_together(request, season.rounds.all(), lambda shown: _rounds(season, shown))


@routes.patch("leagues/<slug:slug>/rounds/<int:round_id>/")
def set_deadline(by: User, season: Season, round_id: int, body: Deadline) -> RoundSummary:
    round_ = get_object_or_404(season.rounds, pk=round_id)
    fixtures.set_deadline(round_=round_, deadline=body.deadline, by=by)
    return _rounds(season, [round_])[0]


@routes.post("leagues/<slug:slug>/draw/", status=201)
def draw_fixtures(by: User, season: Season, body: Draw) -> Drawn:
    """It replaces an earlier draw, while none of that is played."""
    return Drawn(len(fixtures.draw_fixtures(season=season, by=by, **body.given())))


@routes.post("leagues/<slug:slug>/matches/", status=201)
def add_match(by: User, season: Season, body: NewMatch) -> MatchSummary:
    """A commissioner adds any match, and a coach a friendly of their own team's."""
    home = _entered(season, body.home_id, "home_id")
    away = _entered(season, body.away_id, "away_id")
    if body.round is None:
        fixture = fixtures.add_friendly(
            season=season, home=home, away=away, starts_at=body.starts_at, venue=body.venue, by=by
        )
    else:
        planned = fixtures.Planned(body.round, home, away, body.starts_at, body.venue)
        [fixture] = fixtures.add_fixtures(season=season, planned=[planned], by=by)
    return match_now(fixture.match)


@routes.patch("matches/<int:match_id>/")
@transaction.atomic
def arrange_match(by: User, fixture: Fixture, body: Arrangement) -> MatchSummary:
    """Its time and venue, its round, or a deadline of its own."""
    match, given = fixture.match, body.given()
    if given.keys() & {"starts_at", "venue"}:
        starts_at, venue = given.get("starts_at", match.starts_at), given.get("venue", match.venue)
        fixtures.schedule(fixture=fixture, starts_at=starts_at, venue=venue, by=by)
    if body.round is not UNSET:
        fixtures.move_fixture(fixture=fixture, to_round=body.round, by=by)
    if body.extended_to is not UNSET:
        fixtures.extend(fixture=fixture, until=body.extended_to, by=by)
    return match_now(match)


@routes.delete("matches/<int:match_id>/")
def remove_match(by: User, fixture: Fixture) -> None:
    """Only one that has never had a report."""
    fixtures.remove_fixture(fixture=fixture, by=by)


@routes.post("matches/<int:match_id>/swap-ends/")
def swap_ends(by: User, fixture: Fixture) -> MatchSummary:
    """The away team becomes the host."""
    fixtures.swap_ends(fixture=fixture, by=by)
    return match_now(fixture.match)


@routes.post("matches/<int:match_id>/swap-rounds/")
def swap_rounds(by: User, fixture: Fixture, body: OtherMatch) -> MatchSummary:
    """This match and another of its season change rounds with each other."""
    other = get_object_or_404(fixture.season.fixtures, match=body.match_id)
    fixtures.swap_fixtures(fixture=fixture, other=other, by=by)
    return match_now(fixture.match)
