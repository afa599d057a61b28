"""A Malifaux hand is a secret from the other coach, wherever the sheet is shown."""

import pytest

from engine.dice import SeededDice
from engine.sheet.entries import Entry
from leagues.models import Member
from leagues.services.entries import enter_team
from leagues.services.fixtures import draw_fixtures
from leagues.services.leagues import start_league
from sheets import services
from tests.leagues.seasons import matches

DRAW = Entry(id="hand", action="draw", side="home", dice="RJ 13R 13C 12M 12T 11C")


@pytest.fixture
def match(owner, make_user):
    season = start_league(name="Club", game="malifaux_football", by=owner).current
    plan = season.game.suggest(season.rulebook.rules, "Guild", SeededDice(1))
    for name in ("ada", "bo"):
        coach = Member.objects.create(league=season.league, user=make_user(name)).user
        enter_team(season=season, identity={"name": name}, plan=plan, coach=coach, by=owner)
    draw_fixtures(season=season, home_and_away=False, in_order=True, by=owner)
    return services.open_sheet(match=matches(season).get(), by=owner).match


def showing_the_hand(client, match, user):
    client.force_login(user)
    sheet = f"/matches/{match.pk}/sheet/"
    addresses = (sheet, f"{sheet}changes/", f"{sheet}log/")
    answers = [client.get(address) for address in addresses]
    answers += [client.get(f"/api/v1{sheet}{rest}") for rest in ("", "entries/")]
    again = {"entry": {"id": "hand", "action": "draw"}}
    for address in (f"{sheet}entries/", f"/api/v1{sheet}entries/"):
        answers.append(client.post(address, again, content_type="application/json"))
    assert all(answer.status_code < 300 for answer in answers)
    return {"red joker" in answer.text or "13R " in answer.text for answer in answers}


def test_only_its_coach_and_a_neutral_commissioner_see_a_hand(client, match, owner):
    services.record_entry(match=match, entry=DRAW, by=match.home.coach)
    assert showing_the_hand(client, match, match.away.coach) == {False}
    assert "6 face down" in client.get(f"/matches/{match.pk}/sheet/").text
    assert showing_the_hand(client, match, match.home.coach) == {True}
    assert showing_the_hand(client, match, owner) == {True}


def test_a_shared_phone_shows_the_hand_that_was_drawn_on_it(client, match):
    services.record_entry(match=match, entry=DRAW, by=match.away.coach)
    assert showing_the_hand(client, match, match.away.coach) == {True}


def test_the_opponents_preview_does_not_give_a_hand_away(match):
    def offered(coach):
        flip = Entry(action="initiative", side="home")
        return services.preview_entry(match=match, entry=flip, by=coach)[1].needed.faces

    services.record_entry(match=match, entry=DRAW, by=match.home.coach)
    assert "RJ" not in offered(match.home.coach)
    assert "RJ" in offered(match.away.coach)
