from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from engine.dice import SeededDice
from engine.errors import NotAllowed, Refusal
from engine.report import Entries
from engine.sheet.story import period_scores
from matches.models import Draft, Match
from matches.services.reports import submit_report
from matches.typed import read
from sheets import services
from sheets.selectors import sheet_of
from tests.leagues.seasons import enter_humans

GOAL = {"action": "add_goal", "actor": "home-1"}


def home_score(club):
    return sheet_of(club.match).scores["home"].total


def test_an_entry_sent_twice_counts_once_and_is_not_rolled_again(club):
    club.start()
    rolls = [club.record(id="same", action="kick_off", roll=True) for _ in range(5)]
    assert all(line == rolls[0] for line in rolls)
    assert sheet_of(club.match).row.version == 5


@pytest.mark.django_db(transaction=True)
def test_two_phones_at_once_lose_nothing_and_double_nothing(club):
    club.start()

    def send(id):
        try:
            club.record(id=id, **GOAL)
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(send, "aabbccdd"))
    assert home_score(club) == 24


def test_a_goal_that_both_coaches_record_is_queried(club):
    club.start()
    club.record(phone="ada", seen=4, **GOAL)
    with pytest.raises(services.Doubled, match="Goal to Hawks"):
        club.record(by=club.bo, phone="bo", seen=4, **GOAL)
    assert home_score(club) == 6
    club.record(phone="ada", seen=4, **GOAL)  # her own second goal, made with no connection
    club.record(by=club.bo, phone="bo", seen=4, action="add_goal", actor="home-2")
    club.record(by=club.bo, phone="bo", **GOAL)  # he insists
    assert home_score(club) == 24


def test_only_the_coaches_and_commissioners_keep_it(club):
    with pytest.raises(NotAllowed):
        services.open_sheet(match=club.match, by=club.fan)
    club.start()
    with pytest.raises(NotAllowed):
        club.record(by=club.fan, **GOAL)
    with pytest.raises(NotAllowed):
        services.discard_sheet(match=club.match, by=club.ada)
    club.record(by=club.boss, **GOAL)
    services.discard_sheet(match=club.match, by=club.boss)
    assert sheet_of(club.match) is None


def test_full_time_fills_the_report_form_and_a_report_closes_the_sheet(club):
    club.start()
    club.record(id="goal", **GOAL)
    with pytest.raises(Refusal, match="at full time"):
        services.hand_to_report(match=club.match, by=club.bo)
    for _ in range(4):
        club.record(action="end_quarter")
    services.hand_to_report(match=club.match, by=club.bo)
    match, state = Match.objects.get(), sheet_of(club.match).state
    entries = read(match, Draft.objects.get(user=club.bo).typed).entries
    assert entries.home.tallies == {1: {"goals": 1}}
    assert match.rolls == {"gate": state.rolled["gate"]}
    submit_report(match=match, entries=Entries(), dice=SeededDice(1), by=club.bo)
    with pytest.raises(Refusal, match="closed"):
        club.record(**GOAL)
    assert club.record(id="goal", **GOAL).entry.id == "goal"  # a late repeat is still answered


def test_a_sheet_is_not_carried_over_to_other_teams(club):
    club.start()
    club.match.away = enter_humans(club.season, "Swans", club.boss)
    club.match.save()
    assert sheet_of(club.match) is None
    assert services.open_sheet(match=club.match, by=club.ada).lines == []


@pytest.mark.parametrize(
    "entry",
    [{"id": ""}, {"id": "a\0"}, {"id": "a" * 41}, {"dice": "1 " * 300}, {"facts": {"x": "y"}}],
)
def test_a_malformed_entry_is_refused(club, entry):
    club.start()
    with pytest.raises(Refusal):
        club.record(**GOAL | entry)


def test_a_sheet_has_a_limit(club, monkeypatch):
    club.start()
    monkeypatch.setattr(services, "MOST_ENTRIES", 4)
    with pytest.raises(Refusal, match="holds 4 entries"):
        club.record(**GOAL)


def by_quarter(club):
    return [scores["home"].total for scores in period_scores(sheet_of(club.match).state)]


def test_late_entries_go_in_the_quarters_in_which_they_were_made_even_after_full_time(club):
    club.start()
    times = []
    for _ in range(4):
        times.append(timezone.now())
        club.record(phone="ada", action="end_quarter")
    first = club.record(phone="bo", made_at=times[0], **GOAL)
    club.record(phone="bo", made_at=times[2], action="add_behind", actor="home-1")
    assert (by_quarter(club), sheet_of(club.match).clock) == ([6, 6, 7, 7], "Full time")
    club.record(action="undo", target=first.entry.id)
    assert by_quarter(club) == [0, 0, 1, 1]


def test_a_late_entry_keeps_its_place_when_the_one_after_it_is_undone(club):
    club.start()
    then = timezone.now()
    turn = club.record(phone="ada", action="end_turn")
    club.record(phone="ada", action="end_quarter")
    club.record(phone="bo", made_at=then, **GOAL)
    club.record(action="undo", target=turn.entry.id)
    assert by_quarter(club) == [6, 6]


def test_a_late_casualty_does_not_take_another_players_roll(club):
    club.start()
    then = timezone.now()
    club.record(phone="ada", action="add_casualty", actor="home-1")
    club.record(phone="ada", action="step", facts={"key": "casualty-1"}, dice="6")
    club.record(phone="bo", made_at=then, action="add_casualty", actor="away-2")
    hurt = sheet_of(club.match).state.entries.casualties
    assert [(each.row, each.side) for each in hurt] == [(1, "home"), (2, "away")]


def test_a_phones_own_entries_keep_their_order(club):
    club.start()
    club.record(phone="bo", action="end_quarter")
    club.record(phone="bo", made_at=timezone.now() - timedelta(minutes=1), **GOAL)
    assert by_quarter(club) == [0, 6]
