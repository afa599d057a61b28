"""A league goes into one file and comes out whole."""

import gzip
import io
import json
from pathlib import Path

import pytest
from django.apps import apps
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.db.models import JSONField

from accounts.models import User
from archives import importing
from archives.contents import LEFT_OUT, PARTS
from archives.exporting import export_league
from archives.importing import import_league
from engine.dice import SeededDice
from engine.errors import NotAllowed, Refusal
from engine.registry import GAMES
from leagues.models import Invitation, League
from leagues.selectors.ladder import ladder_table
from leagues.services.entries import enter_team
from leagues.services.leagues import start_league
from matches.services.corrections import restoring
from sheets.selectors import sheet_of
from spreadsheets import tables
from teams import ledger
from teams.columns import Packed
from teams.models import Team
from teams.review import carry_out
from tests.archives.leagues import storied_league
from tests.leagues import seasons

KEPT = sorted(Path(__file__).parent.glob("version_*.json.gz"))
# Structured columns that hold no row's id, so that they travel as they are.
PLAIN = {
    *("Rulebook.settings", "Rulebook.edits", "Team.plan", "Team.rolls", "Match.rolls"),
    *("Match.parts", "Report.entries", "Report.rolls", "Season.tie_breaks"),
    *("SheetEntry.line", "Replay.periods", "LedgerEntry.allows"),
}


@pytest.fixture
def boss(make_user):
    return make_user("boss", display_name="Bea", email="bea@example.org", may_start_leagues=True)


@pytest.fixture
def league(boss, make_user):
    start_league(name="Another", by=boss)  # so that no id is its own number in the file
    return storied_league(boss, make_user("ada"))


def exported(league):
    return export_league(league=league, by=None)


def test_every_model_is_exported_or_left_out_on_purpose():
    carried = {part.model for part in PARTS}
    for model in apps.get_models():
        app = model._meta.app_config
        if Path(app.path).parent == settings.ASSETS_DIR:
            left_out = app.label in LEFT_OUT or model._meta.label in LEFT_OUT
            assert (model in carried) != left_out, model


def test_every_structured_column_is_renumbered_or_holds_no_ids():
    assert PLAIN == {  # noqa: SIM300
        f"{part.model.__name__}.{field.name}"
        for part in PARTS
        for field in part.fields
        if isinstance(field, JSONField | Packed) and field.name not in part.holds_ids
    }


def test_a_league_arrives_whole_and_a_second_export_equals_the_first(league):
    data = exported(league)
    assert all(json.loads(data)[part.name] for part in PARTS)
    twin = import_league(data=data, slug="twin", by=None)
    assert exported(twin) == data.replace(b'"slug":"club"', b'"slug":"twin"')
    for old, new in zip(*(one.seasons.order_by("order") for one in (league, twin)), strict=True):
        for table in tables.SEASON_TABLES.values():
            assert table(new) == table(old)
    for team in twin.current.rulebook.teams.all():
        original = league.current.rulebook.teams.get(name=team.name)
        assert tables.team_history(team) == tables.team_history(original)
        assert (ledger.differences(team), team.coach) == ([], None)

    # It goes on as the original would: its rulings are its own, and so is its match sheet.
    first = twin.seasons.get(name="Season 1")
    assert first.bracket["overruled"]["seeds"] == [seasons.entry(first, n).team_id for n in "AC"]
    assert first.bracket["ties"][0]["match"] == seasons.final(first, "Grand final").pk
    assert len(sheet_of(seasons.between(twin.current, "A", "C")).lines) == 1
    match = seasons.between(first, "A", "B")
    undo = restoring(match=match, to_version=1, reason="Right after all", by=None)
    carry_out(undo, {"honours": "keep"})
    assert seasons.entry(first, "A").team.roster.players[1].learned == ["Tackle"]
    assert exported(league) == data


def test_the_file_holds_no_secrets_and_brings_no_accounts(league, boss):
    text = exported(league).decode()
    for secret in (boss.password, boss.email, '"boss"', Invitation.objects.get().token, "a-phone"):
        assert secret not in text
    twin = import_league(data=text.encode(), slug="twin", by=None)
    names = User.objects.filter(username__startswith="moved-")
    assert {(str(one), one.is_active, one.has_usable_password()) for one in names} == {
        ("Bea", False, False),
        ("ada", False, False),
    }
    assert (twin.public, twin.members.count()) == (False, 0)


@pytest.mark.parametrize("game", GAMES)
def test_the_commands_carry_each_game(db, tmp_path, game):
    season = start_league(name="=Ünïcode 東京", slug="club", game=game, by=None).current
    plan = season.game.suggest(season.rulebook.rules, season.game.races[0], SeededDice(1))
    team = enter_team(season=season, identity={"name": '"<🏉>"'}, plan=plan, by=None)
    file, out = tmp_path / "club.json.gz", io.StringIO()
    call_command("export_league", "club", file, stdout=out)
    with pytest.raises(CommandError, match="--slug"):
        call_command("import_league", file)
    League.objects.update(slug="old")
    call_command("import_league", file, stdout=out)
    call_command("export_league", "club", tmp_path / "again.gz", stdout=out)
    assert file.read_bytes() == (tmp_path / "again.gz").read_bytes()
    twin = Team.objects.exclude(pk=team.pk).get()
    assert (twin.name, twin.roster, twin.rating) == (team.name, team.roster, team.rating)


def test_the_browser_exports_and_imports(client, league, boss, make_user):
    client.force_login(boss)
    data = client.get("/leagues/club/manage/export/").content
    client.force_login(newcomer := make_user(may_start_leagues=True))
    assert client.get("/leagues/club/manage/export/").status_code == 404

    def upload(slug):
        return client.post(
            "/leagues/import/", {"file": SimpleUploadedFile("a", data), "slug": slug}
        )

    assert "Give another address" in upload("").text
    assert upload("twin").url == "/leagues/twin/"
    assert League.objects.get(slug="twin").members.get(commissioner=True).user == newcomer
    coach = User.objects.get(username="ada")
    with pytest.raises(NotAllowed):
        export_league(league=league, by=coach)
    with pytest.raises(NotAllowed):
        import_league(data=data, slug="mine", by=coach)


def test_export_takes_the_same_queries_at_any_size(boss, django_assert_num_queries):
    for teams in (2, 6):
        season = seasons.new_season(boss, teams)
        seasons.play(season)
        with django_assert_num_queries(len(PARTS) + 6):
            exported(season.league)


@pytest.mark.parametrize("file", KEPT, ids=lambda file: file.name)
def test_a_file_of_every_earlier_version_opens(db, file):
    league = import_league(data=file.read_bytes(), by=None)
    first = league.seasons.get(name="Season 1")
    assert [row["team"] for row in ladder_table(first)] == ["A", "C", "B"]
    assert (first.premier.name, league.current.name) == ("A", "Second")


@pytest.mark.parametrize(
    ("part", "field", "value", "cause"),
    [
        ("teams", "rulebook", 99, "there is no rulebook 99"),
        ("teams", "name", "x" * 61, "“name” in row 1 of teams"),
        ("teams", "colour", 'red"', "colours"),
        ("rulebooks", "time_zone", "../etc", "time zone"),
        ("rulebooks", "version", 99, "newer rules"),
        ("league", "game_key", "chess", "no game “chess”"),
        ("matches", "status", "won", "cannot be won"),
        ("matches", "home_total", 999, "differs from its report"),
        ("matches", "version", 2**40, "“version” in row 1 of matches"),
        ("ledger", "gold", 1, "does not add up"),
        ("ledger", "changes", [{"do": "cheat"}], "“changes” in row 1 of ledger"),
        ("seasons", "bracket", {"seeds": [99]}, "there is no team 99"),
        ("seasons", "tie_breaks", ["luck"], "tie-break is unknown"),
        ("seasons", "bracket", {"seeds": [[1]]}, "“bracket” in row 1 of seasons"),
        ("entries", "team", 2, "damaged, in entries"),
        ("replays", "packed", "AAAA", "damaged"),
    ],
)
def test_a_damaged_file_is_refused_whole(db, part, field, value, cause):
    whole = json.loads(gzip.decompress(KEPT[-1].read_bytes()))
    row = next(row for row in whole[part] if row.get("status") != "open")
    row[field] = value
    with pytest.raises(Refusal, match=cause.replace("row 1", r"row \d+")):
        import_league(data=json.dumps(whole).encode(), by=None)
    assert League.objects.count() == User.objects.count() == 0


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"round,home,away", "not a league’s file"),
        (b'{"format": "blood-rules-league", "version": 2}', "version 2"),
        (b'{"format": "blood-rules-league", "version": 1, "league": [{"id', "cut short"),
        (gzip.compress(bytes(2**20 + 1)), "more than 1 MB"),
    ],
    ids=["other", "newer", "cut", "swollen"],
)
def test_other_files_are_refused(db, monkeypatch, data, cause):
    monkeypatch.setattr(importing, "MOST_BYTES", 2**20)
    with pytest.raises(Refusal, match=cause):
        import_league(data=data, by=None)
