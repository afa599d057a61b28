"""The manual's script, exactly as it is printed."""

import pytest

from engine.registry import GAMES
from tests.api.club import run_the_manuals_script


@pytest.mark.parametrize("game", GAMES)
def test_the_script_reports_a_match(transactional_db, live_server, make_club, game):
    club = make_club(game)
    lineups = club.bob.get(club.match + "lineups/")
    benched = lineups["opening_entries"].get("away", {}).get("ticks", {})
    number = next(p["number"] for p in lineups["away"]["players"] if str(p["id"]) not in benched)

    ran = run_the_manuals_script(club.bob.token, live_server.url, "club", number, number)
    assert ran.returncode == 0, ran.stderr
    match = club.ann.get(club.match)
    assert (match["status"], match["away"]["parts"]["goals"]) == ("submitted", 2)
    assert ran.stdout == f"Ants {match['home']['score']} v Bees {match['away']['score']}\n"


def test_the_script_says_why_it_was_refused(transactional_db, live_server):
    ran = run_the_manuals_script("br_wrong", live_server.url, "club")
    assert (ran.returncode, ran.stderr) == (1, "That token is unknown, expired or revoked.\n")
