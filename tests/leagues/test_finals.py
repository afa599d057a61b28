import random

import pytest

from engine.errors import Refusal
from leagues.models import Fixture
from leagues.services.fixtures import Planned, add_fixtures
from leagues.services.seasons import call_finals, change_settings
from matches.services.corrections import Result, filing_results, voiding
from teams.review import NeedsRuling, carry_out, preview
from tests.leagues.seasons import (
    between,
    entry,
    final,
    finals,
    fresh,
    matches,
    order,
    play,
    play_out,
    win,
    winning,
)


@pytest.fixture
def finished(make_season):
    season = make_season(finals="top4")
    play_out(season)
    return season


def test_the_top_eight_fills_itself_through_to_the_premiers(make_season):
    season = make_season(9)
    play(season, fixture__round__number__lt=9)
    assert finals(season) == {}
    play(season)
    assert list(finals(season).values()) == ["AH", "DE", "BG", "CF"]
    for number, winner in enumerate("HDBC", 1):
        win(final(season, f"Quarter-final {number}"), winner)
    assert (finals(season)["Semi-final 1"], finals(season)["Semi-final 2"]) == ("DH", "BC")
    play_out(season)
    grand = final(season, "Grand final")
    assert "MCG" in grand.venue
    assert (grand.stage, grand.needs_winner) == ("final", True)
    assert fresh(season).premier.name == "B"


def test_the_afl_final_eight_gives_a_double_chance(make_season):
    season = make_season(8, finals="afl8")
    play(season)
    win(final(season, "Qualifying final 1"), "D")
    play_out(season)
    assert finals(season)["Semi-final 1"] == "AE"
    assert finals(season)["Preliminary final 2"] == "BA"
    assert fresh(season).premier.name == "A"


def test_six_teams_are_offered_a_top_six(make_season, client, boss):
    season = make_season(6)
    play(season)
    assert finals(season) == {}
    client.force_login(boss)
    assert "Play a top 6" in client.get(season.url("league-finals")).text
    client.post(season.url("league-run-finals"), {"finals": "top6"})
    assert sorted(finals(season).values()) == ["CF", "DE"]
    play_out(season)
    assert list(finals(season).values())[2:] == ["AD", "BC", "AB"]


def test_a_finals_only_event_starts_when_called(make_season, boss):
    season = make_season(5, draw=False, finals="all")
    assert finals(season) == {}
    call_finals(season=season, by=boss)
    play_out(season)
    assert (len(finals(season)), fresh(season).premier.name) == (4, "A")
    with pytest.raises(Refusal, match="Void it"):
        call_finals(season=season, called=False, by=boss)
    with pytest.raises(Refusal, match="format is fixed"):
        change_settings(season=season, values={"finals": "top2"}, by=boss)


def test_the_shootouts_winner_goes_through_a_level_final(make_season):
    season = make_season(2, finals="top2")
    play(season)
    parts = {"home": {"goals": 3, "behinds": 2}, "away": {"goals": 2, "behinds": 8}}
    level = Result(final(season, "Grand final"), parts, shootout=(3, 4))
    carry_out(filing_results(results=[level], by=None))
    assert fresh(season).premier.name == "B"


def test_finals_added_by_hand_take_the_place_of_the_bracket(make_season, boss):
    season = make_season(finals="top4")
    play(season)
    teams = entry(season, "C").team, entry(season, "D").team
    add_fixtures(season=season, planned=[Planned("Decider", *teams, stage="final")], by=boss)
    assert finals(season) == {"Decider": "CD"}
    play(season)
    assert fresh(season).premier.name == "C"


def test_an_unplayed_final_follows_a_correction_with_no_ruling(make_season):
    season = make_season(finals="top4")
    play(season)
    act = winning(between(season, "A", "B"), "B")
    assert "Semi-final 1 is B v D, in place of A v D" in preview(act).changes["Finals"]
    carry_out(act)
    assert finals(season) == {"Semi-final 1": "BD", "Semi-final 2": "AC"}


def test_a_semi_finals_margin_saves_but_its_winner_needs_a_ruling(finished):
    semi = final(finished, "Semi-final 1")
    assert win(semi, "A", 5).problems == []
    with pytest.raises(NeedsRuling, match="Grand final, A v B"):
        win(semi, "D")
    assert final(finished, "Semi-final 1").home_total == 30


def test_a_final_can_stand_as_played(finished):
    semi, before = final(finished, "Semi-final 1"), fresh(finished).bracket
    win(semi, "D", rulings={"finals-4-1": "stand"})
    assert final(finished, "Grand final").fixture.stands
    assert fresh(finished).premier.name == "A"
    assert win(semi, "D", 4).problems == []
    with pytest.raises(NeedsRuling):
        win(final(finished, "Semi-final 2"), "C")
    assert win(semi, "A").problems == []
    assert fresh(finished).bracket == before


def test_a_final_that_is_set_aside_keeps_its_report_and_can_return(finished):
    semi, played = final(finished, "Semi-final 1"), final(finished, "Grand final")
    before = fresh(finished).bracket
    win(semi, "D", rulings={"finals-4-1": "replay"})
    assert finals(finished)["Grand final"] == "BD"
    assert fresh(finished).premier is None
    played.refresh_from_db()
    assert (str(played), played.status, played.fixture.set_aside) == ("A v B", "confirmed", True)
    win(semi, "A")
    assert fresh(finished).bracket == before
    assert fresh(finished).premier.name == "A"


def test_a_seeding_that_stands_puts_no_team_in_two_finals(make_season):
    season = make_season(finals="top4")
    play(season)
    win(final(season, "Semi-final 1"), "A")
    win(between(season, "C", "D"), "D", rulings={"finals-seeds": "stand"})
    assert order(season) == "ABDC"
    play_out(season)
    assert finals(season) == {"Semi-final 1": "AD", "Semi-final 2": "BC", "Grand final": "AB"}


def test_a_voided_final_is_never_handed_to_another_team(finished):
    grand = final(finished, "Grand final")
    carry_out(voiding(matches=[grand], reason="Not played", by=None))
    win(final(finished, "Semi-final 1"), "D")
    assert final(finished, "Grand final") != grand
    assert str(Fixture.objects.get(match=grand, set_aside=True)) == "A v B"


@pytest.mark.parametrize("system", ["top6", "afl8"])
def test_random_corrections_and_rulings_keep_the_bracket_whole(make_season, system):
    season, chance = make_season(8, finals=system), random.Random(system)
    play(season)
    for _ in range(40):
        match = chance.choice(matches(season, fixture__round__finals=chance.random() < 0.8))
        act = winning(match, chance.choice([match.home.name, match.away.name]))
        if match.status == "confirmed" and match.needs_winner and chance.random() < 0.2:
            act = voiding(matches=[match], reason="Not played", by=None)
        ties = [tie["key"] for tie in fresh(season).bracket["ties"]]
        rulings = {f"finals-{key}": chance.choice(["stand", "replay"]) for key in ["seeds", *ties]}
        carry_out(act, rulings)
        live = matches(season, fixture__round__finals=True).select_related("fixture__round")
        weeks = [(one.fixture.round.number, team) for one in live for team in one.teams.values()]
        assert len(weeks) == len(set(weeks))
        stored = {tie["match"] for tie in fresh(season).bracket["ties"]} - {None}
        assert stored == {one.pk for one in live}
    play_out(season)
    assert fresh(season).premier in final(season, "Grand final").teams.values()
