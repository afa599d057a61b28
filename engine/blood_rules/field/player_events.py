"""The events in which a player moves, blocks or is hurt."""

from engine.blood_rules.field import blocking, harm, movement
from engine.blood_rules.field.event import (
    TACKLE_ZONES,
    TEAM_REROLL,
    WEATHER_NOW,
    Event,
    Outcome,
    Scene,
    Seat,
    switch,
)
from engine.blood_rules.field.player import Player, Profile
from engine.dice import Dice
from engine.errors import Refusal
from engine.fields import Field

ASSISTS = (
    Field("assists", "Assists", most=7),
    Field("opposing_assists", "Opposing assists", most=7),
)
_REFEREE = (
    switch("watched", "The referee is watching this side"),
    switch("got_the_ref", "This side has got the ref"),
)
_AWAY = switch("away_from_ball", "The opponent is not in the ball's sector")
_STAYS_UP = Outcome("He keeps his feet.", success=True)
_FALLS = Outcome("He falls in that square, and it is a turnover.", "knockdown")
_INJURIES = {
    harm.STUNNED: Outcome("He is stunned."),
    harm.KNOCKED_OUT: Outcome("He is knocked out."),
    harm.CASUALTY: Outcome("He is a casualty.", "casualty"),
}
_HARM = {harm.UNHURT: Outcome("He is prone, and unhurt."), **_INJURIES}


def _passed(passed: bool) -> str:
    return "passed" if passed else "failed"


def _need_skill(player: Player, skill: str) -> None:
    if skill not in player.skills:
        raise Refusal(f"Only a player with {skill} can do that.", field="skills")


def _need_the_balls_sector(scene: Scene) -> None:
    if scene.facts["away_from_ball"]:
        raise Refusal(blocking.ONLY_NEAR_THE_BALL, field="away_from_ball")


def _dodge(dice: Dice, scene: Scene) -> str:
    passed, dived = movement.dodge(dice, scene.actor, scene.facts["tackle_zones"], [scene.opponent])
    if dived:
        dice.remark("The tackler goes prone in the square that was left.")
    if not passed and "Stand Firm" in scene.actor.skills:
        return "held"
    return _passed(passed)


def _leap(dice: Dice, scene: Scene) -> str:
    _need_skill(scene.actor, "Leap")
    if "Leap" in scene.actor.spent:
        raise Refusal("A player can leap only once in a turn.")
    return _passed(movement.leap(dice, scene.actor))


def _shadowing(dice: Dice, scene: Scene) -> str:
    _need_skill(scene.actor, "Shadowing")
    return "follows" if movement.shadows(dice, scene.actor, scene.opponent) else "left_behind"


def _activation(dice: Dice, scene: Scene) -> str:
    return _passed(movement.acts(dice, scene.actor, scene.facts["hitting"], scene.facts["helped"]))


def _block(dice: Dice, scene: Scene) -> str:
    _need_the_balls_sector(scene)
    attacker, defender, facts = scene
    defenders = [defender]
    if facts["second_st"]:
        _need_skill(attacker, "Multiple Block")
        defenders.append(Player(Profile(st=facts["second_st"])))
    face = blocking.block(
        dice,
        attacker,
        defenders,
        facts["assists"],
        facts["opposing_assists"],
        facts["run_up"],
        facts["greedy"],
        facts["keep"],
    )
    if dice.listening:
        blocking.describe(dice, face, attacker, defender)
    return blocking.effect(face, attacker, defender)


def _knockdown(dice: Dice, scene: Scene) -> str:
    return harm.knockdown(dice, scene.actor, scene.opponent, scene.facts["pile_on"])[0]


def _referee(dice: Dice, scene: Scene) -> str:
    seen = harm.sent_off(dice, scene.facts["watched"], scene.facts["got_the_ref"])
    return "sent_off" if seen else "not_seen"


def _foul(dice: Dice, scene: Scene) -> str:
    _need_the_balls_sector(scene)
    fouler, victim, facts = scene
    result = harm.foul(dice, fouler, victim, facts["assists"], facts["opposing_assists"])
    return f"{result}_sent_off" if _referee(dice, scene) == "sent_off" else result


EVENTS = (
    Event(
        "dodge",
        "Dodge",
        _dodge,
        {
            "passed": _STAYS_UP,
            "failed": _FALLS,
            "held": Outcome("Stand Firm: his action ends where he was, with no turnover."),
        },
        Seat("Dodger", ("ag", "st")),
        Seat("Opponent that he leaves", optional=True),
        (TACKLE_ZONES._replace(label="Opposing tackle zones on the square entered"), TEAM_REROLL),
    ),
    Event(
        "go_for_it",
        "Going for it",
        lambda dice, scene: _passed(movement.go_for_it(dice, scene.actor, scene.facts["weather"])),
        {"passed": _STAYS_UP, "failed": _FALLS},
        Seat("Runner"),
        facts=(WEATHER_NOW, TEAM_REROLL),
    ),
    Event(
        "leap",
        "Leap",
        _leap,
        {"passed": _STAYS_UP, "failed": _FALLS},
        Seat("Leaper", ("ag",)),
        facts=(TEAM_REROLL,),
    ),
    Event(
        "stand_up",
        "Standing up",
        lambda dice, scene: _passed(movement.stand_up(dice, scene.actor)),
        {
            "passed": Outcome("He stands up.", success=True),
            "failed": Outcome("He stays prone. It is no turnover."),
        },
        Seat("Prone player", ("ma",)),
        facts=(TEAM_REROLL,),
    ),
    Event(
        "shadowing",
        "Shadowing",
        _shadowing,
        {"follows": Outcome("He follows the dodger."), "left_behind": Outcome("He stays put.")},
        Seat("Shadower", ("ma",)),
        Seat("Dodger", ("ma",)),
    ),
    Event(
        "activation",
        "Acting, with Bone Head, Really Stupid or Wild Animal",
        _activation,
        {
            "passed": Outcome("He may act.", success=True),
            "failed": Outcome(
                "He loses his action and, unless he is a Wild Animal, his tackle zone. "
                "It is no turnover."
            ),
        },
        Seat("Player"),
        facts=(
            switch("hitting", "The action is a block or a blitz"),
            switch("helped", "Beside a standing team-mate who is not Really Stupid"),
            TEAM_REROLL,
        ),
    ),
    Event(
        "block",
        "Block",
        _block,
        {
            "defender_down": Outcome("The defender falls.", "knockdown", success=True),
            "pushed": Outcome("The defender is pushed back.", success=True),
            "no_effect": Outcome("Both stay where they are.", success=True),
            "both_down": Outcome("Both fall, and it is a turnover.", "knockdown"),
            "attacker_down": Outcome("The attacker falls, and it is a turnover.", "knockdown"),
        },
        Seat("Attacker", ("st",)),
        Seat("Defender", ("st",)),
        (
            *ASSISTS,
            switch("run_up", "A blitz, after moving a square or more"),
            Field("second_st", "ST of the second defender in a Multiple Block", most=10),
            Field("keep", "Face to keep if it shows (0 keeps the best)", most=6),
            _AWAY,
            switch("greedy", "Re-roll unless the defender falls"),
            TEAM_REROLL,
        ),
    ),
    Event(
        "knockdown",
        "Armour and injury",
        _knockdown,
        _HARM,
        Seat("Player who fell", ("av",)),
        Seat("Attacker whose block felled him", optional=True),
        (switch("pile_on", "Use Piling On if the armour holds"),),
    ),
    Event(
        "injury",
        "Injury with no armour roll: crowd, rock or invasion",
        lambda dice, scene: harm.injury(dice, scene.actor),
        _INJURIES
        | {harm.STUNNED: Outcome("He is stunned. From the crowd, he goes to the reserves.")},
        Seat("Injured player"),
    ),
    Event(
        "foul",
        "Foul",
        _foul,
        _HARM
        | {
            f"{name}_sent_off": Outcome(f"{text} The fouler is sent off: a turnover.", then)
            for name, (text, then, _) in _HARM.items()
        },
        Seat("Fouler"),
        Seat("Victim", ("av",)),
        (*ASSISTS, *_REFEREE, _AWAY),
    ),
    Event(
        "referee",
        "The referee's roll alone",
        _referee,
        {
            "not_seen": Outcome("The fouler stays on, and his side is now watched."),
            "sent_off": Outcome("The fouler is sent off, and it is a turnover."),
        },
        facts=_REFEREE,
    ),
)
