"""Random seasons of every game, with corrections, voids and late reports."""

import random
from contextlib import suppress
from datetime import timedelta

import pytest
from django.utils import timezone

from engine.dice import SeededDice
from engine.errors import Refusal
from engine.game import Pick
from engine.registry import GAMES
from leagues.selectors.ladder import ladder_lines
from leagues.services.entries import enter_team
from leagues.services.fixtures import draw_fixtures
from leagues.services.leagues import start_league
from leagues.services.seasons import change_settings
from matches.models import Match
from matches.services.corrections import filing, restoring, voiding
from samples.invented import invent_entries, take_advances
from teams import ledger
from teams.models import Team
from teams.review import carry_out, preview
from teams.services.dealings import hire
from tests.leagues.seasons import fresh


def ruled_at_random(act, chance):
    rulings = {}
    while unruled := (review := preview(act, rulings)).unruled:
        rulings |= {problem.key: chance.choice(sorted(problem.rulings)) for problem in unruled}
    carry_out(act, rulings, review.token)


def state(season):
    ladder = [(line.team.pk, line.row) for line in ladder_lines(fresh(season))]
    return ladder, [(t.roster, t.treasury, t.rating) for t in Team.objects.order_by("pk")]


def spend(team, chance):
    position = chance.choice(team.game.catalogue(team.rulebook.rules, team.race).positions)
    with suppress(Refusal):  # no money, or no room
        pick = Pick(position.name, {"name": "New", "number": team.roster.free_number()})
        hire(team=team, pick=pick, by=None)


@pytest.mark.parametrize(
    ("game", "seed"), [*((key, 1) for key in GAMES), ("blood_rules", 2), ("blood_rules", 3)]
)
def test_stored_figures_equal_a_replay_and_a_correction_can_be_reversed(db, game, seed):
    chance, dice = random.Random(seed), SeededDice(seed)
    season = start_league(name="Club", game=game, by=None).current
    change_settings(season=season, values={"finals": "none"}, by=None)
    for name in "ABC":
        plan = season.game.suggest(season.rulebook.rules, chance.choice(season.game.races), dice)
        enter_team(season=season, identity={"name": name}, plan=plan, by=None)
    draw_fixtures(season=season, in_order=True, by=None)
    reversals = 0
    for _ in range(24):
        match = chance.choice(Match.objects.order_by("pk"))
        before, version = state(season), match.version
        if match.status == "open":
            late = timezone.now() - timedelta(days=chance.choice([0, 0, 3, 9]))
            entries = invent_entries(match, dice, late)
            ruled_at_random(filing(match=match, entries=entries, played_at=late, by=None), chance)
            for team in match.teams.values():
                take_advances(team, dice)
                spend(Team.objects.get(pk=team.pk), chance)
        else:
            if chance.random() < 0.3:
                act = voiding(matches=[match], reason="Void", by=None)
            else:
                act = filing(
                    match=match, entries=invent_entries(match, dice), reason="Fix", by=None
                )
            ruled_at_random(act, chance)
            if chance.random() < 0.6:
                back = restoring(match=match, to_version=version, reason="Undo", by=None)
                assert not preview(back).problems
                carry_out(back)
                assert state(season) == before
                reversals += 1
        assert [found for team in Team.objects.all() for found in ledger.differences(team)] == []
    assert reversals >= 3
