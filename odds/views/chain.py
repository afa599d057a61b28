"""Several actions in a row, which share one team re-roll."""

from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from engine.blood_rules.field.catalogue import CHAINABLE, EVENTS, LONGEST_CHAIN, Step, chain_odds
from engine.blood_rules.field.event import TEAM_REROLL, WEATHER_NOW
from engine.blood_rules.field.player import Profile
from engine.errors import Refusal
from engine.fields import Field
from engine.odds_guide import profile_facts, stock_players
from odds.boxes import Box, Typed, pick, values
from odds.pages import TOOLS, answer, guide_with, query
from odds.views import runner

_GUIDE = guide_with("chain")
_EXAMPLE = {"1-event": "dodge", "2-event": "pick_up", "3-event": "shot", "team_reroll": "on"}
_EVENTS = tuple((name, EVENTS[name].title) for name in CHAINABLE)
_EVENT = Field("event", "Action", "choice", "", choices=(("", "Take this step out"), *_EVENTS))
_ADD = Field("event", "Add a step", "choice", "", choices=(("", "Choose…"), *_EVENTS))
_STOCK = tuple((key, key) for key in stock_players(_GUIDE.game))
_TAKES_OVER = Field("by", "Made by", "choice", "", choices=(("", "The same player"), *_STOCK))


class Link(NamedTuple):
    event: Box
    players: list[Box]
    facts: list[Box]


def _stock(key: object) -> Profile | None:
    return runner.profile(profile_facts(stock_players(_GUIDE.game)[str(key)])) if key else None


def _link(typed: Typed, event: Box, prefix: str, first: bool) -> Link:
    chosen = EVENTS[str(event.value)]
    players = [] if first else [_TAKES_OVER]
    if seat := chosen.opponent:
        choices = (("", "Nobody in particular"),) * seat.optional + _STOCK
        usual = "" if seat.optional else _GUIDE.usual
        players.append(Field("against", seat.label, "choice", usual, choices=choices))
    facts = (field for field in chosen.facts if field not in (TEAM_REROLL, WEATHER_NOW))
    return Link(event, typed.boxes(players, prefix), typed.boxes(facts, prefix))


@require_safe
def chain(request: HttpRequest) -> HttpResponse:
    raw = query(request) or dict(_EXAMPLE)
    picked = pick(_GUIDE, runner.PICKER, "player", raw)
    typed = Typed(raw)
    own = (runner.MA, runner.ST, runner.AG, runner.SKILLS, runner.BIG_GUY, runner.TEAM_REROLL)
    boxes = typed.boxes((*own, WEATHER_NOW))
    # Steps keep their numbers when one is taken out, so that each keeps its own facts.
    prefixes = [name.removesuffix("event") for name in raw if name.endswith("-event") and raw[name]]
    links: list[Link] = []
    for prefix in prefixes[:LONGEST_CHAIN]:
        if not (event := typed.box(_EVENT, prefix)).error:
            links.append(_link(typed, event, prefix, first=not links))
    free = next(f"{n}-" for n in range(1, len(raw) + 2) if f"{n}-event" not in raw)

    def work() -> dict[str, Any]:
        typed.check()
        if len(prefixes) > LONGEST_CHAIN or not links:
            raise Refusal(f"A chain has 1 to {LONGEST_CHAIN} steps.")
        facts, steps = values(boxes), []
        for link in links:
            by, against = (_stock(values(link.players).get(name)) for name in ("by", "against"))
            known = values(link.facts) | {"weather": facts["weather"]}
            steps.append(Step(str(link.event.value), known, by, against))
        through = chain_odds(runner.profile(facts), steps, bool(facts["team_reroll"]))
        rows = [
            (EVENTS[step.event].title, f"Through step {number}", chance)
            for number, (step, chance) in enumerate(zip(steps, through, strict=True), 1)
        ]
        return {"chances": rows, "whole": through[-1]}

    context = {
        "title": TOOLS["chain"][0],
        "picks": [picked],
        "boxes": boxes,
        "links": links,
        "add": len(links) < LONGEST_CHAIN and typed.box(_ADD, free),
        "longest": LONGEST_CHAIN,
    }
    return answer(request, "odds/chain.html", _GUIDE, context, work)
