"""What the odds command and the odds page can be asked about Malifaux Football."""

from fractions import Fraction

from engine.fields import Field
from engine.malifaux_football import kicking, melee
from engine.malifaux_football.cards import Deck, read_deck
from engine.malifaux_football.catalogue import EVENTS
from engine.malifaux_football.fate import card_odds
from engine.malifaux_football.flips import Damage
from engine.measured import Facts, switch
from engine.questions import Question

_CARDS = "Such as 7, 12R, BJ or RJ."
_DECK = (
    Field("seen", "Cards discarded this turn", "text", "", most=900, help=_CARDS),
    Field("hand", "Cards in the hand", "text", "", most=120, help=_CARDS),
)
_HEIGHTS = "The target first. The attacker takes the first listed of those that tie."


def _deck(facts: Facts) -> Deck:
    return read_deck(facts.get("seen", ""), facts.get("hand", ""))


def _asked(name: str, summary: str, event_name: str, *facts: str, **fixed: object) -> Question:
    event = EVENTS[event_name]
    fields = {field.name: field for field in event.fields}
    return Question(
        name,
        summary,
        (*(fields[fact] for fact in facts), *_DECK),
        lambda facts: event.odds((), {**facts, **fixed}, _deck(facts)),
        {name: outcome.text for name, outcome in event.outcomes.items()},
    )


def _fire(facts: Facts) -> dict[str, Fraction]:
    chances = melee.chances(_deck(facts), melee.read_heights(facts["heights"]))
    names = ["target", *(f"model_{number}" for number in range(2, len(chances) + 1))]
    return {name: chance.hit for name, chance in zip(names, chances, strict=True)}


def _beanball(facts: Facts) -> dict[str, Fraction]:
    chances = card_odds(
        _deck(facts),
        lambda fate: kicking.beanball(fate, Fraction(0), Damage(0, 0, 0), facts["ricochet"])[1],
        kicking.ricochet_kind,
    )
    return {f"damage_{wounds}": chances[wounds] for wounds in sorted(chances)}


_PATH = ("focus", "meets", "after", "severe")
QUESTIONS = (
    Question(
        "fire_into_melee",
        "Who is hit by a shot into melee",
        (Field("heights", "Heights of the models", "text", "", most=100, help=_HEIGHTS), *_DECK),
        _fire,
    ),
    _asked("damage_flip", "A damage flip", "damage", "twists"),
    _asked("return_flip", "A killed model’s return", "return"),
    _asked("malifaux_shot", "Shooting the ball", "shot", "ranged", *_PATH),
    _asked("malifaux_strike", "Striking the ball", "strike", "melee", *_PATH),
    Question(
        "beanball",
        "The damage of a beanball",
        (switch("ricochet", "Ricochets are played"), *_DECK),
        _beanball,
    ),
    _asked("ricochet_flip", "Where a ball ricochets", "beanball", ricochet=True, damage="0/0/0"),
    _asked("duel_flip", "A duel", "duel", "stat", "target", "defending", "twists"),
    _asked("healing_flip", "A soulstone spent on wounds", "heal", use_soulstone=True),
    _asked("initiative_flip", "Beating the opponent’s card to start", "initiative", "against"),
    _asked("end_flip", "The end of the game", "end_turn", "turn", "turns"),
)
