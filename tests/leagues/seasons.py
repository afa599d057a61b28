"""Short ways to set a season up and play it. Teams are named A, B, C and so on."""

from string import ascii_uppercase

from django.db.models import Q

from engine.dice import SeededDice
from engine.report import Casualty, Entries, SideEntries
from leagues.models import Season
from leagues.selectors.ladder import ladder_lines
from leagues.services.entries import enter_score_only, enter_team
from leagues.services.fixtures import draw_fixtures
from leagues.services.leagues import start_league
from leagues.services.seasons import change_settings
from matches.models import Match
from matches.services.corrections import Result, filing, filing_results
from teams.review import carry_out


def new_season(by, teams=4, *, draw=True, twice=False, rosters=False, public=False, **settings):
    season = start_league(name="Club", public=public, by=by).current
    change_settings(season=season, values=settings, by=by)
    names = list(ascii_uppercase[:teams])
    if rosters:
        for name in names:
            enter_humans(season, name, by)
    else:
        enter_score_only(season=season, names=names, by=by)
    if draw:
        draw_fixtures(season=season, home_and_away=twice, in_order=True, by=by)
    return fresh(season)


def enter_humans(season, name, by, coach=None):
    game = season.game
    plan = game.suggest(season.rulebook.rules, "Human", SeededDice(1))
    return enter_team(season=season, identity={"name": name}, plan=plan, coach=coach, by=by)


def fresh(season):
    return Season.objects.get(pk=season.pk)


def entry(season, name):
    return season.entries.get(team__name=name)


def matches(season, **where):
    found = Match.objects.filter(fixture__season=season, fixture__set_aside=False, **where)
    return found.select_related("home", "away").order_by("pk")


def between(season, one, other, finals=False):
    pair = Q(home__name=one, away__name=other) | Q(home__name=other, away__name=one)
    return matches(season, fixture__round__finals=finals).filter(pair).first()


def final(season, title):
    return matches(season).get(title=title)


def finals(season):
    """The finals that have a match, as {"Semi-final 1": "AD"}, the host first."""
    played = matches(season, fixture__round__finals=True)
    return {match.title: match.home.name + match.away.name for match in played}


def result(match, winner, goals=2, against=1):
    home, away = (goals, against) if match.home.name == winner else (against, goals)
    return Result(match, {"home": {"goals": home}, "away": {"goals": away}})


def winning(match, winner, goals=2, against=1):
    results = [result(match, winner, goals, against)]
    return filing_results(results=results, reason="Miscounted", by=None)


def win(match, winner, goals=2, against=1, rulings=None):
    return carry_out(winning(match, winner, goals, against), rulings)


def play(season, **where):
    """Plays the open matches. The team that is first in the alphabet wins."""
    open_ = matches(season, status="open", **where)
    results = [result(match, min(match.home.name, match.away.name)) for match in open_]
    carry_out(filing_results(results=results, by=None))


def play_out(season):
    while matches(season, status="open").exists():
        play(season)


def order(season):
    return "".join(line.team.name for line in ladder_lines(fresh(season)))


def row(season, name):
    return next(line.row for line in ladder_lines(fresh(season)) if line.team.name == name)


def reporting(match, side, *, scorer=1, goals=1, hurts=(), answers=None):
    """A full report: one side's goals, and a casualty for each of its players in `hurts`."""
    victims = "away" if side == "home" else "home"
    entries = Entries(
        **{side: SideEntries(tallies={scorer: {"goals": goals}})},
        casualties=[Casualty(n, victims, 10 + n, "block", by) for n, by in enumerate(hurts, 1)],
        answers=answers or {},
    )
    return filing(match=match, entries=entries, dice=SeededDice(3), reason="Misread", by=None)
