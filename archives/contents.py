"""What a league's file holds. A test fails for a model or a field that is not decided here."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from django.db.models import Field, Model

from archives import renumbering
from archives.renumbering import Ids
from leagues.models import Entry, Fixture, League, Round, Season, Vote
from matches.models import Match, Report
from sheets.models import MatchSheet, SheetEntry
from simulations.models import Replay
from teams.ledger import FIGURES
from teams.models import LedgerEntry, Rulebook, Team

FORMAT = "blood-rules-league"
VERSION = 1
PEOPLE = "people"  # the names behind each `by`, with no accounts


class Part(NamedTuple):
    name: str
    model: type[Model]
    to_league: str  # the path from a row to its league
    left_out: tuple[str, ...] = ()
    holds_ids: Mapping[str, Callable[[Any, Ids], Any]] = {}  # by field

    @property
    def fields(self) -> list["Field[Any, Any]"]:
        skipped = ("id", *self.left_out)
        return [field for field in self.model._meta.concrete_fields if field.name not in skipped]


_SEASON = "season__league"
_RULEBOOK = f"rulebook__{_SEASON}"

# Each comes after those that it refers to. What follows from the rest, as a roster does from its
# ledger and a ladder from its results, is left out and worked out again on arrival.
PARTS = (
    Part("league", League, "pk", ("public", "current")),
    Part("rulebooks", Rulebook, _SEASON),
    Part("teams", Team, _RULEBOOK, ("coach", *FIGURES)),
    Part("matches", Match, _RULEBOOK),
    Part(
        "reports",
        Report,
        f"match__{_RULEBOOK}",
        holds_ids={"outcome": renumbering.outcome, "lineups": renumbering.lineups},
    ),
    Part(
        "ledger",
        LedgerEntry,
        f"team__{_RULEBOOK}",
        holds_ids={
            "changes": renumbering.changes,
            "source": renumbering.act,
            "struck_in": renumbering.act,
        },
    ),
    Part(
        "seasons",
        Season,
        "league",
        ("ladder", "round_in_play"),
        {
            "bracket": renumbering.bracket,
            "honours": renumbering.honours,
            "honours_overruled": renumbering.honours,
        },
    ),
    Part("entries", Entry, _SEASON),
    Part("rounds", Round, _SEASON),
    Part("fixtures", Fixture, _SEASON),
    Part("votes", Vote, f"voter__{_SEASON}"),
    Part(
        "sheets",
        MatchSheet,
        f"match__{_RULEBOOK}",
        holds_ids={"teams": renumbering.pair_of_teams, "lineups": renumbering.lineups},
    ),
    Part("sheet_entries", SheetEntry, f"sheet__match__{_RULEBOOK}", ("phone",)),
    Part("replays", Replay, f"report__match__{_RULEBOOK}", ("job",)),
)

# By app, or by model.
LEFT_OUT = {
    "accounts": "Accounts belong to a site.",
    "api": "So do its tokens, which are secrets.",
    "jobs": "So does its work in hand.",
    "notices": "Webhooks and calendar keys are secrets, and messages were for that site's people.",
    "leagues.Member": "It names an account.",
    "leagues.Invitation": "It is a secret.",
    "matches.Draft": "It is one person's own.",
    "simulations.Consent": "It is one coach's request.",
    "simulations.Forecast": "It follows from the results.",
}
