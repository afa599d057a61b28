"""The odds, which need no account."""


def exact(chances):
    return [one["exact"] for one in chances]


def test_a_rule_is_asked_by_its_facts(visitor):
    # Agility 3 needs a 4, less one for a dodge into the clear.
    assert exact(visitor.post("odds/rules/dodge/", {"facts": {"ag": 3}}))[0] == "2/3"
    assert "no fact" in visitor.post("odds/rules/dodge/", {"facts": {"agi": 3}}, 400)["message"]


def test_a_chain_shares_one_reroll(visitor):
    chain = {"steps": [{"event": "go_for_it"}] * 2, "team_reroll": True}
    # Both first time, or either one at the second try: 25/36 + 2 x 25/216.
    assert exact(visitor.post("odds/chain/", chain)) == ["35/36", "25/27"]


def test_only_the_engaged_can_be_hit_in_a_melee(visitor):
    models = [{"name": "Target"}, {"name": "Near", "gaps": [1]}, {"name": "Far", "gaps": [9, 9]}]
    chances = visitor.post("odds/melee/", {"models": models})
    assert [one["outcome"] for one in chances] == ["Target", "Near"]
    assert round(sum(one["chance"] for one in chances), 9) == 1


def test_a_goal_cannot_be_kicked_from_the_far_end(visitor):
    squares = sorted(visitor.post("odds/oval/"), key=lambda square: square["row"])
    assert squares[-1]["chance"] == 0 < max(square["chance"] for square in squares) < 1
