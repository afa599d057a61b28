"""The page that shows what an act will change, takes the rulings, and then does it."""

from collections.abc import Callable, Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from engine.errors import NotAllowed, Refusal, Stale
from teams.inputs import inputs, posted, under
from teams.review import Act, NeedsRuling, Review, carry_out, preview
from teams.services.adjustments import REASON


def review_page(
    request: HttpRequest,
    act_for: Callable[[str], Act],
    *,
    done: Callable[[Review], HttpResponse],
    title: str,
    button: str,
    back: str,
    rulebook_id: int,
    hidden: Mapping[str, object] | None = None,
    asks_reason: bool = True,
    template: str = "teams/review.html",
    context: Mapping[str, Any] | None = None,
) -> HttpResponse:
    """`act_for` takes the reason. The page posts to its own address, with `hidden` in the form."""
    typed = posted(request)
    rulings = {key: ruling for key, ruling in under("ruling-", typed).items() if ruling}
    refusal: Refusal | None = None
    if "go" in typed and "token" in typed:
        try:
            return done(carry_out(act_for(typed.get("reason", "")), rulings, typed["token"]))
        except NeedsRuling:
            refusal = Refusal("Make a ruling on each point first. Nothing has changed yet.")
        except NotAllowed:
            raise
        except Refusal as error:
            refusal = error
    page = {
        "review": preview(act_for("Preview"), rulings),
        "reason": inputs([REASON], typed, refusal) if asks_reason else [],
        "refusal": refusal if refusal and refusal.field != "reason" else None,
        "hidden": hidden or {},
        "title": title,
        "button": button,
        "back": back,
        "rulebook_id": rulebook_id,
    }
    status = 200 if refusal is None else 409 if isinstance(refusal, Stale) else 400
    return render(request, template, {**page, **(context or {})}, status=status)
