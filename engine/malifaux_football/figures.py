"""The figures that events read from a model, or that are typed in its place."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from engine.errors import Refusal
from engine.fields import Field, Value
from engine.malifaux_football.cards import Card, read_cards
from engine.malifaux_football.flips import Choice
from engine.measured import Facts, switch

if TYPE_CHECKING:
    from engine.roster import Player

_DAMAGE = "Weak/moderate/severe, such as 2/3/5."
MELEE = Field("melee", "Melee damage", "text", "", most=20, help=_DAMAGE)
RANGED = Field("ranged", "Ranged damage", "text", "", most=20, help=f"{_DAMAGE} Empty if none.")
DAMAGE = Field("damage", "Damage of the attack", "text", "", most=20, help=_DAMAGE)
USE_SOULSTONE = switch("use_soulstone", "Use Soulstone")
CHEAT = Field("cheat", "Cheat with", "text", "", most=20, help="A card from the hand.")
KEEP = Field("keep", "Card to keep", "text", "", most=20, help="Of a positive flip.")
TWISTS = Field("twists", "Twists", least=-9, most=9, help="The positives less the negatives.")


def detail(field: Field) -> tuple[Field, Callable[["Player"], Value]]:
    return field, lambda model: model.details.get(field.name, field.default)


def _card(facts: Facts, field: str, refusal: str) -> Card | None:
    cards = read_cards(facts[field], field) if facts[field] else ()
    if len(cards) > 1:
        raise Refusal(refusal, field=field)
    return cards[0] if cards else None


def choice(facts: Facts) -> Choice:
    return Choice(
        _card(facts, "keep", "One card of a flip is kept."),
        _card(facts, "cheat", "Fate is cheated once, with one card."),
    )
