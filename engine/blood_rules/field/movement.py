"""Starting an action, standing up, dodging, leaping and going for it."""

from collections.abc import Sequence

from engine.blood_rules.field.player import Player
from engine.blood_rules.field.rolls import (
    agility_roll,
    judge,
    player_roll,
    roll_again,
    succeeds,
    total,
)
from engine.blood_rules.field.tables import BLIZZARD
from engine.dice import Dice

STANDING_UP = 3  # squares
LEAP_COST = 2
UNRELIABLE = frozenset({"Bone Head", "Really Stupid", "Wild Animal"})
LOSES_TACKLE_ZONE = frozenset({"Bone Head", "Really Stupid"})


def acts(dice: Dice, player: Player, hitting: bool, helped: bool) -> bool:
    """The roll that some traits need before an action. `hitting` is a block or a blitz, and
    `helped` is beside a standing team-mate who is not Really Stupid."""
    needs = {
        "Bone Head": 2,
        "Really Stupid": 2 if helped else 4,
        "Wild Animal": 2 if hitting else 4,
    }
    for trait, need in needs.items():
        if trait in player.skills and not player_roll(dice, player, trait, need):
            return False
    return True


def standing_cost(player: Player) -> int:
    return 0 if "Jump Up" in player.skills else min(STANDING_UP, player.ma)


def stand_up(dice: Dice, player: Player) -> bool:
    if player.ma >= STANDING_UP or "Jump Up" in player.skills:
        return True
    return player_roll(dice, player, "Stand up", 4)


def extra_squares(player: Player) -> int:
    """How many squares he may go for."""
    return 3 if "Sprint" in player.skills else 2


def go_for_it(dice: Dice, player: Player, weather: str) -> bool:
    return player_roll(dice, player, "Going for it", 3 if weather == BLIZZARD else 2, "Sure Feet")


def dodge(
    dice: Dice, player: Player, tackle_zones: int, markers: Sequence[Player] = ()
) -> tuple[bool, bool]:
    """Whether he keeps his feet, and whether one of the `markers` that he leaves dived at him.

    Diving Tackle and Break Tackle are spent only on a roll that they change.
    """
    tails, skill, can_dive, dived = 0, "Dodge", False, False
    for marker in markers:
        tails += "Prehensile Tail" in marker.skills
        can_dive |= "Diving Tackle" in marker.skills
        if "Tackle" in marker.skills:
            skill = ""
    skills = player.skills
    modifiers = [("dodging", 1), ("tackle zones", -tackle_zones), ("Prehensile Tail", -tails)]
    if "Stunty" in skills:
        modifiers.append(("Stunty", tackle_zones))
    strong = "Break Tackle" in skills and player.st > player.ag
    strong = strong and "Break Tackle" not in player.spent
    stat, name = (player.st, "Break Tackle with ST") if strong else (player.ag, "AG")
    for first in (True, False):
        face = dice.throw("Dodge")
        if can_dive and not dived:
            modifier = total(modifiers)
            dived = succeeds(face, stat, modifier) and not succeeds(face, stat, modifier - 2)
            if dived:
                modifiers.append(("Diving Tackle", -2))
        if judge(dice, face, stat, modifiers, name):
            if strong and not succeeds(face, player.ag, total(modifiers)):
                player.spent += ("Break Tackle",)
            return True, dived
        if not (first and roll_again(dice, player, "Dodge", skill)):
            break
    return False, dived


def leap(dice: Dice, player: Player) -> bool:
    player.spent += ("Leap",)
    return agility_roll(dice, player, "Leap", ())


def shadows(dice: Dice, shadower: Player, dodger: Player) -> bool:
    modifiers = (("the dodger's MA", dodger.ma), ("his own MA", -shadower.ma))
    follows = dice.throw("Shadowing", 2) + total(modifiers) <= 7
    dice.explain("He follows on 7 or less", modifiers)
    return follows
