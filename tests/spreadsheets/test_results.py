"""What a sheet of results does to a season, by service and by command."""

import csv
import io

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from engine.errors import NotAllowed, Stale
from leagues.models import League
from matches.models import Match, Report
from matches.services.corrections import Result, filing_results
from spreadsheets.tables import results
from spreadsheets.writing import write_table
from teams.review import carry_out
from tests.leagues import seasons
from tests.leagues.seasons import fresh
from tests.spreadsheets.sending import CLEAN, HEAD, faults, send, stored

CHANGED = CLEAN.replace("12,10,9,8", "8,10,9,8")


def run(*words):
    out = io.StringIO()
    call_command(*map(str, words), stdout=out)
    return out.getvalue()


@pytest.fixture
def command(db, tmp_path):
    def command(text, *options, league="club"):
        (tmp_path / "sheet.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
        return run("import_results", tmp_path / "sheet.csv", "--league", league, *options)

    return command


@pytest.mark.parametrize("name", ["results", "as-typed", "as-downloaded"])
def test_the_2005_season_gives_its_published_ladder(db, afl, client, owner, name):
    run("import_results", afl / f"2005-{name}.csv", "--league", "afl")
    ours = list(csv.DictReader(io.StringIO(run("ladder", "afl", "--format", "csv"))))
    published = list(csv.DictReader((afl / "2005-ladder.csv").read_text().splitlines()))
    client.force_login(owner)
    page = client.get("/leagues/afl/").context["lines"]
    assert len(published) == 16
    for row, line, wanted in zip(ours, page, published, strict=True):
        assert (line.team.name, line.percentage) == (wanted["team"], wanted["percentage"])
        assert float(row["percentage"]) == pytest.approx(float(wanted.pop("percentage")), abs=0.051)
        assert wanted.items() <= row.items()
    premier = League.objects.get().current.premier
    assert str(premier) == ("Sydney" if name == "as-downloaded" else "None")


def test_a_file_sent_twice_counts_once(command):
    command(CLEAN)
    assert "Rows that are here already: 3" in command(CLEAN)
    assert (Match.objects.count(), Report.objects.count()) == (3, 2)
    assert not League.objects.get().public


def test_a_dry_run_or_a_refusal_makes_no_league(command):
    assert "New results: 2" in command(CLEAN, "--dry-run")
    with pytest.raises(CommandError, match="Row 5"):
        command(CLEAN + "3,,A,B,x,1,1,1")
    with pytest.raises(CommandError, match="Cannot read"):
        run("import_results", "no-such.csv", "--league", "club")
    assert not League.objects.exists()


def test_a_changed_score_needs_correct_and_is_a_new_version(command):
    command(CLEAN)
    with pytest.raises(CommandError, match=r"(?s)Row 2: .*12.10 \(82\).*8.10 \(58\).*--correct"):
        command(CHANGED)
    assert "Blues: place 4 → 1" in command(CHANGED, "--correct", "--dry-run")
    assert Report.objects.count() == 2
    command(CHANGED, "--correct", "--reason", "Miscounted")
    match = Match.objects.get(home__name="Café Reds")
    assert (match.home_total, match.winner) == (58, "away")
    assert [(r.status, r.reason) for r in match.reports.all()][1:] == [("confirmed", "Miscounted")]


def test_a_correction_that_reaches_a_played_final_needs_a_ruling(boss, command):
    season = seasons.new_season(boss, 3, finals="top2")
    seasons.play_out(season)
    match = seasons.between(season, "B", "C")
    score = "0,0,9,0" if match.home.name == "B" else "9,0,0,0"
    sheet = HEAD + f"{match.fixture.round.number},,{match.home},{match.away},{score}"
    with pytest.raises(CommandError, match='--ruling "finals-seeds=stand"'):
        command(sheet, "--correct")
    assert seasons.order(season) == "ABC"
    command(sheet, "--correct", "--ruling", "finals-seeds=stand")
    assert (seasons.order(season), seasons.finals(season)) == ("ACB", {"Grand final": "AB"})
    assert "here already: 4" in command(write_table(results(fresh(season)), "csv"))


def test_a_preview_that_has_gone_stale_is_refused(season):
    send(season, CLEAN)
    token = send(season, CHANGED, correct=True, dry_run=True).review.token
    score = {"goals": 1, "behinds": 0}
    other = Result(Match.objects.get(home__name="Café Reds"), {"home": score, "away": score})
    carry_out(filing_results(results=[other], reason="Meanwhile", by=None))
    with pytest.raises(Stale):
        send(season, CHANGED, correct=True, token=token)


def test_a_preview_with_new_level_teams_still_holds(season):
    sheet = HEAD + "".join(f"1,,H{n},A{n},1,1,1,1\n" for n in range(4))
    send(season, sheet, token=send(season, sheet, dry_run=True).review.token)
    assert len(stored(season)) == 4


def test_results_fill_drawn_fixtures_whichever_way_round(boss):
    season = seasons.new_season(boss, 4)
    match = seasons.matches(season).first()
    send(season, HEAD + f"1,,{match.away},{match.home},5,0,1,0")
    match.refresh_from_db()
    assert (match.home_total, match.away_total, Match.objects.count()) == (6, 30, 6)
    later = seasons.matches(season).last()
    assert "in Round 3" in faults(season, HEAD + f"2,,{later.home},{later.away},5,0,1,0")[0]


def test_a_row_with_another_opponent_or_round_is_not_counted_again(season):
    send(season, CLEAN)
    assert "another match in round 1" in faults(season, HEAD + "1,,Greens,Blues,3,2,2,8")[0]
    assert "in Round 1" in faults(season, HEAD + "3,2005-03-26,Greens,Golds,3,2,2,8")[0]


def test_rounds_follow_from_the_order_where_there_are_none(season):
    sheet = "home,away,result\nA,B,1.0 - 0.1\nC,D,1.0 - 0.2\nB,A,1.0 - 0.3\n"
    send(season, sheet)
    send(season, sheet + "A,B,1.0 - 0.4\n")
    send(season, "home,away,result\nA,C,1.0 - 0.5\n")
    assert [line[:5] for line in stored(season)] == ["1 A B", "1 C D", "2 B A", "3 A B", "4 A C"]


def test_finals_and_friendlies_stay_out_of_the_ladder(season):
    sheet = """round,home,away,result,shootout,forfeit
GF,A,B,3.2 - 2.8,3-4,
Semi Final 1,A,C,2.0 - 1.0,,
semi-final 2,B,D,,,D
Friendly,C,D,9.0 - 0.0,,
1,A,B,1.0 - 0.1,,
"""
    send(season, sheet)
    assert [r.name for r in season.rounds.all()] == ["Round 1", "Semi Final", "Grand final"]
    assert sum(row["played"] for row in fresh(season).ladder) == 2
    assert fresh(season).premier.name == "B"
    assert stored(season)[2:4] == ["Semi Final B D 1 0 0 0 away", "Grand final A B 3 2 2 8 3 4"]


@pytest.mark.parametrize("last", ["Grand Final", "The Grand Final", "Cup Final"])
def test_finals_come_in_their_order_and_crown_the_premiers(season, last):
    weeks = ["Elimination Final", "Semi Final", "Preliminary Final", last]
    send(season, "round,home,away,result\n" + "".join(f"{w},A,B,1.0 - 2.0\n" for w in weeks[::-1]))
    assert [r.name for r in season.rounds.all()] == weeks
    stages = season.fixtures.order_by("round__number").values_list("match__stage", flat=True)
    assert list(stages) == ["", "", "semi", "final"]
    assert fresh(season).premier.name == "B"


SEMIS = HEAD + "Semi Final,,A,D,2,0,1,0\nSemi Final,,B,C,2,0,1,0\n"
DECIDER = "Grand Final,,A,B,1,0,3,0\n"


@pytest.fixture
def at_the_finals(boss):
    season = seasons.new_season(boss, finals="top4")
    seasons.play(season)
    return fresh(season)


def test_a_whole_finals_series_replaces_a_bracket_that_has_not_begun(at_the_finals):
    send(at_the_finals, SEMIS + DECIDER)
    assert fresh(at_the_finals).premier.name == "B"
    assert len(stored(at_the_finals)) == 6 + 3


def test_a_bracket_under_way_takes_a_week_at_a_time(at_the_finals):
    send(at_the_finals, HEAD + "Semi Final,,A,D,2,0,1,0")
    (fault,) = faults(at_the_finals, SEMIS + DECIDER)
    assert fault.startswith("Row 4: The finals are under way")
    send(at_the_finals, SEMIS)
    send(at_the_finals, SEMIS + DECIDER)
    season = fresh(at_the_finals)
    assert (season.premier.name, season.bracket["started"]) == ("B", True)


def test_unfinished_finals_say_how_to_go_on(season):
    assert "make no bracket" in send(season, SEMIS).reading.notes[0]
    assert send(season, SEMIS + DECIDER).reading.notes == []


def test_a_likely_slip_in_a_name_is_asked_about(season):
    send(season, HEAD + "1,,Collingwood,Brisbane Lions,1,0,0,0\n1,,Reds 1,Reds 2,1,0,0,0")
    sheet = HEAD + "2,,Colingwood,Brisbane,1,0,0,0\n2,,Reds 3,Reds 1,,,,"
    assert faults(season, sheet) == [
        "Row 2: “Colingwood” would be a new team. Did you mean “Collingwood”?",
        "Row 2: “Brisbane” would be a new team. Did you mean “Brisbane Lions”?",
    ]
    send(season, sheet, spellings={"Colingwood": "Collingwood", "Brisbane": "Brisbane"})
    assert stored(season)[2] == "2 Collingwood Brisbane 1 0 0 0"


def test_bare_totals_are_only_checked_against_a_stored_result(season):
    sheet = "round,home,away,result\n1,A,B,82 - 62\n"
    assert faults(season, sheet) == [
        "Row 2: 82 is a total, without its goals and behinds. Give those too, as in 3.3 (21)."
    ]
    send(season, HEAD + "1,,A,B,12,10,9,8")
    send(season, sheet)
    assert "83 is a total" in faults(season, sheet.replace("82", "83"), correct=True)[0]
    assert stored(season) == ["1 A B 12 10 9 8"]


@pytest.mark.parametrize("game", ["backyard_bowl", "malifaux_football"])
def test_the_other_games_count_goals(command, game):
    command("Week,Home,Away,Score\n1,A,B,3-1\n2,B,A,0:2\n", "--game", game)
    assert run("ladder", "club", "--format", "csv").splitlines()[1] == "1,A,2,2,0,0,5,1,500.00,4"


def test_an_earlier_year_does_not_become_the_current_season(command):
    for year in ("2005", "2004"):
        command(CLEAN, "--season", year)
    assert League.objects.get().current.name == "2005"
    command(CLEAN, "--season", "2006")
    assert League.objects.get().current.name == "2006"


def test_only_a_commissioner_imports(season, make_user):
    with pytest.raises(NotAllowed):
        send(season, CLEAN, by=make_user())


def test_more_rows_take_no_more_reads(new_season):
    def reads(rounds):
        season = new_season()
        with CaptureQueriesContext(connection) as queries:
            send(season, HEAD + "".join(f"{n + 1},,A,B,1,0,0,1\n" for n in range(rounds)))
        return sum(not query["sql"].startswith("INSERT") for query in queries)

    assert reads(60) == reads(2)
