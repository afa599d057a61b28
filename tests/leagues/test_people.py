from datetime import timedelta

import pytest
from django.contrib.auth.models import AnonymousUser
from django.utils import timezone

from engine.errors import NotAllowed, Refusal
from leagues.services import people
from leagues.services.entries import change_coach
from leagues.services.leagues import start_league
from teams.services.founding import edit_team
from tests.conftest import PASSWORD
from tests.leagues.seasons import entry, new_season


def test_only_those_allowed_start_a_league_and_addresses_never_clash(make_user, boss):
    with pytest.raises(NotAllowed):
        start_league(name="Club", by=make_user())
    slugs = [start_league(name=name, by=boss).slug for name in ("Club", "Club", "New", "龍")]
    assert slugs == ["club", "club-2", "new-2", "league"]


def test_a_commissioner_of_one_league_only_coaches_in_another(make_season, make_user, boss):
    ours, theirs = make_season(2), new_season(make_user(may_start_leagues=True), 2)
    change_coach(entry=entry(theirs, "A"), coach=boss, by=None)
    for season, name in [(ours, "A"), (ours, "B"), (theirs, "A")]:
        edit_team(team=entry(season, name).team, identity={"name": name * 2}, by=boss)
    with pytest.raises(NotAllowed, match="Only the coach of B or a commissioner"):
        edit_team(team=entry(theirs, "B").team, identity={"name": "BB"}, by=boss)
    assert entry(theirs, "B")


@pytest.mark.parametrize("public", [True, False])
def test_rights_take_one_query(make_season, make_user, public, django_assert_num_queries):
    season, member, deputy = make_season(2, public=public), make_user(), make_user()
    people.admit(season.league, member)
    people.set_commissioner(league=season.league, user=deputy, commissioner=True, by=None)
    team = entry(season, "A").team
    for user, rights in [
        (AnonymousUser(), [public, False]),
        (make_user(), [public, False]),
        (member, [True, False]),
        (deputy, [True, True]),
    ]:
        with django_assert_num_queries(1):
            assert [user.has_perm(f"teams.{p}", team) for p in ("follow", "commission")] == rights


def test_an_invitation_makes_an_account_and_a_member(make_season, client, boss):
    league = make_season(0, draw=False).league
    link = people.invite(league=league, by=boss).get_absolute_url()
    page = client.post(link, {"username": "ada", "password": PASSWORD}, follow=True)
    assert "Welcome to Club" in page.text
    assert not league.members.get(user__username="ada").commissioner


def test_an_expired_or_revoked_invitation_admits_nobody(make_season, client, boss):
    league = make_season(0, draw=False).league
    expired, revoked = (people.invite(league=league, by=boss) for _ in range(2))
    league.invitations.filter(pk=expired.pk).update(expires_at=timezone.now() - timedelta(1))
    people.revoke_invitation(invitation=revoked, by=boss)
    for invitation in (expired, revoked):
        page = client.post(invitation.get_absolute_url(), {"username": "x", "password": PASSWORD})
        assert (page.status_code, "Club" in page.text) == (410, False)


def test_a_league_keeps_a_commissioner_and_a_team_its_coach(make_season, make_user, boss):
    season, coach = make_season(2), make_user()
    league = season.league
    with pytest.raises(Refusal, match="only commissioner"):
        people.set_commissioner(league=league, user=boss, commissioner=False, by=boss)
    change_coach(entry=entry(season, "A"), coach=coach, by=boss)
    with pytest.raises(Refusal, match="still coaches A"):
        people.remove_member(league=league, user=coach, by=boss)
    people.set_commissioner(league=league, user=coach, commissioner=True, by=boss)
    people.remove_member(league=league, user=boss, by=boss)
    assert league.members.get().user == coach
