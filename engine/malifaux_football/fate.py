"""Flipping cards: by the app, from real cards, or every way at once for exact odds."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeVar

from engine.dice import Dice
from engine.malifaux_football.cards import FULL, Card, Deck, without
from engine.odds import odds

Outcome = TypeVar("Outcome", bound=Hashable)


class Flip(NamedTuple):
    """One line of working. A remark has no `what` and no cards."""

    what: str
    cards: tuple[Card, ...]
    sentence: str


class Needed(NamedTuple):
    """The card that must be typed next: number `number` of the `of` in this flip."""

    what: str
    number: int
    of: int

    @property
    def sentence(self) -> str:
        which = f" ({self.number} of {self.of})" if self.of > 1 else ""
        return f"{self.what}: flip a card{which}."


class OutOfCards(Exception):
    def __init__(self, needed: Needed) -> None:
        super().__init__(needed.sentence)
        self.needed = needed


class Fate:
    """Gives the `typed` cards first. After them `dice` flip, or with none a card is needed.

    The cards of one event stay on the table until it is over, so a reshuffle leaves them out.
    """

    def __init__(self, deck: Deck, dice: Dice | None = None, typed: Sequence[Card] = ()) -> None:
        self._deck, self._dice = deck, dice
        self._table: list[Card] = []
        self.typed = list(typed)
        self.flips: list[Flip] = []

    @property
    def deck(self) -> Deck:
        """The deck with this event's cards discarded."""
        return self._deck._replace(discards=(*self._deck.discards, *self._table))

    def flip(self, what: str, count: int = 1) -> tuple[Card, ...]:
        cards = tuple(self._next(Needed(what, number + 1, count)) for number in range(count))
        self.flips.append(Flip(what, cards, f"{what}: flipped {' and '.join(map(str, cards))}."))
        return cards

    def _next(self, needed: Needed) -> Card:
        if not self.deck.size:
            self._deck = self._deck.reshuffled()
            self.remark("The deck has run out, so the discards are shuffled back.")
        if self.typed:
            card = self.typed.pop(0)
            self._check_unseen(card, "cards")
        elif self._dice:
            left = self.deck.left
            card = left[self._dice.die(len(left)) - 1]
        else:
            raise OutOfCards(needed)
        self._table.append(card)
        return card

    def _check_unseen(self, card: Card, field: str) -> None:
        out = (*self._deck.discards, *self._table, *self._deck.hand, card)
        printed, gone = ([c for c in cards if c.value == card.value] for cards in (FULL, out))
        without(printed, gone, field)

    def cheat(self, card: Card) -> Card:
        """Plays a card from the hand. Where the hand is not tracked, from the unseen cards."""
        if self._deck.hand or self._deck.face_down:
            played = self._deck.play([card], "cheat")
            card, self._deck = played.discards[-1], played._replace(discards=self._deck.discards)
        else:
            self._check_unseen(card, "cheat")
        self._table.append(card)
        self.remark(f"Fate is cheated with {card}.")
        return card

    def take_up(self, count: int) -> None:
        """Draws into the hand."""
        drawn = self.flip("Draw", count)
        del self._table[-count:]
        self._deck = self._deck._replace(hand=(*self._deck.hand, *drawn))

    def take_up_unseen(self, count: int) -> None:
        """The opponent's view of a draw."""
        if count > self._deck.size:
            self._deck = self._deck.reshuffled()
        self._deck = self._deck._replace(face_down=self._deck.face_down + count)

    def change(self, how: Callable[[Deck], Deck]) -> None:
        """Alters the deck before anything is flipped."""
        self._deck = how(self._deck)

    def explain(self, verdict: str) -> None:
        last = self.flips[-1]
        self.flips[-1] = last._replace(sentence=f"{last.sentence} {verdict}.")

    def remark(self, sentence: str) -> None:
        self.flips.append(Flip("", (), sentence))


_Piles = tuple[tuple[int, ...], ...]  # each holds so many cards of each kind


def _deal(dice: Dice, piles: _Piles, count: int) -> tuple[tuple[int, ...], _Piles]:
    """The kinds dealt and the piles left. No rule reads a flip's order, so they are sorted."""
    if not count:
        return (), piles
    dealt, piles = dice.step(_deal, piles, count - 1)
    top, *under = (pile for pile in piles if any(pile))
    kind = dice.pick(top)
    top = (*top[:kind], top[kind] - 1, *top[kind + 1 :])
    return tuple(sorted((*dealt, kind))), (top, *under)


class _EveryWay(Fate):
    """Flips one card to stand for each set that a rule cannot tell apart."""

    def __init__(self, dice: Dice, cards: Sequence[Card], piles: _Piles) -> None:
        self._walk, self._cards, self._piles = dice, cards, piles

    def flip(self, what: str, count: int = 1) -> tuple[Card, ...]:
        kinds, self._piles = self._walk.step(_deal, self._piles, count)
        return tuple(self._cards[kind] for kind in kinds)

    def explain(self, verdict: str) -> None:
        pass

    def remark(self, sentence: str) -> None:
        pass


def piles(deck: Deck) -> tuple[list[Card], list[Card]]:
    """The cards that are left, and those that a reshuffle would bring back."""
    return deck.left, list(deck.discards)


def card_odds(
    deck: Deck, rule: Callable[[Fate], Outcome], alike: Callable[[Card], Hashable]
) -> dict[Outcome, Fraction]:
    """The chance of each thing that `rule` can return, from the cards that are left.

    `alike` must give the same answer only for cards that the rule treats the same in every flip.
    """
    stacks = piles(deck)
    kinds = {alike(card): card for stack in stacks for card in stack}
    sizes = (Counter(map(alike, stack)) for stack in stacks)
    counts = tuple(tuple(size[kind] for kind in kinds) for size in sizes)
    cards = list(kinds.values())
    return odds(lambda dice: rule(_EveryWay(dice, cards, counts)))
