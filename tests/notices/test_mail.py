import re

import pytest

from accounts.services import make_reset_link
from bloodrules.mail_server import mail_server
from engine.errors import Refusal
from jobs.runner import run_due
from notices.selectors import email_kinds
from teams.models import Team
from tests.leagues.seasons import between, win
from tests.notices.stand_ins import SITE

FORGOT = "/forgotten-password/"
NEW_PASSWORD = "a torpedo from fifty"


def test_one_variable_names_the_server():
    found = mail_server("smtp+tls://me%40club.test:p%2Fw@mail.test?from=a+b@club.test", SITE)
    assert found == ("smtp+tls", ("mail.test", 587, "me@club.test", "p/w"), "a+b@club.test")


@pytest.mark.parametrize(
    ("address", "site"),
    [
        ("smtp://me:hunter2@mail.test", SITE),
        ("imap://me:hunter2@mail.test?from=a@club.test", SITE),
        ("smtp://me:hunter2/x@mail.test?from=a@club.test", SITE),
        ("smtp://me:hunter2@mail.test?from=a@club.test", ""),
    ],
)
def test_a_bad_variable_is_refused_without_its_password(address, site):
    with pytest.raises(Refusal, match="BLOODRULES_MAIL") as refusal:
        mail_server(address, site)
    assert "hunter2" not in refusal.value.message


def test_a_name_stays_text_in_the_subject(season, coaches, postbox):
    match = between(season, "A", "B")
    Team.objects.filter(name="B").update(name="龍\r\nBcc: x@club.test =?utf-8?q?hi?=")
    win(match, "A")
    run_due()
    assert "beat 龍 Bcc: x@club.test = ?utf-8?q?hi?= 1.0 (6)" in postbox.subjects("a")[0]
    assert [mail["Bcc"] for mail in postbox.mail] == [None, None]


def test_a_busy_server_is_tried_again_and_a_refusal_is_shown_without_the_address(
    season, coaches, postbox, later, client, boss, caplog
):
    postbox.refusals = [451, 550]
    win(between(season, "A", "B"), "A")
    run_due()
    assert postbox.mail == []
    later(minutes=2)
    assert len(postbox.mail) == 1
    client.force_login(boss)
    page = client.get("/leagues/club/manage/messages/").text
    assert "(code 550)" in page
    assert "@club.test" not in page + caplog.text
    client.post("/leagues/club/manage/messages/", {"action": "dismiss"})
    assert "(code 550)" not in client.get("/leagues/club/manage/messages/").text


def test_a_person_who_has_left_is_not_emailed(season, coaches, postbox, later):
    postbox.refusals = [451, 451]
    win(between(season, "A", "B"), "A")
    run_due()
    coaches["a"].memberships.all().delete()
    later(minutes=2)
    assert [mail["To"] for mail in postbox.mail] == ["b@club.test"]


def test_the_link_in_an_email_turns_it_off_without_signing_in(season, coaches, postbox, client):
    win(between(season, "A", "B"), "A")
    run_due()
    mail = next(mail for mail in postbox.mail if mail["To"] == "a@club.test")
    path = mail["List-Unsubscribe"].strip("<> ").removeprefix(SITE)
    client.handler.enforce_csrf_checks = True
    client.get(path)
    assert client.post(path.replace(":", "0:")).status_code == 410
    assert len(email_kinds(coaches["a"])) == 4
    client.post(path)
    assert email_kinds(coaches["a"]) == []


def test_a_person_chooses_their_emails(client, boss):
    client.force_login(boss)
    client.post("/account/email/", {"kinds": ["deadline"]})
    assert email_kinds(boss) == ["deadline"]


def test_a_password_is_reset_by_mail_once(client, boss, postbox):
    pages = []
    for name in ("nobody", "BOSS", "boss@club.test"):
        pages.append(client.post(FORGOT, {"name": name}, follow=True).text)
        run_due()
    assert all("a link is on its way" in page for page in pages)
    (mail,) = postbox.mail
    path = re.search(rf"{SITE}(\S+)", mail.get_content())[1]
    client.post(path, {"password": NEW_PASSWORD})
    boss.refresh_from_db()
    assert boss.check_password(NEW_PASSWORD)
    assert client.get(path).status_code == 410


def test_with_no_mail_server_the_owner_makes_the_link(client, boss, owner):
    assert "This site sends no email" in client.get(FORGOT).text
    assert client.post(FORGOT, {"name": "boss"}).status_code == 200
    assert run_due() == 0
    client.post(make_reset_link(user=boss, by=owner), {"password": NEW_PASSWORD})
    boss.refresh_from_db()
    assert boss.check_password(NEW_PASSWORD)
