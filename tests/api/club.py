"""A caller of the API, and a private league that is set up through the API alone."""

import json
import os
import re
import subprocess
import sys

from django.test import Client

from api.tokens import make_token
from tests.bloodrules.sites import ROOT

LEAGUE = "leagues/club/"


class Caller:
    def __init__(self, user=None, **options):
        self.user = user
        self.token = user and make_token(name="Tests", by=user, **options)
        headers = {"Authorization": f"Bearer {self.token}"} if user else {}
        self.client = Client(headers=headers, enforce_csrf_checks=True)

    def send(self, method, path, body=None, **headers):
        sent = "" if body is None else json.dumps(body)
        return self.client.generic(
            method, f"/api/v1/{path}", sent, "application/json", headers=headers
        )

    def __call__(self, method, path, body=None, status=None, **headers):
        """The JSON of an answer that has this status, or else that is a success."""
        response = self.send(method, path, body, **headers)
        fits = response.status_code == status if status else response.status_code < 300
        assert fits, (response.status_code, response.content[:600])
        return response.json() if response.content else None

    def get(self, path, status=None):
        return self("GET", path, status=status)

    def post(self, path, body=None, status=None, **headers):
        return self("POST", path, body, status, **headers)

    def rows(self, path):
        return self.get(path)["results"]


class Club:
    """Ann's Ants host Bob's Bees in `match`, and visit them in `rematch`."""

    def __init__(self, boss, make_user, game):
        self.boss, self.game = boss, boss.get(f"games/{game}/")
        boss.post("leagues/", {"name": "Club", "game": game})
        invitation = boss.post(LEAGUE + "invitations/")
        self.ann, self.bob = Caller(make_user("ann")), Caller(make_user("bob"))
        teams = []
        for coach, name in ((self.ann, "Ants"), (self.bob, "Bees")):
            coach.post("me/memberships/", {"token": invitation["token"]})
            entry = {"identity": {"name": name}, "plan": coach.get(LEAGUE + "plan/?seed=1")}
            teams.append(coach.post(LEAGUE + "teams/", entry))
        self.ids = [team["id"] for team in teams]
        self.ants, self.bees = (f"teams/{id}/" for id in self.ids)
        self.match, self.rematch = self.add(1, *self.ids), self.add(2, *reversed(self.ids))

    def add(self, round, home, away):
        new = {"round": round, "home_id": home, "away_id": away}
        return f"matches/{self.boss.post(LEAGUE + 'matches/', new)['id']}/"

    def entries(self, goals=2, match=None):
        """The home side's first player who takes part scores them all."""
        lineups = self.boss.get((match or self.match) + "lineups/")
        entries = lineups["opening_entries"]
        home = entries.setdefault("home", {})
        ids = (str(player["id"]) for player in lineups["home"]["players"])
        scorer = next(id for id in ids if id not in home.get("ticks", {}))
        home.setdefault("tallies", {}).setdefault(scorer, {})["goals"] = goals
        return entries

    def play(self, goals=2, match=None):
        body = {"entries": self.entries(goals, match)}
        return self.boss("PUT", (match or self.match) + "result/", body)

    def ladder(self):
        return [
            (row["team"], row["points"], row["points_for"])
            for row in self.boss.rows(LEAGUE + "ladder/")
        ]


def run_the_manuals_script(token, *arguments):
    [script] = re.findall(r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.DOTALL)
    return subprocess.run(
        [sys.executable, "-c", script, *map(str, arguments)],
        env=os.environ | {"BLOODRULES_TOKEN": token, "no_proxy": "*"},
        capture_output=True,
        text=True,
    )
