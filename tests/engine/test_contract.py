"""What the apps rely on from every game."""

import contextlib
import random

import msgspec
import pytest

from engine.building import cost_plan, pick_fields
from engine.catalogue import item_field, position_fields
from engine.changes import Change, Experience, Leave
from engine.dice import SeededDice
from engine.errors import Refusal
from engine.fields import read_all
from engine.game import SAT_OUT
from engine.registry import GAMES, game_for
from engine.report import SIDES, Casualty, Entries, Lineup, Outcome, SideEntries, other
from engine.roster import Roster
from engine.sheet import keeping, steps
from engine.sheet.entries import standing
from engine.sheet.state import OVER
from engine.table import Table
from tests.engine.playing import SEASON, Keeper, changed, play, suggested

RACES = [(game, race) for game in GAMES.values() for race in game.races]


@pytest.fixture(params=GAMES)
def game(request):
    return game_for(request.param)


@pytest.fixture
def teams(game):
    return suggested(game), suggested(game, game.races[1], seed=2)


def opening(game, home, away):
    lineups = {"home": Lineup("Home", home), "away": Lineup("Away", away)}
    return game.opening_entries(game.rules(), lineups)


def playing(roster, entered):
    """Those who can take part, by the opening entries."""
    out = entered.ticked(SAT_OUT)
    return [
        p for p in roster.active if p.fit and p.id not in out and "animal" not in str(p.details)
    ]


def with_goals(game, teams, home, away):
    entries = opening(game, *teams)
    for side, goals in zip(SIDES, (home, away), strict=True):
        entries.side(side).tallies[1] = {game.tallies[0].key: goals}
    return entries


def test_there_are_three_games_and_another_is_refused():
    assert list(GAMES) == ["blood_rules", "backyard_bowl", "malifaux_football"]
    with pytest.raises(Refusal, match="no game “chess”"):
        game_for("chess")


def test_every_abbreviation_has_its_words(game):
    for terms in (game.stats + game.records, game.tallies):
        assert all(term.short and term.label for term in terms)
        assert len({term.short for term in terms}) == len(terms)
    assert all(stat.meaning for stat in game.stats)


@pytest.mark.parametrize(("game", "race"), RACES, ids=lambda value: getattr(value, "key", value))
def test_every_race_has_a_legal_suggestion_and_forms_that_accept_their_own_defaults(game, race):
    rules, roster = game.rules(), suggested(game, race)
    catalogue = game.catalogue(rules, race)
    assert roster == suggested(game, race)
    assert len({player.name for player in roster.active}) == len(roster.active)
    assert 0 <= roster.treasury <= catalogue.budget
    fields = [*game.settings, *map(item_field, catalogue.items)]
    for position in catalogue.positions:
        assert list(position.profile) == [stat.key for stat in game.stats]
        assert set(position.skills) <= set(game.skills)
        assert game.suggest_name(race, position, SeededDice(1))
        fields += [*position_fields(position), *game.recruit_fields(rules, position, True)]
    assert [field.read(field.default) for field in fields] == [field.default for field in fields]


def test_an_unknown_race_or_position_is_refused(game):
    with pytest.raises(Refusal, match="Martians"):
        game.catalogue(game.rules(), "Martians")
    with pytest.raises(Refusal, match="Umpire"):
        game.catalogue(game.rules(), game.races[0]).position("Umpire")


def test_a_plan_over_the_budget_says_by_how_much(game):
    planned = game.suggest(game.rules(), game.races[0], SeededDice(1))
    spent = cost_plan(game, game.rules(), planned).spent
    costing = cost_plan(game, game.rules({"budget": spent - 2}), planned)
    assert costing.faults[0] == f"That is 2 {game.words.gold} over the budget."


def test_nonsense_in_any_field_of_a_pick_is_refused_by_name_or_kept_as_text(game):
    rules = game.rules()
    planned = game.suggest(rules, game.races[0], SeededDice(1))
    first, *rest = planned.picks
    position = game.catalogue(rules, planned.race).position(first.position)
    for field in pick_fields(game, rules, position, True):
        for typed in ("-1", "x" * 500, "1e9"):
            pick = first._replace(values={**first.values, field.name: typed})
            errors = cost_plan(game, rules, planned._replace(picks=[pick, *rest])).errors
            assert errors[0].field == field.name if errors else field.kind == "text"


def test_a_match_is_scored_recorded_and_stored(game, teams):
    before = [team.copy() for team in teams]
    match = play(game, *teams, with_goals(game, teams, 2, 1))
    goal = game.tallies[0]
    assert (match.outcome.complete, match.outcome.winner) == (True, "home")
    assert match.outcome.scores["home"].total == 2 * goal.points
    assert list(match.home.records) == [SEASON]
    assert (match.home.career(1)["matches"], match.home.career(1)[goal.key]) == (1, 2)
    assert list(teams) == before
    stored = msgspec.json.encode(match.outcome)
    assert msgspec.json.encode(msgspec.json.decode(stored, type=Outcome)) == stored


def test_a_forfeit_is_one_goal_to_nothing_and_changes_no_team(game, teams):
    match = play(game, *teams, Entries(forfeited="home"), seed=None)
    assert (match.outcome.complete, match.outcome.winner) == (True, "away")
    assert [score.total for score in match.outcome.scores.values()] == [0, game.tallies[0].points]
    assert (match.home, match.away) == teams


def test_a_side_that_concedes_loses_even_when_ahead(game, teams):
    entries = with_goals(game, teams, 2, 0)
    entries.conceded = "home"
    outcome = play(game, *teams, entries).outcome
    assert (outcome.complete, outcome.winner, outcome.note) == (True, "away", "Home conceded")


@pytest.mark.parametrize("rostered", [False, True])
def test_a_team_with_no_roster_can_play(game, teams, rostered):
    home = teams[0] if rostered else Roster()
    entries = opening(game, home, Roster())
    entries.away = SideEntries(uncredited={game.tallies[0].key: 1})
    match = play(game, home, Roster(), entries)
    assert (match.outcome.complete, match.outcome.winner, match.away) == (True, "away", Roster())


@pytest.mark.parametrize("score_only", [False, True])
def test_a_level_final_is_never_complete_without_a_winner(game, teams, score_only):
    entries = with_goals(game, teams, 1, 1)
    entries.score_only = score_only
    match = play(game, *teams, entries, needs_winner=True)
    assert match.outcome.complete == bool(match.outcome.winner)
    assert match.outcome.complete == (game.shootouts and not score_only)
    entries.shootout = (3, 4)
    typed = play(game, *teams, entries, needs_winner=True).outcome
    assert (typed.complete, typed.winner) == ((True, "away") if game.shootouts else (False, ""))


@pytest.mark.parametrize(
    ("entered", "fault"),
    [
        (SideEntries(tallies={999: {"goals": 1}}), "not on Home’s roster"),
        (SideEntries(tallies={1: {"tries": 1}}), "does not count “tries”"),
        (SideEntries(tallies={1: {"goals": -1}}), "runs from 0 to 99"),
        (SideEntries(uncredited={"goals": 10**9}), "runs from 0 to 99"),
        (SideEntries(ticks={1: ["benighted"]}), "no tick “benighted”"),
        (SideEntries(tallies={1: {"goals": 1}}, ticks={1: [SAT_OUT]}), "no part in the match"),
        (SideEntries(stated={"goals": 3}), "events add up to"),
    ],
)
def test_entries_that_cannot_be_true_are_named(game, teams, entered, fault):
    match = play(game, *teams, Entries(entered))
    assert fault in match.faults
    assert not match.outcome.complete


def test_a_player_who_is_gone_has_no_actions(game, teams):
    roster = changed(teams[0], [Leave(2, "retired")])
    assert not game.actions(roster, roster.players[2])
    with pytest.raises(Refusal, match="cannot be done now"):
        game.act(roster, roster.players[2], "retype", {})


def answered(run, chance):
    """Runs a sequence with the app's dice, and makes each choice at random, until it is done."""
    answers, rolled, dice = {}, {}, SeededDice(chance.random())
    while True:
        table = Table(answers, rolled, dice=dice, roll_rest=True)
        result = run(table)
        if not (waiting := [step for step in table.steps if step.waiting]):
            assert table.complete
            return result
        answers[waiting[0].key] = chance.choice(waiting[0].options)[0]


def random_entries(game, rosters, chance):
    entries = opening(game, *rosters.values())
    able = {side: playing(rosters[side], entries.side(side)) for side in SIDES}
    for side in SIDES:
        scorer = entries.side(side).tallies.setdefault(chance.choice(able[side]).id, {})
        scorer[game.tallies[0].key] = chance.randrange(4)
        for victim in chance.sample(able[side], min(2, len(able[side]) - 1)) * bool(game.causes):
            cause, by = chance.choice(game.causes).key, chance.choice(able[other(side)]).id
            entries.casualties.append(Casualty(len(entries.casualties), side, victim.id, cause, by))
    return entries


@pytest.mark.parametrize("seed", range(4))
def test_a_season_of_random_matches_and_advances_always_settles(game, teams, seed):
    chance, rosters = random.Random(seed), dict(zip(SIDES, teams, strict=True))
    columns = {term.key for term in game.records}
    for number in range(12):
        entries, choices = random_entries(game, rosters, chance), {}
        while True:
            match = play(game, *rosters.values(), entries, choices, seed=f"{seed} {number}")
            if not (waiting := [step for step in match.outcome.steps if step.waiting]):
                break
            choices[waiting[0].key] = chance.choice(waiting[0].options)[0]
        assert (match.outcome.complete, match.faults) == (True, "")
        keys = [step.key for step in match.outcome.steps if step.key]
        assert len(keys) == len(set(keys))
        for side, roster in zip(SIDES, (match.home, match.away), strict=True):
            while due := [player for player in roster.active if game.advances_due(player)]:
                changes = answered(lambda t, r=roster, p=due[0]: game.advance(r, p, t), chance)
                assert (
                    msgspec.json.decode(msgspec.json.encode(changes), type=list[Change]) == changes
                )
                roster = changed(roster, changes)
            rosters[side] = roster
            assert game.rating(game.rules(), roster)[0] > 0
            assert len({player.number for player in roster.active}) == len(roster.active)
            for player in roster.active:
                assert set(roster.career(player.id)) <= columns
                assert all(game.describe(player))


def test_experience_brings_a_level_and_advances_or_neither(game, teams):
    star = changed(teams[0], [Experience(1, 500)]).players[1]
    level = game.level(star)
    assert (
        (level.next is None and game.advances_due(star) > 0)
        if level
        else not game.advances_due(star)
    )


def test_every_action_left_as_it_is_either_works_or_names_its_field(game, teams):
    roster = teams[0]
    for player in (None, *roster.active):
        for action in game.actions(roster, player):
            refused = None
            try:
                changed(roster, game.act(roster, player, action.key, read_all(action.fields, {})))
            except Refusal as refusal:
                refused = refusal.field
            assert refused in (None, *(field.name for field in action.fields))


def tap_at_random(keeper, chance):
    """One entry that a coach could make: a step, an offer, a prompt, an undo or any action."""
    state, sheet = keeper.state, keeper.sheet
    if due := [step for step in steps.steps(sheet, state) if steps.is_due(step)]:
        return keeper.do("step", key=due[0].key, roll=True)
    if (lines := standing(keeper.lines)) and chance.random() < 0.05:
        return keeper.do("undo", target=chance.choice(lines[-6:]).entry.id)
    if lines and (offers := lines[-1].result.offers) and chance.random() < 0.5:
        offer = chance.choice(offers).label
        return keeper.do("amend", target=lines[-1].entry.id, offer=offer, roll=True)
    actions = keeping.actions(sheet, state)
    prompts = sheet.prompts(state)
    prompt = prompts[0] if prompts and chance.random() < 0.8 else None
    able = [a for a in actions.values() if state.phase in a.phases and a.opens != OVER]
    action = actions[prompt.action] if prompt else chance.choice(able)

    def seated(seat):
        keys = [
            key for key, figure in state.figures.items() if seat and figure.place in seat.places
        ]
        return chance.choice(keys) if keys else ""

    actor = (prompt and prompt.actor) or seated(action.actor) or (prompt and prompt.side)
    opponent = (prompt and prompt.opponent) or seated(action.opponent)
    facts = {f.name: "on" for f in action.fields if f.kind == "switch" and chance.random() < 0.2}
    what = action.key, actor or chance.choice(SIDES), opponent
    facts |= prompt.facts if prompt else {}
    if odds := keeping.preview(sheet, keeper.lines, keeper.entry(*what, **facts))[0]:
        assert sum(each.chance for each in odds) == 1
    return keeper.do(*what, roll=True, **facts)


@pytest.mark.parametrize("seed", range(2))
def test_whatever_is_tapped_on_the_sheet_makes_a_sound_report(game, teams, seed):
    keeper, chance = Keeper(game, *teams, seed=seed), random.Random(seed)
    for _ in range(120):
        if keeper.state.phase == OVER:
            break
        with contextlib.suppress(Refusal):
            assert tap_at_random(keeper, chance).text
    assert len(keeper.lines) > 20
    assert all(counter.value for counter in keeper.sheet.counters(keeper.state))
    match = keeper.report()
    assert (match.faults, match.outcome.scores) == ("", keeper.sheet.scores(keeper.state))
