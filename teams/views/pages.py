"""The pages that show a team."""

from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from engine.building import breach, limits
from engine.changes import Join, PlayerChange
from teams import selectors
from teams.models import LedgerEntry, Team
from teams.permissions import can_manage_team, commissions
from teams.services.dealings import UNDOABLE
from teams.wording import labels


def frame(request: HttpRequest, team: Team) -> dict[str, Any]:
    """What every page of a team needs."""
    return {
        "team": team,
        "game": team.game,
        "manages": can_manage_team(request.user, team),
        "commissioner": commissions(request.user, team),
        "tab": "league-teams",
    }


def roster(request: HttpRequest, pk: int) -> HttpResponse:
    team = selectors.find_team(request.user, pk)
    page = frame(request, team)
    if not team.score_only:
        game, rules, players = team.game, team.rulebook.rules, team.roster.active
        items = game.catalogue(rules, team.race).items
        page |= {
            "lines": selectors.lines(game, team.roster),
            "former": [player for player in team.roster.players.values() if player.gone],
            "stock": [(item, team.roster.stock.get(item.key, 0)) for item in items],
            "working": game.rating(rules, team.roster)[1],
            "glossary": selectors.glossary(game, players),
        }
        if page["manages"]:
            found = limits(game, rules, team.roster)
            page["breaches"] = [*filter(None, (breach(limit, founding=False) for limit in found))]
            page["urgent"] = [
                (player, action)
                for player in (None, *players)
                for action in game.actions(team.roster, player)
                if action.urgent
            ]
    return render(request, "teams/roster.html", page)


def history(request: HttpRequest, pk: int) -> HttpResponse:
    team = selectors.find_team(request.user, pk)
    entries = team.ledger.select_related("by", "struck_by").reverse()
    page = Paginator(entries, 60).get_page(request.GET.get("page"))
    context = frame(request, team) | {"page": page, "moments": selectors.timeline(team, [*page])}
    if context["commissioner"]:
        context |= {"undoable": (*UNDOABLE, LedgerEntry.Kind.ADJUSTMENT), "since": 0}
    elif context["manages"]:
        played = team.ledger.filter(kind=LedgerEntry.Kind.MATCH, struck_at=None)
        context |= {"undoable": UNDOABLE, "since": played.values_list("order", flat=True).last()}
    return render(request, "teams/history.html", context)


def player(request: HttpRequest, pk: int, id: int) -> HttpResponse:
    team = selectors.find_team(request.user, pk)
    if (player := team.roster.players.get(id)) is None:
        raise Http404
    names = labels(team.rulebook, team.race)
    story = []
    for entry in team.ledger.filter(struck_at=None).exclude(kind=LedgerEntry.Kind.SEASON).reverse():
        words = [
            change.words(names)
            for change in entry.changes
            if (isinstance(change, PlayerChange) and change.player == id)
            or (isinstance(change, Join) and change.recruit.id == id)
        ]
        if any(words):
            story.append(selectors.Moment(entry, [*filter(None, words)], 0))
    line = selectors.line(team.game, team.roster, player)
    page = {
        "line": line,
        "player": player,
        "stats": zip(team.game.stats, line.stats, strict=True),
        "record": zip(team.game.records, line.record, strict=True),
        "glossary": selectors.glossary(team.game, [player]),
        "actions": () if player.gone else team.game.actions(team.roster, player),
        "story": story,
    }
    return render(request, "teams/player.html", frame(request, team) | page)
