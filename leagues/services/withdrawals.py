"""A team leaving a season, and coming back. Each gives an Act, to preview or to carry out."""

from collections.abc import Sequence

from django.db.models import Q, QuerySet

from accounts.models import User
from engine.errors import Refusal
from leagues.models import Entry, Fixture, Season
from leagues.services.locks import lock_to_run
from leagues.services.standings import refresh
from matches.models import Match
from matches.services.corrections import Result, filing_results, voiding
from teams.review import Act, Review


def withdrawing(*, entry: Entry, how: str, by: User | None) -> Act:
    """`how` is an Entry.Withdrawal. No roster changes, so opponents keep what they earned."""

    def act(review: Review) -> None:
        season, locked = _lock(entry, by, "withdraw a team")
        team = locked.team
        if how not in Entry.Withdrawal.values:
            raise Refusal("Pick what becomes of its matches.", field="how")
        if locked.withdrawn:
            raise Refusal(f"{team} has already withdrawn.")
        if season.bracket.get("reported") and team.pk in season.bracket["seeds"]:
            raise Refusal(
                f"{team} is in finals that are under way. Forfeit its next match instead."
            )
        locked.withdrawn = how
        locked.save(update_fields=["withdrawn"])
        review.change(team.name, "It withdraws, and cannot play finals")
        for fixture in _fixtures_of(locked).filter(round=None, match__version=0):
            review.change(team.name, f"The friendly {fixture.match} is called off")
            fixture.match.delete()
        if not _forfeit(season, _unplayed(locked), review, by):
            refresh(season, review)

    return act


def reinstating(*, entry: Entry, by: User | None) -> Act:
    """Takes a withdrawal back, with the forfeits that it caused."""

    def act(review: Review) -> None:
        season, locked = _lock(entry, by, "reinstate a team")
        if not locked.withdrawn:
            raise Refusal(f"{locked.team} has not withdrawn.")
        if season.finals_only and season.bracket.get("reported"):
            raise Refusal(f"The finals are under way, and have no place for {locked.team}.")
        locked.withdrawn = ""
        locked.save(update_fields=["withdrawn"])
        review.change(locked.team.name, "It is back in the season")
        caused = season.fixtures.filter(forfeited_by=locked.team)
        matches = [one.match for one in caused.select_related("match") if one.match.forfeited]
        caused.update(forfeited_by=None)
        voiding(matches=matches, reason=f"{locked.team} is reinstated", by=by)(review)
        # Its opponents may have withdrawn since, and then the forfeit is theirs.
        if not _forfeit(season, _unplayed(locked), review, by) and not matches:
            refresh(season, review)

    return act


def _lock(entry: Entry, by: User | None, action: str) -> tuple[Season, Entry]:
    season = lock_to_run(entry.season_id, by, action)
    return season, season.entries.select_related("team").get(pk=entry.pk)


def _fixtures_of(entry: Entry) -> QuerySet[Fixture]:
    theirs = Q(match__home=entry.team_id) | Q(match__away=entry.team_id)
    return entry.season.fixtures.filter(theirs).select_related("match").order_by("round", "pk")


def _unplayed(entry: Entry) -> list[Fixture]:
    return list(_fixtures_of(entry).filter(round__finals=False, match__status=Match.Status.OPEN))


def _forfeit(season: Season, fixtures: Sequence[Fixture], review: Review, by: User | None) -> bool:
    """Awards each match that a withdrawn team owes. True if any was, which refreshes the season."""
    withdrawn = dict(season.entries.values_list("team", "withdrawn"))
    results, owed = [], []
    for fixture in fixtures:
        teams = {"home": fixture.match.home_id, "away": fixture.match.away_id}
        gone = {withdrawn[team]: side for side, team in teams.items()}
        if Entry.Withdrawal.FORFEIT in gone and Entry.Withdrawal.STRIKE not in gone:
            side = gone[Entry.Withdrawal.FORFEIT]
            fixture.forfeited_by_id = teams[side]
            owed.append(fixture)
            results.append(Result(fixture.match, forfeited=side))
    Fixture.objects.bulk_update(owed, ["forfeited_by"])
    filing_results(results=results, reason="Forfeited by a withdrawal", by=by)(review)
    return bool(results)
