"""Checks a league that has just been loaded, and works out what its file leaves out."""

import re
import zlib

from django.db import transaction
from django.db.models import F, Q

from engine.errors import Refusal
from engine.report import SIDES
from engine.season.ladder import TIE_BREAKS
from leagues.models import Fixture, League, Season
from leagues.services.entries import MOST_TEAMS
from leagues.services.seasons import time_zones
from leagues.services.standings import refresh
from matches.models import Match
from simulations.models import Replay
from teams import ledger
from teams.models import PATTERNS, Rulebook, Team

LONGEST_REPLAY = 20 * 2**20


def settle_in(league: League, rulebooks: int) -> None:
    """`rulebooks` is how many came with it. Raises ValueError for what cannot be so."""
    seasons = list(league.seasons.select_related("rulebook").order_by("order"))
    _require(0 < len(seasons) == rulebooks, "each season needs one rulebook")
    league.current = seasons[-1]
    league.save(update_fields=["current"])
    for season in seasons:
        _check_rulebook(league, season.rulebook)
    teams = Team.objects.filter(rulebook__season__league=league).select_related("rulebook")
    for team in teams:
        _rebuild(team)
    for season in seasons:
        _require(set(season.tie_breaks) <= set(TIE_BREAKS), "a tie-break is unknown")
        _check_matches(season)
        _rank(season)
    replays = Replay.objects.filter(report__match__rulebook__season__league=league)
    for packed in replays.values_list("packed", flat=True).iterator(50):
        unpacking = zlib.decompressobj()
        unpacking.decompress(packed, LONGEST_REPLAY)
        _require(unpacking.eof, "a replay is cut short or too long")


def _require(so: object, complaint: str) -> None:
    if not so:
        raise ValueError(complaint)


def _check_rulebook(league: League, rulebook: Rulebook) -> None:
    game = league.game
    _require(rulebook.game_key == game.key, "its seasons are of different games")
    _require(rulebook.time_zone in time_zones(), "a time zone is unknown")
    if rulebook.version > game.version:
        raise Refusal(f"The league plays newer rules of {game.name}. Upgrade Blood Rules first.")
    for race in game.races:
        game.catalogue(rulebook.rules, race)
    figures = [v for race in rulebook.edits.values() for k, v in race.items() if "skills" not in k]
    _require(all(isinstance(one, int) for one in figures), "the roster table needs numbers")


def _rebuild(team: Team) -> None:
    colours = re.fullmatch("(#[0-9a-fA-F]{6}){2}", team.colour + team.trim)
    _require(team.name and colours and team.pattern in PATTERNS, "a team lacks a name or colours")
    roster = ledger.replay(ledger.standing(team))
    _require(bool(roster.race) != team.score_only, f"{team}’s ledger has no beginning")
    if roster.race:
        Team.objects.filter(pk=team.pk).update(**ledger.figures(team, roster))
        for player in roster.players.values():
            team.game.describe(player)
        _require(not ledger.differences(ledger.lock_team(team)), f"{team}’s ledger does not add up")


def _check_matches(season: Season) -> None:
    entered = season.entries.values("team")
    _require(len(entered) <= MOST_TEAMS, "a season has too many teams")
    strays = Fixture.objects.filter(season=season).filter(
        ~Q(match__rulebook=season.rulebook_id)
        | ~Q(match__home__in=entered)
        | ~Q(match__away__in=entered)
        | (Q(round__isnull=False) & ~Q(round__season=season))
    )
    _require(not strays.exists(), f"a fixture does not belong to {season}")
    played = Match.objects.filter(rulebook=season.rulebook_id, status=Match.Status.CONFIRMED)
    reported = played.filter(reports__version=F("version"), reports__status="confirmed")
    totals = [f"{side}_total" for side in SIDES]
    shown = list(reported.values_list("reports__outcome", "winner", "parts", *totals))
    _require(len(shown) == played.count(), "a played match has no confirmed report")
    for outcome, winner, parts, *scores in shown:
        _require(
            [outcome.scores[side].total for side in SIDES] == scores
            and {side: outcome.scores[side].parts for side in SIDES} == parts
            and outcome.winner == winner,
            "a match’s score differs from its report’s",
        )


def _rank(season: Season) -> None:
    """Keeps only the ladder, so that a bracket and honours stay just as they were ruled."""
    with transaction.atomic():
        refresh(season)
        transaction.set_rollback(True)
    stored = Season.objects.filter(pk=season.pk)
    stored.update(ladder=season.ladder, round_in_play=season.round_in_play)
