from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib.auth import get_user
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts import services
from accounts.models import Link, User
from engine.errors import NotAllowed, Refusal
from tests.conftest import PASSWORD

pytestmark = pytest.mark.django_db

ADA = {"username": "ada", "password": PASSWORD, "display_name": "Ada Barassi"}


def sign_in(client, username, password=PASSWORD, **extra):
    return client.post("/sign-in/", {"username": username, "password": password}, **extra)


def test_the_first_link_creates_the_owner_and_ends_every_other_such_link(client):
    first, second = services.make_owner_link(), services.make_owner_link()
    client.post(first, ADA)
    owner = get_user(client)
    assert (str(owner), owner.is_superuser, owner.may_start_leagues) == ("Ada Barassi", True, True)
    for link in (first, second):
        assert Client().post(link, ADA | {"username": "bob"}).status_code == 410
    assert User.objects.count() == 1


def test_an_invitation_survives_a_mistake_and_then_works_once(client, owner):
    link = services.invite(invitee="Ada", may_start_leagues=True, by=owner)
    page = client.post(link, ADA | {"username": "OWNER", "password": "password"}).text
    assert "That username is taken" in page
    assert "too common" in page
    assert 'value="Ada Barassi"' in page
    client.post(link, ADA)
    assert (get_user(client).may_start_leagues, get_user(client).is_superuser) == (True, False)
    assert client.get(link).status_code == 410


def test_an_invitation_expires_and_its_secret_is_not_stored(client, owner):
    link = services.invite(invitee="Ada", may_start_leagues=False, by=owner)
    assert link.split("/")[2] not in str(Link.objects.values().get())
    Link.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert client.post(link, ADA).status_code == 410


def test_an_invitation_can_be_withdrawn(client, owner):
    client.force_login(owner)
    link = client.post("/people/", {"invitee": "Ada"}).context["address"]
    client.post(f"/people/links/{Link.objects.get().pk}/withdraw/")
    assert client.get(link).status_code == 410


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"username": "OwNeR"}, "username"),
        ({"username": "two words"}, "username"),
        ({"password": "short"}, "password"),
        ({"email": "nowhere"}, "email"),
    ],
)
def test_signing_up_names_the_field_at_fault(owner, change, field):
    with pytest.raises(Refusal) as refusal:
        services.sign_up(**ADA | change)
    assert refusal.value.field == field


def test_a_username_signs_in_with_any_capitals_and_signs_out(client, make_user):
    ada = make_user("ada")
    sign_in(client, "Ada ")
    assert get_user(client) == ada
    client.post("/sign-out/")
    assert get_user(client).is_anonymous


def test_five_wrong_passwords_lock_that_name_but_not_the_club(client, make_user):
    make_user("ada"), make_user("bob")
    for spelling in ("ada", "Ada", "ADA", " ada", "ａda"):
        sign_in(client, spelling, "wrong guess")
    assert "wrong guess" not in str(list(AccessAttempt.objects.values()))
    locked = sign_in(client, "ada")
    assert (locked.status_code, "Too many tries" in locked.text) == (429, True)
    assert sign_in(client, "bob").status_code == 302
    AccessAttempt.objects.update(attempt_time=timezone.now() - timedelta(minutes=16))
    assert sign_in(client, "ada").status_code == 302


@pytest.mark.parametrize("name", ["change-password", "delete-account"])
def test_guesses_at_the_current_password_are_locked_out_too(client, make_user, name):
    client.force_login(make_user("ada"))
    for guess in ["wrong guess"] * 5 + [PASSWORD]:
        answer = client.post(
            reverse(name), {"current_password": guess, "password": "a new long one"}
        )
    assert answer.status_code == 429
    assert "wrong guess" not in str(list(AccessAttempt.objects.values()))
    assert User.objects.get(username="ada").check_password(PASSWORD)


@pytest.mark.parametrize("username", ["a\0b", "x" * 1000, ""])
def test_an_impossible_username_is_just_a_failed_sign_in(client, username):
    assert sign_in(client, username).status_code == 200


def test_a_reset_link_lifts_the_lock_and_signs_other_browsers_out(client, make_user, owner):
    ada, stolen = make_user("ada"), Client()
    stolen.force_login(ada)
    for _ in range(5):
        sign_in(client, "ada", "wrong")
    older = services.make_reset_link(user=ada, by=owner)
    link = services.make_reset_link(user=ada, by=owner)
    assert client.get(older).status_code == 410
    client.post(link, {"password": "a brand new one"})
    assert get_user(stolen).is_anonymous
    assert sign_in(Client(), "ada", "a brand new one").status_code == 302
    assert client.get(link).status_code == 410


def test_recovering_the_owner_resets_the_password_and_makes_no_second_owner(client, owner):
    client.post(services.make_owner_link(), {"password": "a brand new one"})
    assert User.objects.get().check_password("a brand new one")


def test_a_person_changes_their_name_and_with_the_old_password_their_password(client, make_user):
    client.force_login(make_user("ada"))
    client.post("/account/", {"display_name": "<b>Ada</b>"})
    assert "&lt;b&gt;Ada" in client.get("/account/").text
    change = {"current_password": "wrong", "password": "a brand new one"}
    assert "not your current" in client.post("/account/password/", change).text
    client.post("/account/password/", change | {"current_password": PASSWORD})
    assert get_user(client).check_password("a brand new one")


def test_only_the_owner_manages_people(client, make_user):
    ada, bob = make_user(may_start_leagues=True), make_user()
    assert client.get("/people/").url == "/sign-in/?next=/people/"
    client.force_login(ada)
    assert client.get("/people/").status_code == 403
    assert client.post(f"/people/{bob.pk}/", {"action": "reset"}).status_code == 403
    with pytest.raises(NotAllowed):
        services.delete_account(user=bob, by=ada)


def test_the_owner_allows_deactivates_and_reactivates(client, make_user, owner):
    ada, hers = make_user("ada"), Client()
    hers.force_login(ada)
    client.force_login(owner)
    client.post(f"/people/{ada.pk}/", {"action": "allow"})
    assert get_user(hers).may_start_leagues
    client.post(f"/people/{ada.pk}/", {"action": "deactivate"})
    assert get_user(hers).is_anonymous
    assert sign_in(hers, "ada").status_code == 200
    client.post(f"/people/{ada.pk}/", {"action": "reactivate"})
    assert sign_in(hers, "ada").status_code == 302


@pytest.mark.parametrize("action", ["deactivate", "delete"])
def test_the_site_cannot_lose_its_owner(client, owner, action):
    client.force_login(owner)
    assert client.post(f"/people/{owner.pk}/", {"action": action}).status_code == 400
    assert services.find_owner() == owner


def test_deleting_an_account_erases_the_person_and_keeps_the_row(client, make_user):
    ada = make_user("ada", display_name="Ada", email="ada@example.org")
    client.force_login(ada)
    client.post("/account/delete/", {"current_password": PASSWORD})
    ada.refresh_from_db()
    assert (str(ada), ada.email, ada.is_active) == (f"Former coach {ada.pk}", "", False)
    assert services.sign_up(**ADA) != ada
    with pytest.raises(Refusal, match="deleted"):
        services.set_active(user=ada, active=True, by=None)


def test_the_people_page_takes_the_same_queries_for_any_number(
    client, owner, make_user, django_assert_num_queries
):
    client.force_login(owner)
    for _ in range(2):
        services.make_reset_link(user=make_user(), by=owner)
        with django_assert_num_queries(5):
            client.get("/people/")
