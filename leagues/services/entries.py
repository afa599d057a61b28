"""Teams joining a season, early or late, and changing coach."""

from collections.abc import Mapping, Sequence

from django.db import transaction

from accounts.models import User
from engine.errors import NotAllowed, Refusal
from engine.game import Plan
from leagues.models import Entry, Season
from leagues.permissions import is_commissioner, is_member
from leagues.services.fixtures import fit_in_late
from leagues.services.locks import lock_open, lock_to_run
from leagues.services.people import admit
from leagues.services.standings import refresh
from teams.models import Team
from teams.services import founding

MOST_TEAMS = 200


def require_room(season: Season, by: User | None, wanted: int = 1) -> None:
    """Whether this person may enter so many more teams. A coach enters one."""
    words = season.game.words
    if not is_commissioner(by, season.league):
        if not is_member(by, season.league):
            raise NotAllowed(f"Only a member can enter a {words.team}. Ask for an invitation.")
        if own := season.entries.filter(team__coach=by, withdrawn="").first():
            raise NotAllowed(f"You coach {own.team}. A commissioner can enter another for you.")
    if season.rulebook.closed:
        raise Refusal(f"{season.name} is closed. Enter the next season instead.")
    if season.bracket.get("reported"):
        raise Refusal(f"The finals are under way, so {season.name} takes no more {words.teams}.")
    if season.entries.count() + wanted > MOST_TEAMS:
        raise Refusal(f"A season can have at most {MOST_TEAMS} {words.teams}.")


@transaction.atomic
def enter_team(
    *,
    season: Season,
    identity: Mapping[str, object],
    plan: Plan | None,
    coach: User | None = None,
    coach_name: str = "",
    automatic: bool = False,
    by: User | None,
) -> Team:
    """Founds a team in the season. After the draw, it is fitted into the rounds still to come.

    `identity` holds its name and colours. With no plan, it is score-only.
    """
    season = lock_open(season.pk)
    require_room(season, by)
    team = founding.found_team(
        rulebook=season.rulebook,
        identity=identity,
        plan=plan,
        coach=coach,
        coach_name=coach_name,
        automatic=automatic,
        by=by,
    )
    if coach:
        admit(season.league, coach)
    entry = Entry.objects.create(season=season, team=team)
    if season.drawn:
        fit_in_late(season, entry)
    refresh(season)
    return team


@transaction.atomic
def enter_score_only(*, season: Season, names: Sequence[str], by: User | None) -> list[Team]:
    """Teams with no roster, which get no fixtures: the caller brings their matches.

    A name that a score-only team had in another season of the league means that same team.
    """
    season = lock_to_run(season.pk, by, "enter teams")
    require_room(season, by, len(names))
    earlier = Team.objects.filter(entries__season__league=season.league, score_only=True)
    earlier = earlier.exclude(entries__season=season).defer("roster").order_by("pk")
    known = {team.name.casefold(): team for team in earlier}
    orders = dict(season.league.seasons.values_list("rulebook", "order"))
    teams = []
    for name in names:
        team = known.pop(" ".join(name.split()).casefold(), None)
        if team is None:
            identity = {"name": name}
            team = founding.found_team(
                rulebook=season.rulebook, identity=identity, plan=None, by=None
            )
        elif orders[team.rulebook_id] < season.order:
            founding.read_identity(season.rulebook, {"name": team.name})
            team = founding.carry_over(team=team, rulebook=season.rulebook, rest=False, by=None)
        teams.append(team)
    Entry.objects.bulk_create(Entry(season=season, team=team) for team in teams)
    refresh(season)
    return teams


@transaction.atomic
def change_coach(
    *, entry: Entry, coach: User | None, coach_name: str = "", by: User | None
) -> Team:
    """The roster and the place on the ladder stay. `coach_name` is for one with no account."""
    season = lock_to_run(entry.season_id, by, "change a coach")
    if coach:
        admit(season.league, coach)
    return founding.change_coach(team=entry.team, coach=coach, coach_name=coach_name, by=by)
