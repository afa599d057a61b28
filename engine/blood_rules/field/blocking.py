"""The block: strengths, dice, and what each face does to the two players."""

from collections.abc import Sequence

from engine.blood_rules.field.player import Player
from engine.blood_rules.field.rolls import roll_again
from engine.dice import Dice

FACES = (
    "attacker down",
    "both down",
    "pushed",
    "pushed",
    "defender stumbles",
    "defender down",
)
# A block die has pictures, and the sheet takes numbers.
KEY = ", ".join(f"{number} {face}" for number, face in enumerate(FACES, 1)) + "."
ONLY_NEAR_THE_BALL = "A player can be blocked or fouled only while he is in the ball's sector."


def attacker_falls(face: int, attacker: Player) -> bool:
    return face == 1 or (face == 2 and "Block" not in attacker.skills)


def defender_falls(face: int, attacker: Player, defender: Player) -> bool:
    if face == 5:
        return "Dodge" not in defender.skills or "Tackle" in attacker.skills
    return face == 6 or (face == 2 and "Block" not in defender.skills)


def is_pushed(face: int, defender: Player) -> bool:
    return face >= 3 and "Stand Firm" not in defender.skills


def strips_ball(attacker: Player, carrier: Player) -> bool:
    return "Strip Ball" in attacker.skills and "Sure Hands" not in carrier.skills


def effect(face: int, attacker: Player, defender: Player) -> str:
    if attacker_falls(face, attacker):
        return "both_down" if defender_falls(face, attacker, defender) else "attacker_down"
    if defender_falls(face, attacker, defender):
        return "defender_down"
    return "pushed" if is_pushed(face, defender) else "no_effect"


def describe(dice: Dice, face: int, attacker: Player, defender: Player) -> None:
    """Say what the players' skills make of the face, and what is left to do on the board."""
    own, other = attacker.skills, defender.skills
    pushed = is_pushed(face, defender)
    notes = (
        (face == 2 and "Block" in own, "Block keeps the attacker up."),
        (face == 2 and "Block" in other, "Block keeps the defender up."),
        (face == 5 and "Dodge" in other and "Tackle" in own, "Tackle cancels his Dodge."),
        (face == 5 and not defender_falls(5, attacker, defender), "Dodge keeps the defender up."),
        (face >= 3 and not pushed, "Stand Firm: he is not pushed."),
        (pushed and "Side Step" in other, "Side Step: he picks any empty square beside him."),
        (pushed and "Side Step" not in other, "He goes straight back, or 45 degrees either side."),
        (pushed and strips_ball(attacker, defender), "Strip Ball: if he has the ball, it bounces."),
        (pushed and "Frenzy" in own, "Frenzy: follow up, and block once more if both stand."),
    )
    for applies, sentence in notes:
        if applies:
            dice.remark(sentence)


_WORST_FIRST = ("attacker_down", "both_down", "no_effect", "pushed", "defender_down")
_rankings: dict[tuple[bool, ...], tuple[int, ...]] = {}


def ranking(attacker: Player, defender: Player) -> tuple[int, ...]:
    """The six faces, from the attacker's worst to his best."""
    own, other = attacker.skills, defender.skills
    key = "Block" in own, "Tackle" in own, "Block" in other, "Dodge" in other, "Stand Firm" in other
    if key not in _rankings:
        worth = {face: _WORST_FIRST.index(effect(face, attacker, defender)) for face in range(1, 7)}
        _rankings[key] = tuple(sorted(worth, key=worth.__getitem__))
    return _rankings[key]


def dice_count(strength: int, against: int) -> int:
    """How many dice are rolled. It is negative when the defender picks."""
    if strength < against:
        return -dice_count(against, strength)
    return 1 if strength == against else 3 if strength > 2 * against else 2


def _dauntless(dice: Dice, against: int) -> bool:
    matched = dice.throw("Dauntless", 2) > against
    if dice.listening:
        dice.explain(f"It must beat ST {against}: {'success' if matched else 'failure'}")
    return matched


def _pick(dice: Dice, count: int, order: tuple[int, ...], keep: int) -> int:
    faces = dice.faces("Block", abs(count))
    face = keep if keep in faces else (max if count > 0 else min)(faces, key=order.index)
    if dice.listening:
        picker = "The attacker keeps" if count > 0 else "The defender keeps"
        dice.explain(f"{'That is' if count == 1 else picker} {face}, {FACES[face - 1]}")
    return face


def block(
    dice: Dice,
    attacker: Player,
    defenders: Sequence[Player],
    assists: int = 0,
    opposing_assists: int = 0,
    run_up: bool = False,
    greedy: bool = False,
    keep: int = 0,
) -> int:
    """The face that stands. Two `defenders` are a Multiple Block.

    `run_up` is a blitz after a square or more of movement. The stronger side keeps its best die,
    or one that shows `keep`. The attacker looks for a re-roll if he would fall or, when `greedy`,
    if the defender would not.
    """
    defender = defenders[0]
    against = defender.st if len(defenders) == 1 else defender.st + defenders[1].st
    strength = attacker.st
    if run_up and "Horns" in attacker.skills:
        strength += 1
        dice.remark("Horns add 1 to his ST.")
    if strength < against and "Dauntless" in attacker.skills and dice.step(_dauntless, against):
        strength = against
    count = dice_count(strength + assists, against + opposing_assists)
    if dice.listening:
        dice.remark(
            f"ST {strength} + {assists} for assists, against ST {against} + {opposing_assists}: "
            f"{('one die', 'two dice', 'three dice')[abs(count) - 1]}."
        )
    order = ranking(attacker, defender)
    face = dice.step(_pick, count, order, keep)
    poor = attacker_falls(face, attacker) or (
        greedy and not defender_falls(face, attacker, defender)
    )
    if poor and roll_again(dice, attacker, "Block"):
        face = dice.step(_pick, count, order, keep)
    return face
