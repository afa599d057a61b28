"""Blows: fist fights, fouls, a ball thrown in anger, and breaking away."""

from typing import NamedTuple

from engine.dice import Dice

NO_SAVE = 7
SAVES = {"none": NO_SAVE, "light": 6, "heavy": 5, "ithilmar": 5, "gromril": 4}
UNHURT, WOUNDED, KNOCKED_DOWN, STUNNED, OUT = HARMS = (
    "unhurt",
    "wounded",
    "knocked_down",
    "stunned",
    "out_of_action",
)


class Blows(NamedTuple):
    """One attacker against one victim."""

    strength: int
    toughness: int
    wounds: int = 1  # those that the victim has left
    armour: str = "none"
    helmet: bool = False
    to_hit: int = 0  # 0 where every blow hits
    ball: bool = False  # a thrown ball, not taped fists
    downed: bool = False  # the victim was knocked down already


class Harm(NamedTuple):
    lost: int = 0  # wounds
    injury: int = 0  # the highest injury roll
    critical: bool = False  # the attacker has had his one critical hit
    wound_dice: frozenset[int] = frozenset()  # kept only in a foul


class _Wound(NamedTuple):
    wounds: int = 1
    save: bool = True
    injury: int = 0
    extra_attack: bool = False
    text: str = ""


_UNARMED = (
    _Wound(extra_attack=True, text="One extra attack at once"),
    _Wound(injury=1, text="+1 to injury"),
    _Wound(save=False, injury=2, text="No save, and +2 to injury"),
)
_STANDARD = (
    _Wound(2, text="One save against two wounds"),
    _Wound(2, save=False, text="Two wounds and no save"),
    _Wound(2, save=False, injury=2, text="Two wounds, no save, and +2 to injury"),
)


def to_hit(ws: int, enemy_ws: int) -> int:
    if not enemy_ws:
        return 0
    return 3 if ws > enemy_ws else 5 if enemy_ws > 2 * ws else 4


def to_wound(strength: int, toughness: int) -> int:
    """Above 6 where no wound is possible."""
    need = max(2, 4 + toughness - strength)
    return 6 if need == 7 else need


def to_save(blows: Blows) -> int:
    return SAVES[blows.armour] + max(0, blows.strength - 3) - blows.ball


def _reaches(dice: Dice, what: str, need: int, yes: str, no: str) -> bool:
    passed = dice.throw(what) >= need
    dice.explain(f"{need} or more was needed: {yes if passed else no}")
    return passed


def _critical(dice: Dice, ball: bool) -> _Wound:
    wound = (_STANDARD if ball else _UNARMED)[(dice.throw("Critical hit") - 1) // 2]
    dice.explain(wound.text)
    return wound


def _injury(dice: Dice, bonus: int) -> int:
    total = dice.throw("Injury") + bonus
    dice.explain(_injury_name(total).replace("_", " ").capitalize(), [("the critical hit", bonus)])
    return min(6, total + total % 2)  # both faces of a result count alike


def _injury_name(total: int) -> str:
    return KNOCKED_DOWN if total <= 2 else STUNNED if total <= 4 else OUT


def _to_wound(dice: Dice, blows: Blows) -> tuple[bool, bool, frozenset[int]]:
    """Whether it wounds, whether it can be critical, and in a foul the die."""
    need, face = to_wound(blows.strength, blows.toughness), dice.throw("To wound")
    verdict = (
        f"needs {need}: {'a' if face >= need else 'no'} wound" if need <= 6 else "cannot wound"
    )
    dice.explain(f"Strength {blows.strength} against Toughness {blows.toughness} {verdict}")
    return face >= need, face == 6 and need < 6, frozenset([face] * blows.downed)


def _attack(dice: Dice, blows: Blows, lost: int, critical: bool) -> Harm:
    """One attack, after those that took `lost` wounds and may have had their `critical`."""
    if blows.to_hit and not dice.step(_reaches, "To hit", blows.to_hit, "a hit", "a miss"):
        return Harm(lost, 0, critical)
    wounds, six, die = dice.step(_to_wound, blows)
    if not wounds:
        return Harm(lost, 0, critical, die)
    wound, injury = _Wound(), 0
    if six and not critical:
        wound, critical = dice.step(_critical, blows.ball), True
    save = to_save(blows) if wound.save else NO_SAVE
    if save >= NO_SAVE or not dice.step(_reaches, "Armour save", save, "saved", "not saved"):
        for _ in range(wound.wounds):
            lost = min(lost + 1, max(1, blows.wounds))
            if lost >= blows.wounds and not blows.downed:
                injury = max(injury, dice.step(_injury, wound.injury))
    harm = Harm(lost, injury, critical, die)
    return _another(dice, blows, harm) if wound.extra_attack else harm


def _another(dice: Dice, blows: Blows, harm: Harm) -> Harm:
    lost, injury, critical, wound_dice = dice.step(_attack, blows, harm.lost, harm.critical)
    return Harm(lost, max(injury, harm.injury), critical, wound_dice | harm.wound_dice)


def _attacks(dice: Dice, blows: Blows, count: int) -> Harm:
    # Each attack builds on one step for all before it, which keeps the odds of many attacks quick.
    return _another(dice, blows, dice.step(_attacks, blows, count - 1)) if count else Harm()


def strike(dice: Dice, blows: Blows, attacks: int = 1) -> tuple[str, int]:
    """What becomes of a standing victim, and the wounds that he has left."""
    harm = dice.step(_attacks, blows, attacks)
    result = _injury_name(harm.injury) if harm.injury else WOUNDED if harm.lost else UNHURT
    helmet = result == STUNNED and blows.helmet
    if helmet and _reaches(dice, "Helmet", 4, "only knocked down", "still stunned"):
        result = KNOCKED_DOWN
    return result, max(0, blows.wounds - harm.lost)


def called_out(dice: Dice, faces: frozenset[int]) -> bool:
    """The opponent's die, which ejects a warrior by matching any of his."""
    ejected = dice.throw("Opponent’s die") in faces
    if dice.listening:
        listed = " or ".join(map(str, sorted(faces)))
        dice.explain(f"A {listed} ejects him: {'ejected' if ejected else 'he gets away with it'}")
    return ejected


def _faces(dice: Dice, count: int) -> frozenset[int]:
    return dice.step(_faces, count - 1) | {dice.throw("His die")} if count else frozenset()


def ejected_on(dice: Dice, count: int) -> bool:
    """Whether the opponent matches any of this many dice."""
    return called_out(dice, dice.step(_faces, count))


def foul(dice: Dice, blows: Blows, attacks: int, stunned: bool) -> tuple[bool, bool]:
    """Whether the victim is out of action, and whether the attacker is ejected."""
    if stunned:
        dice.remark("A stunned warrior is out of action with no roll.")
        return True, ejected_on(dice, 1)
    harm = dice.step(_attacks, blows._replace(to_hit=0, downed=True, wounds=1), attacks)
    return bool(harm.lost), dice.step(called_out, harm.wound_dice)


def _breaks(dice: Dice, by_leadership: bool, value: int) -> bool:
    if by_leadership:
        passed = dice.throw("Leadership test", 2) <= value
    else:
        value = min(value, 5)
        passed = dice.throw("Initiative test") <= value
    dice.explain(f"{value} or less was needed: {'passed' if passed else 'failed'}")
    return passed


def break_away(dice: Dice, by_leadership: bool, value: int, opponents: int) -> int:
    """The inches that he stumbles, which is 0 if he gets away."""
    if all(dice.step(_breaks, by_leadership, value) for _ in range(opponents)):
        return 0
    stumble = dice.throw("Stumble")
    dice.explain(f'He stumbles {stumble}" directly away, after a free hit from each opponent')
    return stumble


def _difficulty(dice: Dice, what: str, difficulty: int) -> tuple[bool, frozenset[int]]:
    rolled = dice.faces(what, 2)
    works = sum(rolled) >= difficulty
    dice.explain(f"{difficulty} or more was needed: the spell {'works' if works else 'fails'}")
    return works, frozenset(rolled)


def cast(dice: Dice, difficulty: int, reroll: bool) -> tuple[bool, bool]:
    """Whether the spell works, and whether the caster is ejected."""
    works, faces = dice.step(_difficulty, "Difficulty", difficulty)
    if reroll and not works:
        works, more = dice.step(_difficulty, "Difficulty re-roll", difficulty)
        faces |= more
    return works, dice.step(called_out, faces)
