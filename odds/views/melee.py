"""Firing into melee, for any Malifaux player. The address holds the whole of it, flips included."""

from fractions import Fraction
from itertools import combinations
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from engine.dice import SeededDice
from engine.errors import Refusal
from engine.fields import Field
from engine.malifaux_football import melee
from engine.malifaux_football.cards import Deck, read_cards, read_deck
from engine.malifaux_football.fate import Fate, OutOfCards
from engine.measured import choice, inches, tape
from odds.boxes import Box, Typed, values
from odds.pages import TOOLS, answer, guide_with, query

_CARDS = "Such as 7, 12R, BJ or RJ."
_COUNT = Field("models", "Models, with the target", default=2, least=1, most=melee.MOST_MODELS)
_SHOT = (
    choice("against", "The attack is against", {"Df": "Defence (Df)", "Wp": "Willpower (Wp)"}),
    Field("seen", "Cards discarded this turn", "text", "", most=300, help=_CARDS),
    Field("hand", "Cards in the hand", "text", "", most=120),
    Field("cards", "Cards flipped", "text", "", most=200, help="In the order of the models."),
)
_CREWS = {"theirs": "The target’s crew", "ours": "The other crew"}


def _model_fields(place: int) -> list[Field]:
    fields = [
        Field("name", "Name", "text", f"Model {place + 1}" if place else "Target", most=40),
        Field("height", "Height (Ht)", default=2, least=1, most=9),
        tape("reach", "Melee range, inches")._replace(default="1"),
    ]
    if place:
        fields.append(tape("gap", "Inches to the target")._replace(default="0"))
        fields.append(choice("crew", "Crew", _CREWS)._replace(default="ours"))
    return fields


class _Form:
    def __init__(self, raw: dict[str, object]) -> None:
        self.typed = typed = Typed(raw)
        self.count = typed.box(_COUNT)
        places = range(int(_COUNT.default if self.count.error else self.count.value))
        self.rows = [typed.boxes(_model_fields(place), f"{place}-") for place in places]
        self.names = [str(row[0].value) or f"Model {n}" for n, row in enumerate(self.rows, 1)]
        self.pairs = {
            (one, two): typed.box(
                tape(f"{one}-to-{two}", f"{self.names[one]} to {self.names[two]}")
            )
            for one, two in combinations(places[1:], 2)
        }
        self.boxes = typed.boxes(_SHOT)
        self.facts = {name: str(value) for name, value in values(self.boxes).items()}

    def brawl(self) -> melee.Brawl:
        self.typed.check()
        models = [
            melee.Model(
                name,
                int(row[1].value),
                _inches(row[2]) or Fraction(0),
                str(values(row).get("crew", "theirs")),
            )
            for name, row in zip(self.names, self.rows, strict=True)
        ]
        boxes = {(0, place): row[3] for place, row in enumerate(self.rows) if place} | self.pairs
        gaps = {pair: gap for pair, box in boxes.items() if (gap := _inches(box)) is not None}
        return melee.Brawl(models, gaps)

    def deck(self) -> Deck:
        return read_deck(self.facts["seen"], self.facts["hand"])

    def address(self, **changed: str) -> str:
        kept = {
            name: str(v) for name, v in self.typed.raw.items() if name not in ("flip", "chosen")
        }
        return "?" + urlencode(kept | changed) + "#answer"


def _inches(box: Box) -> Fraction | None:
    return inches(str(box.value), box.name)


def _risks(brawl: melee.Brawl, deck: Deck) -> dict[str, Any]:
    places = brawl.at_risk
    heights = [brawl.models[place].height for place in places]
    rows = zip(places, melee.card_counts(heights), melee.chances(deck, heights), strict=True)
    return {
        "risks": [
            (brawl.models[p].name, n, chance, brawl.defence_bonus(p)) for p, n, chance in rows
        ],
        "safe": [model.name for place, model in enumerate(brawl.models) if place not in places],
        "engaged": len(places) > 1,
    }


def _shot(form: _Form, brawl: melee.Brawl) -> dict[str, Any]:
    if not (cards := read_cards(form.facts["cards"])):
        return {}
    fate = Fate(form.deck(), typed=cards)
    picked = Field("chosen", "The model chosen", default=-1).read(form.typed.raw.get("chosen"))
    try:
        shot = melee.shoot(
            fate, brawl, None if picked == -1 else int(picked), form.facts["against"]
        )
    except OutOfCards as short:
        return {"flips": fate.flips, "needed": short.needed.sentence}
    if fate.typed:
        raise Refusal(f"That is {len(fate.typed)} more than the cards that these models take.")
    tied = shot.tied if shot.hit is None else ()
    return {
        "flips": fate.flips,
        "shot": shot,
        "choices": [(form.names[place], form.address(chosen=str(place))) for place in tied],
        "again": form.address(cards="", seen=fate.deck.codes[0]),
    }


@require_safe
def fire(request: HttpRequest) -> HttpResponse:
    form = _Form(query(request))
    flipped: list[str] = []

    def work() -> dict[str, Any]:
        brawl = form.brawl()
        if "flip" not in form.typed.raw:
            return _risks(brawl, form.deck()) | _shot(form, brawl)
        fate = Fate(form.deck(), SeededDice())
        melee.shoot(fate, brawl)
        flipped.append(" ".join(card.code for flip in fate.flips for card in flip.cards))
        return {}

    context = {"title": TOOLS["melee"][0], "form": form}
    response = answer(request, "odds/melee.html", guide_with("melee"), context, work)
    # The flips go into the address, so that a reload does not flip again.
    return redirect(request.path + form.address(cards=flipped[0])) if flipped else response
