from unittest import mock

from django.core.management import call_command

from leagues.models import League
from matches.models import Match
from samples import loading
from teams.models import Team


def test_the_first_page_offers_the_samples_and_loads_them_once(client, owner, make_user):
    assert b"serve --demo" in client.get("/").content
    client.force_login(make_user())
    assert client.post("/samples/").status_code == 403
    client.force_login(owner)
    assert b"Load the sample league" in client.get("/").content
    with mock.patch.object(loading, "ROUNDS_PLAYED", 2):
        for _ in range(2):
            assert client.post("/samples/").url == "/leagues/demo/"

    assert League.objects.filter(public=True).count() == 3
    clubs = Team.objects.filter(entries__season__league__slug="demo")
    assert len({team.race for team in clubs}) == 16
    assert any(player.advances for team in clubs for player in team.roster.active)
    assert any(player.misses for team in clubs for player in team.roster.active)
    assert Match.objects.filter(status="confirmed", simulated=True).count() == 16
    call_command("check_ledger")
    client.logout()
    assert b"Collingwood" in client.get("/leagues/demo/").content
