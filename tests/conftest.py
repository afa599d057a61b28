"""Fixtures for the whole suite."""

import itertools
import os
import shutil
from pathlib import Path

import pytest

from engine.dice import SeededDice

PASSWORD = "a long drop punt"
BESIDE_THE_PROJECT = Path(__file__).resolve().parents[2]
POSTGRES_FOLDERS = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)


def needs(*programs):
    """Return the path of the first of these programs that is installed, or skip the test.

    With BLOODRULES_NO_SKIPS set, as in CI, a missing program fails the test instead.
    """
    folders = os.pathsep.join([os.environ["PATH"], *map(str, POSTGRES_FOLDERS)])
    for program in programs:
        if path := shutil.which(program, path=folders):
            return path
    return missing(f"{programs[0]} is not installed")


def missing(reason):
    if os.environ.get("BLOODRULES_NO_SKIPS"):
        pytest.fail(reason)
    pytest.skip(reason)


def published(name):
    """Return this file of published data from a folder beside the project, or skip the test."""
    found = sorted(BESIDE_THE_PROJECT.glob(f"*/{name}"))
    return found[0] if found else pytest.skip(f"no folder beside the project holds {name}")


def seed_site_dice(monkeypatch):
    """Make the site's own rolls differ from one to the next, but not from run to run."""
    numbers, start = itertools.count(), SeededDice.__init__

    def seeded(dice, seed=None):
        start(dice, f"site-{next(numbers)}" if seed is None else seed)

    monkeypatch.setattr(SeededDice, "__init__", seeded)


@pytest.fixture(autouse=True)
def repeatable_dice(monkeypatch):
    seed_site_dice(monkeypatch)


@pytest.fixture
def make_user(db, django_user_model):
    """make_user("ada", may_start_leagues=True). Everyone's password is PASSWORD."""
    numbers = itertools.count(1)

    def make(username=None, *, password=PASSWORD, **fields):
        username = username or f"person{next(numbers)}"
        return django_user_model.objects.create_user(username, password, **fields)

    return make


@pytest.fixture
def owner(make_user):
    return make_user("owner", is_superuser=True, may_start_leagues=True)


@pytest.fixture
def club(make_user):
    from tests.club import Club  # it imports models, so must wait for Django

    return Club(make_user, finals="top2")


@pytest.fixture(scope="session")
def afl():
    """The folder of published AFL seasons, which is not part of the project."""
    return published("afl/2005-results.csv").parent
