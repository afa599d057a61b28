"""A club on a real site: Round 1 is played, and each home coach has reported Round 2."""

import json
from urllib.parse import urlencode

import msgspec
from django.db import transaction
from django.test import Client

from accounts.models import User
from matches.services.reports import submit_report
from tests.club import Club
from tests.leagues.seasons import matches

CSRF = "c" * 32


@transaction.atomic
def set_up(names):
    """Runs in the site's own process, and prints what `MatchNight` needs."""
    club = Club(User.objects.create_user, names, finals="top2", public=True)
    rounds = {}
    for number in (1, 2, 3):
        rounds[number] = []
        for match in matches(club.season, title=f"Round {number}"):
            home, away = match.home.name, match.away.name
            if number == 1:
                club.play(home, 1, {1: 1})
            entries = club.entries(match, home, {number + 1: 1})
            if number == 2:
                submit_report(match=match, entries=entries, by=club.coaches[home])
            entries = msgspec.to_builtins(entries, str_keys=True)
            rounds[number].append({"id": match.pk, "home": home, "away": away, "entries": entries})
    for name in names:
        club.give(name, club.team(name).treasury + 100_000)
    sessions = {}
    for name, user in (club.coaches | {"boss": club.boss}).items():
        client = Client()
        client.force_login(user, "django.contrib.auth.backends.ModelBackend")
        sessions[name] = client.cookies["sessionid"].value
    teams = {name: club.team(name).pk for name in names}
    print(json.dumps([list(rounds.values()), sessions, teams]))


class MatchNight:
    """Each round's `entries` are ready to send: for Round 1, they correct who kicked the goal."""

    def __init__(self, site, names):
        self.site = site
        made = site.python(f"from {__name__} import set_up; set_up({names!r})")
        (self.played, self.reported, self.to_play), self.sessions, self.teams = json.loads(made)

    def _send(self, who, method, path, body, kind, port):
        headers = {"Cookie": f"sessionid={self.sessions[who]}; csrftoken={CSRF}"}
        headers |= {"X-CSRFToken": CSRF, "Content-Type": kind}
        return self.site.send(method, path, body, headers, port)

    def api(self, who, method, path, port=None, **body):
        sent = json.dumps(body) if body else None
        return self._send(who, method, f"/api/v1/{path}", sent, "application/json", port)

    def confirm(self, match, port=None):
        path, form = f"/matches/{match['id']}/confirm/", urlencode({"version": 1})
        kind = "application/x-www-form-urlencoded"
        return self._send(match["away"], "POST", path, form, kind, port)
