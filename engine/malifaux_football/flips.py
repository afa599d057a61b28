"""What Malifaux does with a flip: twists, cheating, damage, duels and the end of the game."""

import re
from bisect import bisect_right
from typing import NamedTuple

from engine.errors import Refusal
from engine.malifaux_football.cards import BLACK, RED, Card
from engine.malifaux_football.fate import Fate

MOST_TWISTS = 3
RETURNS_ON = 11
PLAYS_ON = 10
MOST_SOULSTONES = 8
BANDS = ("black_joker", "weak", "moderate", "severe", "red_joker")


class Damage(NamedTuple):
    weak: int
    moderate: int
    severe: int

    def __str__(self) -> str:
        return "/".join(map(str, self))


def read_damage(text: str, field: str) -> Damage | None:
    if not text:
        return None
    # A card marks blasts after a figure, and they do nothing to the ball.
    found = re.fullmatch(r" ?[/, -] ?".join([r"([0-9]{1,2})[bB]{0,3}"] * 3), text)
    if not found:
        message = f"Write damage as weak/moderate/severe, such as 2/3/5, not “{text}”."
        raise Refusal(message, field=field)
    return Damage(*map(int, found.groups()))


class Choice(NamedTuple):
    """What a player does on seeing his flip."""

    keep: Card | None = None  # in place of the highest
    cheat: Card | None = None


AS_FLIPPED = Choice()


def twisted(
    fate: Fate, what: str, twists: int = 0, choice: Choice = AS_FLIPPED, suit: str = ""
) -> Card:
    """The card that is kept. `twists` is the positives less the negatives."""
    cards = fate.flip(what, 1 + min(abs(twists), MOST_TWISTS))
    if not twists and choice == AS_FLIPPED:
        return cards[0]
    wanted_first = sorted(cards, key=lambda card: card.suit != suit)
    low, high = (end(wanted_first, key=lambda card: card.value) for end in (min, max))
    kept = low if low.value == BLACK or (twists < 0 and high.value != RED) else high
    if any(choice) and (twists < 0 or kept.value == BLACK):
        why = "on a negative twist" if twists < 0 else "after the black joker"
        barred = "Fate cannot be cheated" if choice.cheat else "No other card can be kept"
        raise Refusal(f"{barred} {why}.", field="cheat")
    if choice.keep and (kept := choice.keep) not in cards:
        raise Refusal(f"Only a card that was flipped can be kept, not {kept}.", field="keep")
    if twists:
        fate.explain(f"Twists {twists:+}, which keeps {kept}")
    return fate.cheat(choice.cheat) if choice.cheat else kept


def band(card: Card) -> str:
    return BANDS[bisect_right((1, 6, 11, RED), card.value)]


def damage(fate: Fate, card: Card, scale: Damage) -> int:
    """What the card that was just flipped deals."""
    name = band(card)
    dealt = (0, *scale, scale.severe)[BANDS.index(name)]
    fate.explain(f"{name.replace('_', ' ').capitalize()} on {scale}: {dealt}")
    if card.value == RED:
        dealt += damage_flip(fate, "The red joker’s extra card", scale)
    return dealt


def damage_flip(
    fate: Fate, what: str, scale: Damage, twists: int = 0, choice: Choice = AS_FLIPPED
) -> int:
    return damage(fate, twisted(fate, what, twists, choice), scale)


def damage_twists(combat_total: int) -> int:
    """The twists on the damage flip of a strike that hit by this much."""
    return -2 + sum(combat_total >= least for least in (1, 6, 11))


def duel_total(fate: Fate, card: Card, stat: int, soulstone: bool) -> tuple[int, set[str]]:
    """The total, and the suits in it. The red joker is whichever suit is wanted."""
    cards = (card, *(fate.flip("Soulstone") if soulstone else ()))
    total = stat + sum(card.value for card in cards)
    fate.remark(f"{' + '.join(str(card.value) for card in cards)} + {stat} makes {total}.")
    return total, {"any" if card.value == RED else card.suit for card in cards}


def returns(fate: Fate) -> bool:
    back = twisted(fate, "Return").value >= RETURNS_ON
    fate.explain(f"{RETURNS_ON} or more was needed")
    return back


def plays_on(fate: Fate, extra_turns: int) -> bool:
    need = PLAYS_ON + extra_turns
    more = twisted(fate, "End of the game").value >= need
    fate.explain(f"{need} or more plays another turn")
    return more


def soulstone_pool(cache: int, unspent: int) -> int:
    return min(MOST_SOULSTONES, cache + max(0, unspent))
