from datetime import timedelta
from unittest import mock

import pytest
from django.db import IntegrityError
from django.db.models import ProtectedError
from django.utils import timezone

from engine.dice import ScriptedDice
from engine.errors import NotAllowed, Refusal, Stale
from engine.report import Casualty, Entries
from leagues.services.seasons import change_settings
from matches.models import Match, Report
from matches.services import reports
from matches.services.corrections import filing, withdraw_report
from matches.services.versions import Incomplete
from teams import ledger
from teams.review import NeedsRuling, carry_out, preview
from teams.services.dealings import retire
from tests.club import MISSES_A_MATCH, rule
from tests.leagues.seasons import row


def send(club, round_=1, goals=None, version=None, played_at=None, **options):
    """A reports its match, and the opposing coach is given back with it."""
    match = club.match("A", round_)
    entries = club.entries(match, "A", goals, **options)
    reports.submit_report(
        match=match, entries=entries, version=version, played_at=played_at, by=club.coaches["A"]
    )
    (opponent,) = {match.home.name, match.away.name} - {"A"}
    return match, club.coaches[opponent]


def test_nothing_moves_until_the_opponent_confirms_and_then_everything_does(club):
    match, opponent = send(club, goals={2: 2}, hurt={13: MISSES_A_MATCH})
    assert (club.team("A").treasury, row(club.season, "A").played) == (0, 0)
    with pytest.raises(NotAllowed, match="waiting for the other coach"):
        reports.confirm_report(match=match, by=club.coaches["A"])
    for _ in range(2):  # a second tap counts for nothing
        assert reports.confirm_report(match=match, version=1, by=opponent)
    assert (club.team("A").treasury, opponent.teams.get().treasury) == (40_000, 30_000)
    assert (club.player("A", 2).experience, club.player("A", 13).misses) == (6, 1)
    assert (club.team("A").advances_due, row(club.season, "A").points_for) == (1, 12)


def test_a_repeated_submit_counts_once_and_another_form_is_stale(club):
    match, _ = send(club, goals={2: 3}, version=0)
    send(club, goals={2: 3}, version=0)
    with pytest.raises(Stale):
        send(club, goals={2: 2}, version=0)
    assert match.reports.count() == 1


def test_a_failure_after_the_home_side_is_written_stores_nothing(club):
    match, opponent = send(club, goals={2: 1})
    before, store = club.rosters(), ledger.store

    def fail_on_away(team, roster):
        if team.pk == match.away_id:
            raise OSError("The disk is full")
        store(team, roster)

    with mock.patch.object(ledger, "store", fail_on_away), pytest.raises(OSError, match="disk"):
        reports.confirm_report(match=match, by=opponent)
    assert (club.rosters(), club.match("A", 1).status) == (before, "submitted")
    reports.confirm_report(match=match, by=opponent)
    assert (club.player("A", 2).experience, club.is_sound()) == (3, True)


def test_the_crowd_and_a_rushed_behind_count_with_nobody_credited(club):
    match = club.match("A", 1)
    entries = club.entries(match, "A", hurt={13: MISSES_A_MATCH})
    entries.side(club.side(match, "A")).uncredited = {"behinds": 1}
    carry_out(filing(match=match, entries=entries, by=club.boss))
    gained = {p.id: p.experience for r in club.rosters().values() for p in r.active if p.experience}
    assert (row(club.season, "A").points_for, club.player("A", 13).misses) == (1, 1)
    assert gained == {18: 5}  # the players of the match alone


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (lambda e: e.home.stated.update(goals=9), "given as 9.0"),
        (lambda e: e.home.ticks.update({3: ["mvp"]}), "gets 1 player of the match, but 2"),
        (lambda e: e.home.tallies.update({40: {"goals": 1}}), "was not on"),
        (lambda e: e.casualties.append(Casualty(1, "home", 3, "block")), "still to do"),
        (lambda e: e.answers.update({"winnings-home": "7"}), "cannot show 7"),
    ],
)
def test_a_report_that_cannot_be_true_is_refused(club, spoil, fault):
    match = club.match("A", 1)
    spoil(entries := club.entries(match, "A"))
    with pytest.raises(Incomplete, match=fault):
        reports.submit_report(match=match, entries=entries, by=club.boss)
    assert not Report.objects.exists()


def test_the_apps_dice_are_rolled_once_even_if_the_report_is_taken_back(club):
    match, coach = club.match("A", 1), club.coaches["A"]
    asked = {"match": match, "entries": Entries(), "roll": ["winnings-home"], "by": coach}
    reports.roll_dice(dice=ScriptedDice(1), **asked)
    send(club)
    withdraw_report(match=match, by=coach)
    steps = reports.roll_dice(dice=ScriptedDice(6), **asked).outcome.steps
    assert next(step.faces for step in steps if step.key == "winnings-home") == (1,)


def test_a_dispute_goes_to_the_commissioner(club):
    match, opponent = send(club, goals={2: 1})
    with pytest.raises(Refusal, match="Say what is wrong"):
        reports.dispute_report(match=match, comment="", by=opponent)
    reports.dispute_report(match=match, comment="It hit the post", by=opponent)
    with pytest.raises(NotAllowed):
        reports.confirm_report(match=match, by=opponent)
    reports.confirm_report(match=match, by=club.boss)
    report = match.reports.get()
    assert (report.status, report.comment) == ("confirmed", "It hit the post")


def test_a_league_may_confirm_by_itself_after_some_days(club):
    match, _ = send(club, goals={2: 1})
    match.reports.update(made_at=timezone.now() - timedelta(days=3, minutes=1))
    for days, confirmed in ((0, 0), (4, 0), (3, 1)):
        change_settings(season=club.season, values={"confirm_after_days": days}, by=club.boss)
        assert reports.confirm_unanswered() == confirmed
    assert club.player("A", 2).experience == 3


def test_mondays_injury_reported_after_wednesday_is_put_in_order_and_ruled_on(club):
    wednesday = timezone.now() - timedelta(days=1)
    club.play("A", 2, {13: 1}, played_at=wednesday)
    match, opponent = send(club, hurt={13: MISSES_A_MATCH}, played_at=wednesday - timedelta(days=2))
    assert not reports.confirm_report(match=match, by=opponent)
    assert "should have missed" in match.reports.get().comment
    with pytest.raises(NeedsRuling):
        reports.confirm_report(match=match, by=club.boss)
    act = reports.confirming(match=match, by=club.boss)
    carry_out(act, rule(preview(act), "next"))
    played = club.team("A").ledger.filter(kind="match")
    assert [entry.text[:7] for entry in played] == ["Round 1", "Round 2"]
    assert (club.player("A", 13).misses, club.is_sound()) == (1, True)


def test_a_player_who_sat_out_on_wednesday_has_served_mondays_injury(club):
    wednesday = timezone.now() - timedelta(days=1)
    club.play("A", 2, sat_out=[13], played_at=wednesday)
    club.play("A", 1, hurt={13: MISSES_A_MATCH}, played_at=wednesday - timedelta(days=2))
    assert club.player("A", 13).misses == 0


def test_retiring_a_player_while_his_match_awaits_confirmation_needs_no_ruling(club):
    match, opponent = send(club, goals={13: 1})
    retire(team=club.team("A"), player=13, by=club.coaches["A"])
    assert reports.confirm_report(match=match, by=opponent)
    assert (club.player("A", 13).experience, club.is_sound()) == (3, True)


def test_a_level_final_needs_its_shootout_whose_kicks_stay_out_of_the_score(club):
    match = club.match("A", 1)
    Match.objects.filter(pk=match.pk).update(needs_winner=True)
    entries = club.entries(match, "A")
    entries.home.uncredited = {"goals": 3, "behinds": 2}
    entries.away.uncredited = {"goals": 2, "behinds": 8}
    with pytest.raises(Incomplete, match="Toss is still to do"):
        reports.submit_report(match=match, entries=entries, by=club.boss)
    entries.answers["toss"] = "1"
    for side, goals in (("home", 4), ("away", 3)):
        entries.answers |= {f"kick-{side}-{n}": "66" if n <= goals else "11" for n in range(1, 6)}
    carry_out(filing(match=match, entries=entries, by=club.boss))
    match.refresh_from_db()
    assert (match.home_score, match.away_score, match.winner) == ("3.2 (20)", "2.8 (20)", "home")
    assert match.note.endswith("won the shootout 4–3")


def test_the_database_allows_one_confirmed_version_and_keeps_played_history(club):
    club.play("A", 1)
    match = club.match("A", 1)
    for played in (match, club.team("A"), club.season.rulebook):
        with pytest.raises(ProtectedError):
            played.delete()
    with pytest.raises(IntegrityError):
        match.reports.create(version=2, status="confirmed", played_at=timezone.now())
