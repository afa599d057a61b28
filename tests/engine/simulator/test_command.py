import json
import os
import subprocess
import sys

import pytest

from bloodrules.cli import main

MEANS = {"goals", "behinds", "marks", "passes", "long_kicks", "blocks", "fouls", "casualties"}


def test_the_result_is_the_same_with_any_workers_and_needs_no_django(capsys):
    words = ["simulate", "wood_elf", "Orc", "--matches", "11", "--seed", "5", "--format", "json"]
    assert main(words) == 0
    alone = capsys.readouterr()
    script = (
        "import sys; from bloodrules.cli import main; main(); assert 'django' not in sys.modules"
    )
    shared = subprocess.run(
        [sys.executable, "-c", script, *words, "--workers", "3"],
        capture_output=True,
        text=True,
        env=os.environ | {"PYTHONHASHSEED": "99"},
        check=True,
    )
    assert (shared.stdout, shared.stderr) == (alone.out, "")
    found = json.loads(alone.out)
    assert found["matches"] == found["home_wins"] + found["draws"] + found["away_wins"] == 11
    assert found["per_match"].keys() == MEANS
    assert all(found["per_match"].values())
    assert found["activations"] > 0


def test_another_seed_gives_other_matches(capsys):
    tables = []
    for seed in ("1", "2"):
        main(["simulate", "Dwarf", "chaos dwarf", "--matches", "1", "--seed", seed])
        tables.append(capsys.readouterr().out)
    assert tables[0].startswith("Dwarf v Chaos Dwarf, 1 match\n")
    assert tables[0] != tables[1]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["Elf", "Orc"], "There is no race “Elf”. The races are Amazon, "),
        (["Orc", "Orc", "--matches", "0"], "--matches must be from 1 to "),
        (["Orc", "Orc", "--workers", "-1"], "--workers must be from 1 to 64."),
    ],
)
def test_bad_input_is_refused(capsys, words, message):
    assert main(["simulate", *words]) == 1
    out, err = capsys.readouterr()
    assert out == ""
    assert err.startswith(message)
