"""Only a team that is in no league can be deleted."""

from engine.dice import SeededDice
from engine.registry import DEFAULT
from teams import ledger
from teams.models import Rulebook, Team
from teams.services.founding import found_practice_team


def test_a_practice_team_is_deleted_from_its_page(client, make_user):
    coach, plan = make_user(), DEFAULT.suggest(Rulebook().rules, "Orc", SeededDice(1))
    team = found_practice_team(game_key=DEFAULT.key, identity={"name": "Try"}, plan=plan, by=coach)
    client.force_login(coach)
    assert f'action="/teams/{team.pk}/delete/"' in client.get(f"/teams/{team.pk}/").text
    assert "Try is deleted." in client.post(f"/teams/{team.pk}/delete/", follow=True).text
    assert not Team.objects.exists()


def test_a_leagues_team_is_only_withdrawn_and_says_so(client, club):
    team = club.team("A")
    client.force_login(club.boss)
    assert "can only be withdrawn" in client.post(f"/teams/{team.pk}/delete/").text
    assert ledger.standing(team)
    assert "Withdrawn from" not in client.get(f"/teams/{team.pk}/").text
    team.entries.update(withdrawn="forfeit")
    assert "Withdrawn from Season 1" in client.get(f"/teams/{team.pk}/").text
