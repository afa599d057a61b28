"""From a report to a result, and correcting it."""

import pytest

from engine.registry import GAMES
from matches.models import Match
from tests.api.club import LEAGUE
from tests.sheets.conftest import BEFORE_THE_MATCH


@pytest.mark.parametrize("game", GAMES)
def test_a_report_counts_once_the_opponent_confirms_it(make_club, game):
    club = make_club(game)
    report = club.ann.post(club.match + "reports/", {"entries": club.entries()}, 201)
    assert (report["version"], report["status"], report["by"]) == (1, "submitted", "ann")
    assert [points for _, points, _ in club.ladder()] == [0, 0]
    assert club.ann.post(club.match + "confirm/", status=403)["code"] == "not_allowed"
    assert "Report to confirm" in [task["kind"] for task in club.bob.rows("me/tasks/")]

    match = club.bob.post(club.match + "confirm/", {"version": 1})["match"]
    scored = 2 * club.game["tallies"][0]["points"]
    assert (match["status"], match["winner"]) == ("confirmed", "home")
    assert club.ladder() == [("Ants", 2, scored), ("Bees", 0, 0)]
    [leader, *_] = club.bob.rows(LEAGUE + "leaders/")
    assert leader["totals"]["goals"] == 2
    [line] = club.ann.rows(club.ants + "history/?kind=match")
    assert line["match_id"] == match["id"]


def test_a_correction_is_previewed_and_can_be_undone(club):
    club.play(goals=2)
    correction = {"entries": club.entries(goals=1), "reason": "Miscounted"}
    club.ann("PUT", club.match + "result/", correction, 403)
    unexplained = club.boss("PUT", club.match + "result/", correction | {"reason": ""}, 400)
    assert unexplained["field"] == "reason"

    shown = club.boss("PUT", club.match + "result/", correction | {"preview": True})
    assert not shown["done"]
    assert shown["changes"]["Result"][0].endswith("2.0 (12) to 0.0 (0) → 1.0 (6) to 0.0 (0)")
    assert club.ladder()[0] == ("Ants", 2, 12)
    assert club.boss("PUT", club.match + "result/", correction | {"token": "old"}, 409)
    assert club.boss("PUT", club.match + "result/", correction | {"token": shown["token"]})["done"]
    assert club.ladder()[0] == ("Ants", 2, 6)

    club.boss.post(club.match + "reports/1/restore/", {"reason": "It was right"})
    assert club.ladder()[0] == ("Ants", 2, 12)
    statuses = [one["status"] for one in club.bob.rows(club.match + "reports/")]
    assert statuses == ["confirmed", "replaced", "replaced"]
    assert club.bob.get(club.match + "reports/2/")["reason"] == "Miscounted"


def test_voiding_what_earned_an_advance_waits_for_a_ruling(club):
    club.play(goals=4)
    scorer = next(p for p in club.ann.rows(club.ants + "players/") if p["career"]["goals"])
    advance = f"{club.ants}players/{scorer['id']}/advance/"
    answers = {}
    while not (table := club.ann.post(advance + "rolls/", {"answers": answers}))["complete"]:
        step = next(step for step in table["steps"] if step["key"] not in answers)
        answers[step["key"]] = step["options"][0][0] if "options" in step else "1 2"
    club.ann.post(advance, {"answers": answers}, 201)

    void = {"reason": "Wrong match"}
    refused = club.boss.post(club.match + "void/", void, 409)
    assert refused["code"] == "needs_ruling"
    [problem] = refused["review"]["problems"]
    assert set(problem["rulings"]) == {"take_back", "keep"}
    assert club.boss.get(club.match)["status"] == "confirmed"

    void |= {"token": refused["review"]["token"], "rulings": {problem["key"]: "take_back"}}
    assert club.boss.post(club.match + "void/", void)["match"]["status"] == "open"
    assert club.ann.get(f"{club.ants}players/{scorer['id']}/")["learned"] == []


@pytest.mark.parametrize("headers", [{}, {"Idempotency-Key": "first-try"}])
def test_a_refused_report_keeps_its_dice(club, headers):
    report = {"entries": club.entries(), "version": 7}
    assert club.ann.post(club.match + "reports/", report, 409, **headers)["code"] == "stale"
    rolled = Match.objects.order_by("pk").first().rolls
    assert rolled
    club.ann.post(club.match + "reports/", report | {"version": 0}, 201, **headers)
    assert Match.objects.order_by("pk").first().reports.get().rolls == rolled


def test_a_report_that_cannot_be_true_says_where(club):
    entries = {"home": {"tallies": {"99": {"goals": 1}}}}
    error = club.ann.post(club.match + "reports/", {"entries": entries}, 400)
    assert (error["code"], error["field"]) == ("incomplete", "home-99")
    assert "not on Ants’s roster" in error["outcome"]["errors"]["home-99"]


def test_a_report_can_be_drafted_disputed_and_taken_back(club):
    club.ann("PUT", club.match + "draft/", {"entries": club.entries()})
    club.bob.get(club.match + "draft/", 404)
    draft = club.ann.get(club.match + "draft/")
    assert draft["entries"]["home"]["tallies"] == club.entries()["home"]["tallies"]
    club.ann.post(club.match + "reports/", draft)
    assert club.bob.post(club.match + "dispute/", {"comment": "One"})["status"] == "disputed"
    club.bob.post(club.match + "withdraw/", status=403)
    assert club.ann.post(club.match + "withdraw/")["status"] == "open"


def test_a_sheet_is_kept_and_followed_live(club):
    sheet = club.match + "sheet/"
    assert club.ann("PUT", sheet)["phase"] == "before"

    def record(id, entry, coach=club.ann, status=201, **more):
        return coach.post(sheet + "entries/", {"entry": entry | {"id": id}} | more, status)

    for number, entry in enumerate(BEFORE_THE_MATCH):
        record(f"before-{number}", entry)
    seen, goal = club.bob.get(sheet)["version"], {"action": "add_goal", "actor": "home-1"}
    assert record("goal", goal, phone="ann") == record("goal", goal, phone="ann")
    assert record("too", goal, club.bob, 409, phone="bob", seen=seen)["code"] == "doubled"
    assert club.boss.get(club.match + "live/")["scores"]["home"]["total"] == 6
    assert club.bob.get(sheet + "entries/")["count"] == seen + 1
    odds = club.ann.post(sheet + "preview/", {"action": "go_for_it", "actor": "home-1"})["odds"]
    assert odds[0]["exact"] == "5/6"
    assert "full time" in club.ann.post(sheet + "finish/", status=400)["message"]
