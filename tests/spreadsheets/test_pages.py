"""The upload page and the downloads."""

import csv
import io

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from leagues.services.entries import enter_score_only
from leagues.services.fixtures import Planned, add_fixtures
from matches.models import Report
from spreadsheets.downloads import DESCRIPTIONS
from spreadsheets.tables import SEASON_TABLES, TEAM_TABLES
from spreadsheets.writing import FORMATS
from tests.leagues import seasons
from tests.spreadsheets.sending import CLEAN, send, stored

UPLOAD = "/leagues/club/manage/import/results/"
NAMES = [
    *("=1+1", "'=2+2", "+Plus", "-", "@home", "#N/A", "007", "1e+5", 'A, "B"; C', "<b>&amp;"),
    *("Спартак", "東京🏉", "bell\x07", "_x0041_"),
]


@pytest.fixture
def client(client, boss):
    client.force_login(boss)
    return client


def confirm(client, preview, **more):
    page = preview.context
    return client.post(
        UPLOAD, {"carried": page["carried"], "token": page["review"].token, "go": ""} | more
    )


def test_a_file_is_previewed_and_then_saved(client, season):
    preview = client.post(UPLOAD, {"file": SimpleUploadedFile("a.csv", CLEAN.encode())})
    assert [c.meaning for c in preview.context["columns"]][:3] == ["round", "date", "home"]
    assert stored(season) == []
    assert confirm(client, preview).url == "/leagues/club/"
    assert confirm(client, preview).status_code == 409
    assert len(stored(season)) == 3


def test_a_file_in_another_encoding_is_kept_while_the_page_asks(client, season):
    asked = client.post(UPLOAD, {"file": SimpleUploadedFile("a.csv", CLEAN.encode("cp1252"))})
    assert "Line 2 cannot be read" in asked.text
    answer = {"filename": "a.csv", "encoding": "windows-1252"}
    preview = client.post(UPLOAD, {"carried": asked.context["carried"]} | answer)
    assert '<option value="windows-1252" selected>' in preview.text
    confirm(client, preview, **answer)
    assert "Café Reds" in stored(season)[0]


def test_the_preview_shows_accented_names_wherever_they_are(client, season):
    rows = "".join(f"{number},Reds {number},Blues\n" for number in range(1, 60))
    preview = client.post(UPLOAD, {"paste": f"round,home,away\n{rows}60,Zoë,Blues"})
    assert preview.context["columns"][1].samples == ["Zoë", "Reds 1", "Reds 2"]


def test_a_correction_needs_a_reason(client, season):
    send(season, CLEAN)
    preview = client.post(UPLOAD, {"paste": CLEAN.replace("12,10", "1,10")})
    assert "12.10 (82) to 9.8 (62) → 1.10 (16) to 9.8 (62)" in preview.text
    assert "Give a reason" in confirm(client, preview, reason=" ").text
    confirm(client, preview, reason="Misread")
    assert Report.objects.get(version=2).reason == "Misread"


def test_a_bad_paste_is_kept(client, season):
    page = client.post(UPLOAD, {"paste": "round,home,away\nsoon,<b>,B"}).text
    assert "Row 2: “soon” is not a round" in page
    assert "soon,&lt;b&gt;,B</textarea>" in page
    assert 'name="go"' not in page
    assert "Choose a file" in client.post(UPLOAD, {}).text


@pytest.mark.parametrize("format", FORMATS)
def test_any_name_survives_and_stays_text(client, season, new_season, format):
    teams = enter_score_only(season=season, names=NAMES, by=None)
    planned = [Planned(1, *pair, venue="=A1") for pair in zip(teams[::2], teams[1::2], strict=True)]
    add_fixtures(season=season, planned=planned, by=None)
    data = client.get(f"/leagues/club/spreadsheets/results.{format}").content
    if format == "xlsx":
        cells = [cell for row in openpyxl.load_workbook(io.BytesIO(data)).active for cell in row]
        assert {cell.data_type for cell in cells if isinstance(cell.value, str)} == {"s"}
    else:
        cells = [cell for row in csv.reader(io.StringIO(data.decode("utf-8-sig"))) for cell in row]
        assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]
    other = new_season()
    send(other, data)
    assert stored(other) == stored(season)
    assert {entry.team.name for entry in other.entries.all()} == set(NAMES)


@pytest.mark.parametrize("teams", [2, 4])
def test_every_table_downloads_in_a_few_queries(client, boss, django_assert_max_num_queries, teams):
    season = seasons.new_season(boss, teams, rosters=True)
    seasons.play(season)
    team = season.entries.first().team_id
    addresses = [f"/leagues/club/spreadsheets/{name}" for name in SEASON_TABLES]
    addresses += [f"/teams/{team}/spreadsheets/{name}" for name in TEAM_TABLES]
    for address in addresses:
        for format, kind in FORMATS.items():
            with django_assert_max_num_queries(7 if address.endswith("places") else 5):
                assert client.get(f"{address}.{format}")["Content-Type"] == kind
    assert list(DESCRIPTIONS) == list(SEASON_TABLES)
    for page in (UPLOAD, "/leagues/club/spreadsheets/"):
        with django_assert_max_num_queries(3):
            assert client.get(page).status_code == 200


def test_a_private_league_gives_nothing_away(client, season, make_user):
    send(season, CLEAN)
    outsider = make_user()
    client.force_login(outsider)
    for address in (
        UPLOAD,
        "/leagues/club/spreadsheets/",
        "/leagues/club/spreadsheets/results.csv",
        "/leagues/club/templates/rosters.csv",
        f"/teams/{season.entries.first().team_id}/spreadsheets/history.csv",
    ):
        assert client.get(address).status_code in (403, 404)
    season.league.members.create(user=outsider)
    assert client.get("/leagues/club/spreadsheets/results.csv").status_code == 200
    assert client.post(UPLOAD, {"paste": CLEAN}).status_code == 403
