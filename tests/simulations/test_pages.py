import pytest

from jobs.runner import run_due
from simulations.services.playing import play_match
from tests.leagues.seasons import between, matches, new_season, play


def test_the_forecast_says_when_it_is_behind_and_polls_until_it_is_not(boss, client):
    season = new_season(boss, finals="top2", public=True)
    address, polled = "/leagues/club/forecast/", {"HX-Request": "true"}
    assert "The forecast is being worked out" in client.get(address).text
    run_due()
    assert "What the next match is worth" in client.get(address).text
    play(season)
    assert "The season has moved on" in client.get(address).text
    assert client.get(address, headers=polled).status_code == 204
    run_due()
    page = client.get(address, headers=polled).text
    assert (page.count(">Certain<"), page.count("hx-trigger")) == (2, 0)


def test_a_league_with_no_fixtures_is_told_what_to_do(boss, client):
    new_season(boss, draw=False)
    client.force_login(boss)
    assert "Draw or import" in client.get("/leagues/club/forecast/").text
    assert "Draw the fixtures" in client.get("/leagues/club/simulate/").text


def test_who_sees_what(club, boss, ada, bob, client):
    match = matches(club(1, ada)).get()
    play_match(match, "a")
    team = ada.teams.get()
    members = ["/leagues/club/forecast/", f"/teams/{team.pk}/trial/"]
    members += [f"/matches/{match.pk}/replay/", f"/matches/{match.pk}/replay.json"]
    commissioners = ["/leagues/club/simulate/", "/leagues/club/teams/automatic/"]

    def statuses(user, addresses):
        if user:
            client.force_login(user)
        return {client.get(address).status_code for address in addresses}

    assert statuses(None, members + commissioners) <= {302, 404}
    assert statuses(bob, members + commissioners) == {404}
    assert client.post(f"/matches/{match.pk}/simulate/").status_code == 404
    assert (statuses(ada, members), statuses(ada, commissioners)) == ({200}, {403})
    assert statuses(boss, members + commissioners) == {200}


def test_two_coaches_agree_on_the_match_page(club, ada, bob, client):
    match = between(club(0, ada, bob), "ada", "bob")

    def ask(user):
        client.force_login(user)
        before = client.get(match.get_absolute_url()).text
        after = client.post(f"/matches/{match.pk}/simulate/", {"version": 0}, follow=True).text
        return before, after

    before, after = ask(ada)
    assert "The coach of bob must agree" in before
    assert "You have asked" in after
    before, after = ask(bob)
    assert "The coach of ada has asked" in before
    assert "<progress" in after
    run_due()
    assert "Watch the replay" in client.get(match.get_absolute_url()).text


def test_a_trial_from_its_page(club, ada, client):
    club(1, ada)
    client.force_login(ada)
    address = f"/teams/{ada.teams.get().pk}/trial/"
    assert "less than or equal to 1000" in client.post(address, {"matches": 5000}).text
    assert "Cancel" in client.post(address, {"matches": 10}, follow=True).text
    run_due()
    assert sum(count for _, count in client.get(address).context["bands"]) == 10


@pytest.mark.parametrize("automatic", [1, 5])
def test_queries_do_not_grow_with_the_league(
    automatic, club, boss, client, django_assert_num_queries
):
    season = club(automatic, boss)
    match = matches(season).first()
    play_match(match, "a")
    run_due()
    client.force_login(boss)
    expected = {
        "/leagues/club/forecast/": 7,
        "/leagues/club/simulate/": 7,
        "/leagues/club/teams/automatic/": 4,
        f"/matches/{match.pk}/replay/": 6,
        f"/teams/{boss.teams.get().pk}/trial/": 6,
    }
    for address, count in expected.items():
        with django_assert_num_queries(count):
            client.get(address)
