"""The figures that events read from a warrior, or that are typed in his place."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from engine.backyard_bowl.fighting import SAVES
from engine.fields import Field, Value
from engine.measured import choice, switch

if TYPE_CHECKING:
    from engine.roster import Player

Figure = tuple[Field, Callable[["Player"], Value]]

ARMOUR = choice("armour", "Armour", {name: name.capitalize() for name in SAVES})
HELMET = switch("helmet", "Helmet")
CASTER = choice("caster", "Caster", {"none": "No", "wizard": "Wizard", "priest": "Priest"})
CROWD = (
    Field("enemies_near", 'Enemies within 2"', most=16, help="Only the standing and unengaged."),
    Field("enemies_in_contact", "Enemies in contact", most=8),
)


def _stat(stat: str, name: str, label: str) -> Figure:
    return Field(name, label, most=10), lambda warrior: min(10, warrior.stat(stat))


def detail(field: Field) -> Figure:
    return field, lambda warrior: warrior.details.get(field.name, field.default)


def _has_eagle_eyes(warrior: "Player") -> bool:
    return any(skill.casefold() in ("eagle eyes", "eagle eye") for skill in warrior.all_skills)


WS = _stat("ws", "ws", "Weapon Skill")
BS = _stat("bs", "bs", "Ballistic Skill")
STRENGTH = _stat("s", "strength", "Strength")
INITIATIVE = _stat("i", "initiative", "Initiative")
ATTACKS = _stat("a", "attacks", "Attacks")
LEADERSHIP = _stat("ld", "leadership", "Leadership")
ENEMY_WS = _stat("ws", "enemy_ws", "Victim’s Weapon Skill")
EAGLE_EYES: Figure = switch("eagle_eyes", "Eagle Eyes"), _has_eagle_eyes
BODY = (
    _stat("t", "toughness", "Victim’s Toughness"),
    _stat("w", "wounds", "Victim’s Wounds left"),
    detail(ARMOUR),
    detail(HELMET),
)
