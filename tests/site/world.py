"""A league of any game with something on every page, made through the real services."""

from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from engine.dice import SeededDice
from engine.game import Pick
from engine.sheet.entries import Entry
from engine.simulation import has_simulator
from leagues.models import League, Season
from leagues.services import fixtures, people, seasons
from leagues.services.entries import enter_team
from leagues.services.leagues import describe_league, start_league
from matches.models import Match
from matches.services import reports
from matches.services.corrections import filing, restoring, voiding
from samples.invented import invent_entries, play_invented
from sheets.services import open_sheet, record_entry
from simulations.services.playing import play_match
from teams.models import Team
from teams.review import carry_out, preview
from teams.services.adjustments import adjust
from tests.leagues.seasons import fresh, matches


@dataclass
class Story:
    """`team` is in each of these matches, and `bystander` coaches a team that is in none."""

    league: League
    first: Season  # closed
    season: Season
    boss: User
    coach: User
    bystander: User
    team: Team
    corrected: Match
    disputed: Match
    under_way: Match  # with a sheet
    simulated: Match  # in a game that has a simulator, and otherwise still to play


@transaction.atomic
def tell_story(slug, game, *, public, say=str):
    """`say("Team A")` words each name and note."""
    dice = SeededDice(slug)
    boss, *coaches = (
        User.objects.create_user(
            f"{slug}-{name}".lower(),
            display_name=say(name),
            email=f"{slug}-{name}@example.org",
            may_start_leagues=name == "Boss",
        )
        for name in ("Boss", "Ada", "Ben", "Cy", "Di")
    )
    name = say("League")
    league = start_league(name=name, slug=slug, game=game, season_name=say("First"), by=boss)
    describe_league(league=league, name=name, about=say("About"), public=public, by=boss)
    first = league.current
    seasons.change_settings(season=first, values={"finals": "top2"}, by=boss)
    a, b, _, d = (_enter(first, coach, say, dice, boss) for coach in coaches)
    fixtures.draw_fixtures(season=first, home_and_away=False, in_order=True, by=boss)
    while match := matches(first, status="open").first():
        play_invented(match, dice)
    seasons.close_season(season=first, by=boss)

    season = seasons.open_next_season(season=first, name=say("Second"), by=boss)
    last_week = timezone.now() - timedelta(weeks=1)
    fixtures.draw_fixtures(season=season, first_deadline=last_week, in_order=True, by=boss)
    corrected, under_way = matches(season, home__in=(a, b), away__in=(a, b))
    simulated, disputed = matches(season, home__in=(a, d), away__in=(a, d))
    tomorrow = timezone.now() + timedelta(days=1)
    for match in (corrected, under_way):
        fixtures.schedule(fixture=match.fixture, starts_at=tomorrow, venue=say("Oval"), by=boss)
    carry_out(filing(match=corrected, entries=invent_entries(corrected, dice), by=boss))
    _rule(voiding(matches=[corrected], reason=say("Wrong day"), by=boss))
    _rule(restoring(match=corrected, to_version=1, reason=say("Right day"), by=boss))
    if has_simulator(league.game):
        play_match(simulated, slug)
    disputed = matches(season).get(pk=disputed.pk)
    reports.submit_report(match=disputed, entries=invent_entries(disputed, dice), by=a.coach)
    reports.dispute_report(match=disputed, comment=say("Not so"), by=d.coach)
    adjust(
        team=a,
        values={"treasury": 900_000 if has_simulator(league.game) else 900},
        reason=say("A grant"),
        by=boss,
    )
    _keep_a_sheet(under_way, a.coach)
    people.invite(league=league, by=boss)
    season = fresh(season)
    return Story(
        *(
            season.league,
            fresh(first),
            season,
            boss,
            a.coach,
            coaches[2],
            Team.objects.get(pk=a.pk),
        ),
        *(corrected, disputed, under_way, simulated),
    )


def _enter(season, coach, say, dice, boss):
    game, initial = season.game, coach.username.rpartition("-")[2][0].upper()
    plan = game.suggest(season.rulebook.rules, game.races[0], dice)
    picks = [
        Pick(pick.position, {**pick.values, "name": say(f"{initial}{number}")})
        for number, pick in enumerate(plan.picks, 1)
    ]
    identity = {"name": say(f"Team {initial}")}
    plan = plan._replace(picks=picks)
    return enter_team(season=season, identity=identity, plan=plan, coach=coach, by=boss)


def _rule(act):
    carry_out(act, {problem.key: next(iter(problem.rulings)) for problem in preview(act).problems})


def _keep_a_sheet(match, coach):
    open_sheet(match=match, by=coach)
    if has_simulator(match.game):
        gate = Entry(id="e1", action="step", facts={"key": "gate"}, roll=True)
        record_entry(match=match, entry=gate, phone="a-phone", dice=SeededDice(1), by=coach)
