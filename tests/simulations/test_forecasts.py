import csv
import io

import pytest
from django.core.management import CommandError, call_command

from jobs.runner import run_due
from leagues.services.fixtures import Planned, add_fixtures
from simulations.models import Forecast
from simulations.outlook import Basis, percent
from simulations.services.forecasts import latest_forecast
from tests.leagues.seasons import between, entry, final, fresh, new_season, play, play_out, win


def command(*words):
    out = io.StringIO()
    call_command("forecast", "club", *words, stdout=out, stderr=io.StringIO())
    return out.getvalue()


def proofs(season):
    run_due()
    latest = latest_forecast(fresh(season))
    assert latest.fresh
    return {
        latest.entries[o.team].team.name: (o.finals_proof, o.premiers_proof)
        for o in latest.outlooks
    }


def test_it_follows_a_score_only_season_to_its_premier(boss):
    season = new_season(boss, finals="top2")
    assert set(proofs(season).values()) == {("", "")}
    play(season)
    out = dict.fromkeys("CD", ("out", "out"))
    assert proofs(season) == {"A": ("certain", ""), "B": ("certain", "")} | out
    win(final(season, "Grand final"), "B")
    assert proofs(season) == {"A": ("certain", "out"), "B": ("certain", "certain")} | out


def test_a_correction_refreshes_it(boss):
    season = new_season(boss, finals="top2")
    play(season)
    proofs(season)
    win(between(season, "B", "C"), "C")
    assert proofs(season)["C"] == ("certain", "")


def test_a_slow_refresh_does_not_store_an_old_forecast(boss, monkeypatch):
    season = new_season(boss, finals="top2")
    work_out, stored = Basis.work_out, []

    def overtaken(basis, *args, **options):
        stored.append(Forecast.objects.count())
        if len(stored) == 1:
            play(season)
        return work_out(basis, *args, **options)

    monkeypatch.setattr(Basis, "work_out", overtaken)
    assert proofs(season)["A"] == ("certain", "")
    assert stored == [0, 0]


def test_nothing_is_proven_while_fixtures_may_be_missing(boss):
    season = new_season(boss, draw=False, finals="top2")
    a, b = (entry(season, name).team for name in "AB")
    add_fixtures(season=season, planned=[Planned(1, a, b)], by=boss)
    play(season)
    assert set(proofs(season).values()) == {("", "")}
    add_fixtures(season=season, planned=[Planned("Decider", a, b, stage="final")], by=boss)
    with pytest.raises(CommandError, match="by hand"):
        command()
    play(season)
    assert proofs(season)["A"] == ("certain", "certain")


@pytest.mark.parametrize(("finals", "draw"), [("all", False), ("none", True), ("afl8", True)])
def test_every_finals_format_has_one_premier_to_forecast(boss, client, finals, draw):
    new_season(boss, 5, draw=draw, finals=finals, public=True)
    rows = list(csv.DictReader(command("--runs=500", "--format=csv").splitlines()))
    assert sum(float(row["premiers"]) for row in rows) == pytest.approx(1)
    run_due()
    assert 'class="forecast"' in client.get("/leagues/club/forecast/").text


def test_the_command(boss):
    season = new_season(boss, finals="top2")
    play(season, fixture__round__number=1)
    words = "--runs=999", "--seed=3", "--format=csv"
    assert command(*words) == command(*words) != command(*words, "--seed=4")
    play_out(season)
    header, top, *_ = command(*words).splitlines()
    assert header.startswith("team,finals,premiers,place_1,")
    assert top.startswith("A,1.0000,1.0000,1.0000,0.0000")
    assert command("--runs=9").splitlines()[2].split() == ["B", "Certain", "Out"]
    with pytest.raises(CommandError, match="1 to 10,000,000"):
        command("--runs=0")


def test_only_a_proof_is_shown_as_all_or_nothing():
    assert [percent(p) for p in (0, 0.005, 0.5, 0.9949, 1)] == ["<1%", "1%", "50%", "99%", ">99%"]
