"""The events between models, and those that start and end a turn."""

from collections.abc import Callable, Hashable
from operator import attrgetter

from engine.errors import Refusal
from engine.fields import Field
from engine.malifaux_football import figures, flips
from engine.malifaux_football.cards import BLACK, HAND, RED, SUITS, Card, read_cards
from engine.malifaux_football.event import Event
from engine.malifaux_football.fate import Fate
from engine.measured import Facts, Outcome, Result, Seat, choice, switch

_SOULSTONE = switch("soulstone", "Spend a soulstone")
_SPENDER = Seat("Model", (figures.detail(figures.USE_SOULSTONE),))
_DISCARD = Field("discard", "Cards to discard from the hand", "text", "", most=120)
_HEALING = flips.Damage(1, 2, 3)


def _spends(facts: Facts) -> bool:
    if facts["soulstone"] and not facts["use_soulstone"]:
        raise Refusal("Only a model with Use Soulstone may spend one.", field="soulstone")
    return bool(facts["soulstone"])


def _return(fate: Fate, facts: Facts) -> Result:
    if _spends(facts):
        return Result("returns", (("soulstones", 1),))
    return Result("returns" if flips.returns(fate) else "waits")


def _duel(fate: Fate, facts: Facts) -> Result:
    spends = _spends(facts)
    card = flips.twisted(fate, "Duel", facts["twists"], figures.choice(facts), facts["suit"])
    total, suits = flips.duel_total(fate, card, facts["stat"], spends)
    suited = facts["suit"] == "none" or bool(suits & {facts["suit"], "any"})
    margin = total - facts["target"]
    won = suited and (margin > 0 or (margin == 0 and not facts["defending"]))
    carry = (("total", total), ("soulstones", int(spends)))
    if won and not facts["defending"]:
        return Result("won", (*carry, ("twists", flips.damage_twists(margin))))
    return Result("won" if won else "lost", carry)


def _duel_kinds(facts: Facts) -> Callable[[Card], Hashable] | None:
    if facts["soulstone"] or facts["suit"] != "none":
        # Every value then counts for itself, and four such cards fall in too many ways.
        few = abs(facts["twists"]) + facts["soulstone"] < 3
        return (lambda card: (card.value, card.suit == facts["suit"])) if few else None
    need = facts["target"] + facts["defending"] - facts["stat"]
    return lambda card: (card.value in (BLACK, RED) and str(card), card.value >= need)


def _damage(fate: Fate, facts: Facts) -> Result:
    card = flips.twisted(fate, "Damage", facts["twists"] + facts["focus"], figures.choice(facts))
    scale = flips.read_damage(facts["damage"], "damage")
    wounds = (("wounds", flips.damage(fate, card, scale)),) if scale else ()
    return Result(flips.band(card), wounds)


def _heal(fate: Fate, facts: Facts) -> Result:
    _spends({**facts, "soulstone": True})
    card = flips.twisted(fate, "Soulstone")
    healed = "all" if card.value == RED else flips.damage(fate, card, _HEALING)
    return Result(flips.band(card), (("healed", healed), ("soulstones", 1)))


def _discard(fate: Fate, facts: Facts) -> None:
    discarded = read_cards(facts["discard"], "discard")
    fate.change(lambda deck: deck.play(discarded, "discard"))


def _flip(fate: Fate, facts: Facts) -> Result:
    _discard(fate, facts)
    if facts["cards"]:
        fate.flip("Flip", facts["cards"])
    return Result("flipped")


def _draw(fate: Fate, facts: Facts) -> Result:
    _discard(fate, facts)
    if short := HAND - len(fate.deck.hand) - fate.deck.face_down:
        fate.take_up(short)
    return Result("drawn")


def _initiative(fate: Fate, facts: Facts) -> Result:
    ours, theirs = flips.twisted(fate, "Initiative").value, read_cards(facts["against"], "against")
    if len(theirs) > 1:
        raise Refusal("The opponent flips one card.", field="against")
    if not theirs:
        return Result("flipped")
    fate.explain(f"The opponent has {theirs[0]}")
    return Result(
        "tied" if ours == theirs[0].value else "won" if ours > theirs[0].value else "lost"
    )


def _end(fate: Fate, facts: Facts) -> Result:
    if facts["turn"] < facts["turns"]:
        fate.remark(f"The game lasts at least {facts['turns']} turns.")
        return Result("plays_on")
    if facts["sudden_death"]:
        return Result("sudden_death" if facts["level"] else "ends")
    if flips.plays_on(fate, facts["turn"] - facts["turns"]):
        return Result("plays_on")
    return Result("sudden_death" if facts["final"] and facts["level"] else "ends")


def _by_band(texts: tuple[str, ...], mark: str) -> dict[str, Outcome]:
    return {name: Outcome(text, "", (mark,)) for name, text in zip(flips.BANDS, texts, strict=True)}


EVENTS = (
    Event(
        "duel",
        "Duel",
        _duel,
        {"won": Outcome("The duel is won."), "lost": Outcome("The duel is lost.")},
        _SPENDER,
        facts=(
            Field("stat", "Stat, with modifiers", least=-20, most=30),
            Field("target", "Target number, or the other side’s total", most=60),
            choice("suit", "Suit still needed", {"none": "None"} | {s: s for s in SUITS}),
            switch("defending", "It is the defender, and loses a tie"),
            figures.TWISTS,
            _SOULSTONE,
            figures.KEEP,
            figures.CHEAT,
        ),
        alike=_duel_kinds,
    ),
    Event(
        "damage",
        "Damage flip",
        _damage,
        _by_band(
            ("No damage.", "Weak.", "Moderate.", "Severe.", "Severe, and one more card."),
            "opponent_wounded",
        ),
        Seat("Attacker"),
        Seat("Victim"),
        (figures.TWISTS, switch("focus", "Focus"), figures.DAMAGE, figures.KEEP, figures.CHEAT),
    ),
    Event(
        "heal",
        "Spend a soulstone to prevent or heal wounds",
        _heal,
        _by_band(("None.", "1 wound.", "2 wounds.", "3 wounds.", "Every wound."), "actor_healed"),
        _SPENDER,
    ),
    Event(
        "return",
        "Return, for a killed model",
        _return,
        {
            "returns": Outcome("It returns on its own edge, and acts.", "", ("actor_returns",)),
            "waits": Outcome("It waits for the next draw phase."),
        },
        _SPENDER,
        facts=(_SOULSTONE,),
    ),
    Event(
        "draw",
        "Draw up to six, after any discards",
        _draw,
        {"drawn": Outcome("The hand is full.")},
        facts=(_DISCARD,),
        alike=lambda _: None,
    ),
    Event(
        "flip",
        "Any other flip or discard",
        _flip,
        {"flipped": Outcome("The cards are discarded.")},
        facts=(Field("cards", "Cards to flip", default=1, most=12), _DISCARD),
        alike=lambda _: None,
    ),
    Event(
        "initiative",
        "Initiative, for who goes first",
        _initiative,
        {
            "flipped": Outcome("Now the opponent flips."),
            "won": Outcome("This side goes first."),
            "tied": Outcome("A tie: both flip again."),
            "lost": Outcome("The opponent goes first."),
        },
        facts=(Field("against", "The opponent’s card, if flipped", "text", "", most=20),),
        alike=lambda _: attrgetter("value"),
    ),
    Event(
        "end_turn",
        "End the turn",
        _end,
        {
            "plays_on": Outcome("There is another turn.", marks=("next_turn",)),
            "sudden_death": Outcome(
                "The final is level: play on until a side leads at the end of a turn.",
                marks=("next_turn", "sudden_death"),
            ),
            "ends": Outcome("The game is over.", marks=("game_over",)),
        },
        facts=(
            Field("turn", "The turn that is ending", default=6, least=1),
            Field("turns", "Turns agreed", default=6, least=1, most=20),
            switch("final", "The match needs a winner"),
            switch("level", "The scores are level"),
            switch("sudden_death", "This turn was played only to break the tie"),
        ),
        alike=lambda _: attrgetter("value"),
        fresh=True,
    ),
)
