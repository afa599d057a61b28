"""Each statistics page offers its table."""

import csv
import io
import re

import pytest

from tests.leagues.seasons import entry
from tests.spreadsheets.sending import HEAD, send
from tests.stats.clubs import new_club, report

pytestmark = pytest.mark.django_db
STATS = "/leagues/club/stats/"


def offered(client, page):
    (address,) = set(
        re.findall(r'href="([^"]+(?<!roster)(?<!history)\.csv)"', client.get(page).text)
    )
    return list(csv.DictReader(io.StringIO(client.get(address).content.decode("utf-8-sig"))))


def lines(rows):
    return [" ".join(row.values()) for row in rows]


def test_leaders_careers_and_ratings(client):
    season = new_club()
    report(season, A={1: 1}, B={2: 3})
    best = [(row["place"], row["name"], row["goals"]) for row in offered(client, STATS)[:2]]
    assert best == [("1", "B2", "3"), ("2", "A1", "1")]
    assert sum(int(row["goals"]) for row in offered(client, STATS + "careers/")) == 4
    team = entry(season, "B").team
    _, after_the_match = offered(client, f"/teams/{team.pk}/rating/")
    assert after_the_match["rating"] == str(team.rating)


def test_places_and_head_to_head(client, boss, season):
    send(season, HEAD + "1,,A,B,2,0,1,0\n2,,B,A,5,0,0,1\n3,,A,B,1,0,0,6")
    client.force_login(boss)
    assert lines(offered(client, STATS + "round-by-round/")) == ["B 2 1 1", "A 1 2 2"]
    assert lines(offered(client, STATS + "head-to-head/")) == [
        "A B 3 1 1 1 19 42",
        "B A 3 1 1 1 42 19",
    ]
