import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from engine.errors import Refusal
from leagues.selectors.ladder import ladder_lines
from leagues.services.seasons import change_settings
from leagues.signals import standings_changed
from matches.services.corrections import voiding
from teams.review import carry_out, preview
from tests.leagues.seasons import between, finals, fresh, order, play, row, win, winning


def test_a_result_moves_the_ladder_and_a_void_moves_it_back(make_season):
    season = make_season()
    match = between(season, "A", "D")
    win(match, "D", 3, 2)
    top = row(season, "D")
    assert (top.position, top.points, top.percentage, top.form) == (1, 2, 150, "W")
    carry_out(voiding(matches=[match], reason="Wrong fixture", by=None))
    assert fresh(season).ladder == season.ladder


def test_a_preview_lists_the_ladder_moves_and_keeps_nothing(make_season):
    season = make_season(2, finals="none")
    match = between(season, "A", "B")
    win(match, "A")
    assert preview(winning(match, "B")).changes["Ladder"] == [
        "B: place 2 → 1, points 0 → 2, percentage 50.0 → 200.0",
        "A: place 1 → 2, points 2 → 0, percentage 200.0 → 50.0",
    ]
    assert order(season) == "AB"


def test_a_circle_of_wins_leaves_head_to_head_level_so_percentage_seeds_the_finals(make_season):
    season = make_season(3, finals="top2", tie_break_1="head_to_head", tie_break_2="percentage")
    for winner, loser, goals in [("A", "B", 2), ("B", "C", 3), ("C", "A", 6)]:
        win(between(season, winner, loser), winner, goals)
    assert order(season) == "CBA"  # 7/4, 4/3 and 3/7
    assert finals(season) == {"Grand final": "CB"}
    why = ladder_lines(fresh(season))[0].why
    assert why == "C is above B because it has the better percentage: 175.0 to 133.3."


def test_new_points_apply_to_the_results_so_far(make_season, boss):
    season = make_season()
    play(season)
    change_settings(season=season, values={"win_points": 4, "draw_points": 2}, by=boss)
    assert row(season, "A").points == 12


@pytest.mark.parametrize(
    ("values", "field"),
    [
        ({"draw_points": 3}, "draw_points"),
        ({"tie_break_4": "percentage"}, "tie_break_4"),
        ({"time_zone": "Sylvania"}, "time_zone"),
        ({"finals": "all"}, "finals"),
        ({"roster_cap": 3}, "roster_cap"),
    ],
)
def test_bad_settings_are_refused_by_field(make_season, boss, values, field):
    with pytest.raises(Refusal) as refusal:
        change_settings(season=make_season(), values=values, by=boss)
    assert refusal.value.field == field


def test_the_round_in_play_moves_on_past_a_straggler(make_season):
    season = make_season()
    play(season, fixture__round__number=2)
    assert fresh(season).round_in_play == season.rounds.get(number=3).pk


def test_other_apps_hear_of_new_standings(make_season):
    season, heard = make_season(), []

    def listen(season, **sent):
        heard.append(season.ladder[0]["points"])

    standings_changed.connect(listen)
    win(between(season, "A", "B"), "A")
    standings_changed.disconnect(listen)
    assert heard == [2]


def printed(*args):
    out = StringIO()
    call_command("ladder", *args, stdout=out)
    return out.getvalue()


def test_the_ladder_command(make_season):
    season = make_season(2)
    win(between(season, "A", "B"), "B", 2, 0)
    assert printed("club", "--format", "csv").splitlines() == [
        "position,team,played,won,drawn,lost,points_for,points_against,percentage,points",
        "1,B,1,1,0,0,12,0,inf,2",
        "2,A,1,0,0,1,0,12,0.00,0",
    ]
    as_json = json.loads(printed("club", "--season", "season 1", "--format", "json"))
    assert [one["percentage"] for one in as_json] == [None, 0]
    assert printed("club").splitlines()[1].split()[:2] == ["1", "B"]
    with pytest.raises(CommandError, match="Its seasons are: Season 1"):
        printed("club", "--season", "1999")
    with pytest.raises(CommandError, match="no league “nope”"):
        printed("nope")
