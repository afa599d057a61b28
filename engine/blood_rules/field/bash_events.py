"""The events around a centre bash."""

from engine.blood_rules.field import blocking, flight, tables
from engine.blood_rules.field.ball_events import squares
from engine.blood_rules.field.event import Event, Outcome, Scene, Seat, switch
from engine.dice import Dice
from engine.fields import Field

_AFTER_KICK_OFF = {"riot": "riot", "weather": "weather"} | dict.fromkeys(tables.CONTESTS, "contest")
_SUPPORT = tuple(
    Field(f"{side}_{name}", f"{side.title()} {name.replace('_', ' ')}")
    for side in (tables.HOME, tables.AWAY)
    for name in tables.Support._fields
)


def _contest(dice: Dice, scene: Scene) -> str:
    home, away = (
        tables.Support(*(scene.facts[f"{side}_{name}"] for name in tables.Support._fields))
        for side in (tables.HOME, tables.AWAY)
    )
    return tables.contest(dice, scene.facts["result"], home, away)


def _centre_bash(dice: Dice, scene: Scene) -> str:
    receiver, kicker, _ = scene
    face = blocking.block(dice, receiver, [kicker])
    if dice.listening:
        blocking.describe(dice, face, receiver, kicker)
    # Every push leaves the circle, but a Side Step can stay inside it.
    pushed_out = blocking.is_pushed(face, kicker) and "Side Step" not in kicker.skills
    return tables.bash_winner(
        not blocking.attacker_falls(face, receiver),
        not (pushed_out or blocking.defender_falls(face, receiver, kicker)),
    )


EVENTS = (
    Event(
        "weather",
        "Weather",
        lambda dice, _: tables.weather(dice),
        {name: Outcome(f"{text}.") for name, text in tables.WEATHER.items()},
    ),
    Event(
        "toss",
        "The toss",
        lambda dice, _: tables.toss(dice),
        {side: Outcome(f"The {side} side receives first.") for side in (tables.HOME, tables.AWAY)},
    ),
    Event(
        "take_root",
        "Take Root",
        lambda dice, _: "passed" if tables.arrives_on_time(dice) else "failed",
        {"passed": Outcome("He plays."), "failed": Outcome("He misses the first half.")},
    ),
    Event(
        "heat",
        "Sweltering heat",
        lambda dice, _: "passed" if tables.stands_the_heat(dice) else "failed",
        {"passed": Outcome("He plays on."), "failed": Outcome("He misses the next set-up.")},
    ),
    Event(
        "kick_off",
        "Kick-off table",
        lambda dice, _: tables.kick_off(dice),
        {
            name: Outcome(f"{text}.", _AFTER_KICK_OFF.get(name, "centre_bash"))
            for name, text in tables.KICK_OFF.items()
        },
    ),
    Event(
        "contest",
        "Kick-off contest",
        _contest,
        {side: Outcome(f"The {side} side wins it.") for side in (tables.HOME, tables.AWAY)},
        facts=(
            Field(
                "result",
                "Kick-off result",
                "choice",
                "cheering_fans",
                choices=tuple((n, n.replace("_", " ").capitalize()) for n in tables.CONTESTS),
            ),
            *_SUPPORT,
        ),
        again=tables.TIE,
    ),
    Event(
        "riot",
        "Riot",
        lambda dice, _: str(tables.riot(dice)),
        {str(n): Outcome(f"Each side loses {n} of this quarter's turns.") for n in range(1, 7)},
    ),
    Event(
        "invasion",
        "Invasion",
        lambda dice, _: str(tables.invaders(dice)),
        {str(n): Outcome(f"The crowd hits {n} of the players.", "injury") for n in range(1, 7)},
    ),
    Event(
        "centre_bash",
        "Centre bash",
        _centre_bash,
        {
            "receiver": Outcome("The receiver may try to pick up the ball.", "pick_up"),
            "kicker": Outcome("His opposite may try to pick up the ball.", "pick_up"),
            "scatters": Outcome("The ball scatters from the circle.", "bash_scatter"),
        },
        Seat("Receiving side's player", ("st",)),
        Seat("His opposite", ("st",)),
    ),
    Event(
        "bash_scatter",
        "Scatter from the centre circle",
        lambda dice, scene: str(flight.kick_scatter(dice, scene.facts["bad_kick"])[1]),
        squares(12, 1, "It lands {} from a random empty square of the circle."),
        facts=(switch("bad_kick", "The kick-off table gave a bad kick"),),
    ),
)
