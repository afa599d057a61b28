from typing import NamedTuple

import pytest
from django.db import transaction
from django.test import Client

from accounts import services
from accounts.models import Link, User
from api.tokens import make_token
from engine.registry import GAMES
from jobs.runner import run_due
from notices.mail import stop_path
from notices.services.calendar_keys import make_calendar_key
from notices.services.channels import set_webhook
from simulations.services.trials import start_trial
from tests.conftest import seed_site_dice
from tests.site.addresses import examples
from tests.site.world import Story, tell_story

PRIVATE = "Hush"  # in every name and note of the private league
WEBHOOK_TOKEN = "w3bh00k-" * 8


def hostile(mark):
    """Text that would be a formula, a tag, an attribute or a calendar's list, were it not text."""
    return lambda words: f"={mark} {words}<x-x>\"x-x'x-x;,"


class World(NamedTuple):
    private: Story
    public: Story
    other_games: list[Story]
    owner: User
    outsider: User
    secrets: dict  # the private league's and its commissioner's, by the address that takes each

    def paths(self, address, story):
        return [address.path(parts) for parts in examples(address, story, self.secrets)]


def make_world():
    main, *others = GAMES
    private = tell_story("hidden", main, public=False, say=hostile(PRIVATE))
    public = tell_story("open", main, public=True, say=hostile("Open"))
    others = [
        tell_story(f"game-{number}", game, public=True, say=hostile("Else"))
        for number, game in enumerate(others)
    ]
    boss, league = private.boss, private.league
    owner = User.objects.create_superuser("owner")
    secrets = {
        "welcome": services.invite(invitee="Eve", may_start_leagues=False, by=owner).split("/")[2],
        "link_id": Link.objects.get().pk,
        "league-join": league.invitations.get().token,
        "secret-calendar": make_calendar_key(league=league, by=boss),
        "stop-email": stop_path(boss).split("/")[2],
        "api": make_token(name=hostile(PRIVATE)("Bot"), by=boss),
        "token_id": boss.tokens.get().pk,
        "job_id": start_trial(team=private.team, matches=10, by=boss).pk,
    }
    run_due()
    # Last, so that no job has anything to post to it.
    address = f"https://discord.com/api/webhooks/1/{WEBHOOK_TOKEN}"
    set_webhook(league=league, address=address, by=boss)
    return World(private, public, others, owner, User.objects.create_user("outsider"), secrets)


@pytest.fixture(scope="module")
def shared_world(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), transaction.atomic():
        with pytest.MonkeyPatch.context() as monkeypatch:
            seed_site_dice(monkeypatch)
            made = make_world()
        yield made
        transaction.set_rollback(True)


@pytest.fixture
def world(shared_world, db, settings):
    """Made once for a module. What each test changes is rolled back."""
    settings.API_RATE = 0
    return shared_world


def client_of(user):
    client = Client(raise_request_exception=False)
    if user:
        client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client
