"""A commissioner's edits to the roster table."""

from typing import cast

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.models import User
from engine.catalogue import item_field, position_fields
from engine.errors import Refusal
from teams.inputs import inputs, posted
from teams.models import Rulebook
from teams.permissions import require_commissioner
from teams.services.roster_table import edit_roster_table


def edit(request: HttpRequest, *, rulebook: Rulebook) -> HttpResponse:
    require_commissioner(request.user, rulebook, "edit the roster table")
    game = rulebook.game
    race = request.GET.get("race", game.races[0])
    catalogue = game.catalogue(rulebook.rules, race)
    typed, refusal = posted(request), None
    if request.method == "POST":
        try:
            values = {} if "reset" in typed else typed
            by = cast(User, request.user)
            edit_roster_table(rulebook=rulebook, race=race, values=values, by=by)
        except Refusal as error:
            refusal = error
        else:
            messages.success(request, f"The {race} table is saved.")
            return redirect(request.get_full_path())
    page = {
        "rulebook": rulebook,
        "game": game,
        "race": race,
        "refusal": refusal,
        "positions": [(p, inputs(position_fields(p), typed, refusal)) for p in catalogue.positions],
        "items": inputs(map(item_field, catalogue.items), typed, refusal),
    }
    return render(request, "teams/table.html", page, status=400 if refusal else 200)
