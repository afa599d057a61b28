"""The Fate deck: its cards, what has been seen of it, and reading cards as people type them."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from engine.errors import Refusal

BLACK, RED = 0, 14
SUITS = ("Rams", "Crows", "Tomes", "Masks")
HAND = 6
_JOKERS = {"black": BLACK, "bj": BLACK, "b": BLACK, "red": RED, "rj": RED}
_SUITS = {word: suit for suit in SUITS for word in (suit[0], suit[:-1], suit)}


class Card(NamedTuple):
    value: int
    suit: str = ""  # a joker has none, and a card may be typed without its own

    def __str__(self) -> str:
        if self.value in (BLACK, RED):
            return "the black joker" if self.value == BLACK else "the red joker"
        return f"{self.value} of {self.suit}" if self.suit else str(self.value)

    @property
    def code(self) -> str:
        """As `read_cards` reads it."""
        return {BLACK: "BJ", RED: "RJ"}.get(self.value, f"{self.value}{self.suit[:1]}")


FULL = (Card(BLACK), *(Card(value, suit) for value in range(1, 14) for suit in SUITS), Card(RED))


def read_cards(text: str, field: str = "cards") -> tuple[Card, ...]:
    """Reads "7", "7R", "7 of Rams", "BJ" and "red joker", with commas or spaces between."""
    text = re.sub(r"\b(the|joker)\b", " ", text.lower())
    text = re.sub(r"(?<=[0-9]) +(?:of +)?(?=(?:[rctm]|rams?|crows?|tomes?|masks?)\b)", "", text)
    cards = []
    for word in re.findall(r"[^\s,;]+", text):
        found = re.fullmatch(r"(1[0-3]|[1-9])([a-z]*)", word)
        if word in _JOKERS or word in (str(BLACK), str(RED)):
            cards.append(Card(_JOKERS[word] if word in _JOKERS else int(word)))
        elif found and (not found[2] or found[2].capitalize() in _SUITS):
            cards.append(Card(int(found[1]), _SUITS.get(found[2].capitalize(), "")))
        else:
            message = f"“{word[:20]}” is not a card. Type 1 to 13, such as 7 or 7R, or BJ or RJ."
            raise Refusal(message, field=field)
    return tuple(cards)


def without(cards: Sequence[Card], gone: Iterable[Card], field: str = "cards") -> list[Card]:
    """The cards that remain. One of no stated suit stands for any of its value."""
    left = list(cards)
    for card in sorted(gone, key=lambda card: not card.suit):
        alike = [
            other
            for other in left
            if other.value == card.value and (other.suit in (card.suit, "") or not card.suit)
        ]
        if not alike:
            name = str(card).removeprefix("the ")
            raise Refusal(f"There is no {name} left to take.", field=field)
        left.remove(card if card in alike else alike[0])
    return left


class Deck(NamedTuple):
    """One player's deck, as the cards that are out of it."""

    discards: tuple[Card, ...] = ()
    hand: tuple[Card, ...] = ()
    face_down: int = 0  # the hand as the opponent knows it: so many of those that are `left`

    @property
    def size(self) -> int:
        """How many can be flipped before a reshuffle."""
        return len(FULL) - len(self.discards) - len(self.hand) - self.face_down

    @property
    def left(self) -> list[Card]:
        return without(FULL, (*self.discards, *self.hand))

    @property
    def codes(self) -> tuple[str, str]:
        """For keeping: `read_deck(*deck.codes)` gives the deck back."""
        return " ".join(c.code for c in self.discards), " ".join(c.code for c in self.hand)

    def reshuffled(self) -> "Deck":
        return self._replace(discards=())

    def play(self, cards: Sequence[Card], field: str = "hand") -> "Deck":
        """Moves cards from the hand to the discards."""
        if self.face_down:
            # Without their suits, which may have been typed where the hand has none.
            shown = (*self.discards, *(Card(card.value) for card in cards))
            without(FULL, shown, field)
            return Deck(shown, (), max(0, self.face_down - len(cards)))
        try:
            hand = tuple(without(self.hand, cards))
        except Refusal:
            named = ", ".join(map(str, cards))
            raise Refusal(f"The hand does not hold {named}.", field=field) from None
        return Deck((*self.discards, *without(self.hand, hand)), hand)


def read_deck(discards: str = "", hand: str = "") -> Deck:
    deck = Deck(read_cards(discards, "seen"), read_cards(hand, "hand"))
    if len(deck.hand) > HAND:
        raise Refusal(f"A hand holds {HAND} cards at most.", field="hand")
    without(FULL, (*deck.discards, *deck.hand), "seen")
    return deck
