"""Running a league: its people, fixtures, seasons and finals."""

from jobs.runner import run_due
from tests.api.club import LEAGUE
from tests.notices.stand_ins import WEBHOOK, discord  # noqa: F401


def ids(rows):
    return [f"matches/{row['id']}/" for row in rows]


def test_a_public_ladder_needs_no_token(club, visitor):
    club.play(goals=2)
    club.boss("PATCH", LEAGUE, {"public": True})
    ladder = visitor.get(LEAGUE + "ladder/?format=json")
    assert (ladder["league"], ladder["season"]["name"]) == ("club", "Season 1")
    assert [row["percentage"] for row in ladder["results"]] == [None, 0]
    club.play(goals=3, match=club.rematch)
    rows = visitor.rows(LEAGUE + "ladder/")
    assert [(row["team"], row["percentage"]) for row in rows] == [("Bees", 150), ("Ants", 66.67)]
    assert visitor.get(LEAGUE)["name"] == "Club"


def test_matches_are_filtered(club):
    club.play()
    friendly = {"home_id": club.ids[0], "away_id": club.ids[1]}
    [friendly] = ids([club.bob.post(LEAGUE + "matches/", friendly)])
    second = club.boss.rows(LEAGUE + "rounds/")[1]["id"]
    club.boss("PATCH", f"{LEAGUE}rounds/{second}/", {"deadline": "2020-01-01T00:00:00Z"})
    for query, expected in {
        "": [club.match, club.rematch, friendly],
        "status=confirmed": [club.match],
        "round=2": [club.rematch],
        "overdue=true": [club.rematch],
        "friendly=true": [friendly],
        "friendly=false&status=open": [club.rematch],
        "finals=true": [],
        "team_id=0": [],
        "played_since=2020-01-01T00:00:00Z": [club.match],
    }.items():
        assert ids(club.ann.rows(f"{LEAGUE}matches/?{query}")) == expected, query


def test_a_match_is_arranged_wholly_or_not_at_all(club):
    when = {"starts_at": "2030-03-01T19:30:00+11:00", "venue": "The shed"}
    club.ann("PATCH", club.match, when | {"round": 5}, 403)
    assert club.ann.get(club.match)["venue"] == ""
    assert club.ann("PATCH", club.match, when)["starts_at"] == "2030-03-01T08:30:00Z"
    moved = club.boss("PATCH", club.match, {"round": 5})
    assert (moved["title"], moved["venue"]) == ("Round 5", "The shed")
    other = {"match_id": club.boss.get(club.rematch)["id"]}
    assert club.boss.post(club.match + "swap-rounds/", other)["round"] == 2
    assert club.boss.post(club.match + "swap-ends/")["home"]["team"] == "Bees"
    club.boss("DELETE", club.match, status=204)
    club.boss.get(club.match, 404)


def test_a_season_runs_from_its_draw_to_the_next(club):
    boss = club.boss
    boss("PATCH", LEAGUE + "settings/", {"values": {"finals": "top2", "win_points": 4}})
    boss("PATCH", LEAGUE + "settings/", {"values": {"win_pionts": 4}}, 400)
    assert boss.post(LEAGUE + "draw/", {"home_and_away": False}) == {"matches": 1}
    [match] = boss.rows(LEAGUE + "matches/")
    club.play(match=f"matches/{match['id']}/")
    assert club.ladder()[0][:2] == (match["home"]["team"], 4)
    [final] = boss.get(LEAGUE + "finals/")["ties"]
    club.play(match=f"matches/{final['match_id']}/")
    assert boss.post(LEAGUE + "close/")["premier_id"] == match["home"]["team_id"]
    assert boss.rows(LEAGUE + "honours/")[0]["name"] == match["home"]["team"]

    assert boss.post(LEAGUE + "seasons/", {"name": "2031"})["is_current"]
    assert [row["played"] for row in boss.rows(LEAGUE + "ladder/")] == [0, 0]
    last = boss.rows(LEAGUE + "seasons/")[1]
    for query in ("season=season+1", f"season_id={last['id']}"):
        assert [row["played"] for row in boss.rows(f"{LEAGUE}ladder/?{query}")] == [1, 1]
    boss.get(LEAGUE + "ladder/?season=1999", 404)


def test_a_team_withdraws_and_comes_back(club):
    bees = LEAGUE + club.bees
    club.boss.post(bees + "withdraw/", {"how": "forfeit"})
    assert club.ladder()[0][:2] == ("Ants", 4)
    club.boss.post(bees + "reinstate/")
    assert [points for _, points, _ in club.ladder()] == [0, 0]


def test_a_member_is_appointed_hands_over_a_team_and_leaves(club):
    bob = f"{LEAGUE}members/{club.bob.user.pk}/"
    assert "still coaches Bees" in club.bob("DELETE", bob, status=400)["message"]
    club.boss("PUT", bob, {"commissioner": True})
    assert club.bob("PUT", f"{LEAGUE}{club.bees}coach/", {"coach_name": "Di"})["coach_id"] is None
    club.bob("DELETE", bob)
    assert [member["name"] for member in club.boss.rows(LEAGUE + "members/")] == ["boss", "ann"]


def test_a_webhook_is_connected_and_never_shown(club, discord):  # noqa: F811
    club.boss("PUT", LEAGUE + "webhook/", {"address": WEBHOOK, "kinds": ["result"]})
    assert club.boss.get(LEAGUE + "webhook/") == {"kinds": ["result"], "gone": False}
    club.boss.post(LEAGUE + "webhook/test/")
    run_due()
    assert discord.headlines == ["Blood Rules is connected"]
    assert [one["status"] for one in club.boss.rows(LEAGUE + "messages/")] == ["sent"]


def test_a_secret_calendar_address_works_until_it_is_revoked(club, client):
    assert club.ann.get(LEAGUE + "calendar-address/") == {"address": None}
    address = club.ann.post(LEAGUE + "calendar-address/")["address"]
    assert client.get(address).text.startswith("BEGIN:VCALENDAR")
    club.ann("DELETE", LEAGUE + "calendar-address/")
    assert client.get(address).status_code == 404


def test_a_match_is_simulated_once_both_coaches_ask(club):
    asked = club.ann.post(club.match + "simulation/", status=202)
    assert (asked["job"], [team["name"] for team in asked["waits_for"]]) == (None, ["Bees"])
    job = f"jobs/{club.bob.post(club.match + 'simulation/')['job']['id']}/"
    club.ann.get(job, 404)
    run_due()
    assert club.bob.get(job)["status"] == "done"
    assert club.ann.get(club.match)["simulated"]
    assert club.ann.get(club.match + "replay.json")
    forecast = club.ann.get(LEAGUE + "forecast/")
    assert round(sum(team["premiers"] for team in forecast["teams"]), 6) == 1
