"""Spreadsheets, print and whole leagues."""

from base64 import b64encode

from tests.api.club import LEAGUE

RESULTS = "Round,Home,Away,Home score,Away score\n1,Ants,Bees,3.2 (20),1.0 (6)\n"


def download(caller, path):
    response = caller.send("GET", path)
    assert response.status_code == 200
    return response


def test_a_spreadsheet_is_previewed_and_then_imported(club):
    imports = LEAGUE + "imports/results/"
    misspelt = {"text": RESULTS.replace("Bees", "Beees"), "preview": True}
    error = club.boss.post(imports, misspelt, 400)
    assert (error["code"], error["reading"]["doubts"]["Beees"][0]) == ("bad_file", "Bees")

    mended = misspelt | {"spellings": {"Beees": "Bees"}}
    shown = club.boss.post(imports, mended)
    assert shown["reading"]["columns"][1] == {"heading": "Home", "meaning": "home"}
    assert club.ladder()[0][1] == 0
    assert club.boss.post(imports, mended | {"preview": False, "token": shown["token"]})["done"]
    assert club.ladder() == [("Ants", 2, 20), ("Bees", 0, 6)]


def test_a_downloaded_workbook_imports_into_another_league(club):
    club.play()
    workbook = download(club.ann, LEAGUE + "tables/results.xlsx")
    assert workbook["Content-Disposition"] == 'attachment; filename="club-season-1-results.xlsx"'
    club.boss.post("leagues/", {"name": "Copy"})
    club.boss.post("leagues/copy/imports/results/", {"file": b64encode(workbook.content).decode()})
    assert club.boss.rows("leagues/copy/ladder/")[0]["points_for"] == 12
    club.ann.get(LEAGUE + "tables/secrets.csv", 404)


def test_an_exported_league_is_imported(club):
    club.play()
    file = b64encode(download(club.boss, LEAGUE + "export.json.gz").content).decode()
    club.ann.post("imported-leagues/", {"file": file, "slug": "copy"}, 403)
    club.boss.post("imported-leagues/", {"file": file, "slug": "copy"}, 201)
    assert club.boss.rows("leagues/copy/ladder/")[0]["points_for"] == 12


def test_a_roster_is_printed(club):
    pdf = download(club.bob, club.ants + "roster.pdf?paper=letter")
    assert (pdf["Content-Type"], pdf.content[:5]) == ("application/pdf", b"%PDF-")
