"""A file as people really save it gives the same result as a clean one, or names its fault."""

import io
import zipfile
from datetime import datetime

import pytest

from engine.errors import Refusal
from leagues.models import Entry
from spreadsheets import grids
from tests.spreadsheets.sending import CLEAN, HEAD, faults, send, stored, workbook

WANTED = [
    "1 2005-03-24 Café Reds Blues 12 10 9 8",
    "1 2005-03-26 Greens Golds 3 2 2 8",
    "2 2005-04-02 Blues Greens",
]
ONE_CELL = """Round Number,Date,Home Team,Away Team,Result
Round 1,24/03/2005,Café Reds,Blues,12.10 (82) - 9.8 (62)
R1,26/3/05,Greens,Golds,3.2.20 – 2.8.20
Rd 2,02/04/2005,BLUES ,greens,
"""
SAME = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "pasted": CLEAN.replace(",", "\t"),
    "spaces": CLEAN.replace(",", " ,\xa0"),
    "capitals": HEAD.upper().replace("_", " ") + CLEAN.removeprefix(HEAD),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "Windows": CLEAN.replace("\n", "\r\n"),
    "Unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "title and gaps": "Our league, 2005\n\n" + CLEAN.replace("\n", "\n,,,,,,,\n"),
    "sums and repeats": CLEAN + HEAD + "Total,,,,15,12,11,16\n2,,Golds,BYE,,,,\n",
    "round written once": CLEAN.replace("\n1,2005-03-26", "\n,2005-03-26"),
    "month first": ONE_CELL.replace("24/03", "03/24")
    .replace("26/3", "3/26")
    .replace("02/04", "04/02"),
    "one cell": ONE_CELL,
    "in words": ONE_CELL.replace(" - ", " defeated "),
    "finals to come": ONE_CELL + "SF,,To be announced,TBA,\nSF,,1st,4th,\nGF,,Blues,Winner SF2,\n",
    "a cell each, under round titles": """Date,Team,Score,Team,Score
Round 1
Thu 24 March 2005,Café Reds,12.10 (82),Blues,9.8
26-Mar-05,Greens,3.2,Golds,2.8 (20)
Round 2
38444,Blues,-,Greens,-
""",
    "one match cell": """Rnd,Date,Match,Score
1,24.03.2005,Café Reds v Blues,12.10 - 9.8
1,26.03.2005,Greens vs Golds,3.2 - 2.8
2,2.4.2005,Blues v Greens,
""",
    "workbook": workbook(
        Notes=[["Nothing here"]],
        Scores=[
            ["Results"],
            ["Rd", "Date", "Home", "G", "B", "Total", "Away", "G", "B", "Total"],
            [1, datetime(2005, 3, 24), "Café Reds", 12, 10, 82, "Blues", 9.0, 8, 62],
            [1, datetime(2005, 3, 26), "Greens", 3, 2, 20, "Golds", 2, 8, 20],
            [2, datetime(2005, 4, 2), "Blues", None, None, None, "Greens"],
        ],
    ),
}


@pytest.mark.parametrize("form", SAME)
def test_every_form_gives_the_same_matches(season, form):
    send(season, SAME[form])
    assert stored(season) == WANTED


@pytest.mark.parametrize(
    ("encoding", "codec", "name"),
    [
        ("windows-1252", "cp1252", "Café O’Neil"),
        ("macintosh", "mac-roman", "Café"),
        ("windows-1250", "cp1250", "Łódź"),
        ("windows-1251", "cp1251", "Спартак"),
        ("shift_jis", "cp932", "東京"),
    ],
)
def test_an_encoding_is_never_guessed(season, encoding, codec, name):
    data = f"home,away\r\nA,B\r\n{name},C\r\n".encode(codec)
    with pytest.raises(Refusal, match="Line 3 cannot be read as UTF-8"):
        send(season, data)
    send(season, data, encoding=encoding)
    assert stored(season)[1] == f"1 {name} C"


@pytest.mark.parametrize(
    ("row", "fault"),
    [
        ("1,,A,B,12.10 (83) - 1.1", "The home total is 83, but 12 goals and 10 behinds make 82."),
        ("1,,A,B,12.10", "does not give both sides’ scores"),
        ("1,,A,B,03-Jan", "is a date, which a spreadsheet makes of a score"),
        ("1,,A,B,2005-01-03", "is a date, which a spreadsheet makes of a score"),
        ("1,,A,B,lots - few", "“lots” is not a score"),
        ("1,,A,B,82 - 62", "82 is a total, without its goals and behinds."),
        ("1,,A,B,100.1 - 1.1", "more than 99"),
        ("1,,A,a,1.1 - 1.0", "A cannot play itself."),
        ("1,,A,,1.1 - 1.0", "It has no away team."),
        ("soon,,A,B,", "“soon” is not a round"),
        ("0,,A,B,", "must be from 1 to 999"),
        ("1,31/02/2005,A,B,", "is not a date"),
        ("1,2005-13-01,A,B,", "is not a date"),
        ("1,24 March,A,B,", "needs its year"),
        ("1,2199-01-01,A,B,1.1 - 1.0", "is still to come"),
        ("1,,A,B,1.1 - 1.0,more", "more cells than there are headings"),
        ("1,,C,D,1.1 - 1.0", "in this round already, in row 2"),
        ("Grand Final,,A,B,3.2 - 2.8", "is level, and needs a winner"),
        (f"1,,{'x' * 61},B,", "at most 60 characters"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_saved(season, row, fault):
    (found,) = faults(season, f"round,date,home,away,result\n1,,C,D,1.1 - 1.0\n{row}\n")
    assert found.startswith("Row 3: ")
    assert fault in found
    assert not Entry.objects.exists()


def test_a_score_that_may_have_lost_its_zero_is_pointed_out(season):
    sheet = "round,home,score,away,score\n1,A,12.1,B,9.8\n"
    (note,) = send(season, sheet, dry_run=True).reading.notes
    assert note.startswith("Check row 2: 12.1 ")
    assert send(season, sheet + "2,B,3.10,A,1.3").reading.notes == []


def test_half_a_score_is_a_fault(season):
    assert faults(season, HEAD + "1,,A,B,3,2,,\n1,,C,D,3,,1,1\n1,,E,F,-1,0,1,1") == [
        "Row 2: Only the home side has a score.",
        "Row 3: The home side’s behinds are missing. Write 0 for none.",
        "Row 4: Home goals must be a whole number from 0 to 99, not “-1”.",
    ]


def test_dates_that_could_go_either_way_are_day_first_and_say_so(season):
    sheet = "round,date,home,away\n1,01/02/2005,A,B\n"
    assert "are read day first" in send(season, sheet).reading.notes[0]
    assert stored(season) == ["1 2005-02-01 A B"]
    send(season, sheet, dates="month")
    assert stored(season) == ["1 2005-01-02 A B"]
    assert "Row 4" in faults(season, sheet + "2,13/02/2005,A,B\n3,02/14/2005,A,B")[0]


def test_a_number_cell_may_have_lost_its_zero(season):
    head = ["round", "home", "away", "home score", "away score"]
    (fault,) = faults(season, workbook(S=[head, [1, "A", "B", 12.10, 9.8]]))
    assert "may have been typed as 12.10" in fault


def test_strange_headings_can_be_explained(season):
    sheet = "Runde,Heim,Gast,Ergebnis\n1,A,B,3.2 - 1.1\n"
    assert "The headings are: Runde, Heim" in faults(season, sheet)[0]
    send(season, sheet, columns={"Runde": "round", "heim": "home", "C": "away", "D": "result"})
    assert stored(season) == ["1 A B 3 2 1 1"]


def test_scores_under_a_strange_heading_do_not_pass_for_fixtures(season):
    (fault,) = faults(season, "round,home,away,outcome\n1,A,B,3.2 - 1.1\n")
    assert fault == "No column was found for the scores. Are they in D?"


def test_of_two_likely_sheets_or_seasons_one_must_be_chosen(season):
    head = ["round", "home", "away"]
    book = workbook(Old=[head, [1, "A", "B"]], New=[head, [1, "C", "D"]])
    assert "Old, New" in faults(season, book)[0]
    send(season, book, sheet="new")
    assert stored(season) == ["1 C D"]
    years = "year,round,home,away\n2004,1,A,B\n2005,1,B,A\n"
    assert "several seasons (2004, 2005)" in faults(season, years)[0]
    assert stored(send(season, years, into="2005").season) == ["1 B A"]


def swollen():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as packed:
        packed.writestr("xl/sharedStrings.xml", bytes(grids.MOST_UNPACKED + 1))
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "is empty"),
        (lambda: b"a" * (grids.MOST_BYTES + 1), "limit is 5 MB"),
        (lambda: b"a,b\n" * (grids.MOST_ROWS + 1), "more than 20,000 rows"),
        (lambda: b"a," * 201, "more than 200 columns"),
        (lambda: b'a,"' + b"b,c\n" * 600, "quotation mark"),
        (lambda: b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a spreadsheet"),
        (lambda: b"\xd0\xcf\x11\xe0", "old xls"),
        (lambda: SAME["workbook"][:900], "damaged"),
        (swollen, "unpacks to more than 30 MB"),
    ],
)
def test_a_file_past_a_limit_is_refused(make, cause):
    with pytest.raises(Refusal, match=cause):
        grids.read_grids(make())
