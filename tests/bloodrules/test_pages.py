"""What every page shares: refusals, headers, assets, health, the admin and the log."""

import gzip
import logging
import re
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.db import OperationalError, connection
from django.test import Client
from django.urls import include, path
from django.utils import timezone

from bloodrules.admin_site import site
from bloodrules.logs import SecretHidingFormatter
from bloodrules.tags import guernsey
from engine import errors
from jobs.models import Job

pytestmark = [pytest.mark.django_db, pytest.mark.urls(__name__)]


def refuse(request, kind):
    raise getattr(errors, kind)("The <siren> has gone.")


urlpatterns = [path("refuse/<kind>/", refuse), path("", include("bloodrules.urls"))]
handler400 = "bloodrules.views.bad_request"
handler404 = "bloodrules.views.not_found"
handler500 = "bloodrules.views.server_error"


@pytest.mark.parametrize(
    ("kind", "status"), [("Refusal", 400), ("NotAllowed", 403), ("Stale", 409)]
)
def test_a_refusal_becomes_a_page_that_says_why(client, make_user, kind, status):
    client.force_login(make_user())
    response = client.post(f"/refuse/{kind}/")
    assert response.status_code == status
    assert "The &lt;siren&gt; has gone." in response.text


def test_a_visitor_is_sent_to_sign_in_and_then_back_to_a_page(client):
    address = "/refuse/NotAllowed/"
    assert client.get(address).url == f"/sign-in/?next={address}"
    assert client.post(address, headers={"Referer": "/team/"}).url == "/sign-in/?next=/team/"
    assert client.get(address, headers={"HX-Request": "true"})["HX-Redirect"] == "/sign-in/?next=/"


def test_missing_pages_crashes_and_stale_forms_get_our_own_pages():
    client = Client(enforce_csrf_checks=True, raise_request_exception=False)
    assert "no page here" in client.get("/nowhere/").text
    assert "dropped the ball" in client.get("/refuse/Unknown/").text
    assert "form has expired" in client.post("/sign-in/").text


def test_an_oversized_upload_and_a_null_character_are_refused(client):
    response = client.post("/sign-in/", CONTENT_LENGTH=str(50 * 2**20 + 1))
    assert (response.status_code, "The limit is 50 MB" in response.text) == (413, True)
    assert client.get("/people/?q=%00").status_code == 400


@pytest.mark.parametrize("body", ["a=1&" * 5001, "a=" + "1" * 10 * 2**20], ids=["fields", "bytes"])
def test_an_oversized_form_is_refused(client, body):
    response = client.post("/sign-in/", body, "application/x-www-form-urlencoded")
    assert (response.status_code, "more than the site accepts" in response.text) == (400, True)


def test_a_page_and_its_assets_are_compressed_cached_and_small(client):
    client.defaults["HTTP_ACCEPT_ENCODING"] = "gzip"
    page = client.get("/sign-in/")
    assert "default-src 'self'" in page["Content-Security-Policy"]
    assert "unsafe" not in page["Content-Security-Policy"]
    assets = set(re.findall(r'"(/static/[^"]+)"', gzip.decompress(page.content).decode()))
    assert len(assets) == 4
    sent = len(page.content)
    for address in assets:
        response = client.get(address)
        assert re.search(r"\?v=\w{10}$", address)
        assert response["Content-Encoding"] == "gzip"
        assert "max-age=31536000" in response["Cache-Control"]
        sent += len(response.getvalue())
    assert sent < 40_000


def test_each_guernsey_pattern_is_its_own_drawing_and_colours_stay_text():
    patterns = ["plain", "stripes", "hoops", "sash", "yoke", "vee"]
    drawings = {guernsey(SimpleNamespace(colour='"><b', trim="#fff", pattern=p)) for p in patterns}
    assert len(drawings) == 6
    assert not any("<b" in drawing for drawing in drawings)


def test_health_reports_stalled_jobs_and_a_lost_database(client):
    def lost(*_):
        raise OperationalError("gone")

    assert client.get("/healthz").json() == {"status": "ok", "database": "ok", "jobs": "ok"}
    Job.objects.create(task="any", run_at=timezone.now() - timedelta(minutes=5))
    assert client.get("/healthz").json()["status"] == "degraded"
    with connection.execute_wrapper(lost):
        assert client.get("/healthz").status_code == 503


def test_the_admin_is_the_owners_and_only_reads(client, owner, make_user):
    coach = make_user()
    assert client.get("/admin/", follow=True).request["PATH_INFO"] == "/sign-in/"
    client.force_login(coach)
    assert client.get("/admin/", follow=True).status_code == 403
    client.force_login(owner)
    assert coach.password not in client.get(f"/admin/accounts/user/{coach.pk}/change/").text
    assert client.post(f"/admin/accounts/user/{coach.pk}/delete/").status_code == 403
    for model in site._registry:
        table = f"/admin/{model._meta.app_label}/{model._meta.model_name}/"
        assert client.get(table).status_code == 200
        assert client.get(table + "add/").status_code == 403


@pytest.mark.parametrize(
    ("message", "logged"),
    [
        ("Gone: /welcome/pJ3-x_9aQ2LmZ7rT0vBn4cKe8sWd1yHu/", "Gone: /welcome/[hidden]/"),
        ("to redis://:hunter2@cache:6379/0", "to redis://:[hidden]@cache:6379/0"),
        ("smtp://ada@club.example:p@ss@mail/", "smtp://ada@club.example:[hidden]@mail/"),
        ("Not Found: /leagues/demo/", "Not Found: /leagues/demo/"),
    ],
)
def test_the_log_hides_link_secrets_and_passwords(message, logged):
    assert SecretHidingFormatter().format(logging.makeLogRecord({"msg": message})) == logged
