from datetime import timedelta

from django.utils import timezone

from engine.report import Entries, SideEntries
from jobs.models import Job
from jobs.queue import enqueue
from jobs.runner import run_due
from leagues.services.fixtures import extend, set_deadline
from matches.services.corrections import filing, voiding
from matches.services.reports import confirm_report, dispute_report, submit_report
from notices.models import Message
from notices.services.channels import choose_emails, set_webhook
from notices.tasks import announce_deadlines, forget_old_messages
from teams.review import carry_out, preview
from tests.leagues.seasons import between, matches, play, play_out, win, winning
from tests.notices.stand_ins import SITE


def score(match, winner="A"):
    """3.2 (20) to 1.0 (6)."""
    sides = [SideEntries(uncredited=parts) for parts in ({"goals": 3, "behinds": 2}, {"goals": 1})]
    return Entries(*(sides if match.home.name == winner else sides[::-1]), score_only=True)


def test_a_report_goes_to_the_other_coach_and_its_result_to_both(season, coaches, channel, postbox):
    match = between(season, "A", "B")
    submit_report(match=match, entries=score(match), by=coaches["a"])
    run_due()
    confirm_report(match=match, by=coaches["b"])
    run_due()
    result = "A 3.2 (20) beat B 1.0 (6)"
    assert channel.headlines == [f"A report to confirm: {match}", result]
    assert f"({SITE}/matches/{match.pk}/)" in channel.texts[1]
    assert postbox.subjects("a") == [f"[Club] {result}"]
    assert postbox.subjects("b") == [f"[Club] A report to confirm: {match}", f"[Club] {result}"]
    assert len(postbox.mail) == 3


def test_a_dispute_goes_to_the_commissioner(season, coaches, postbox):
    match = between(season, "A", "B")
    submit_report(match=match, entries=score(match), by=coaches["a"])
    dispute_report(match=match, comment="That was a behind", by=coaches["b"])
    run_due()
    assert postbox.subjects("boss") == [f"[Club] For the commissioner to settle: {match}"]
    assert "That was a behind" in postbox.mail[-1].get_content()


def test_a_preview_tells_nobody(season, coaches, channel, postbox):
    preview(winning(between(season, "A", "B"), "A"))
    run_due()
    assert (channel.paths, postbox.mail) == ([], [])


def test_a_league_with_nobody_to_tell_queues_nothing(season, coaches):
    play(season)
    assert not Job.objects.filter(task__startswith="notices").exists()


def test_a_correction_and_a_void_say_what_they_are(season, channel):
    match = between(season, "A", "B")
    for act in (
        winning(match, "A"),
        winning(match, "B"),
        voiding(matches=[match], reason="Wrong match", by=None),
        winning(match, "A", 1, 1),
    ):
        carry_out(act)
        run_due()
    assert channel.headlines == [
        "A 2.0 (12) beat B 1.0 (6)",
        "Corrected: B 2.0 (12) beat A 1.0 (6)",
        f"Result voided: {match}",
        f"{match.home} 1.0 (6) drew with {match.away} 1.0 (6)",
    ]


def test_a_round_is_told_once_when_its_last_result_is_in(season, coaches, channel, postbox):
    first, second = matches(season, title="Round 1")
    for match, goals in ((first, 3), (second, 2), (second, 4)):
        win(match, match.home.name, goals)
        run_due()
    assert [text.startswith("Round 1") for text in channel.headlines] == [False, False, True, False]
    assert f"1. {first.home}: 2 points, 300.0%\n2. {second.home}: 2 points" in channel.texts[2]
    assert postbox.subjects("boss") == ["[Club] Round 1 is finished"]


def test_a_whole_season_at_once_is_one_message_and_one_round(season, coaches, channel, postbox):
    play_out(season)
    run_due()
    assert channel.headlines == ["7 results in Season 1", "A takes the Rag"]
    assert postbox.subjects("d") == ["[Club] 3 results in Season 1", "[Club] A takes the Rag"]


def test_simulated_matches_pile_up_and_send_no_email(season, coaches, channel, postbox, later):
    for match in matches(season):
        carry_out(filing(match=match, entries=score(match), simulated=True, by=None))
        later(seconds=2)
    assert channel.posts == []
    later(minutes=5)
    assert channel.headlines == ["6 simulated results in Season 1", "Round 3 is finished"]
    assert postbox.mail == []


def test_a_near_deadline_is_told_once_to_those_who_owe_a_report(
    season, coaches, channel, postbox, later
):
    done, owed = matches(season, title="Round 1")
    set_deadline(round_=done.fixture.round, deadline=timezone.now() + timedelta(3), by=None)
    win(done, done.home.name)
    run_due()
    counts = []
    for hours in (23, 2, 2):
        enqueue(announce_deadlines, delay=timedelta(hours=hours))
        later(hours=hours, seconds=1)
        counts.append(len(channel.posts) - 1)
    assert counts == [0, 1, 1]
    assert f"Still to report: {owed}" in channel.texts[-1]
    assert str(done) not in channel.texts[-1]
    reminded = {mail["To"][0].upper() for mail in postbox.mail if "is due by" in mail["Subject"]}
    assert reminded == {owed.home.name, owed.away.name}

    extend(fixture=owed.fixture, until=timezone.now() + timedelta(hours=47), by=None)
    enqueue(announce_deadlines)
    run_due()
    assert len(channel.posts) == 3


def test_kinds_can_be_turned_off(season, coaches, channel, postbox):
    set_webhook(league=season.league, kinds=["round"], by=None)
    choose_emails(user=coaches["a"], kinds=["result"], by=coaches["a"])
    choose_emails(user=coaches["b"], kinds=[], by=coaches["b"])
    play(season, title="Round 1")
    run_due()
    assert channel.headlines == ["Round 1 is finished"]
    assert [len(postbox.subjects(name)) for name in "abc"] == [1, 0, 2]


def test_messages_are_forgotten_after_sixty_days(season, channel, later):
    win(between(season, "A", "B"), "A")
    for days, left in ((59, 1), (2, 0)):
        later(days=days)
        enqueue(forget_old_messages, delay=timedelta(seconds=1))
        later(seconds=2)
        assert Message.objects.count() == left
