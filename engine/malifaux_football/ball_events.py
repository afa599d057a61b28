"""The events with the ball. A ricochet chain is beanball and roll-on, in turn, until it stops."""

from fractions import Fraction

from engine.errors import Refusal
from engine.fields import Field
from engine.malifaux_football import figures, kicking
from engine.malifaux_football.event import Event
from engine.malifaux_football.fate import Fate
from engine.malifaux_football.flips import Damage, read_damage
from engine.measured import Facts, Outcome, Result, Seat, choice, inches, switch, tape

_MEETS = {
    "nothing": "Nothing",
    "model": "A model",
    "terrain": "Solid terrain",
    "goal": "The opponent’s edge",
    "edge": "Another edge",
}
_ENDS = {"model": kicking.MODEL, "terrain": kicking.TERRAIN, "nothing": ""}
_PATH = (
    choice("meets", "First thing in the ball’s path", _MEETS),
    tape("after", "Inches to it", "To an edge, as far as the ball must go to leave the table."),
    Field("severe", "Severe terrain", "text", "", most=60, help="Inches from the ball: 1-3; 5-6."),
)
_LEFT = tape("left", "Inches that the ball has left")
_KICK = (switch("focus", "Focus"), *_PATH, figures.KEEP, figures.CHEAT)
_TRAVEL = {
    kicking.GOAL: Outcome("A point! The ball goes back to the middle.", marks=("goal",)),
    kicking.MODEL: Outcome("The ball hits the model.", "beanball"),
    kicking.TERRAIN: Outcome("The ball stops at the terrain."),
    kicking.EDGE: Outcome("The ball stops at the edge, and nobody scores."),
    kicking.ROLLS: Outcome("The ball comes to rest."),
    kicking.STILL: Outcome("The ball does not move."),
}


def _path(facts: Facts) -> kicking.Path:
    named: str = facts["meets"]
    meets, after = _ENDS.get(named, named), inches(facts["after"], "after")
    if meets and after is None:
        raise Refusal("Say how many inches the ball is from it.", field="after")
    if after is not None and not meets:
        raise Refusal("Say what the ball meets after those inches.", field="meets")
    severe = kicking.read_stretches(facts["severe"], "severe")
    return kicking.Path(meets, after or Fraction(0), severe)


def _went(went: kicking.Travel, damage: str) -> Result:
    distances = (("moved", f"{float(went.moved):g}"), ("left", f"{float(went.left):g}"))
    return Result(went.end, (*distances, ("damage", damage)))


def _kick(fate: Fate, facts: Facts, attack: str) -> Result:
    scale = read_damage(facts[attack], attack)
    if scale is None:
        raise Refusal(f"This kick needs a {attack} attack, with its damage.", field=attack)
    went = kicking.kick(fate, scale, facts["focus"], _path(facts), figures.choice(facts))
    return _went(went, str(scale))


def _roll_on(fate: Fate, facts: Facts) -> Result:
    left = inches(facts["left"], "left") or Fraction(0)
    return _went(kicking.travel(fate, left, _path(facts)), facts["damage"])


def _beanball(fate: Fate, facts: Facts) -> Result:
    scale = read_damage(facts["damage"], "damage")
    if scale is None and facts["ricochet"]:
        raise Refusal("A ricochet needs the damage of the kick.", field="damage")
    turn, wounds, left = kicking.beanball(
        fate,
        inches(facts["left"], "left") or Fraction(0),
        scale or Damage(0, 0, 0),
        facts["ricochet"],
    )
    fate.remark(f"The model takes {wounds} damage.")
    carry = (("left", f"{float(left):g}"), ("damage", facts["damage"]))
    return Result(turn, (("wounds", wounds), *carry))


_HURT = ("opponent_wounded",)
EVENTS = (
    Event(
        "shot",
        "Shoot the ball, straight away from the shooter",
        lambda fate, facts: _kick(fate, facts, "ranged"),
        _TRAVEL,
        Seat("Shooter", (figures.detail(figures.RANGED),)),
        facts=_KICK,
    ),
    Event(
        "strike",
        "Strike the ball, in any direction",
        lambda fate, facts: _kick(fate, facts, "melee"),
        _TRAVEL,
        Seat("Striker", (figures.detail(figures.MELEE),)),
        facts=_KICK,
    ),
    Event(
        "beanball",
        "Beanball",
        _beanball,
        {
            kicking.STOPS: Outcome("The ball stops.", "", _HURT),
            kicking.LEFT: Outcome("The ball turns 90° left.", "roll_on", _HURT),
            kicking.RIGHT: Outcome("The ball turns 90° right.", "roll_on", _HURT),
            kicking.STRAIGHT: Outcome("The ball goes straight on.", "roll_on", _HURT),
            kicking.HEADSHOT: Outcome("A headshot: the ball stops.", "", _HURT),
            kicking.POP_FLY: Outcome("A pop fly: straight on, and further.", "roll_on", _HURT),
        },
        Seat("Kicker"),
        Seat("Model hit"),
        (switch("ricochet", "The league plays ricochets"), _LEFT, figures.DAMAGE),
        lambda _: kicking.ricochet_kind,
    ),
    Event(
        "roll_on",
        "The ball ricochets on",
        _roll_on,
        _TRAVEL,
        Seat("Kicker"),
        facts=(_LEFT, *_PATH, figures.DAMAGE),
    ),
)
