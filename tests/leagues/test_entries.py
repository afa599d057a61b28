import pytest

from engine.errors import NotAllowed, Refusal
from leagues.services.entries import change_coach, enter_score_only, enter_team
from leagues.services.people import admit
from leagues.services.seasons import add_season
from leagues.services.withdrawals import reinstating, withdrawing
from teams.review import carry_out, preview
from teams.services.founding import edit_team
from tests.leagues.seasons import (
    between,
    enter_humans,
    entry,
    final,
    finals,
    fresh,
    matches,
    order,
    play,
    reporting,
    row,
    win,
)


def withdraw(season, name, how):
    return carry_out(withdrawing(entry=entry(season, name), how=how, by=None))


def reinstate(season, name):
    return carry_out(reinstating(entry=entry(season, name), by=None))


@pytest.fixture
def after_round_four(make_season):
    season = make_season(10)
    play(season, fixture__round__number__lte=4)
    return season


def test_a_late_team_meets_everyone_in_the_rounds_to_come(make_season, boss):
    season = make_season(5)
    play(season, fixture__round__number__lte=2)
    enter_team(season=season, identity={"name": "Z"}, plan=None, by=boss)
    rounds = [between(season, "Z", other).fixture.round.number for other in "ABCDE"]
    assert set(rounds) == {3, 4, 5}


def test_a_member_enters_one_team_and_an_outsider_none(make_season, make_user):
    season, coach = make_season(0, draw=False), make_user()
    with pytest.raises(NotAllowed, match="Only a member"):
        enter_humans(season, "A", coach, coach)
    admit(season.league, coach)
    assert enter_humans(season, "A", coach, coach).coach == coach
    with pytest.raises(NotAllowed, match="You coach A"):
        enter_humans(season, "B", coach, coach)


def test_a_score_only_team_is_the_same_team_in_every_season(make_season, boss):
    season = make_season(2)
    later = add_season(league=season.league, name="Next", by=boss)
    past = add_season(league=season.league, name="Before", past=True, by=boss)
    for other in (later, past):
        assert enter_score_only(season=other, names=["a"], by=boss) == [entry(season, "A").team]
    assert entry(season, "A").team.rulebook == later.rulebook


def test_a_withdrawn_team_forfeits_the_rest_and_misses_the_finals(after_round_four):
    season = after_round_four
    review = preview(withdrawing(entry=entry(season, "A"), how="forfeit", by=None))
    assert len(review.changes["Result"]) == 5
    assert row(season, "A").played == 4
    withdraw(season, "A", "forfeit")
    play(season)
    gone = row(season, "A")
    assert (gone.won, gone.lost, gone.points_against) == (4, 5, 4 * 6 + 5 * 6)
    assert gone.position <= 8
    assert len(finals(season)) == 4
    assert "A" not in "".join(finals(season).values())


def test_a_struck_team_leaves_the_ladder_with_its_results(after_round_four):
    season = after_round_four
    withdraw(season, "A", "strike")
    play(season, home__name__gt="A", away__name__gt="A")
    assert order(season) == "BCDEFGHIJ"
    assert {row(season, name).played for name in "BJ"} == {8}
    assert finals(season)["Quarter-final 1"] == "BI"


@pytest.mark.parametrize("how", ["forfeit", "strike"])
def test_a_withdrawal_can_be_taken_back(after_round_four, how):
    season = fresh(after_round_four)
    withdraw(season, "A", how)
    reinstate(season, "A")
    assert fresh(season).ladder == season.ladder
    assert matches(season, status="open").count() == 25


def test_a_team_that_returns_is_owed_the_match_of_one_that_has_since_left(make_season):
    season = make_season()
    withdraw(season, "A", "forfeit")
    withdraw(season, "B", "forfeit")
    reinstate(season, "A")
    assert (row(season, "A").won, row(season, "A").played) == (1, 1)


def test_opponents_keep_their_experience_when_results_are_struck(make_season):
    season = make_season(2, rosters=True, twice=True)
    match = matches(season, home__name="B").get()
    carry_out(reporting(match, "home", goals=2))
    before = entry(season, "B").team.roster
    withdraw(season, "A", "strike")
    assert before.players[1].experience >= 6
    assert entry(season, "B").team.roster == before


def test_a_finalist_cannot_withdraw_from_finals_under_way(make_season):
    season = make_season(finals="top4")
    play(season)
    win(final(season, "Semi-final 1"), "A")
    with pytest.raises(Refusal, match="Forfeit its next match"):
        withdraw(season, "B", "forfeit")


def test_one_form_changes_the_coach(make_season, make_user, client, boss):
    season, former, new = make_season(), make_user(), make_user()
    play(season, fixture__round__number=1)
    team = change_coach(entry=entry(season, "A"), coach=former, by=boss)
    admit(season.league, new)
    before = fresh(season).ladder
    client.force_login(boss)
    client.post(season.url("league-coach", team.pk), {"coach": new.pk})
    team = entry(season, "A").team
    assert (team.coach, fresh(season).ladder) == (new, before)
    with pytest.raises(NotAllowed):
        edit_team(team=team, identity={"name": "Mine"}, by=former)
