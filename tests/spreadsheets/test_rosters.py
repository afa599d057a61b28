"""Moving in mid-season, and out again."""

import pytest

from engine.dice import SeededDice
from engine.registry import GAMES
from leagues.services.entries import enter_team
from spreadsheets import tables
from spreadsheets.blanks import template
from spreadsheets.services import KINDS
from spreadsheets.writing import FORMATS, write_table
from teams import ledger
from teams.models import LedgerEntry, Team
from teams.review import carry_out
from teams.services.adjustments import adjust
from tests.leagues import seasons
from tests.spreadsheets.sending import CLEAN, faults, send

SHEET = """Team,Race,Coach,Gold,Re-rolls,FF,#,Player,Pos,Role,SPP,Skills,Injuries,AV,Goals
Reds,Humans,Ada,50k,2,4,1,Ann Oak,Lineman,ruckman,12,"block; +MA",,,3
,,,,,,2,Bo Elm,Blitzer,Forward,26,"Block, Guard","Niggle x2, MNG",,
,,,,,,,Cy Ash,Thrower,,0,,,7,
Greens,Orc,,"120,000",3,1,1,Grub,Line,Ruckman,6,,-1 ST,,
"""


def test_a_team_arrives_as_it_stands(season):
    notes = send(season, SHEET, "rosters").reading.notes
    reds, greens = Team.objects.get(name="Reds"), Team.objects.get(name="Greens")
    ann, bo, cy = reds.roster.active
    assert (reds.race, reds.coach_name, reds.treasury) == ("Human", "Ada", 50_000)
    assert reds.roster.stock == {"rerolls": 2, "fan_factor": 4}
    assert (ann.role, ann.learned, ann.stat("ma"), ann.advances) == ("Ruckman", ["Block"], 7, 2)
    assert (bo.learned, bo.injuries, bo.misses) == (["Guard"], ["Niggling injury"] * 2, 1)
    assert (cy.number, cy.losses) == (3, {"av": 1})
    assert reds.roster.records[season.rulebook_id] == {ann.id: {"goals": 3}}
    # 26 experience earns three advances, and Bo has taken one.
    assert (reds.advances_due, greens.advances_due, greens.treasury) == (2, 1, 120_000)
    assert greens.roster.active[0].stat("st") == 2
    assert ledger.differences(reds) == notes == []


def test_a_misspelt_position_is_named_and_the_mended_file_loads_once(season):
    assert faults(season, SHEET.replace("Blitzer", "Blitzr"), "rosters") == [
        "Row 3: “Blitzr” is not one of the Human positions. Did you mean “Blitzer”?"
    ]
    assert not Team.objects.exists()
    send(season, SHEET, "rosters")
    adjust(team=Team.objects.get(name="Reds"), values={"treasury": 1}, reason="Fine", by=None)
    entries = LedgerEntry.objects.count()
    send(season, SHEET, "rosters")
    assert (Team.objects.count(), LedgerEntry.objects.count()) == (2, entries)
    assert "another roster" in faults(season, SHEET.replace("50k", "60k"), "rosters")[0]


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("Guard", "Gaurd", "Row 3: “Gaurd” is not a known skill. Did you mean “Guard”?"),
        ("Orc", "Ork", "Row 5: “Ork” is not a race of Blood Rules. Did you mean “Orc”?"),
        (",2,Bo", ",1,Bo", "Row 3: No. 1 is worn already, in row 2."),
        (",26,", ",lots,", "Row 3: Experience must be a whole number, not “lots”."),
        (",,,,,,2", ",,,9,,,2", "Row 3: Reds’s treasury is 9, but 50000 in row 2."),
        (",,,7,", ",,-1 AV,8,", "Row 4: AV is 8, but its skills and injuries make 7."),
    ],
)
def test_a_bad_row_is_named(season, old, new, fault):
    assert faults(season, SHEET.replace(old, new), "rosters") == [fault]


def test_a_team_from_a_results_sheet_takes_its_roster(season):
    send(season, CLEAN)
    send(season, SHEET.replace("Reds", "café reds"), "rosters")
    assert Team.objects.count() == 4
    assert Team.objects.get(name="Café Reds").treasury == 50_000


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("game", GAMES)
def test_every_race_comes_back_the_same(new_season, game, format):
    old, new = new_season(game), new_season(game)
    for race in old.game.races:
        plan = old.game.suggest(old.rulebook.rules, race, SeededDice(2))
        enter_team(season=old, identity={"name": f"{race} XI"}, plan=plan, by=None)
    send(new, write_table(tables.rosters(old), format), "rosters")
    for team in old.rulebook.teams.all():
        twin = new.rulebook.teams.get(name=team.name)
        assert (twin.roster, twin.rating) == (team.roster, team.rating)


def test_what_matches_did_to_a_roster_comes_back(boss, new_season):
    old = seasons.new_season(boss, 2, rosters=True)
    answers = {"casualty-1": "6", "casualty-2": "4"}
    match = seasons.matches(old).get()
    carry_out(seasons.reporting(match, "home", goals=2, hurts=[2, 3], answers=answers))
    adjust(team=match.home, player=4, values={"ma": 3, "st": 5}, reason="Magic", by=None)
    table, new = tables.rosters(old), new_season()
    send(new, write_table(table, "csv"), "rosters")
    assert tables.rosters(new) == table


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("game", GAMES)
def test_each_template_loads_as_it_is(new_season, game, kind):
    season = new_season(game)
    reading = send(season, write_table(template(season, kind), "xlsx"), kind).reading
    assert reading.layout.meanings == reading.layout.headings
    assert season.entries.filter(team__name="Example Rovers").exists()
