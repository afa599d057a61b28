"""Finds teams and players by any part of their names, among those that a person may see."""

import unicodedata
from typing import NamedTuple

import msgspec
from django.db.models import F, Q, TextField
from django.db.models.functions import Cast

from engine.fields import Field
from leagues.models import League
from leagues.permissions import Visitor, readable_leagues
from teams.models import Team

QUERY = Field("q", "A search", "text", "", most=60)
MOST_FOUND = 50
# Letters that Unicode does not take apart, and the apostrophe that a keyboard lacks.
PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i", "’": "'"})


class Named(msgspec.Struct):
    """As much of a player as a search reads."""

    id: int
    name: str
    number: int
    position: str
    gone: str = ""


class Names(msgspec.Struct):
    players: dict[int, Named] = {}


class Hit(NamedTuple):
    team: Team
    league: str  # its name, which is empty for a team in no league
    player: Named | None


class Found(NamedTuple):
    teams: list[Hit]
    players: list[Hit]
    more: bool  # whether either list was cut short


def search(query: str, user: Visitor, league: League | None = None) -> Found:
    """Every word must be in the name, whatever its case or accents. The closest come first."""
    wanted = _fold(str(QUERY.read(query)))
    if not (words := wanted.split()):
        return Found([], [], False)
    seen = Q(rulebook__season__league__in=readable_leagues(user))
    if user.is_active:
        seen |= Q(coach=user.pk, rulebook__season=None)
    among = Team.objects.filter(seen)
    if league:
        among = among.filter(rulebook__season__league=league)
    teams, players = [], []
    rows = among.values_list("pk", "name", Cast("roster", TextField()))
    for id, name, roster in rows.iterator():
        if all(word in _fold(name) for word in words):
            teams.append((_closeness(name, wanted), id, None))
        for player in msgspec.json.decode(roster, type=Names).players.values():
            folded = _fold(player.name)
            if words[0] in folded and all(word in folded for word in words):
                players.append((_closeness(player.name, wanted), id, player))
    best = [sorted(kind, key=lambda hit: hit[:2])[:MOST_FOUND] for kind in (teams, players)]
    shown = (
        Team.objects.defer("roster", "plan", "rolls")
        .annotate(league=F("rulebook__season__league__name"))
        .in_bulk({id for kind in best for _, id, _ in kind})
    )
    team_hits, player_hits = (
        [Hit(shown[id], shown[id].league or "", player) for _, id, player in kind] for kind in best
    )
    return Found(team_hits, player_hits, max(len(teams), len(players)) > MOST_FOUND)


def _fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold().translate(PLAIN))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _closeness(name: str, wanted: str) -> tuple[bool, bool, str]:
    folded = _fold(name)
    return folded != wanted, f" {wanted}" not in f" {folded}", folded
