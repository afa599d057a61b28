"""A match as its sheet has it: the decks, the soulstones, and each model's wounds."""

from dataclasses import dataclass, field
from typing import NamedTuple

from engine.errors import Refusal
from engine.game import Term
from engine.malifaux_football.cards import Deck
from engine.measured_sheet import Measured
from engine.report import SIDES, other
from engine.sheet.state import FIELD, Figure

KILLED, ABSENT = "killed", "absent"
PLACES = (Term(FIELD, "On the table"), Term(KILLED, "Killed, and waiting"), Term(ABSENT, "Sat out"))


class Hit(NamedTuple):
    victim: Figure
    by: Figure | None
    wounds: int


@dataclass(kw_only=True)
class Match(Measured):
    soulstones: dict[str, int]
    decks: dict[str, Deck] = field(default_factory=lambda: dict.fromkeys(SIDES, Deck()))
    initiative: dict[str, int] = field(default_factory=dict)  # this turn's cards, by side
    may_return: list[str] = field(default_factory=list)  # those yet to try in this draw phase
    last_hit: Hit | None = None  # while a soulstone can still prevent it
    sudden_death: bool = False

    @property
    def ahead(self) -> str:
        """The side that wins if the match ends now, or nobody."""
        if self.entries.conceded:
            return other(self.entries.conceded)
        home, away = (self.entries.side(side).total("goals") for side in SIDES)
        return "home" if home > away else "away" if away > home else ""

    def spend(self, side: str, soulstones: int) -> None:
        if soulstones > self.soulstones[side]:
            raise Refusal("That crew has no soulstones left.", field="soulstone")
        self.soulstones[side] -= soulstones

    def wounds_left(self, figure: Figure) -> int:
        return figure.player.stat("wd") - self.lost.get(figure.key, 0)

    def wound(self, hit: Hit) -> None:
        self.last_hit = hit
        self._lose(hit.victim, hit.wounds)
        if hit.victim.place == KILLED:
            self._count_kill(hit, 1)

    def heal(self, figure: Figure, wounds: int | None, hit: Hit | None) -> None:
        """None is every wound. Straight after a `hit` on the model, it prevents that hit's."""
        if hit and hit.victim is not figure:
            hit = None
        killed = figure.place == KILLED
        if killed and not hit:
            raise Refusal(f"{figure.name} can prevent wounds only as it takes them.")
        most = hit.wounds if hit else self.lost.get(figure.key, 0)
        self._lose(figure, -min(most, most if wounds is None else wounds))
        if hit and killed and figure.place == FIELD:
            self._count_kill(hit, -1)

    def bring_back(self, figure: Figure) -> None:
        self._lose(figure, -self.lost.get(figure.key, 0))

    def _lose(self, figure: Figure, wounds: int) -> None:
        self.lost[figure.key] = self.lost.get(figure.key, 0) + wounds
        left, whole = self.wounds_left(figure), figure.player.stat("wd")
        figure.place = FIELD if left > 0 else KILLED
        figure.note = f"{left} of {whole} wounds left" if 0 < left < whole else ""

    def _count_kill(self, hit: Hit, count: int) -> None:
        self.tally(hit.victim.side, hit.victim.key, "killed", count)
        if hit.by and hit.by.side != hit.victim.side:
            self.tally(hit.by.side, hit.by.key, "kills", count)

    def next_turn(self) -> None:
        self.period += 1
        self.decks = {side: deck.reshuffled() for side, deck in self.decks.items()}
        self.initiative = {}
        self.may_return = [key for key, figure in self.figures.items() if figure.place == KILLED]
