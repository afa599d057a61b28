import pytest

from leagues.models import League
from sheets.panel import worm
from sheets.selectors import sheet_of
from teams.models import Team


def address(club, rest="sheet/"):
    return f"/matches/{club.match.pk}/{rest}"


def send(client, club, rest, body):
    return client.post(address(club, f"sheet/{rest}/"), body, content_type="application/json")


def test_opening_it_shows_the_steps_before_the_match(client, club):
    client.force_login(club.ada)
    assert "has no sheet" in client.get(address(club)).text
    page = client.post(address(club), follow=True)
    assert all(step in page.context["board"]["html"] for step in ("Gate", "Weather", "The toss"))


def test_a_phone_hears_of_a_change_and_of_nothing_else(client, club):
    club.start()
    client.force_login(club.bo)
    changes = address(club, f"sheet/changes/?stamp={sheet_of(club.match).stamp}")
    assert client.get(changes).status_code == 204
    club.record(action="add_goal", actor="home-1")
    assert "1.0 (6)" in client.get(changes).json()["board"]["html"]


def test_a_preview_gives_odds_and_stores_nothing(client, club):
    club.start()
    client.force_login(club.ada)
    entry = {"action": "go_for_it", "actor": "home-1", "roll": True}
    answer = send(client, club, "preview", {"entry": entry}).json()
    assert "5/6" in answer["odds"]
    assert answer["result"]["needed"]["faces"] == list("123456")
    assert sheet_of(club.match).row.version == 4


@pytest.mark.parametrize(
    "body",
    [b"", b"[]", b"\xff", b'{"entry": {"action": 1}}', b'{"entry": {"act": ""}}', b" " * 30_000],
)
def test_an_unreadable_entry_is_refused(client, club, body):
    club.start()
    client.force_login(club.ada)
    answer = send(client, club, "entries", body)
    assert (answer.status_code, "entry" in answer.json()["refusal"]) == (400, True)


def test_a_phone_that_is_signed_out_is_told_to_keep_its_entries(client, club):
    club.start()
    answer = send(client, club, "entries", {"entry": {"id": "a", "action": "end_turn"}})
    assert (answer.status_code, list(answer.json())) == (403, ["trouble"])


def test_readers_follow_the_score_and_outsiders_see_nothing(client, club, make_user):
    club.start()
    club.record(action="add_goal", actor="home-1")
    live = address(club, "live/")
    assert client.get(live).status_code == 404
    client.force_login(make_user("outsider"))
    for rest in ("live/", "sheet/", "sheet/log/", "sheet/changes/"):
        assert client.get(address(club, rest)).status_code == 404
    client.force_login(club.fan)
    assert "1.0 (6)" in client.get(live).text
    assert client.get(address(club)).status_code == 403
    client.logout()
    League.objects.update(public=True)
    assert "Goal to Hawks" in client.get(live).text


def test_the_worm_steps_with_the_margin(club):
    club.start()
    club.record(action="add_goal", actor="home-1")
    club.record(action="end_quarter")
    for _ in range(3):
        club.record(action="add_goal", actor="away-1")
    drawn = worm(sheet_of(club.match).state)
    # 6 up, level, 6 down and 12 down, across two quarters of 200 each, with 60 for the most.
    assert [point[:2] for point in drawn["points"]] == [(100, -30), (250, 0), (300, 30), (350, 60)]
    assert (drawn["home_best"], drawn["away_best"]) == (6, 12)


def test_names_stay_text(client, club):
    Team.objects.filter(name="Hawks").update(name="</script><i>")
    club.start()
    club.record(action="add_goal", side="home")
    client.force_login(club.ada)
    for rest in ("sheet/", "sheet/log/", "live/"):
        assert "<i>" not in client.get(address(club, rest)).text
    assert "<i>" not in client.get(address(club, "sheet/changes/")).json()["board"]["html"]


@pytest.mark.parametrize(("rest", "queries"), [("sheet/", 6), ("live/", 6), ("sheet/log/", 7)])
def test_queries_do_not_grow_with_the_sheet(client, club, django_assert_num_queries, rest, queries):
    club.start()
    client.force_login(club.ada)
    for _ in range(2):
        with django_assert_num_queries(queries):
            client.get(address(club, rest))
        for _ in range(3):
            club.record(action="add_behind", actor="home-1")
