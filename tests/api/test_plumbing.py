"""Tokens, errors, retries, limits and pages: what every operation shares."""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone

from accounts.services import set_active
from api import tasks, tokens
from api.models import KeptAnswer, Token
from engine.errors import Refusal
from leagues.models import League
from tests.api.club import LEAGUE, Caller
from tests.bloodrules.sites import ROOT

KEY = {"Idempotency-Key": "start-1"}


def test_a_token_is_shown_once_and_works_until_it_is_revoked(client, make_user):
    client.force_login(make_user("ada"))
    assert "/account/tokens/" in client.get("/account/").text
    page = client.post("/account/tokens/", {"name": "<Bot>", "days": 0})
    [secret] = re.findall(r"br_\w+", page.text)
    listed = client.get("/account/tokens/").text
    assert "&lt;Bot&gt;" in listed
    assert secret not in listed + str(list(Token.objects.values()))

    bot = Client(headers={"Authorization": f"Bearer {secret}"})
    assert bot.get("/api/v1/me/").json()["username"] == "ada"
    token = Token.objects.get(used_at__isnull=False)
    stranger = Client()
    stranger.force_login(make_user())
    assert stranger.post(f"/account/tokens/{token.pk}/revoke/").status_code == 404
    client.post(f"/account/tokens/{token.pk}/revoke/")
    refused = bot.get("/api/v1/me/")
    assert (refused.status_code, refused["WWW-Authenticate"]) == (401, "Bearer")


def test_a_token_stops_when_it_expires_or_its_account_is_deactivated(boss, outsider):
    Token.objects.filter(user=boss.user).update(expires_at=timezone.now())
    set_active(user=outsider.user, active=False, by=None)
    for caller in (boss, outsider):
        assert caller.get("leagues/", 401)["code"] == "not_signed_in"


def test_a_read_only_token_cannot_write(boss):
    reader = Caller(boss.user, read_only=True)
    assert reader.get("me/")["username"] == "boss"
    assert reader.post("leagues/", {"name": "Club"}, 403)["message"] == "That token can only read."


def test_a_person_has_only_so_many_tokens(boss):
    for _ in range(tokens.MOST_TOKENS - 1):
        tokens.make_token(name="More", by=boss.user)
    with pytest.raises(Refusal, match="Revoke one first"):
        tokens.make_token(name="More", by=boss.user)


def test_a_cookie_can_read_but_another_site_cannot_write_with_it(boss):
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(boss.user)
    assert browser.get("/api/v1/me/").json()["username"] == "boss"
    forged = browser.post("/api/v1/leagues/", {"name": "Club"}, "application/json")
    assert (forged.status_code, forged.json()["code"]) == (403, "not_allowed")


@pytest.mark.parametrize(
    ("request_line", "body", "status", "code", "field"),
    [
        ("GET nowhere/", None, 404, "not_found", ""),
        ("POST leagues", {"name": "A"}, 404, "not_found", ""),
        ("GET teams/99999999999999999999/", None, 404, "not_found", ""),
        ("GET leagues/?page=2", None, 404, "not_found", ""),
        ("DELETE leagues/", None, 405, "wrong_method", ""),
        ("GET leagues/?name=%00", None, 400, "invalid", ""),
        ("GET leagues/?page_size=501", None, 400, "invalid", "page_size"),
        ("GET leagues/?gmae=x", None, 400, "invalid", "gmae"),
        ("POST leagues/", {}, 400, "invalid", "name"),
        ("POST leagues/", [], 400, "invalid", ""),
        ("POST leagues/", {"name": 1}, 400, "invalid", "name"),
        ("POST leagues/", {"name": "\ud800"}, 400, "invalid", ""),
        ("POST leagues/", {"name": "A", "slug": "\0"}, 400, "invalid", "slug"),
        ("POST leagues/", {"name": "A", "pubilc": True}, 400, "invalid", "pubilc"),
        ("POST leagues/", {"name": "A", "time_zone": "Mars"}, 400, "refused", "time_zone"),
        ("GET people/", None, 403, "not_allowed", ""),
    ],
)
def test_every_error_has_one_shape(boss, request_line, body, status, code, field):
    error = boss(*request_line.split(), body, status)
    assert error.pop("message")
    assert error == {"code": code, "field": field}


def test_unreadable_bodies_and_crashes_have_that_shape_too(boss, settings, monkeypatch):
    def code(body, kind="application/json"):
        response = boss.client.post("/api/v1/leagues/", body, kind)
        return response.status_code, response.json()["code"]

    assert code("{") == code("[" * 100_000) == (400, "invalid")
    assert code("name=A", "text/plain") == (415, "not_json")
    boss.client.raise_request_exception = False
    monkeypatch.setattr("leagues.services.leagues.start_league", None)
    assert code('{"name": "A"}') == (500, "server_error")
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 5
    assert code('{"name": "A"}') == (413, "too_big")


def test_a_slip_deep_in_a_body_is_named(club):
    def fault(**body):
        return club.ann.post(club.match + "reports/", {"entries": {}} | body, 400)

    misspelt = fault(entries={"home": {"talies": {}}})
    assert misspelt["field"] == "entries.home.talies"
    assert "Did you mean tallies?" in misspelt["message"]
    assert fault(entries={"shootout": [2**31, 0]})["field"] == "entries.shootout[0]"
    for moment in ("2026-03-01T19:30", "0001-01-01T00:00:00+10:00"):
        assert fault(played_at=moment)["field"] == "played_at"


def test_a_write_with_a_key_is_done_once(boss, owner):
    first = boss.send("POST", "leagues/", {"name": "Club", "public": True}, **KEY)
    again = boss.send("POST", "leagues/", {"public": True, "name": "Club"}, **KEY)
    assert (again.status_code, again.content) == (201, first.content)
    assert (first.get("Idempotent-Replayed"), again["Idempotent-Replayed"]) == (None, "true")
    assert boss.post("leagues/", {"name": "Other"}, 422, **KEY)["code"] == "key_reused"
    assert League.objects.count() == 1
    assert Caller(owner).post("leagues/", {"name": "Theirs"}, **KEY)["slug"] == "theirs"

    KeptAnswer.objects.filter(user=boss.user).update(made_at=timezone.now() - timedelta(hours=25))
    tasks.forget_old_answers.function(None)
    assert KeptAnswer.objects.get().user == owner


def test_twins_sent_at_once_are_done_once(transactional_db, boss):
    twins = [Caller(boss.user) for _ in range(4)]

    def start(caller):
        try:
            return caller.post("leagues/", {"name": "Club"}, **KEY)["slug"]
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(start, twins)) == ["club"] * 4
    assert League.objects.count() == 1


def test_an_answer_with_a_secret_is_not_kept(owner):
    caller = Caller(owner)
    assert "/welcome/" in caller.post("people/links/", {"invitee": "Ada"}, **KEY)["address"]
    assert KeptAnswer.objects.get().body is None
    caller.post("people/links/", {"invitee": "Ada"}, 422, **KEY)
    assert caller.get("people/links/")["count"] == 1


def test_each_person_and_each_address_has_a_rate_limit(boss, outsider, visitor, settings):
    settings.API_RATE = 4
    assert [boss.send("GET", "me/").status_code for _ in range(5)] == [200] * 4 + [429]
    refused = Caller(boss.user).send("GET", "me/")
    assert refused.json()["code"] == "too_many_requests"
    assert 0 < int(refused["Retry-After"]) <= 60
    outsider.get("me/")
    claims = ({"X-Forwarded-For": f"192.0.2.{n}"} for n in range(3))
    assert [visitor.send("GET", "games/", **c).status_code for c in claims] == [200, 200, 429]
    settings.API_RATE = 0
    boss.get("me/")


def test_following_next_gives_the_whole_list(club):
    names, address = [], f"/api/v1/{LEAGUE}teams/?page_size=1"
    while address:
        page = club.ann.client.get(address).json()
        names += [team["name"] for team in page["results"]]
        address = page["next"]
    assert (names, page["count"]) == (["Ants", "Bees"], 2)


def test_a_command_loads_none_of_the_apis_libraries():
    code = (
        "import django, sys; django.setup();"
        "from django.urls import reverse; reverse('home');"
        "from jobs.queue import all_tasks; all_tasks();"
        "print({'rest_framework', 'drf_spectacular'} & set(sys.modules))"
    )
    loaded = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert loaded.stdout == "set()\n", loaded.stderr
