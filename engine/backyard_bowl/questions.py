"""What the odds command and the odds page can be asked about Backyard Bowl."""

from fractions import Fraction
from functools import partial

from engine.backyard_bowl.catalogue import EVENTS
from engine.backyard_bowl.fighting import ejected_on
from engine.fields import Field
from engine.odds import odds
from engine.questions import Question

# The sheet asks these to refuse an action or to credit it. They change no odds.
_SHEET_ONLY = {"ran", "target_down", "intended", "fighting", "just_downed", "just_stood", "tried"}


def _asked(event_name: str, summary: str, name: str = "") -> Question:
    event = EVENTS[event_name]
    fields = tuple(field for field in event.fields if field.name not in _SHEET_ONLY)
    return Question(f"backyard_{name or event_name}", summary, fields, partial(event.odds, ()))


def _ejection(count: int) -> dict[str, Fraction]:
    ejected = odds(lambda dice: ejected_on(dice, count)).get(True, Fraction(0))
    return {"ejected": ejected, "stays": 1 - ejected}


QUESTIONS = (
    _asked("pick_up", "Picking up the ball"),
    _asked("pass", "A pass"),
    _asked("unfriendly_pass", "The ball thrown as a weapon"),
    _asked("hand_off", "Taking a hand-off"),
    _asked("catch", "A catch"),
    _asked("fumble", "Whether a fumbled ball is caught again"),
    _asked("scatter", "Whether a missed pass still reaches its target"),
    _asked("break_away", "Breaking away from a fight"),
    _asked("fight", "One warrior’s attacks in a fist fight"),
    _asked("free_hit", "The free hit on a warrior who fails to break away"),
    Question(
        "backyard_foul",
        "Being ejected for a foul",
        (Field("wound_dice", "Dice rolled to wound", most=20, help="1 for a stunned victim."),),
        lambda facts: _ejection(facts["wound_dice"]),
    ),
    _asked("foul", "A whole foul: the harm and the ejection", "foul_attack"),
    Question(
        "backyard_spell",
        "Being ejected for a spell",
        (Field("difficulty_dice", "Difficulty dice rolled", most=20, help="4 with a re-roll."),),
        lambda facts: _ejection(facts["difficulty_dice"]),
    ),
    _asked("spell", "A whole casting: the spell and the ejection", "casting"),
)
