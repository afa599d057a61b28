import pytest
from django.core.management import CommandError, call_command

from engine.dice import ScriptedDice, SeededDice
from engine.errors import NotAllowed, Refusal, Stale
from engine.game import Pick
from matches.services.reports import submit_report
from teams.models import Team
from teams.selectors import timeline
from teams.services import founding
from teams.services.adjustments import adjust
from teams.services.advances import take_advance, work_out_advance
from teams.services.dealings import buy, edit_player, hire, retire, undo
from teams.services.roster_table import edit_roster_table

LINEMAN = Pick("Line", {"name": "Hans", "number": 19})


def hire_hans(club, **options):
    return hire(team=club.team("A"), pick=LINEMAN, by=club.coaches["A"], **options)


def test_a_hire_costs_his_price_and_cannot_overspend(club):
    club.give("A", 49_999)
    with pytest.raises(Refusal, match=r"costs 50,000 gold, and the treasury holds 49,999"):
        hire_hans(club)
    club.give("A", 60_000)
    hire_hans(club)
    assert (club.team("A").treasury, str(club.player("A", 19))) == (10_000, "No. 19 Hans")


def test_limits_hold_after_the_founding(club):
    club.give("A", 900_000)
    team, coach = club.team("A"), club.coaches["A"]
    with pytest.raises(Refusal, match="Thrower: 4, but the most allowed is 3"):
        hire(team=team, pick=Pick("Thrower", {"name": "X", "number": 30}), by=coach)
    with pytest.raises(Refusal, match=r"Only one can wear No\. 1"):
        edit_player(team=team, player=2, values={"number": 1}, by=coach)
    with pytest.raises(Refusal, match="Ruckmen: 0"):
        retire(team=team, player=1, by=coach)
    with pytest.raises(Refusal, match="only by a new team"):
        buy(team=team, item="fan_factor", by=coach)
    buy(team=team, item="rerolls", by=coach)
    assert club.team("A").treasury == 900_000 - 2 * 50_000


def test_a_repeated_purchase_counts_once(club):
    club.give("A", 500_000)
    team = club.team("A")
    buy(team=team, item="rerolls", revision=team.revision, by=club.boss)
    with pytest.raises(Stale):
        buy(team=team, item="rerolls", revision=team.revision, by=club.boss)
    assert club.team("A").roster.stock["rerolls"] == 4


def test_the_wrong_player_is_undone_for_a_full_refund_and_both_steps_show(club):
    club.give("A", 60_000)
    undo(entry=hire_hans(club), by=club.coaches["A"])
    team = club.team("A")
    assert (team.treasury, len(team.roster.players)) == (60_000, 18)
    hired, undone = timeline(team, list(team.ledger.all()))[-2:]
    assert hired.entry.text == "Hired No. 19 Hans, Line"
    assert hired.entry.struck_by == club.coaches["A"]
    assert (undone.entry.text[:5], undone.balance) == ("Undid", 60_000)
    assert club.is_sound()


def test_a_hire_who_has_played_cannot_be_undone(club):
    club.give("A", 60_000)
    entry, match = hire_hans(club), club.match("A", 1)
    submit_report(match=match, entries=club.entries(match, "A"), by=club.coaches["A"])
    with pytest.raises(Refusal, match="waiting to be confirmed"):
        undo(entry=entry, by=club.coaches["A"])
    club.play("A", 1)
    with pytest.raises(Refusal, match="has played since"):
        undo(entry=entry, by=club.coaches["A"])
    with pytest.raises(Refusal, match="Something later relies on that"):
        undo(entry=entry, by=club.boss)


def test_only_its_coach_and_a_commissioner_change_a_team(club):
    team, rival = club.team("A"), club.coaches["B"]
    for attempt in (
        lambda: hire(team=team, pick=LINEMAN, by=rival),
        lambda: retire(team=team, player=5, by=rival),
        lambda: founding.edit_team(team=team, identity={"name": "Mine"}, by=rival),
        lambda: adjust(team=team, values={"treasury": 1}, reason="Why not", by=club.coaches["A"]),
        lambda: edit_roster_table(rulebook=team.rulebook, race="Human", values={}, by=rival),
    ):
        with pytest.raises(NotAllowed):
            attempt()
    assert club.team("A").revision == team.revision


def test_an_advance_is_rolled_once_and_offers_only_legal_choices(club):
    club.play("A", 1, {13: 2})
    asked = {"team": club.team("A"), "player": 13, "by": club.coaches["A"]}
    for dice in (ScriptedDice(4, 6), ScriptedDice(6, 6)):
        roll, choice = work_out_advance(answers={}, roll_rest=True, dice=dice, **asked).table.steps
        assert roll.faces == (4, 6)
    assert {"ma", "Block"} <= dict(choice.options).keys()
    with pytest.raises(Refusal, match="not open here"):
        take_advance(answers={"take": "Dodge"}, **asked)  # a lineman needs a double for Agility
    take_advance(answers={"take": "ma"}, **asked)
    assert (club.player("A", 13).stat("ma"), club.team("A").advances_due) == (7, 0)
    with pytest.raises(Refusal, match="no advance to take"):
        take_advance(answers={"take": "ma"}, **asked)


def test_a_commissioner_adjusts_anything_with_a_reason(club):
    values = {"experience": 7, "av": 7, "skills": "block", "injuries": "Niggling injury"}
    asked = {"team": club.team("A"), "player": 13, "values": values, "by": club.boss}
    with pytest.raises(Refusal, match="Give a reason"):
        adjust(reason=" ", **asked)
    entry = adjust(reason="From last year's sheet", **asked)
    player = club.player("A", 13)
    assert (player.experience, player.stat("av"), player.all_skills) == (7, 7, ["Block"])
    assert (player.injuries, entry.reason) == (["Niggling injury"], "From last year's sheet")


def test_an_edited_roster_table_prices_later_hires(club):
    rulebook = club.season.rulebook
    edit_roster_table(rulebook=rulebook, race="Human", values={"Line.price": 40_000}, by=club.boss)
    club.give("A", 40_000)
    hire_hans(club)
    assert (club.team("A").treasury, club.player("A", 13).price) == (0, 50_000)
    assert club.is_sound()


def test_a_team_is_built_again_only_until_it_plays(club):
    team, coach = club.team("A"), club.coaches["A"]
    plan = team.game.suggest(team.rulebook.rules, "Orc", SeededDice(1))
    assert founding.build_again(team=team, identity={}, plan=plan, by=coach).race == "Orc"
    assert club.is_sound()
    club.play("B", 1)
    team = club.team("B")
    with pytest.raises(Refusal, match="has played"):
        founding.build_again(team=team, identity={}, plan=plan, by=club.boss)


def test_a_name_is_taken_in_any_letter_case(club):
    with pytest.raises(Refusal, match="is taken"):
        founding.edit_team(team=club.team("A"), identity={"name": " b "}, by=club.boss)


def test_check_ledger_names_a_difference_and_mends_it(club, capsys):
    call_command("check_ledger")
    assert capsys.readouterr().out == "Checked 4 teams: no difference.\n"
    Team.objects.filter(name="A").update(treasury=5)
    with pytest.raises(CommandError, match="1 of 4 teams differ"):
        call_command("check_ledger")
    assert "5 stored, 0 replayed" in capsys.readouterr().out
    call_command("check_ledger", mend=True)
    assert club.is_sound()
