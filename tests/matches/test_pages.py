import html
import re
from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from engine.errors import Refusal
from engine.report import other
from leagues.services.fixtures import add_friendly
from leagues.services.seasons import close_season, open_next_season
from matches.models import Report
from matches.services.reports import write_up
from matches.typed import as_typed, read
from teams.models import Rulebook
from tests.club import DEAD


def as_user(user):
    client = Client()
    client.force_login(user)
    return client


def text(response):
    return html.unescape(response.content.decode())


def hidden(response, name):
    return html.unescape(re.search(f'name="{name}" value="([^"]*)"', response.content.decode())[1])


class Form:
    """One person's open report form."""

    def __init__(self, club, name, round_, goals=None, user=None, **options):
        self.match = club.match("A", round_)
        self.client = as_user(user or club.coaches[name])
        self.url = f"/matches/{self.match.pk}/report/"
        opened = self.client.get(self.url)
        self.typed = as_typed(self.match, club.entries(self.match, "A", goals, **options))
        self.typed["listed"] = hidden(opened, "listed")

    def press(self, button, value=""):
        return self.client.post(self.url, self.typed | {button: value}, follow=True)

    def send(self, summary, button="send"):
        sent = {"typed": hidden(summary, "typed"), button: ""}
        return self.client.post(f"{self.url}summary/", sent, follow=True)


def test_entries_survive_the_trip_through_the_form(club):
    match = club.match("A", 1)
    entries = club.entries(match, "A", {2: 3}, hurt={13: DEAD}, sat_out=[4])
    entries.home.uncredited, entries.away.stated, entries.conceded = (
        {"behinds": 2},
        {"goals": 0},
        "away",
    )
    assert read(match, as_typed(match, entries)).entries == entries


def test_the_second_save_stops_shows_the_difference_and_keeps_what_was_typed(club):
    match = club.match("A", 1)
    side = club.side(match, "A")
    first = Form(club, "A", 1, {2: 3})
    second = Form(club, match.teams[other(side)].name, 1, {2: 2})
    summary = second.press("review")
    first.send(first.press("review"))
    page = text(second.send(summary))
    assert "saved this report while you were typing" in page
    assert "3.0 (18)" in page
    assert f'name="{side}-2-goals" value="2"' in page
    assert Report.objects.count() == 1
    second.typed["version"] = hidden(second.press("keep_mine"), "version")
    second.send(second.press("review"))
    assert [report.status for report in Report.objects.all()] == ["replaced", "submitted"]


def test_sending_twice_counts_once(club):
    form = Form(club, "A", 1, {2: 3})
    summary = form.press("review")
    assert [form.send(summary).redirect_chain[-1][0] for _ in range(2)] == [
        form.match.get_absolute_url()
    ] * 2
    assert Report.objects.count() == 1


def test_a_form_that_lists_a_player_who_has_since_died_is_refused_and_keeps_the_rest(club):
    form = Form(club, "A", 4, {2: 2})
    club.play("A", 3, hurt={13: DEAD})
    page, side = text(form.press("review")), club.side(form.match, "A")
    assert f"{club.player('A', 13)} died before this match" in page
    assert f'name="{side}-2-goals" value="2"' in page
    form.typed["listed"] = hidden(form.press("drop_absent"), "listed")
    assert "Check the report" in text(form.press("review"))


def test_a_draft_saves_itself_mistakes_and_all_and_reloading_never_rolls(club):
    form = Form(club, "A", 1)
    form.typed = {"version": "0", "home-2-goals": "2", "home-3-behinds": "lots"}
    form.press("roll", "gate")
    pages = [text(form.client.get(form.url)) for _ in range(2)]
    dice = [re.findall(r'class="die">(\d)', page) for page in pages]
    assert dice[0] == dice[1]
    assert len(dice[0]) == 10
    assert 'value="lots"' in pages[1]
    assert "must be a whole number" in pages[1]


def test_typed_dice_outlast_a_fault_that_hides_their_step_but_not_their_casualty(club):
    form = Form(club, "A", 1, hurt={13: DEAD}, sat_out=[13])
    assert hidden(form.press("review"), "step-casualty-1") == "6"
    del form.typed["casualty-1-victim"]
    assert "step-casualty-1" not in text(form.press("roll", "gate"))


def test_a_stop_links_to_the_choice_that_the_dice_left(club):
    form = Form(club, "A", 1, hurt={13: {}})
    stop = form.press("review").context["stopped"]
    assert stop.places == [("at-casualty-1-apothecary", f"Apothecary for {club.player('A', 13)}")]
    assert not stop.fault


def test_a_bad_roll_is_listed_with_its_team(club):
    form = Form(club, "A", 1, winnings=7)
    assert "A, Winnings: A D6 cannot show 7." in text(form.press("review"))


def test_a_player_of_the_match_whom_the_app_draws_is_in_the_summary(club):
    form = Form(club, "A", 1)
    del form.typed["home-18-mvp"]
    home, _ = form.press("review").context["summaries"]
    form.match.refresh_from_db()
    [drawn] = form.match.rolls["mvp-home-1"]
    assert home.deeds == [("Player of the match", home.team.roster.players[drawn].name)]


def test_a_match_cannot_be_dated_before_last_seasons(club):
    club.play("A", 1, played_at=datetime(2020, 6, 1, tzinfo=UTC))
    close_season(season=club.season, by=None)
    season = open_next_season(season=club.season, name="Next", by=None)
    match = add_friendly(
        season=season, home=club.team("A"), away=club.team("B"), by=club.boss
    ).match
    assert "1 Jun 2020" in read(match, {"played_at": "2020-05-01T19:00"}).errors["played_at"]
    assert read(match, {"played_at": "2020-07-01T19:00"}).errors == {}
    early = datetime(2020, 5, 1, tzinfo=UTC)
    with pytest.raises(Refusal, match="after last season"):
        write_up(match, club.entries(match, "A"), early, club.boss)


def test_a_correction_is_previewed_needs_a_reason_and_can_be_compared(club):
    club.play("A", 1, {2: 1})
    form = Form(club, "A", 1, {3: 1}, user=club.boss)
    page = form.press("review")
    sent = {"typed": hidden(page, "typed"), "token": hidden(page, "token"), "go": ""}
    assert "Give a reason" in text(form.client.post(f"{form.url}summary/", sent))
    form.client.post(f"{form.url}summary/", sent | {"reason": "<b>Wrong man</b>"})
    version = form.client.get(f"/matches/{form.match.pk}/versions/2/")
    assert b"&lt;b&gt;Wrong man" in version.content
    for id in (2, 3):
        assert f"A, goals: {club.player('A', id).name}" in text(version)


def test_a_report_taken_back_is_its_authors_draft_again(club):
    form = Form(club, "A", 1, {2: 3})
    form.send(form.press("review"))
    as_user(club.boss).post(f"/matches/{form.match.pk}/withdraw/")
    page = form.client.get(form.url)
    assert f'name="{club.side(form.match, "A")}-2-goals" value="3"' in text(page)
    assert "no-store" in page["Cache-Control"]


def test_a_time_in_the_future_is_refused_beside_its_field(club):
    form = Form(club, "A", 1)
    form.typed["played_at"] = "2999-01-01T10:00"
    assert '<p class="error">A match cannot be reported before' in text(form.press("review"))


def test_a_fault_of_two_players_is_listed_once(club):
    form = Form(club, "A", 1)
    form.typed["home-2-mvp"] = "on"
    assert text(form.press("review")).count("but 2 are ticked.</a>") == 1


def test_a_casualty_taken_off_and_put_on_again_keeps_his_roll(club):
    form = Form(club, "A", 1)
    form.typed |= {"casualty-1-victim": "home-3", "casualty-2-victim": "away-3"}
    form.press("roll", "casualty-1")
    del form.typed["casualty-1-victim"]
    assert 'for="casualty-1-victim">Add one' in text(form.press("roll"))


def test_an_abandoned_correction_is_not_passed_off_as_the_report(club):
    club.play("A", 1, {2: 1})
    form = Form(club, "A", 1, {3: 1}, user=club.boss)
    assert "unfinished correction" not in text(form.client.get(form.url))
    form.press("review")
    assert "unfinished correction" in text(form.client.get(form.url))


def test_a_coach_is_told_that_the_season_is_closed_before_typing_a_report(club):
    Rulebook.objects.update(closed=True)
    page = as_user(club.coaches["A"]).get(f"/matches/{club.match('A', 1).pk}/report/")
    assert "This season is closed" in text(page)


def test_a_match_offers_each_coach_only_their_own_advances(club):
    club.play("A", 1, {2: 2})
    link, address = f"/teams/{club.team('A').pk}/players/2/advance/", club.match("A", 1)
    pages = [text(as_user(club.coaches[name]).get(address.get_absolute_url())) for name in "AB"]
    assert [link in page for page in pages] == [True, False]


def test_the_history_says_how_a_match_was_won(club):
    form = Form(club, "A", 1, user=club.boss)
    form.typed["conceded"] = "away"
    del form.typed["away-18-mvp"]
    form.send(form.press("review"), "confirm")
    page = text(form.client.get(f"/teams/{form.match.home_id}/history/"))
    assert f"won 1.0 (6) to 0.0 (0). {form.match.away} conceded" in page


def test_a_coach_is_told_of_a_limit_that_a_death_has_broken(club):
    (ruckman,) = (p for p in club.team("A").roster.active if p.role == "Ruckman")
    club.play("A", 1, hurt={ruckman.id: DEAD}, mvp=2)
    client = as_user(club.coaches["A"])
    assert "Ruckmen: 0" in text(client.get(club.team("A").get_absolute_url()))
    assert "next advance" not in text(
        client.get(f"/teams/{club.team('A').pk}/players/{ruckman.id}/")
    )


@pytest.mark.parametrize(
    ("path", "queries"),
    [
        ("/teams/{team}/", 5),
        ("/teams/{team}/history/", 8),
        ("/teams/{team}/matches/", 6),
        ("/teams/{team}/market/", 5),
        ("/teams/{team}/players/2/", 5),
        ("/matches/{played}/", 9),
        ("/matches/{played}/rosters/", 5),
        ("/matches/{open}/report/", 13),
    ],
)
def test_queries_are_pinned_and_do_not_grow(club, path, queries):
    client, counts = as_user(club.coaches["A"]), []
    for rounds in ([1], [2, 3, 4]):
        for round_ in rounds:
            club.play("A", round_, {2: 1}, mvp=round_)
        ids = {"played": club.match("A", 1).pk, "open": club.match("A", 6).pk}
        address = path.format(team=club.team("A").pk, **ids)
        with CaptureQueriesContext(connection) as asked:
            assert client.get(address).status_code == 200
        counts.append(len(asked))
    assert counts == [queries, queries]
