import pytest

from engine.errors import NotAllowed, Refusal, Stale
from engine.game import Pick
from matches.services.corrections import Result, filing, filing_results
from teams.review import NeedsRuling, carry_out, preview
from teams.selectors import timeline
from teams.services.dealings import hire
from tests.club import DEAD, rule
from tests.leagues.seasons import row


@pytest.fixture
def moved_goal(club):
    """No. 13's two round 2 goals earned Block. By round 5, one turns out to be No. 14's."""
    for round_ in range(1, 6):
        club.play("A", round_, {13: 2} if round_ == 2 else {}, mvp=round_)
        if round_ == 2:
            club.learn_block("A", 13)
    return club.filing("A", 2, {13: 1, 14: 1}, mvp=2)


def test_a_preview_lists_the_experience_and_the_unearned_skill_and_changes_nothing(
    club, moved_goal
):
    before, review = club.rosters(), preview(moved_goal)
    changes = " ".join(review.changes["A"])
    assert "experience 6 → 3" in changes
    assert "experience 0 → 3" in changes
    (problem,) = review.problems
    assert "learns Block” is no longer earned: it needs 6 experience, and he has 3" in problem.text
    with pytest.raises(NeedsRuling):
        carry_out(moved_goal, token=review.token)
    assert (club.rosters(), club.match("A", 2).version) == (before, 1)


@pytest.mark.parametrize(("ruling", "skills"), [("keep", ["Block"]), ("take_back", [])])
def test_the_skill_follows_the_ruling_and_undoing_brings_everything_back(
    club, moved_goal, ruling, skills
):
    before, review = club.rosters(), preview(moved_goal)
    carry_out(moved_goal, rule(review, ruling), review.token)
    assert (club.player("A", 13).all_skills, club.player("A", 14).experience) == (skills, 3)
    assert not preview(club.filing("A", 3, {2: 1}, mvp=3)).problems  # it is not asked again
    carry_out(club.undoing("A", 2))
    assert (club.rosters(), club.is_sound()) == (before, True)


def test_a_preview_that_has_gone_stale_is_refused(club, moved_goal):
    review = preview(moved_goal)
    club.play("A", 6, {14: 1})
    with pytest.raises(Stale):
        carry_out(moved_goal, rule(review, "keep"), review.token)
    assert club.match("A", 2).version == 1


def test_a_preview_shows_a_move_on_the_ladder(club):
    club.play("A", 1, {2: 1})
    match = club.match("A", 1)
    (opponent,) = {match.home.name, match.away.name} - {"A"}
    review = preview(club.filing(opponent, 1, {2: 1}))
    assert any(line.startswith("A") for line in review.changes["Ladder"])
    assert row(club.season, "A").won == 1


def test_a_void_undoes_every_effect_and_the_old_version_stays_readable(club):
    before = club.rosters()
    club.play("A", 3, {2: 2}, hurt={13: DEAD})
    carry_out(club.voiding("A", 3))
    match = club.match("A", 3)
    assert (match.status, club.rosters(), row(club.season, "A").played) == ("open", before, 0)
    old, void = match.reports.all()
    assert (old.by, old.entries.casualties[0].victim, old.status) == (club.boss, 13, "replaced")
    assert (void.by, void.reason) == (club.boss, "Wrong fixture")


def test_the_treasury_follows_a_void_and_a_new_report(club):
    club.give("A", 20_000)
    readings = []
    for act in (
        lambda: club.filing("A", 1, winnings=4),
        lambda: club.voiding("A", 1),
        lambda: club.filing("A", 1, winnings=3),
    ):
        carry_out(act())
        readings.append(club.team("A").treasury)
        assert club.is_sound()
    assert readings == [60_000, 20_000, 50_000]


@pytest.mark.parametrize(
    ("ruling", "treasury", "players"),
    [("carry", -30_000, 19), ("forgive", 0, 19), ("undo", 20_000, 18)],
)
def test_money_already_spent_is_a_shortfall_to_rule_on(club, ruling, treasury, players):
    club.give("A", 20_000)
    club.play("A", 1, winnings=4)
    hire(team=club.team("A"), pick=Pick("Line", {"name": "Hans", "number": 19}), by=club.boss)
    review = preview(act := club.voiding("A", 1))
    assert "30,000 gold short for “Hired No. 19 Hans, Line”" in review.problems[0].text
    carry_out(act, rule(review, ruling), review.token)
    team = club.team("A")
    assert (team.treasury, len(team.roster.active), club.is_sound()) == (treasury, players, True)


@pytest.mark.parametrize(("ruling", "gone"), [("stays", ""), ("goes", "dead")])
def test_a_death_in_round_one_loses_none_of_his_later_matches(club, ruling, gone):
    for round_ in range(1, 5):
        club.play("A", round_, {13: 1})
    before, review = club.rosters(), preview(act := club.filing("A", 1, {13: 1}, hurt={13: DEAD}))
    assert "but played in 3 later matches" in review.problems[0].text
    carry_out(act, rule(review, ruling), review.token)
    career = club.team("A").roster.career(13)
    assert (club.player("A", 13).gone, career["matches"], career["goals"]) == (gone, 4, 4)
    carry_out(club.undoing("A", 1))
    assert club.rosters() == before


def test_a_death_taken_back_shows_the_number_that_is_now_worn_twice(club):
    club.give("A", 50_000)
    club.play("A", 1, hurt={13: DEAD})
    hire(team=club.team("A"), pick=Pick("Line", {"name": "Hans", "number": 13}), by=club.boss)
    (problem,) = preview(club.filing("A", 1)).problems
    assert "Only one can wear No. 13" in problem.text


def test_the_history_has_a_running_balance_and_a_match_keeps_that_days_roster(club):
    for round_ in (1, 2, 3, 4):
        if round_ == 4:
            pick = Pick("Line", {"name": "Hans", "number": 19})
            hire(team=club.team("A"), pick=pick, by=club.boss)
        club.play("A", round_, winnings=2, mvp=round_)
    team = club.team("A")
    balances = [moment.balance for moment in timeline(team, list(team.ledger.all()))]
    assert balances == [0, 20_000, 40_000, 60_000, 10_000, 30_000]
    for round_, size in ((3, 18), (4, 19)):
        match = club.match("A", round_)
        assert len(match.reports.get().lineups[club.side(match, "A")].fit) == size


def test_a_correction_is_a_commissioners_and_has_a_reason(club):
    club.play("A", 1)
    match = club.match("A", 1)
    entries = club.entries(match, "A", {2: 1})
    with pytest.raises(NotAllowed):
        carry_out(filing(match=match, entries=entries, reason="I won", by=club.coaches["A"]))
    with pytest.raises(Refusal, match="Give a reason"):
        carry_out(filing(match=match, entries=entries, by=club.boss))


def test_a_bare_score_over_a_full_report_keeps_who_kicked_what(club):
    club.play("A", 1, {2: 2})
    match = club.match("A", 1)

    def scoring(goals):
        parts = {
            "home": {"goals": 0},
            "away": {"goals": 0},
            club.side(match, "A"): {"goals": goals},
        }
        return filing_results(results=[Result(match, parts)], reason="The file", by=club.boss)

    with pytest.raises(Refusal, match="credits 2 goals"):
        carry_out(scoring(1))
    carry_out(scoring(3))
    assert (row(club.season, "A").points_for, club.player("A", 2).experience) == (18, 6)
