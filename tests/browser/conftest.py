"""Playwright on the installed Chromium. `page.goto("/")` reaches a live copy of the site."""

import os

import pytest
from playwright.sync_api import expect

from tests.conftest import PASSWORD, needs

# Playwright keeps an event loop running, which Django mistakes for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1280, "height": 900}


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    return browser_type_launch_args | {
        "executable_path": needs("chromium", "chromium-browser", "google-chrome"),
        "args": ["--disable-gpu", "--disable-quic"],
    }


@pytest.fixture
def browser_context_args(browser_context_args, live_server):
    return browser_context_args | {"base_url": live_server.url, "viewport": DESKTOP}


@pytest.fixture
def page(transactional_db, page):
    """A page that fails its test on a script error or a breach of the content security policy."""
    faults = []

    def note_breach(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", note_breach)
    page.set_default_timeout(30_000)
    expect.set_options(timeout=30_000)
    yield page
    assert faults == []


@pytest.fixture
def sign_in(page):
    """sign_in(user) signs the page in through the form, in place of whoever was there."""

    def sign_in(user, password=PASSWORD):
        page.context.clear_cookies()
        page.goto("/sign-in/")
        page.get_by_label("Username").fill(user.username)
        page.get_by_label("Password").fill(password)
        page.get_by_role("button", name="Sign in").click()
        page.wait_for_url(lambda url: "/sign-in/" not in url)

    return sign_in
