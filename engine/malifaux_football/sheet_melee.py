"""Firing into melee on the sheet, with the models on the table and the shooter's own deck."""

from fractions import Fraction

from engine.dice import Dice
from engine.errors import Refusal
from engine.fields import Field
from engine.malifaux_football import melee
from engine.malifaux_football.cards import read_cards
from engine.malifaux_football.fate import Fate, OutOfCards
from engine.malifaux_football.sheet_events import card_needed, write_cards
from engine.malifaux_football.sheet_state import Match
from engine.measured import choice, switch
from engine.sheet.entries import Entry, Offer, Result
from engine.sheet.sheet import Chance
from engine.sheet.state import FIELD, Action, Figure, Seat

FIRE = "fire_into_melee"
_AGAINST = choice("against", "The attack is against", {"Df": "Defence", "Wp": "Willpower"})


def _near(figure: Figure) -> Field:
    return switch(f"near-{figure.key}", f"{figure.name} is in melee range")


def fire_action(match: Match) -> Action:
    """A model is ticked if it is in the target's melee range, or has the target in its own."""
    ticks = (_near(figure) for figure in match.figures.values() if figure.place == FIELD)
    seats = Seat("Shooter"), Seat("Target", whose="any")
    return Action(FIRE, "Fire into melee", "Models and turns", *seats, (_AGAINST, *ticks), True)


class Firing:
    def __init__(self, match: Match, entry: Entry) -> None:
        self.match, self.entry, self.deck = match, entry, match.decks[entry.side]
        near = [
            figure
            for figure in match.figures.values()
            if figure.key != entry.opponent
            and _near(figure).read(entry.facts.get(_near(figure).name))
        ]
        self.figures = [match.figures[entry.opponent], *near]
        models = [melee.Model(f.name, f.player.stat("ht"), side=f.side) for f in self.figures]
        self.brawl = melee.Brawl(models, {(0, n): Fraction(0) for n in range(1, len(models))})

    def odds(self) -> list[Chance]:
        models = [self.brawl.models[place] for place in self.brawl.at_risk]
        chances = melee.chances(self.deck, [model.height for model in models])
        alone = [Chance(f"{m.name} is hit", c.alone) for m, c in zip(models, chances, strict=True)]
        tie = Chance("A tie: the attacker chooses", Fraction(1 - sum(c.alone for c in chances)))
        return [*alone, tie] if len(models) > 1 else []

    def resolve(self, dice: Dice | None) -> Result:
        facts, typed = self.entry.facts, read_cards(self.entry.dice, "dice")
        fate, against = Fate(self.deck, dice, typed), str(_AGAINST.read(facts.get("against")))
        chosen = int(facts["chosen"]) if "chosen" in facts else None
        try:
            shot = melee.shoot(fate, self.brawl, chosen, against)
        except OutOfCards as short:
            return Result(needed=card_needed(short.needed, self.deck, typed))
        if fate.typed:
            raise Refusal(f"This is over, with {len(fate.typed)} of the typed cards to spare.")
        sentence = shot.sentence
        if shot.hit:
            # Only the target's neighbours are known here.
            name = self.figures[shot.hit].name
            sentence = f"{name} is hit, and has +1 {against} for each model it is engaged with."
        return Result(
            text=self.match.heading("Fire into melee", self.entry) + sentence,
            outcome="tie" if shot.hit is None else self.figures[shot.hit].key,
            working=[flip.sentence for flip in fate.flips],
            dice=write_cards([card for flip in fate.flips for card in flip.cards]),
            offers=[
                Offer(f"Hit No. {f.player.number} {f.name}", {"chosen": str(place)}, rolls=False)
                for place, f in enumerate(self.figures)
                if shot.hit is None and place in shot.tied
            ],
        )
