"""What the apps may ask of a game. They ask what it does, never which game it is."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from engine.catalogue import Catalogue, Position, edited
from engine.changes import Change
from engine.dice import Dice
from engine.errors import Refusal
from engine.fields import Field, Value, read_all
from engine.report import Entries, Lineup, Occasion, Outcome, Rules, Score
from engine.roster import Player, Roster
from engine.table import Table

NAME = Field("name", "Name", "text", "", most=40)
NUMBER = Field("number", "Number", least=1, most=99)
SAT_OUT = "sat_out"


class Words(NamedTuple):
    team: str = "team"
    teams: str = "teams"
    player: str = "player"
    players: str = "players"
    race: str = "race"
    gold: str = "gold"
    rating: str = "Team rating"
    casualty: str = "Casualty"
    casualties: str = "Casualties"
    trophy: str = "the cup"
    final_venue: str = ""
    leading_scorer: str = "Leading scorer"
    medal: str = ""  # empty where the game has none


class Term(NamedTuple):
    key: str
    label: str
    short: str = ""
    meaning: str = ""


class Tallied(NamedTuple):
    """Something that a report counts for each player."""

    key: str
    label: str
    short: str
    points: int = 0
    uncredited: str = ""  # the label for those with no player, where there can be any
    meaning: str = ""
    groups_only: bool = False  # asked only of a player whose `count` is above one


class Limit(NamedTuple):
    label: str
    used: int
    most: int
    least: int = 0
    lasting: bool = False  # whether `least` binds after the team is founded too
    too_many: str = ""  # how to say that `most` is passed, where the usual words would not do


class Level(NamedTuple):
    title: str
    since: int
    next: int | None  # the experience that earns the next advance


class Pick(NamedTuple):
    """A line of the roster builder: a position, and what was typed in its fields."""

    position: str
    values: Mapping[str, object]


class Plan(NamedTuple):
    """Everything picked for a new team."""

    race: str
    picks: Sequence[Pick]
    stock: Mapping[str, int]


class Action(NamedTuple):
    """Something particular to a game that a coach records between matches."""

    key: str
    label: str
    fields: tuple[Field, ...] = ()
    urgent: bool = False  # the team is waiting on it


class Game(ABC):
    key: str
    name: str
    blurb: str
    version = 1
    words = Words()
    settings: tuple[Field, ...] = ()
    races: tuple[str, ...]
    stats: tuple[Term, ...]
    skills: Mapping[str, str] = {}  # each with its explanation
    injuries: Mapping[str, str] = {}  # the lasting ones, each with its explanation
    tallies: tuple[Tallied, ...]  # the first is what the leading scorer leads in
    ticks: tuple[Term, ...] = (Term(SAT_OUT, "Sat out"),)
    causes: tuple[Term, ...] = ()  # of a casualty; empty where a report lists none
    records: tuple[Term, ...]  # the columns of a player's record
    sections_before: tuple[str, ...] = ()  # the sections of steps that come before the match
    medal_tally = ""  # the record that makes a player eligible for the medal
    medal_voter = ""  # the stock that gives a team its votes
    shootouts = True  # false where a level final plays on, so no shootout can be typed

    def rules(
        self,
        settings: Mapping[str, object] | None = None,
        edits: dict[str, dict[str, Any]] | None = None,
    ) -> Rules:
        return Rules(read_all(self.settings, settings or {}), edits or {})

    # Building a team

    def catalogue(self, rules: Rules, race: str) -> Catalogue:
        if race not in self.races:
            raise Refusal(f"{self.name} has no {self.words.race} “{race[:40]}”.", field="race")
        return edited(self.published(rules, race), rules.edits.get(race, {}))

    @abstractmethod
    def published(self, rules: Rules, race: str) -> Catalogue:
        """The race's list before a commissioner's edits."""

    def recruit_fields(self, rules: Rules, position: Position, founding: bool) -> Sequence[Field]:
        """What is asked when hiring, besides name and number."""
        return ()

    def edit_fields(self, player: Player) -> Sequence[Field]:
        """What a coach may change between matches, besides name and number."""
        return ()

    def recruit(self, player: Player, position: Position, values: Mapping[str, Value]) -> int:
        """Finishes a new player from the `recruit_fields`, and says what he costs."""
        return player.price

    def limits(self, rules: Rules, roster: Roster) -> list[Limit]:
        """Any limits besides those in the catalogue."""
        return []

    @abstractmethod
    def suggest(self, rules: Rules, race: str, dice: Dice) -> Plan:
        """A sound, legal roster."""

    @abstractmethod
    def suggest_name(self, race: str, position: Position, dice: Dice) -> str: ...

    @abstractmethod
    def rating(self, rules: Rules, roster: Roster) -> tuple[int, list[str]]:
        """The rating, and its working."""

    def describe(self, player: Player) -> list[str]:
        """What the game keeps in a player's `details`, as short phrases for the roster."""
        return []

    def refund(self, player: Player) -> int:
        """What the team gets back for letting him go."""
        return 0

    def actions(self, roster: Roster, player: Player | None) -> Sequence[Action]:
        """What is open to this player now, or with None to the team as a whole."""
        return ()

    def act(
        self, roster: Roster, player: Player | None, key: str, typed: Mapping[str, object]
    ) -> list[Change]:
        """One of the `actions`. The caller checks the treasury and the limits, as for a hire."""
        for action in self.actions(roster, player):
            if action.key == key:
                return self.carry_out(roster, player, key, read_all(action.fields, typed))
        raise Refusal(f"“{key[:40]}” cannot be done now.")

    def carry_out(
        self, roster: Roster, player: Player | None, key: str, values: Mapping[str, Value]
    ) -> list[Change]:
        """The changes of an action that is open, from its fields."""
        return []

    # Experience

    def level(self, player: Player) -> Level | None:
        return None

    def advances_due(self, player: Player) -> int:
        return 0

    def advance(self, roster: Roster, player: Player, table: Table) -> list[Change]:
        """The player's next advance. The changes count only once the table is complete."""
        return []

    # Matches

    def opening_entries(self, rules: Rules, lineups: Mapping[str, Lineup]) -> Entries:
        """What a new report starts from: a legal side for each team, and nothing scored."""
        return Entries()

    def score(self, parts: Mapping[str, int]) -> Score:
        total = sum(tally.points * parts.get(tally.key, 0) for tally in self.tallies)
        return Score(dict(parts), total, str(total))

    @property
    def scoring(self) -> list[Tallied]:
        return [tally for tally in self.tallies if tally.points]

    @abstractmethod
    def after_match(
        self,
        occasion: Occasion,
        lineups: Mapping[str, Lineup],
        entries: Entries,
        table: Table,
        outcome: Outcome,
    ) -> None:
        """Runs the game's steps on `table`, and fills in the outcome's changes and errors.

        The outcome comes with its scores and, unless they are level, its winner. A level match
        that is left with no winner and needs one is decided by the typed `entries.shootout`.
        """
