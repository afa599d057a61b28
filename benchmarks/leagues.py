"""Fills a data folder with leagues to time: `python -m benchmarks.leagues SEASONS OTHERS`.

Each game gets a public league of 16 teams, at the end of a season of 240 confirmed matches with
full reports. Three more rounds are left to report. Each has SEASONS such seasons. With
OTHERS, only the main game gets one, beside that many leagues of 240 bare results each.
It prints what the benchmark needs to know.
"""

import json
import os
import sys
from contextlib import suppress

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "bloodrules.settings"
django.setup()

from django.db import transaction
from django.test import Client

from accounts.models import User
from bloodrules.database import migrate_if_needed
from engine.dice import Dice, SeededDice
from engine.errors import Refusal
from engine.game import Game, Pick
from engine.registry import DEFAULT, GAMES
from jobs.runner import run_due
from leagues.models import League, Season
from leagues.services import entries, fixtures, seasons
from leagues.services.leagues import start_league
from matches.models import Match
from matches.services.corrections import Result, filing_results
from samples.invented import play_invented
from teams.models import Team
from teams.review import carry_out
from teams.services.dealings import hire

TEAMS, ROUNDS_LEFT = 16, 3


def full_league(game: Game, count: int, boss: User) -> None:
    dice = SeededDice(game.key)
    season = start_league(
        name=game.name, slug=game.key, game=game.key, public=True, by=boss
    ).current
    assert season
    teams = []
    for number in range(TEAMS):
        plan = game.suggest(season.rulebook.rules, game.races[number % len(game.races)], dice)
        coach, _ = User.objects.get_or_create(username=f"coach{number}")
        identity = {"name": f"Club number {number}"}
        teams.append(
            entries.enter_team(season=season, identity=identity, plan=plan, coach=coach, by=None)
        )
    for year in range(1, count + 1):
        with transaction.atomic():
            play_season(season, dice)
        if year < count:
            seasons.close_season(season=season, by=None)
            season = seasons.open_next_season(season=season, name=f"Year {year + 1}", by=None)
    extra = [
        fixtures.Planned(30 + lap, teams[index], teams[8 + (index + lap) % 8])
        for lap in range(1, ROUNDS_LEFT + 1)
        for index in range(8)
    ]
    fixtures.add_fixtures(season=season, planned=extra, by=None)


def play_season(season: Season, dice: Dice) -> None:
    for fixture in fixtures.draw_fixtures(season=season, in_order=True, by=None):
        play_invented(fixture.match, dice)
        for team in Team.objects.filter(pk__in=[fixture.match.home_id, fixture.match.away_id]):
            catalogue = team.game.catalogue(team.rulebook.rules, team.race)
            position = catalogue.positions[dice.die(len(catalogue.positions)) - 1]
            name = team.game.suggest_name(team.race, position, dice)
            pick = Pick(position.name, {"name": name, "number": team.roster.free_number()})
            with suppress(Refusal):  # no money, or no room
                hire(team=team, pick=pick, by=None)


@transaction.atomic
def bare_league(number: int) -> None:
    dice, season = SeededDice(number), start_league(name=f"League {number}", by=None).current
    assert season
    entries.enter_score_only(season=season, names=[f"Side {n}" for n in range(TEAMS)], by=None)
    results = [
        Result(fixture.match, {side: {"goals": dice.die(9)} for side in ("home", "away")})
        for fixture in fixtures.draw_fixtures(season=season, by=None)
    ]
    carry_out(filing_results(results=results, by=None))


def session_of(user: User) -> str:
    client = Client()
    client.force_login(user)
    return client.cookies["sessionid"].value


def describe(league: League) -> dict[str, object]:
    matches = Match.objects.filter(fixture__season=league.current).order_by("pk")
    to_report = matches.filter(status="open").values_list(
        "pk", "home__coach__username", "away__coach__username"
    )
    played = matches.filter(status="confirmed")
    return {
        "slug": league.slug,
        "team": matches[0].home_id,
        "first": matches[0].pk,
        "played": played.reverse()[0].pk,
        "open": list(to_report),
    }


def main(count: int, others: int) -> None:
    migrate_if_needed()
    boss = User.objects.create_superuser("owner")
    commissioner = User.objects.create_user("commissioner", may_start_leagues=True)
    games = [DEFAULT] if others else list(GAMES.values())
    for game in games:
        full_league(game, count, commissioner)
    for number in range(others):
        bare_league(number)
    run_due()
    known = {
        "sessions": {user.username: session_of(user) for user in User.objects.exclude(pk=boss.pk)},
        "leagues": {game.key: describe(League.objects.get(slug=game.key)) for game in games},
    }
    print(json.dumps(known))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
