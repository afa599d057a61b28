from engine.report import Entries, SideEntries
from leagues.models import League
from matches.services.reports import submit_report
from teams.models import Team
from tests.leagues.seasons import between, win


def test_a_link_shows_the_score_only_of_a_public_league(season, client):
    match = between(season, "A", "B")
    win(match, "A")
    Team.objects.filter(name="B").update(name='"><B')
    assert "2.0 (12)" not in client.get(match.get_absolute_url(), follow=True).text
    League.objects.update(public=True)
    title = '<meta property="og:title" content="A 2.0 (12) beat &quot;&gt;&lt;B 1.0 (6)">'
    assert title in client.get(match.get_absolute_url()).text


def test_a_score_that_is_not_confirmed_is_not_previewed(season, coaches, client):
    League.objects.update(public=True)
    match = between(season, "A", "B")
    entries = Entries(SideEntries(uncredited={"goals": 1}), score_only=True)
    submit_report(match=match, entries=entries, by=coaches["a"])
    assert f'"og:title" content="{match}"' in client.get(match.get_absolute_url()).text
