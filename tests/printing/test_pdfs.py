import re
import subprocess

import pytest

from engine.registry import GAMES
from leagues.services.leagues import start_league
from printing.document import Column, Grid, Page
from printing.fonts import fonts_for
from printing.pdf import render
from tests.conftest import needs
from tests.leagues.seasons import entry, matches, new_season, play_out
from tests.spreadsheets.sending import HEAD, send
from tests.stats.clubs import new_club, report

pytestmark = pytest.mark.django_db


def read(pdf, *options):
    command = [needs("pdftotext"), *(options or ["-layout"]), "-", "-"]
    return subprocess.run(command, input=pdf, capture_output=True, check=True).stdout.decode()


def sheets(client, address):
    response = client.get(address)
    assert response["Content-Type"] == "application/pdf"
    return [" ".join(page.split()) for page in read(response.content).split("\f")[:-1]]


@pytest.mark.parametrize("game", GAMES)
def test_a_roster_and_a_match_sheet_hold_every_player(game, client):
    season = new_club(game)
    match = matches(season).first()
    (roster,) = sheets(client, f"/teams/{match.home_id}/roster.pdf")
    for player in match.home.roster.active:
        profile = " ".join(str(player.stat(stat.key)) for stat in season.game.stats)
        assert re.search(rf"{player.number} {player.name} .*?{profile}", roster)
    pages = sheets(client, f"/matches/{match.pk}/sheet.pdf?paper=letter")
    for page, team in zip(pages, match.teams.values(), strict=True):
        assert all(f"{player.number} {player.name}" in page for player in team.roster.active)
        assert all(f"{tally.short}:" in page for tally in season.game.scoring)
    assert len(sheets(client, "/leagues/club/rosters.pdf")) == 2
    match.refresh_from_db()
    assert match.rolls == {}


def test_a_played_matchs_sheet_holds_its_report(client):
    match = report(new_club(), A={1: 7}, B={})
    assert "A 7 0 7.0 (42)" in sheets(client, f"/matches/{match.pk}/sheet.pdf")[0]


def test_the_wall_has_the_ladder_and_the_bracket(client):
    season = new_season(None, public=True, finals="top4")
    assert "If the finals began today" in sheets(client, "/leagues/club/ladder.pdf")[1]
    play_out(season)
    ladder, bracket = sheets(client, "/leagues/club/ladder.pdf")
    assert "1 A 3 3 0 0 36 18 200.0 6" in ladder
    assert "A takes the Rag" in bracket
    assert bracket.count("1. A 2.0 (12)") == 2


def test_imported_finals_print_with_no_more_than_their_file_said(client):
    season = start_league(name="Club", public=True, time_zone="Australia/Perth", by=None).current
    send(season, HEAD + "1,,A,B,1,0,0,0\nGF,2005-09-24,A,B,7,12,8,10")
    assert "Grand final A 7.12 (54) B 8.10 (58)" in sheets(client, "/leagues/club/ladder.pdf")[1]
    final = season.rulebook.matches.get(stage="final")
    (sheet,) = sheets(client, f"/matches/{final.pk}/sheet.pdf")
    assert "A 7 12 7.12 (54)" in sheet
    assert re.search(r"Saturday 24 September 2005(?!,)", sheet)


def test_teams_with_no_roster_print_what_there_is(client):
    match = matches(new_season(None, public=True)).first()
    assert "no roster" in sheets(client, f"/teams/{match.home_id}/roster.pdf")[0]
    assert len(sheets(client, f"/matches/{match.pk}/sheet.pdf")) == 1
    assert client.get("/leagues/club/rosters.pdf").status_code == 400


@pytest.mark.parametrize(("paper", "size"), [("a4", "595.28 841.89"), ("Letter", "612 792")])
def test_either_paper(client, paper, size):
    new_season(None, public=True, finals="none")
    assert f"[0 0 {size}]".encode() in client.get(f"/leagues/club/ladder.pdf?paper={paper}").content
    assert client.get("/leagues/club/ladder.pdf?paper=a0").status_code == 400


def test_names_come_out_as_they_were_typed():
    names = ["Грозный", "Θεοί", "東京の龍队", "서울", "Łódź", "Việt", "{nb} **x** (a\\) <b>", "☠"]
    grid = Grid([Column("Name", 1, "L", bold=True)], [[name] for name in [*names, "x\U0010fffdy"]])
    text = read(render([Page("Title", "", [grid])], "a4"))
    assert [name for name in [*names, "x?y"] if name not in text] == []


def test_scripts_that_need_shaping_have_their_glyphs():
    text = "نسوراریותช้างमुंबईქართ"
    assert {code for font in fonts_for(text) for code in font.characters} == set(map(ord, text))


def test_a_long_table_runs_on_with_its_headings_and_stays_inside_the_margins():
    grid = Grid([Column("Name", 1), Column("Notes", 1)], [[f"n{n}", "W" * 90] for n in range(80)])
    pdf = render([Page("W" * 60, "", [grid])], "a4")
    pages = read(pdf).split("\f")[:-1]
    assert len(pages) > 1
    assert all("Notes" in page for page in pages)
    assert re.findall(r"\bn(\d+)", "".join(pages)) == [str(n) for n in range(80)]
    assert max(map(float, re.findall(r'xMax="([\d.]+)"', read(pdf, "-bbox")))) < 595 - 33


def test_an_outsider_prints_nothing_of_a_private_league(client, make_user):
    season = new_club(public=False)
    client.force_login(make_user())
    addresses = [
        f"/teams/{entry(season, 'A').team_id}/roster.pdf",
        f"/matches/{matches(season).first().pk}/sheet.pdf",
        "/leagues/club/ladder.pdf",
        "/leagues/club/rosters.pdf",
    ]
    assert {client.get(address).status_code for address in addresses} == {404}


@pytest.mark.parametrize("teams", ["AB", "ABCD"])
def test_the_queries_do_not_grow(client, teams, django_assert_num_queries):
    new_club(teams=teams)
    for name, queries in {"ladder": 3, "rosters": 2}.items():
        with django_assert_num_queries(queries):
            client.get(f"/leagues/club/{name}.pdf")
