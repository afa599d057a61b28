"""Building a team, and looking after it between matches."""

import pytest

from engine.registry import GAMES
from tests.api.club import LEAGUE


@pytest.mark.parametrize("game", GAMES)
def test_every_suggested_plan_is_accepted(boss, game):
    for race in GAMES[game].races:
        plan = boss.get(f"games/{game}/plan/?seed=1&race={race}")
        assert boss.post(f"games/{game}/plan/", plan)["faults"] == [], race


@pytest.mark.parametrize("game", GAMES)
def test_a_player_is_retired_hired_renamed_and_the_hire_undone(make_club, game):
    club = make_club(game)
    ann, ants = club.ann, club.ants
    gift = {"values": {"treasury": 500_000}, "reason": "A gift"}
    assert club.boss.post(ants + "adjustments/", gift)["entry"]["balance"] == 500_000
    last = ann.rows(ants + "players/")[-1]
    team = ann.post(f"{ants}players/{last['id']}/retire/")["team"]
    assert [one["name"] for one in ann.rows(ants + "players/?former=true")] == [last["name"]]

    hire = {"position": last["position"], "values": {"name": "Newt", "number": 77}}
    hired = ann.post(ants + "players/", hire | {"revision": team["revision"]}, 201)
    assert hired["team"]["treasury"] == team["treasury"] + hired["entry"]["gold"]
    assert hired["team"]["players"][-1]["name"] == "Newt"
    ann.post(ants + "players/", hire | {"revision": team["revision"]}, 409)
    undone = ann.post(f"{ants}history/{hired['entry']['id']}/undo/")["team"]
    assert (undone["treasury"], undone["players"]) == (team["treasury"], team["players"])

    first = f"{ants}players/{team['players'][0]['id']}/"
    assert ann("PATCH", first, {"values": {"name": "Zoë"}})["name"] == "Zoë"
    assert ann("PATCH", first, {"values": {"nmae": "Zoë"}}, 400)["field"] == "values.nmae"


def test_a_purchase_costs_what_the_leagues_catalogue_says(club):
    catalogue = club.ann.get(LEAGUE + "catalogue/")
    item = next(one for one in catalogue["items"] if one["later_price"] == one["price"])
    edits = {"race": catalogue["race"], "values": {f"{item['key']}.price": 123}}
    assert club.boss("PUT", LEAGUE + "catalogue/", edits)["edits"] == edits["values"]
    dues = {"values": {"treasury": 200, item["key"]: 0}, "reason": "Dues"}
    club.boss.post(club.ants + "adjustments/", dues)
    assert club.ann.post(club.ants + "purchases/", {"item": item["key"]})["team"]["treasury"] == 77
    refused = club.ann.post(club.ants + "purchases/", {"item": item["key"]}, 400)
    assert "the treasury holds 77" in refused["message"]


def test_a_plan_over_the_budget_is_costed_but_not_built(club):
    plan = club.ann.get(LEAGUE + "plan/")
    plan["picks"] *= 2
    assert "over the budget" in club.ann.post(LEAGUE + "plan/", plan)["faults"][0]
    assert "over the budget" in club.ann("PUT", club.ants + "plan/", plan, 400)["message"]
