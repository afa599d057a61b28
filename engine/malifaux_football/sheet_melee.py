"""Firing into melee on the sheet, with the models on the table and the shooter's own deck."""

from collections.abc import Mapping, Sequence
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
from engine.sheet.state import FIELD, Action, Figure, Prompt, Seat

FIRE, BONUS = "fire_into_melee", "defence_bonus"
_AGAINST = choice("against", "The attack is against", {"Df": "Defence", "Wp": "Willpower"})
_TICK = switch("near", "A model in melee range")


def _near(figure: Figure, crews: Mapping[str, str]) -> Field:
    return switch(f"near-{figure.key}", f"{figure.player}, {crews[figure.side]}")


def _ticked(match: Match, entry: Entry, centre: Figure) -> list[Figure]:
    """The model in the middle, and then those that are within melee range of it."""
    return [centre] + [
        figure
        for figure in match.figures.values()
        if figure is not centre and _TICK.read(entry.facts.get(f"near-{figure.key}"))
    ]


def _brawl(figures: Sequence[Figure]) -> melee.Brawl:
    models = [melee.Model(f.name, f.player.stat("ht"), side=f.side) for f in figures]
    return melee.Brawl(models, {(0, n): Fraction(0) for n in range(1, len(models))})


def melee_actions(match: Match, crews: Mapping[str, str]) -> tuple[Action, Action]:
    on_table = [figure for figure in match.figures.values() if figure.place == FIELD]
    against = _AGAINST._replace(
        help="Tick each model that is in the target’s melee range, or has it in its own."
    )
    seats = Seat("Shooter"), Seat("Target", whose="any")
    fields = (against, *(_near(figure, crews) for figure in on_table))
    fire = Action(FIRE, "Fire into melee", "Models and turns", *seats, fields, True)
    # The shot knows only the target's neighbours, so those of another model are asked for.
    hit = next((prompt.side for prompt in match.follow_ups if prompt.action == BONUS), "")
    against = _AGAINST._replace(help="Tick each enemy that it is engaged with.")
    fields = (against, *(_near(figure, crews) for figure in on_table if figure.side != hit))
    return fire, Action(BONUS, "Defence bonus", "", Seat("Model hit"), fields=fields)


def bonus(match: Match, entry: Entry) -> Result:
    model = match.figures[entry.actor]
    against = str(_AGAINST.read(entry.facts.get("against")))
    extra = _brawl(_ticked(match, entry, model)).defence_bonus(0)
    return Result(text=f"{model.name} has +{extra} {against}{_makes(model, against, extra)}")


def _makes(model: Figure, against: str, extra: int) -> str:
    return f", which makes {model.player.stat(against.lower()) + extra}."


def ask_for_bonus(match: Match, entry: Entry, result: Result) -> None:
    hit, target = match.figures.get(result.outcome), match.figures[entry.opponent]
    if hit and hit is not target:
        facts = {"against": str(_AGAINST.read(entry.facts.get("against")))}
        facts |= {f"near-{target.key}": "on"} if target.side != hit.side else {}
        label = f"Defence bonus: {hit.name}"
        match.follow_ups.append(Prompt(BONUS, label, hit.side, hit.key, facts=facts, ready=False))


class Firing:
    def __init__(self, match: Match, entry: Entry) -> None:
        self.match, self.entry, self.deck = match, entry, match.decks[entry.side]
        self.figures = _ticked(match, entry, match.figures[entry.opponent])
        self.brawl = _brawl(self.figures)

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
            sentence = f"{self.figures[shot.hit].name} is hit. Its defence bonus is next."
        elif shot.bonus:
            sentence = sentence.removesuffix(".") + _makes(self.figures[0], against, shot.bonus)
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
