"""A small league of any game, with rosters."""

from engine.dice import SeededDice
from leagues.services.entries import enter_team
from leagues.services.fixtures import draw_fixtures
from leagues.services.leagues import start_league
from matches.lineups import lineups_on_the_day
from matches.services.corrections import filing
from teams.review import carry_out
from tests.leagues.seasons import fresh


def new_club(game="blood_rules", teams="AB", *, players=(), public=True, slug="club"):
    """Players are named A1, A2 and so on, except that `players` names the first team's first."""
    season = start_league(name="Club", slug=slug, game=game, public=public, by=None).current
    own = iter(players)
    for team in teams:
        plan = season.game.suggest(season.rulebook.rules, season.game.races[0], SeededDice(1))
        picks = [
            pick._replace(values={**pick.values, "name": next(own, f"{team}{number}")})
            for number, pick in enumerate(plan.picks, 1)
        ]
        enter_team(season=season, identity={"name": team}, plan=plan._replace(picks=picks), by=None)
    draw_fixtures(season=season, in_order=True, by=None)
    return fresh(season)


def report(season, match=None, **goals):
    """report(season, A={1: 2}, B={}) gives A's first player two goals in their next match."""
    one, other = goals
    pair = {"home__name__in": [one, other], "away__name__in": [one, other]}
    match = match or season.rulebook.matches.filter(status="open", **pair).earliest("pk")
    entries = season.game.opening_entries(season.rulebook.rules, lineups_on_the_day(match))
    for side, team in match.teams.items():
        for player, count in goals[team.name].items():
            entries.side(side).tallies.setdefault(player, {})["goals"] = count
    carry_out(filing(match=match, entries=entries, dice=SeededDice(1), reason="Misread", by=None))
    return match
