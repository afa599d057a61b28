"""The frame that every page shares, and site.js."""

from playwright.sync_api import expect

from accounts import services
from jobs.queue import enqueue
from jobs.runner import run_due
from tests.browser.conftest import PHONE
from tests.conftest import PASSWORD
from tests.jobs.drills.tasks import square


def add_to_page(page, html):
    page.evaluate(
        "html => { const m = document.querySelector('main'); m.innerHTML = html; htmx.process(m) }",
        html,
    )


def test_the_owner_sets_up_the_site_and_invites_someone_on_a_phone(page):
    page.set_viewport_size(PHONE)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(services.make_owner_link())
    page.get_by_label("Your name").fill("A very long name that must not widen the page at all")
    page.get_by_label("Username").fill("ada")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Create account").click()
    page.locator(".masthead summary").click()
    page.get_by_role("navigation", name="Account").get_by_role("link", name="People").click()
    page.get_by_label("Their name").fill("Bob")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    page.get_by_role("button", name="Make a link").click()
    page.get_by_role("button", name="Copy the link").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    page.goto(page.evaluate("navigator.clipboard.readText()"))
    expect(page.get_by_label("Your name")).to_have_value("Bob")


def test_a_stepper_stays_within_its_limits(page):
    page.goto("/sign-in/")
    add_to_page(
        page,
        """<span class="stepper"><button data-step="-1">less</button>
        <input type="number" min="0" max="2"><button data-step="1">more</button></span>""",
    )
    page.evaluate("seen = []; document.addEventListener('input', e => seen.push(e.target.value))")
    for name in ["more"] * 3 + ["less"] * 3:
        page.get_by_role("button", name=name).click()
    assert page.evaluate("seen") == ["1", "2", "1", "0"]


def test_a_refused_or_unanswered_live_request_says_why_and_keeps_the_form(page, owner, sign_in):
    sign_in(owner)
    page.goto("/account/")
    add_to_page(page, f'<button hx-post="/people/{owner.pk}/" hx-swap="outerHTML">Try</button>')
    page.get_by_role("button", name="Try").click()
    expect(page.locator("#messages")).to_contain_text("Choose what to do")
    page.context.set_offline(True)
    page.get_by_role("button", name="Try").click()
    expect(page.locator("#messages")).to_contain_text("did not answer")


def test_a_dangerous_button_asks_first(page, owner, make_user, sign_in):
    make_user("bob", is_active=False)
    sign_in(owner)
    page.goto("/people/")
    page.once("dialog", lambda dialog: dialog.dismiss())
    page.get_by_role("button", name="Delete").click()
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Delete").click()
    expect(page.locator("#messages")).to_contain_text("bob's account is deleted")


def test_a_jobs_page_follows_it_to_the_end(page, owner, sign_in):
    sign_in(owner)
    page.goto(f"/jobs/{enqueue(square, {'number': 2}, by=owner).pk}/")
    expect(page.get_by_role("progressbar")).to_be_visible()
    run_due()
    expect(page.get_by_text("This job is done.")).to_be_visible()
