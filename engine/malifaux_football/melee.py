"""Firing into melee: who may be hit, who is, and each one's exact chance."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import combinations
from math import perm
from typing import NamedTuple

from engine.errors import Refusal
from engine.malifaux_football.cards import SUITS, Deck
from engine.malifaux_football.fate import Fate, piles

MOST_MODELS = 12
TALL = 3


class Model(NamedTuple):
    name: str
    height: int
    melee_range: Fraction = Fraction(0)
    side: str = ""  # models of one side do not engage each other; empty where it is not known


class Brawl(NamedTuple):
    """The target comes first. `gaps` are inches between bases, by pairs of places in `models`."""

    models: Sequence[Model]
    gaps: Mapping[tuple[int, int], Fraction]

    def in_reach(self, one: int, other: int) -> bool:
        gap = self.gaps.get((one, other), self.gaps.get((other, one)))
        reach = max(self.models[one].melee_range, self.models[other].melee_range)
        return one != other and gap is not None and gap <= reach

    def engaged_with(self, place: int) -> list[int]:
        side = self.models[place].side
        return [
            other
            for other, model in enumerate(self.models)
            if self.in_reach(place, other) and not (side and model.side == side)
        ]

    def defence_bonus(self, place: int) -> int:
        return len(self.engaged_with(place))

    @property
    def at_risk(self) -> list[int]:
        """The target alone, unless it is engaged."""
        near = [place for place in range(len(self.models)) if self.in_reach(0, place)]
        return [0, *near] if self.engaged_with(0) else [0]


class Chance(NamedTuple):
    alone: Fraction  # it has the lowest card to itself
    tied: Fraction  # it shares the lowest card, and the attacker chooses
    hit: Fraction  # when the attacker takes the first listed of those tied


def card_counts(heights: Sequence[int]) -> list[int]:
    if not 1 <= len(heights) <= MOST_MODELS:
        raise Refusal(f"List 1 to {MOST_MODELS} models, the target first.", field="heights")
    return [2 if height >= TALL else 1 for height in heights]


def lowest(values: Sequence[int], owners: Sequence[int]) -> tuple[int, ...]:
    """The models that hold the lowest card."""
    least = min(values)
    return tuple(dict.fromkeys(o for o, v in zip(owners, values, strict=True) if v == least))


def _owners(heights: Sequence[int]) -> list[int]:
    return [place for place, count in enumerate(card_counts(heights)) for _ in range(count)]


def fire(fate: Fate, models: Sequence[Model]) -> tuple[int, ...]:
    """The places of the models with the lowest card. The attacker chooses if there are several."""
    heights = [model.height for model in models]
    flips = map(fate.flip, (model.name for model in models), card_counts(heights))
    return lowest([card.value for cards in flips for card in cards], _owners(heights))


def _ways(pile: Sequence[int], flipped: int, value: int, holding: int) -> int:
    """Deals of `flipped` cards in which a given `holding` show `value` and the rest are higher."""
    higher = len(pile) - bisect_right(pile, value)
    return perm(pile.count(value), holding) * perm(higher, flipped - holding)


def chances(deck: Deck, heights: Sequence[int]) -> list[Chance]:
    """All that matters is which flips hold the lowest value, so the rule runs once for each set."""
    owners = _owners(heights)
    left, discards = (sorted(card.value for card in pile) for pile in piles(deck))
    count, first = len(owners), min(len(owners), len(left))  # the rest follow a reshuffle
    seen: Counter[tuple[tuple[int, ...], int, int]] = Counter()
    flips = [(owner, place < first) for place, owner in enumerate(owners)]
    for size in range(1, len(SUITS) + 1):
        for held, times in Counter(combinations(flips, size)).items():
            holders, before = zip(*held, strict=True)
            early = sum(before)
            # The flips that are higher change nothing, so they are left out.
            seen[lowest([0] * size, holders), early, size - early] += times
    ways = {
        (early, late): sum(
            _ways(left, first, value, early) * _ways(discards, count - first, value, late)
            for value in {*left, *discards}
        )
        for early, late in {key[1:] for key in seen}
    }
    alone, tied, hit = ([0] * len(heights) for _ in range(3))
    for (places, early, late), times in seen.items():
        hit[places[0]] += times * ways[early, late]
        for place in places:
            (tied if len(places) > 1 else alone)[place] += times * ways[early, late]
    deals = perm(len(left), first) * perm(len(discards), count - first)
    return [
        Chance(*(Fraction(n, deals) for n in row)) for row in zip(alone, tied, hit, strict=True)
    ]


class Shot(NamedTuple):
    tied: tuple[int, ...]  # places in the brawl; one alone where there is no tie
    hit: int | None  # None until the attacker has chosen
    bonus: int
    sentence: str


def shoot(fate: Fate, brawl: Brawl, chosen: int | None = None, against: str = "Df") -> Shot:
    """On a tie, flip the same cards again with the attacker's `chosen` place."""
    at_risk, names = brawl.at_risk, [model.name for model in brawl.models]
    if len(at_risk) == 1:
        return Shot((0,), 0, 0, f"{names[0]} is not engaged, so it is hit with no flip.")
    tied = tuple(at_risk[place] for place in fire(fate, [brawl.models[p] for p in at_risk]))
    listed = " and ".join(names[place] for place in tied)
    if len(tied) == 1:
        chosen = tied[0]
    elif chosen is None:
        return Shot(tied, None, 0, f"{listed} tie for the lowest card: the attacker chooses.")
    elif chosen not in tied:
        raise Refusal(f"The attacker chooses between {listed}.", field="chosen")
    bonus = brawl.defence_bonus(chosen)
    return Shot(tied, chosen, bonus, f"{names[chosen]} is hit, and has +{bonus} {against}.")


def read_heights(text: str) -> list[int]:
    words = text.replace(",", " ").split()
    if wrong := [word for word in words if word not in set("123456789")]:
        raise Refusal(f"A height runs from 1 to 9, not “{wrong[0][:20]}”.", field="heights")
    return [int(word) for word in words]
