import pytest
from django.contrib.auth.models import AnonymousUser

from engine.dice import SeededDice
from engine.registry import DEFAULT
from leagues.services.people import admit
from stats.search import search
from teams.services.founding import found_practice_team
from tests.stats.clubs import new_club

pytestmark = pytest.mark.django_db


def players(query, user=None, league=None):
    return [hit.player.name for hit in search(query, user or AnonymousUser(), league).players]


def test_case_accents_and_word_order_do_not_matter():
    new_club(players=["Zoë Łukasz", "ГРОМ", "O’Hara", "東京の龍", "Bozo", "100%"])
    assert players("lukasz ZOE") == ["Zoë Łukasz"]
    assert players("гром") == ["ГРОМ"]
    assert players("o'hara") == ["O’Hara"]
    assert players("龍") == ["東京の龍"]
    assert players("%") == ["100%"]
    assert players("zo") == ["Zoë Łukasz", "Bozo"]
    assert players("Dodge") == players(" ") == []


def test_only_those_who_may_see_a_team_find_it(make_user, client):
    member, outsider = make_user(), make_user()
    private = new_club(teams=["Hidden", "B"], players=["Grim Secret"], public=False).league
    public = new_club(players=["Grim Open"], slug="open").league
    admit(private, member)
    plan = DEFAULT.suggest(DEFAULT.rules(), "Human", SeededDice(1))
    found_practice_team(game_key=DEFAULT.key, identity={"name": "Hidden 2"}, plan=plan, by=member)
    assert players("grim") == players("grim", outsider) == ["Grim Open"]
    assert players("grim", member) == ["Grim Open", "Grim Secret"]
    assert players("grim", member, public) == ["Grim Open"]
    assert [hit.team.name for hit in search("hidden", member).teams] == ["Hidden", "Hidden 2"]
    assert search("hidden", outsider).teams == []
    page = client.get("/search/", {"q": "grim", "league": private.slug}).text
    assert ("Grim Open" in page, "Secret" in page, "Only in" in page) == (True, False, False)


def test_a_long_search_is_refused_and_a_wide_one_is_cut_short(client):
    new_club(teams=["Aa", "Ab", "Ac", "Ad"])
    assert "at most 60 characters" in client.get("/search/", {"q": "x" * 61}).text
    found = search("a", AnonymousUser())
    assert (len(found.teams), len(found.players), found.more) == (4, 50, True)
