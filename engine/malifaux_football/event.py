"""An event that a player can resolve or ask the odds of, with one Fate deck."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from engine.dice import Dice
from engine.errors import Refusal
from engine.fields import Value
from engine.malifaux_football.cards import Card, Deck
from engine.malifaux_football.fate import Fate, Flip, Needed, OutOfCards, card_odds
from engine.malifaux_football.flips import band
from engine.measured import Facts, MeasuredEvent, Result

if TYPE_CHECKING:
    from engine.roster import Player


class Resolution(NamedTuple):
    outcome: str  # empty while a card is `needed`
    text: str
    then: str
    marks: tuple[str, ...]
    carry: dict[str, Value]
    flips: tuple[Flip, ...]
    needed: Needed | None
    deck: Deck  # as the event leaves it, and untouched until it is over

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(card for flip in self.flips for card in flip.cards)

    @property
    def sentence(self) -> str:
        return " ".join([*(flip.sentence for flip in self.flips), self.text])


@dataclass(frozen=True)
class Event(MeasuredEvent[Callable[[Fate, Facts], Result]]):
    # Sorts the cards into those that the rule cannot tell apart. None where it gives no odds.
    alike: Callable[[Facts], Callable[[Card], Hashable] | None] = lambda _: band
    fresh: bool = False  # the discards are shuffled back first

    def resolve(
        self,
        players: Sequence["Player | None"],
        facts: Mapping[str, object],
        deck: Deck,
        dice: Dice | None = None,
        kept: Sequence[Card] = (),
    ) -> Resolution:
        """`kept` are cards typed or already flipped. With no `dice`, any more are `needed`."""
        values = self.read(players, facts)
        fate = Fate(deck.reshuffled() if self.fresh else deck, dice, kept)
        try:
            result = self.rule(fate, values)
        except OutOfCards as short:
            needed = short.needed
            return Resolution("", needed.sentence, "", (), {}, tuple(fate.flips), needed, deck)
        if fate.typed:
            raise Refusal(f"This is over, with {len(fate.typed)} of the typed cards to spare.")
        outcome, flips = self.outcomes[result.outcome], tuple(fate.flips)
        return Resolution(result.outcome, *outcome, dict(result.carry), flips, None, fate.deck)

    def odds(
        self, players: Sequence["Player | None"], facts: Mapping[str, object], deck: Deck
    ) -> dict[str, Fraction]:
        """The chance of each outcome that can happen, before any cheating."""
        return self.in_order(self.spread(players, facts, deck))

    def spread(
        self,
        players: Sequence["Player | None"],
        facts: Mapping[str, object],
        deck: Deck,
        figure: str = "",
    ) -> dict[str, Fraction]:
        """The chance of each value of a figure that the result carries, or else of each outcome."""
        values = self.read(players, facts)
        values |= {"keep": "", "cheat": ""}
        if (alike := self.alike(values)) is None:
            return {}

        def read(fate: Fate) -> str:
            result = self.rule(fate, values)
            return str(dict(result.carry)[figure]) if figure else result.outcome

        return card_odds(deck.reshuffled() if self.fresh else deck, read, alike)
