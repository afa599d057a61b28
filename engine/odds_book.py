"""Every game's odds questions, in one place."""

from collections.abc import Mapping
from fractions import Fraction

from engine.backyard_bowl import questions as backyard_bowl
from engine.blood_rules import questions as blood_rules
from engine.errors import Refusal
from engine.malifaux_football import questions as malifaux_football
from engine.questions import Question
from engine.typed_facts import read_facts, unknown

BY_GAME: dict[str, tuple[Question, ...]] = {
    "Blood Rules": tuple(blood_rules.QUESTIONS),
    "Backyard Bowl": tuple(backyard_bowl.QUESTIONS),
    "Malifaux Football": tuple(malifaux_football.QUESTIONS),
}
QUESTIONS = {question.name: question for game in BY_GAME.values() for question in game}


def find(name: str) -> Question:
    if question := QUESTIONS.get(name.strip().lower().replace("-", "_")):
        return question
    raise Refusal(unknown("rule", name, QUESTIONS), field="rule")


def ask(name: str, raw: Mapping[str, object]) -> dict[str, Fraction]:
    """The chance of each outcome of a rule, from its facts as they were typed."""
    question = find(name)
    return question.answer(read_facts(question.name, question.facts, raw))
