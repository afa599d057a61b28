"""The pages on which a team is changed."""

from collections.abc import Callable, Mapping, Sequence
from typing import cast

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts.models import User
from engine.building import limits, pick_fields
from engine.dice import SeededDice
from engine.errors import NotAllowed, Refusal
from engine.fields import Field
from engine.game import Pick
from engine.roster import Player
from teams.inputs import ANSWER, inputs, posted, sections, under, whole_number
from teams.models import LedgerEntry, Team
from teams.permissions import require_commissioner, require_manager
from teams.selectors import find_team, line
from teams.services import adjustments, advances, dealings, founding
from teams.views.pages import frame


def market(request: HttpRequest, pk: int) -> HttpResponse:
    team, user = _own_team(request, pk)
    if request.method == "POST":
        typed = posted(request)
        item, revision = typed.get("item", ""), whole_number(typed, "revision")
        _announce(
            request, lambda: dealings.buy(team=team, item=item, revision=revision, by=user).text
        )
        return redirect("team-market", pk)
    game, rules = team.game, team.rulebook.rules
    catalogue = game.catalogue(rules, team.race)
    found = limits(game, rules, team.roster)
    held = {limit.label: limit.used for limit in found}
    full = {limit.label for limit in found if limit.used >= limit.most}

    def obstacle(price: int, *labels: str) -> str:
        if full.intersection(labels):
            return "At the limit"
        return f"{price - team.treasury:,} short" if price > max(0, team.treasury) else ""

    page = {
        "size": found[0],
        "positions": [
            (
                p,
                held[p.name],
                [(stat, p.profile[stat.key]) for stat in game.stats if stat.key in p.profile],
                obstacle(p.price, p.name, p.group, found[0].label),
            )
            for p in catalogue.positions
        ],
        "items": [
            (item, held[item.label], obstacle(item.later_price, item.label))
            for item in catalogue.items
            if item.later_price is not None
        ],
        "actions": game.actions(team.roster, None),
        "builds_again": founding.can_build_again(team),
    }
    return render(request, "teams/market.html", frame(request, team) | page)


def hire(request: HttpRequest, pk: int) -> HttpResponse:
    team, user = _own_team(request, pk)
    game, rules = team.game, team.rulebook.rules
    position = game.catalogue(rules, team.race).position(request.GET.get("position", ""))
    suggested = {
        "number": team.roster.free_number(),
        "name": game.suggest_name(team.race, position, SeededDice()),
    }
    return _form(
        request,
        team,
        f"Hire: {position.name}",
        pick_fields(game, rules, position, False),
        lambda typed, revision: dealings.hire(
            team=team, pick=Pick(position.name, typed), revision=revision, by=user
        ),
        button="Hire",
        initial=suggested,
        intro=f"The listed price is {position.price:,} {game.words.gold}. "
        "You can undo a hire in the history until the next match.",
    )


def edit_team(request: HttpRequest, pk: int) -> HttpResponse:
    team, user = _own_team(request, pk, rostered=False)
    return _form(
        request,
        team,
        "Name and colours",
        founding.IDENTITY,
        lambda typed, _: founding.edit_team(team=team, identity=typed, by=user),
        initial={field.name: getattr(team, field.name) for field in founding.IDENTITY},
    )


def edit_player(request: HttpRequest, pk: int, id: int) -> HttpResponse:
    team, user = _own_team(request, pk)
    player = _player(team, id)
    return _form(
        request,
        team,
        f"Edit {player}",
        dealings.player_fields(team.game, player),
        lambda typed, _: dealings.edit_player(team=team, player=id, values=typed, by=user),
    )


def act(request: HttpRequest, pk: int, key: str, id: int | None = None) -> HttpResponse:
    team, user = _own_team(request, pk)
    player = None if id is None else _player(team, id)
    action = next((a for a in team.game.actions(team.roster, player) if a.key == key), None)
    if action is None:
        raise Refusal("That cannot be done now. It may have been done already.")
    return _form(
        request,
        team,
        f"{player}: {action.label}" if player else action.label,
        action.fields,
        lambda typed, revision: dealings.act(
            team=team, player=id, action=key, values=typed, revision=revision, by=user
        ),
    )


def adjust(request: HttpRequest, pk: int, id: int | None = None) -> HttpResponse:
    team, user = _own_team(request, pk)
    require_commissioner(user, team, "adjust a team")
    player = None if id is None else _player(team, id)
    return _form(
        request,
        team,
        f"Adjust {player or team}",
        [*adjustments.adjustment_fields(team, player), adjustments.REASON],
        lambda typed, revision: adjustments.adjust(
            team=team,
            player=id,
            values=typed,
            reason=typed.get("reason", ""),
            revision=revision,
            by=user,
        ),
        intro="Set the figures as they should be. The change shows in the history.",
    )


@require_POST
def retire(request: HttpRequest, pk: int, id: int) -> HttpResponse:
    team, user = _own_team(request, pk)
    _announce(request, lambda: dealings.retire(team=team, player=id, by=user).text)
    return redirect(team)


@require_POST
def undo(request: HttpRequest, pk: int, entry_id: int) -> HttpResponse:
    team, user = _own_team(request, pk)
    entry = get_object_or_404(team.ledger, pk=entry_id)
    _announce(request, lambda: dealings.undo(entry=entry, by=user).text)
    return redirect("team-history", pk)


def advance(request: HttpRequest, pk: int, id: int) -> HttpResponse:
    team, user = _own_team(request, pk)
    player = _player(team, id)
    typed = posted(request)
    answers, revision = under(ANSWER, typed), whole_number(typed, "revision")
    if not team.game.advances_due(player) or player.gone:
        messages.info(request, f"{player} has no advance to take.")
        return redirect(team)
    refusal = None
    if "save" in typed:
        try:
            entry = advances.take_advance(
                team=team, player=id, answers=answers, revision=revision, by=user
            )
        except Refusal as error:
            refusal = error
        else:
            messages.success(request, f"{entry.text}.")
            return redirect(team)
    team, table, _ = advances.work_out_advance(
        team=team, player=id, answers=answers, roll=[typed.get("roll", "")], by=user
    )
    offered = sorted({value for step in table.steps for value, _ in step.options})
    page = {
        "player": player,
        "stats": zip(team.game.stats, line(team.game, team.roster, player).stats, strict=True),
        "sections": sections(table.steps, answers),
        "refusal": refusal,
        "glossary": [
            (name, team.game.skills[name]) for name in offered if name in team.game.skills
        ],
    }
    status = 400 if refusal else 200
    return render(request, "teams/advance.html", frame(request, team) | page, status=status)


def _own_team(request: HttpRequest, pk: int, *, rostered: bool = True) -> tuple[Team, User]:
    team = find_team(request.user, pk)
    require_manager(request.user, team, "change it")
    if rostered and team.score_only:
        raise Refusal(f"{team} has results only, and no roster.")
    return team, cast(User, request.user)


def _player(team: Team, id: int) -> Player:
    if id not in team.roster.players:
        raise Http404
    return team.roster.players[id]


def _announce(request: HttpRequest, do: Callable[[], str]) -> None:
    try:
        messages.success(request, f"{do()}.")
    except Refusal as refusal:
        messages.error(request, refusal.message)


def _form(
    request: HttpRequest,
    team: Team,
    title: str,
    fields: Sequence[Field],
    save: Callable[[dict[str, str], int | None], object],
    *,
    button: str = "Save",
    initial: Mapping[str, object] | None = None,
    intro: str = "",
) -> HttpResponse:
    typed, refusal = posted(request), None
    if request.method == "POST":
        try:
            saved = save(typed, whole_number(typed, "revision"))
        except NotAllowed:
            raise
        except Refusal as error:
            refusal = error
        else:
            messages.success(request, f"{saved}." if isinstance(saved, LedgerEntry) else "Saved.")
            return redirect(team)
    shown = inputs(fields, typed or initial, refusal)
    page = {
        "title": title,
        "intro": intro,
        "button": button,
        "inputs": shown,
        "refusal": None if any(one.error for one in shown) else refusal,
    }
    status = 400 if refusal else 200
    return render(request, "teams/form.html", frame(request, team) | page, status=status)
