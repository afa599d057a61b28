import json
from fractions import Fraction
from pathlib import Path

import pytest

from bloodrules.cli import main
from engine import odds_book

KNOWN = json.loads(Path(__file__).with_name("known_odds.json").read_text())


def run(capsys, *words):
    status = main(["odds", *words])
    return status, *capsys.readouterr()


@pytest.mark.parametrize("case", KNOWN, ids=lambda case: case["rule"])
def test_odds_that_were_worked_out_apart_from_the_engine(case, capsys):
    facts = [f"{name}={value}".replace("True", "true") for name, value in case["facts"].items()]
    status, out, err = run(capsys, case["rule"], *facts, "--format", "json")
    answer = json.loads(out)
    assert (status, err) == (0, "")
    assert case["odds"].items() <= answer.items()
    assert sum(map(Fraction, answer.values())) == 1


def test_the_table_has_percentages_and_fractions(capsys):
    _, out, _ = run(capsys, "dodge", "ag=3")
    assert out.split() == ["passed", "66.67%", "2/3", "failed", "33.33%", "1/3"]


def test_it_lists_every_rule_and_a_rules_facts(capsys):
    _, out, _ = run(capsys)
    assert set(odds_book.QUESTIONS) <= {line.split()[0] for line in out.splitlines() if line}
    _, out, _ = run(capsys, "shot", "--list")
    assert "quick | short | long" in out
    _, out, _ = run(capsys, "--format", "json")
    assert json.loads(out)["dodge"]["tackle_zones"] == "0 to 8"


@pytest.mark.parametrize("rule", ["penalty", "dodge"])
def test_skills_are_read_in_any_case_and_spacing(rule, capsys):
    plain = run(capsys, rule, "ag=3", "st=3", "skills=Kick,Dodge,Sure Hands")
    assert run(capsys, rule, "ag=3", "st=3", "skills= KICK+dodge, sure_hands") == plain
    assert run(capsys, rule, "ag=3", "st=3") != plain


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("dodje", "Did you mean dodge?"),
        ("dodge tackle_zone=1", "Did you mean tackle_zones?"),
        ("dodge ag=three", "must be a whole number"),
        ("dodge tackle_zones=9", "from 0 to 8"),
        ("dodge ag", "name=value"),
        ("dodge ag=3 ag=4", "given twice"),
        ("dodge skills=Doge", "Did you mean Dodge?"),
        ("penalty skills=Kik", "Did you mean Kick?"),
        ("shot in_front=maybe", "true or false"),
        ("shot range=far", "must be one of quick"),
        ("shootout home=3 away=3/3", "ST/AG"),
        ("chain", "1 to 20 steps"),
        ("chain steps=weather", "no step called"),
    ],
)
def test_bad_input_gets_one_sentence_and_no_result(words, cause, capsys):
    status, out, err = run(capsys, *words.split())
    assert (status, out) == (1, "")
    assert cause in err
