"""A small league with something in every part of its file."""

import zlib

from engine.sheet.entries import Entry
from leagues.models import Vote
from leagues.services.fixtures import draw_fixtures
from leagues.services.people import invite
from leagues.services.seasons import close_season, open_next_season
from matches.models import Report
from sheets import services as sheets
from simulations.models import Replay
from teams.review import carry_out, preview
from teams.services.advances import take_advance
from tests.leagues import seasons


def storied_league(boss, coach):
    """Two seasons, with an advance taken back by a ruling, and finals that stand by another."""
    first = seasons.new_season(boss, 0, draw=False, finals="top2")
    for name in "ABC":
        seasons.enter_humans(first, name, boss, coach if name == "A" else None)
    draw_fixtures(season=first, home_and_away=False, in_order=True, by=boss)
    invite(league=first.league, by=boss)
    match = seasons.between(first, "A", "B")
    side = "home" if match.home.name == "A" else "away"
    carry_out(seasons.reporting(match, side, goals=2, hurts=[2]))
    answers = {"advance": "1 2", "take": "Tackle"}
    take_advance(team=match.teams[side], player=1, answers=answers, by=coach)
    correction = seasons.reporting(match, side, scorer=3, goals=2, hurts=[2])
    carry_out(correction, {p.key: next(iter(p.rulings)) for p in preview(correction).problems})
    seasons.play_out(first)
    seasons.win(seasons.between(first, "B", "C"), "C", 9, rulings={"finals-seeds": "stand"})
    Vote.objects.create(voter=seasons.entry(first, "B"), place=0, team=match.teams[side], player=2)
    close_season(season=first, by=boss)
    second = open_next_season(season=first, name="Second", by=boss)
    draw_fixtures(season=second, home_and_away=False, in_order=True, by=boss)
    carry_out(seasons.reporting(seasons.between(second, "A", "B"), "home"))
    played = Report.objects.latest("pk")
    Replay.objects.create(report=played, seed="1", periods={}, packed=zlib.compress(b"{}"))
    under_way = seasons.between(second, "A", "C")
    sheets.open_sheet(match=under_way, by=boss)
    gate = Entry(id="e1", action="step", facts={"key": "gate"}, roll=True)
    sheets.record_entry(match=under_way, entry=gate, phone="a-phone", by=boss)
    return seasons.fresh(second).league
