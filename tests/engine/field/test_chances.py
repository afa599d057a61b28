"""Each rule and skill, against a fraction worked out from its wording."""

import shlex
from fractions import Fraction as F

import pytest

from engine.errors import Refusal
from engine.odds_book import ask
from engine.typed_facts import split_pairs


def chances(question):
    rule, *facts = shlex.split(question)
    return ask(rule, split_pairs(facts))


def twice(chance):
    return 1 - (1 - chance) ** 2


def at_least(total):
    """On 2D6."""
    return F(sum(a + b >= total for a in range(1, 7) for b in range(1, 7)), 36)


HALF = F(1, 2)

AGILITY = [
    ("pick_up ag=3", "passed", F(4, 6)),
    ("pick_up ag=3 tackle_zones=2", "passed", F(2, 6)),
    ("pick_up ag=9", "passed", F(5, 6)),
    ("pick_up ag=1 tackle_zones=8", "passed", F(1, 6)),
    ("pick_up ag=3 weather=rain", "passed", HALF),
    ("pick_up ag=3 skills=SureHands", "passed", F(8, 9)),
    ("pick_up ag=3 tackle_zones=1 skills=NervesOfSteel", "passed", HALF),
    ("bounce ag=3 tackle_zones=1", "kept", F(2, 6)),
    ("bounce ag=3 tackle_zones=5", "kept", F(2, 6)),
    ("bounce ag=3 skills=SureHands,Catch", "kept", HALF),
]
REROLLS = [
    ("pick_up ag=3 team_reroll=true", "passed", F(8, 9)),
    ("pick_up ag=3 team_reroll=true skills=SureHands,Pro", "passed", F(8, 9)),
    ("pick_up ag=3 team_reroll=true big_guy=true", "passed", F(4, 6)),
    ("pick_up ag=3 skills=Pro", "passed", F(2, 3) + F(1, 3) * HALF * F(2, 3)),
]
MOVING = [
    ("dodge ag=3 tackle_zones=2", "passed", F(2, 6)),
    ("dodge ag=3 skills=Dodge", "passed", F(8, 9)),
    ("dodge ag=3 skills=Dodge opponent_skills=Tackle", "passed", F(4, 6)),
    ("dodge ag=3 skills=Dodge opponent_skills=Tackle team_reroll=true", "passed", F(8, 9)),
    ("dodge ag=3 tackle_zones=3 skills=Stunty", "passed", F(4, 6)),
    ("dodge ag=3 opponent_skills=PrehensileTail", "passed", HALF),
    ("dodge ag=3 opponent_skills=DivingTackle", "passed", F(2, 6)),
    ("dodge ag=1 st=4 skills=BreakTackle", "passed", F(5, 6)),
    ("dodge ag=3 st=1 skills=BreakTackle", "passed", F(4, 6)),
    ("dodge ag=3 skills=StandFirm", "held", F(2, 6)),
    ("go_for_it", "passed", F(5, 6)),
    ("go_for_it weather=blizzard", "passed", F(4, 6)),
    ("go_for_it skills=SureFeet", "passed", F(35, 36)),
    ("leap ag=4 skills=Leap,Dodge", "passed", F(4, 6)),
    ("stand_up ma=3", "passed", 1),
    ("stand_up ma=2", "passed", HALF),
    ("stand_up ma=2 skills=JumpUp", "passed", 1),
    ("shadowing ma=6 opponent_ma=6 skills=Shadowing", "follows", 1 - at_least(8)),
    ("shadowing ma=6 opponent_ma=9 skills=Shadowing", "follows", 1 - at_least(5)),
    ("activation skills=BoneHead", "passed", F(5, 6)),
    ("activation skills=ReallyStupid", "passed", HALF),
    ("activation skills=ReallyStupid helped=true", "passed", F(5, 6)),
    ("activation skills=WildAnimal", "passed", HALF),
    ("activation skills=WildAnimal hitting=true", "passed", F(5, 6)),
    ("activation skills=AlwaysHungry,ThrowTeamMate", "passed", 1),
    ("take_root", "failed", HALF),
]
LEVEL = "block st=3 opponent_st=3"
BLOCKING = [
    (LEVEL, "attacker_down", F(1, 6)),
    (LEVEL, "both_down", F(1, 6)),
    (LEVEL, "pushed", F(2, 6)),
    (LEVEL, "defender_down", F(2, 6)),
    (f"{LEVEL} skills=Block", "defender_down", HALF),
    (f"{LEVEL} opponent_skills=Block", "attacker_down", F(2, 6)),
    (f"{LEVEL} skills=Block opponent_skills=Block", "no_effect", F(1, 6)),
    (f"{LEVEL} opponent_skills=Dodge", "defender_down", F(1, 6)),
    (f"{LEVEL} opponent_skills=Dodge skills=Tackle", "defender_down", F(2, 6)),
    (f"{LEVEL} opponent_skills=StandFirm", "no_effect", F(2, 6)),
    (f"{LEVEL} assists=1", "defender_down", twice(F(2, 6))),
    (f"{LEVEL} assists=3", "attacker_down", F(1, 36)),
    (f"{LEVEL} assists=4", "attacker_down", F(1, 216)),
    (f"{LEVEL} assists=2 opposing_assists=2", "attacker_down", F(1, 6)),
    (f"{LEVEL} opposing_assists=1", "defender_down", F(1, 9)),
    (f"{LEVEL} opposing_assists=4", "defender_down", F(1, 27)),
    (f"{LEVEL} skills=Horns", "attacker_down", F(1, 6)),
    (f"{LEVEL} skills=Horns run_up=true", "attacker_down", F(1, 36)),
    (f"{LEVEL} skills=MultipleBlock second_st=3", "defender_down", F(1, 9)),
    (f"{LEVEL} assists=1 team_reroll=true", "attacker_down", F(1, 9) * F(1, 36)),
    (f"{LEVEL} team_reroll=true greedy=true", "defender_down", twice(F(2, 6))),
    (
        "block st=3 opponent_st=5 skills=Dauntless",
        "defender_down",
        at_least(6) * F(1, 3) + (1 - at_least(6)) * F(1, 9),
    ),
]
MIGHTY = "knockdown av=8 opponent_skills=MightyBlow"
HARM = [
    ("knockdown av=7", "unhurt", 1 - at_least(8)),
    ("injury", "stunned", 1 - at_least(8)),
    ("injury", "knocked_out", at_least(8) - at_least(10)),
    ("injury", "casualty", at_least(10)),
    ("injury skills=Stunty", "casualty", at_least(9)),
    ("injury skills=ThickSkull", "knocked_out", (at_least(8) - at_least(10)) / 2),
    (MIGHTY, "unhurt", 1 - at_least(8)),
    (MIGHTY, "casualty", F(5, 36) * at_least(10) + at_least(9) * at_least(9)),
    ("knockdown av=8 opponent_skills=PilingOn pile_on=true", "unhurt", (1 - at_least(9)) ** 2),
    ("knockdown av=8 pile_on=true", "unhurt", 1 - at_least(9)),
    ("foul opponent_av=8", "unhurt", (1 - at_least(8)) * F(5, 6)),
    ("foul opponent_av=8 watched=true", "unhurt_sent_off", (1 - at_least(8)) * HALF),
    ("foul opponent_av=8 got_the_ref=true assists=3 opposing_assists=1", "unhurt", F(10, 36)),
    (
        "foul opponent_av=8 got_the_ref=true skills=DirtyPlayer",
        "casualty",
        F(11, 36) * at_least(10) + at_least(8) * at_least(8),
    ),
    ("casualty", "badly_hurt", HALF),
    ("casualty", "dead", F(1, 6)),
    ("serious_injury", "lost_nothing", F(24, 36)),
    ("serious_injury", "niggling_injury", F(6, 36)),
    ("serious_injury", "lost_ma", F(2, 36)),
    ("serious_injury", "lost_st", F(1, 36)),
    ("apothecary", "passed", F(5, 6)),
    ("regenerate", "passed", HALF),
    ("recovery", "passed", HALF),
]
PASSING = [
    ("pass ag=3 range=quick", "accurate", F(4, 6)),
    ("pass ag=3 range=short", "accurate", HALF),
    ("pass ag=3 range=long", "accurate", F(2, 6)),
    ("pass ag=3 range=long", "fumble", F(2, 6)),
    ("pass ag=6 range=long tackle_zones=2", "fumble", F(4, 6)),
    ("pass ag=1 range=long tackle_zones=8", "accurate", F(1, 6)),
    ("pass ag=4 range=beyond", "miss", F(4, 6)),
    ("pass ag=3 range=short weather=sun", "accurate", F(2, 6)),
    ("pass ag=3 range=quick skills=SureHands", "accurate", F(8, 9)),
    ("pass ag=3 range=short skills=SureHands", "accurate", HALF),
    ("pass ag=3 range=short skills=Pass", "accurate", F(3, 4)),
    ("pass ag=3 range=short skills=Accurate", "accurate", F(4, 6)),
    ("pass ag=3 range=long skills=StrongArm", "accurate", HALF),
    ("pass ag=3 range=quick skills=StrongArm", "accurate", F(4, 6)),
    ("pass ag=3 range=short tackle_zones=2 skills=NervesOfSteel", "accurate", HALF),
    ("pass ag=3 range=short skills=Stunty", "accurate", F(2, 6)),
    ("missed_pass", "0", F(24, 512)),
    ("hand_off ag=3", "caught", F(4, 6)),
    ("mark ag=3", "caught", HALF),
    ("mark ag=3 accurate=true weather=rain", "caught", HALF),
    ("mark ag=3 tackle_zones=2 skills=NervesOfSteel", "caught", HALF),
    ("mark ag=4 st=2 skills=StrongMark", "caught", F(4, 6)),
    ("catch ag=3 skills=Catch", "caught", F(3, 4)),
    ("interception ag=4", "intercepted", F(2, 6)),
    ("interception ag=4 weather=rain", "intercepted", F(1, 6)),
    ("interception ag=4 skills=Catch", "intercepted", F(5, 9)),
    ("interception ag=1 st=5 skills=StrongMark", "intercepted", HALF),
    ("interception ag=4 opponent_skills=SafeThrow", "intercepted", F(2, 6) * F(1, 6)),
]
PASS_SKILLS = "Pass,Accurate,StrongArm,NervesOfSteel,Stunty,SureHands,Pro,Kick"
KICKING = [
    ("long_kick", "6", F(1, 6)),
    ("long_kick skills=Kick", "0", F(1, 6)),
    ("long_kick skills=Kick", "1", F(2, 6)),
    ("long_kick skills=Kick full_scatter=true", "6", F(1, 6)),
    ("shot ag=3 range=short", "goal", HALF),
    ("shot ag=3 range=short in_front=true", "goal", F(4, 6)),
    ("shot ag=3 range=short wide_angle=true", "goal", F(2, 6)),
    ("shot ag=3 range=short skills=Shot team_reroll=true", "goal", F(3, 4)),
    ("shot ag=3 range=short team_reroll=true", "goal", F(3, 4)),
    (f"shot ag=3 range=short tackle_zones=1 skills={PASS_SKILLS}", "goal", F(2, 6)),
    ("missed_shot", "no_score", F(3, 8) ** 3),
    ("missed_shot right_square=true", "no_score", F(3, 8) ** 3),
    ("behind attackers_kick=true through_goal=true", "goal", 1),
    ("behind attackers_kick=true through_goal=true covered=true", "behind", 1),
    ("behind attackers_kick=true", "behind", 1),
    ("behind through_goal=true", "rushed_behind", 1),
    ("out_of_bounds attacking_end=true", "thrown_in", 1),
    ("out_of_bounds kicked=true", "free_kick", 1),
    ("out_of_bounds kicked=true attacking_end=true", "defenders_choose", 1),
    ("throw_in", "7", F(1, 6)),
    ("scatter", "forward", F(1, 8)),
]
BASH = [
    ("centre_bash st=3 opponent_st=3", "receiver", F(4, 6)),
    ("centre_bash st=3 opponent_st=3", "kicker", F(1, 6)),
    ("centre_bash st=3 opponent_st=3", "scatters", F(1, 6)),
    ("centre_bash st=3 opponent_st=3 opponent_skills=StandFirm", "scatters", HALF),
    ("centre_bash st=3 opponent_st=3 opponent_skills=SideStep", "receiver", F(2, 6)),
    ("bash_scatter", "6", F(1, 6)),
    ("bash_scatter bad_kick=true", "12", F(1, 36)),
    ("weather", "fine", F(30, 36)),
    ("heat", "failed", F(1, 6)),
    ("toss", "home", HALF),
    ("contest result=cheering_fans home_cheerleaders=1", "home", F(21, 31)),
    ("contest result=brilliant_coaching home_fan_factor=9", "home", HALF),
    ("contest result=brilliant_coaching away_assistant_coaches=5", "away", 1),
    ("contest result=rock home_fan_factor=9", "away", F(1, 1296 - 4)),
]
THREE = "chain ag=3 steps=dodge,pick_up,shot:range=short"
CHAINS = [
    (THREE, "passed", F(2, 9)),
    (f"{THREE} team_reroll=true", "passed", F(2, 9) * (1 + F(1, 3) + F(1, 3) + HALF)),
    ("chain ag=3 skills=Dodge steps=dodge,dodge", "passed", F(4, 9) * (1 + F(2, 3))),
    ("chain skills=SureFeet steps=go_for_it,go_for_it", "passed", F(25, 36) * (1 + F(2, 6))),
    ("chain ag=3 steps=pass:range=quick,mark:ag=4:accurate=true", "passed", F(4, 6) * F(5, 6)),
    # A 5 or 6 saves Break Tackle for the second dodge. A 2 to 4 spends it.
    ("chain ag=1 st=4 skills=BreakTackle steps=dodge,dodge", "passed", F(10, 36) + F(6, 36)),
]


@pytest.mark.parametrize(
    ("question", "outcome", "expected"),
    [*AGILITY, *REROLLS, *MOVING, *BLOCKING, *HARM, *PASSING, *KICKING, *BASH, *CHAINS],
    ids=str,
)
def test_chance(question, outcome, expected):
    assert chances(question)[outcome] == expected


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        ("block away_from_ball=true", "ball's sector"),
        ("foul away_from_ball=true", "ball's sector"),
        ("block second_st=3", "Multiple Block"),
        ("leap ag=3", "with Leap"),
        ("chain ag=3 skills=Leap steps=leap,leap", "once in a turn"),
        ("shadowing", "with Shadowing"),
        ("pass range=long skills=Stunty", "beyond short range"),
        ("pass range=long weather=blizzard", "blizzard"),
        ("pass 'skills=Hail Mary Pass'", "no skill called"),
        ("shot range=beyond", "long range or less"),
        ("long_kick tackle_zones=1", "tackle zone"),
        ("long_kick start=centre target=centre", "next to"),
        ("long_kick start=bottom_end target=top_end", "next to"),
        ("long_kick start=left_wing target=right_wing", "next to"),
    ],
)
def test_an_illegal_action_is_refused_with_its_reason(question, reason):
    with pytest.raises(Refusal, match=reason):
        chances(question)
