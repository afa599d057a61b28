"""`bloodrules odds`: the exact chance of each outcome of a rule."""

import argparse
import json
from fractions import Fraction

from engine import odds_book
from engine.fields import Field
from engine.questions import Question
from engine.typed_facts import split_pairs


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="bloodrules odds",
        description="Work out the exact chance of each outcome of a rule. With no rule, list them.",
        epilog="Example: bloodrules odds dodge ag=3 tackle_zones=1 skills=Dodge",
        add_help=False,
    )
    parser.add_argument("rule", nargs="?", metavar="RULE")
    parser.add_argument(
        "facts", nargs="*", metavar="name=value", help="a fact left out is zero, false or empty"
    )
    parser.add_argument("--format", choices=("table", "json"), default="table")
    parser.add_argument("--list", action="store_true", help="list the rules, or RULE's facts")
    parser.add_argument("-h", "--help", action="store_true", help="show this, or RULE's facts")
    return parser


def _allowed(field: Field) -> str:
    if field.kind == "choice":
        return f"{' | '.join(value for value, _ in field.choices)} (default {field.default})"
    if field.kind == "number":
        return f"{field.least} to {field.most}"
    return "true | false" if field.kind == "switch" else f"up to {field.most} characters"


def _facts(question: Question) -> str:
    lines = [f"{question.name}: {question.summary}"]
    for field in question.facts:
        lines.append(f"  {field.name:24}{field.label}: {_allowed(field)}. {field.help}".rstrip())
    return "\n".join(lines if question.facts else [*lines, "  It takes no facts."])


def _rules() -> str:
    lines = []
    width = max(map(len, odds_book.QUESTIONS)) + 2
    for game, questions in odds_book.BY_GAME.items():
        lines.append(game)
        for question in questions:
            lines.append(f"  {question.name:{width}}{question.summary}")
            if question.facts:
                lines.append(f"  {'':{width}}  {' '.join(field.name for field in question.facts)}")
    return "\n".join([*lines, "", "`bloodrules odds RULE --list` explains a rule's facts."])


def _listing(questions: list[Question]) -> str:
    facts = {q.name: {field.name: _allowed(field) for field in q.facts} for q in questions}
    return json.dumps(facts)


def _table(chances: dict[str, Fraction]) -> str:
    width = max(map(len, chances))
    return "\n".join(f"{name:{width}}  {float(p):7.2%}  {p}" for name, p in chances.items())


def main(argv: list[str]) -> int:
    """A Refusal is left for the `bloodrules` command to print."""
    parser = _parser()
    args = parser.parse_intermixed_args(argv)
    as_json = args.format == "json"
    if args.rule is None and args.help:
        print(parser.format_help(), _rules(), sep="\n")
    elif args.rule is None:
        print(_listing(list(odds_book.QUESTIONS.values())) if as_json else _rules())
    elif args.list or args.help:
        question = odds_book.find(args.rule)
        print(_listing([question]) if as_json else _facts(question))
    else:
        chances = odds_book.ask(args.rule, split_pairs(args.facts))
        print(json.dumps({n: str(p) for n, p in chances.items()}) if as_json else _table(chances))
    return 0
