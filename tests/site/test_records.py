"""The admin, the log and a deleted account, on a site with something in every table."""

import logging

from django.apps import apps
from django.conf import settings
from django.db import connection
from django.test import Client

from accounts.models import Link
from accounts.services import delete_account, make_reset_link, update_profile
from api.models import Token
from bloodrules.admin_site import site
from bloodrules.logs import SecretHidingFormatter
from teams import ledger
from teams.models import Team
from tests.site.conftest import WEBHOOK_TOKEN, client_of
from tests.site.visits import visit


def secrets_of(world):
    return [WEBHOOK_TOKEN, *(one for one in world.secrets.values() if isinstance(one, str))]


def test_the_admin_shows_every_table_but_no_secret_and_deletes_nothing(world):
    owner = client_of(world.owner)
    secrets = [*secrets_of(world), Link.objects.get().digest, Token.objects.get().digest]
    secrets.append(world.private.boss.password)
    ours = [
        m for m in apps.get_models() if (settings.ASSETS_DIR / m.__module__.split(".")[0]).is_dir()
    ]
    assert set(ours) == set(site._registry)
    for model in ours:
        table = f"/admin/{model._meta.app_label}/{model._meta.model_name}/"
        seen = [visit(owner, "GET", table)]
        # The private league's rows come first, and its commissioner is the first person.
        if row := model.objects.order_by("pk").first():
            seen.append(visit(owner, "GET", f"{table}{row.pk}/change/"))
            chosen = {"action": "delete_selected", "_selected_action": row.pk, "post": "yes"}
            assert not visit(owner, "POST", table, data=chosen).changed
            for act in ("change", "delete"):
                assert visit(owner, "POST", f"{table}{row.pk}/{act}/", data=chosen).status == 403
        for page in seen:
            assert page.status == 200, table
            assert "<x-x" not in page.text
            assert not [secret for secret in secrets if secret in page.text], table
    assert "A1&lt;" in owner.get(f"/admin/teams/team/{world.private.team.pk}/change/").text
    assert owner.get("/admin/leagues/invitation/?token__startswith=a").status_code == 400


def test_the_log_holds_no_secret_even_when_a_page_fails(world, caplog):
    secret, boss = world.secrets, world.private.boss
    reset = make_reset_link(user=boss, by=None)
    paths = [reset, f"/welcome/{secret['welcome']}/", f"/join/{secret['league-join']}/"]
    paths += [f"/calendars/{secret['secret-calendar']}/league.ics"]
    paths += [f"/stop-email/{secret['stop-email']}/"]
    paths += [f"/api/webhooks/1/{WEBHOOK_TOKEN}", f"/api/v1/{secret['api']}/"]
    bearer = {"Authorization": f"Bearer {secret['api']}"}

    def fail(execute, sql, params, many, context):
        raise RuntimeError("The database has gone.")

    visitor = Client(enforce_csrf_checks=True, raise_request_exception=False)
    for path in (*paths, "/api/v1/me/"):
        visitor.post(path, headers=bearer)
        visitor.get(path + "more", headers=bearer)
        with connection.execute_wrapper(fail):
            visitor.get(path, headers=bearer)
    logged = [record for record in caplog.records if record.levelno >= logging.WARNING]
    log = "\n".join(map(SecretHidingFormatter().format, logged))
    assert log.count("RuntimeError: The database has gone.") >= 6
    hidden = [*secrets_of(world), reset.split("/")[2], secret["stop-email"].partition(":")[2]]
    assert not [one for one in hidden if one in log]


def test_a_deleted_accounts_history_stays_and_still_says_who_did_what(world):
    story = world.public
    match, coach = story.disputed, story.coach
    (opponent,) = {match.home.coach, match.away.coach} - {coach}
    for person in (coach, opponent, story.boss):
        delete_account(user=person, by=world.owner)
    pages = [f"/teams/{story.team.pk}/{page}" for page in ("", "history/", "matches/")]
    pages += [f"/leagues/open/{page}" for page in ("teams/", "spreadsheets/teams.csv")]
    pages += [f"/matches/{one.pk}/" for one in (match, story.corrected)]
    seen = [visit(Client(), "GET", page) for page in pages]
    assert {page.status for page in seen} == {200}
    assert not [
        name for page in seen for name in ("Ada", "Di", "Boss") if f"Open {name}" in page.text
    ]
    team, history, *_, disputed, corrected = (page.text for page in seen)
    assert f"Former coach {coach.pk}" in team
    assert f"Former coach {story.boss.pk}" in history
    assert f"Reported by Former coach {coach.pk}," in disputed
    assert f"Disputed by Former coach {opponent.pk}:" in disputed
    assert f"Voided by Former coach {story.boss.pk}," in corrected
    assert ledger.differences(Team.objects.get(pk=story.team.pk)) == []
    assert Team.objects.get(pk=story.team.pk).coach is None


def test_a_team_shows_its_coachs_new_name(world):
    coach = world.public.coach
    update_profile(user=coach, display_name="Adelaide", email="", by=coach)
    assert Team.objects.get(pk=world.public.team.pk).coach_name == "Adelaide"
