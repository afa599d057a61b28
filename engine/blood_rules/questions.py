"""Every Blood Rules event, and a chain of them, as a question of plain facts."""

import re
from collections.abc import Mapping
from fractions import Fraction
from functools import partial
from typing import Any

from engine import shootout
from engine.blood_rules.field.catalogue import CHAINABLE, EVENTS, Step, chain_odds
from engine.blood_rules.field.event import TEAM_REROLL, Event, Seat, switch
from engine.blood_rules.field.player import Profile
from engine.blood_rules.races import STATS
from engine.blood_rules.skills import SKILLS
from engine.errors import Refusal
from engine.fields import Field
from engine.questions import Question
from engine.typed_facts import read_facts, split_pairs, unknown

OPPONENT = "opponent_"
_BIG_GUY = switch("big_guy", "A Big Guy, who has no team re-roll")


def _plain(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).casefold()


_SKILL_NAMES = {_plain(name): name for name in SKILLS}


def read_skills(text: str, field: str = "skills") -> tuple[str, ...]:
    """Names with commas or plus signs between them, in any case and spacing."""
    typed = [name.strip() for name in re.split("[,+]", text) if name.strip()]
    for name in typed:
        if _plain(name) not in _SKILL_NAMES:
            raise Refusal(unknown("skill", name, SKILLS), field=field)
    return tuple(_SKILL_NAMES[_plain(name)] for name in typed)


def _seat_fields(seat: Seat | None, prefix: str = "") -> tuple[Field, ...]:
    if seat is None:
        return ()
    return (
        *(Field(prefix + stat, f"{seat.label}: {stat.upper()}", most=20) for stat in seat.stats),
        Field(f"{prefix}skills", f"{seat.label}: skills", "text", "", most=600),
    )


def _profile(facts: Mapping[str, Any], prefix: str = "") -> Profile:
    ma, st, ag, av = (facts.get(prefix + stat, 0) for stat in STATS)
    skills = read_skills(facts.get(f"{prefix}skills", ""), f"{prefix}skills")
    return Profile(ma, st, ag, av, skills, facts.get(f"{prefix}big_guy", False))


def _event_odds(event: Event, facts: Mapping[str, Any]) -> dict[str, Fraction]:
    return event.odds([_profile(facts), _profile(facts, OPPONENT)], facts)


def _question(event: Event) -> Question:
    seats = (*_seat_fields(event.actor), *_seat_fields(event.opponent, OPPONENT))
    big_guy = (_BIG_GUY,) if TEAM_REROLL in event.facts else ()
    facts = (*seats, *event.facts, *big_guy)
    return Question(event.name, event.title, facts, partial(_event_odds, event))


_RUNNER = (*_seat_fields(Seat("Player", ("ma", "st", "ag"))), _BIG_GUY)


def _step(text: str) -> Step:
    name, *pairs = (part.strip() for part in text.split(":"))
    if name not in CHAINABLE:
        raise Refusal(unknown("step", name, CHAINABLE), field="steps")
    event = EVENTS[name]
    own = (field for field in event.facts if field != TEAM_REROLL)
    fields = (*_RUNNER, *_seat_fields(event.opponent, OPPONENT), *own)
    facts = read_facts(name, fields, split_pairs(pairs))
    takes_over = any(facts[field.name] for field in _RUNNER)
    return Step(name, facts, _profile(facts) if takes_over else None, _profile(facts, OPPONENT))


def _chain(facts: Mapping[str, Any]) -> dict[str, Fraction]:
    steps = [_step(text) for text in facts["steps"].split(",") if text.strip()]
    passed = chain_odds(_profile(facts), steps, facts["team_reroll"])[-1]
    return {"passed": passed, "failed": 1 - passed}


_STEPS = Field(
    "steps",
    "Steps",
    "text",
    "",
    most=2000,
    help="Rules with commas between, each with its facts after colons, such as "
    "dodge:tackle_zones=1,pick_up,shot:range=quick. A step that gives ag, st, ma or skills "
    "is made by a new player.",
)


def _with_skills_read(question: Question) -> Question:
    """The shootout serves every game, so it cannot tell a mistyped skill from a useless one."""

    def answer(facts: Mapping[str, Any]) -> dict[str, Fraction]:
        if "skills" in facts:
            facts = {**facts, "skills": ",".join(read_skills(facts["skills"]))}
        return question.answer(facts)

    return question._replace(answer=answer)


QUESTIONS = (
    *map(_question, EVENTS.values()),
    Question(
        "chain",
        "Actions in a row that share one team re-roll",
        (_STEPS, *_RUNNER, TEAM_REROLL),
        _chain,
    ),
    *map(_with_skills_read, shootout.QUESTIONS),
)
