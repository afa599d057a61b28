"""The report form as it stands: what was typed, what that comes to, and what is wrong with it."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from accounts.models import User
from engine.game import SAT_OUT, Tallied
from engine.report import SIDES, casualty_field, player_field
from engine.roster import Player
from matches import selectors
from matches.lineups import (
    confirmed_report,
    has_rosters,
    lineups_on_the_day,
    offer_newcomers,
    usual_time,
)
from matches.models import Match
from matches.services.reports import roll_dice, work_out
from matches.typed import as_typed, read
from teams.inputs import ANSWER, sections

_OF_A_PLAYER = re.compile(r"(home|away)-([0-9]+)-\w+")
_OF_A_CASUALTY = re.compile(r"casualty-[0-9]+")


class Row(NamedTuple):
    field: str
    player: Player
    name: str
    counts: list[tuple[str, str, str]]  # each input's name, label and value
    ticks: list[tuple[str, str, str]]
    quick: list[tuple[str, Tallied, str]]  # the counts that score
    done: str  # the rest of what is entered for him, in a few words
    error: str


class Stop(NamedTuple):
    """Why a report cannot go to its summary yet, with links to the places on the page."""

    text: str
    places: Sequence[tuple[str, str]] = ()
    fault: bool = True


class Absentee(NamedTuple):
    field: str
    name: str
    why: str


def first_draft(match: Match) -> dict[str, str]:
    """What the form starts from: the report that stands, or else an empty one."""
    if match.status == Match.Status.OPEN:
        entries = match.game.opening_entries(match.rulebook.rules, lineups_on_the_day(match))
        scheduled = match.starts_at if match.starts_at == usual_time(match) else None
        return as_typed(match, entries, scheduled)
    report = match.reports.get(version=match.version)
    if match.status == Match.Status.CONFIRMED and has_rosters(report):
        offer_newcomers(match, report, report.entries)
    return as_typed(match, report.entries, report.played_at)


class ReportForm:
    def __init__(self, match: Match, typed: Mapping[str, str]) -> None:
        self.match, self.game = match, match.game
        self.typed = {name: value for name, value in typed.items() if value.strip()}
        self.reading = read(match, self.typed)
        self.entries, self.played_at = self.reading.entries, self.reading.played_at
        if confirmed := confirmed_report(match):
            # A newcomer whose "sat out" has been unticked has no entry, but he played.
            for side, id in self.reading.listed if has_rosters(confirmed) else ():
                known = confirmed.lineups[side].roster.players.get(id)
                if not (known and known.fit):
                    self.entries.side(side).ticks.setdefault(id, [])
        self.lineups, self.outcome = work_out(match, self.entries, self.played_at)

    def roll(self, by: User, roll: Container[str] = (), *, rest: bool = False) -> None:
        self.lineups, self.outcome = roll_dice(
            match=self.match,
            entries=self.entries,
            played_at=self.played_at,
            roll=roll,
            roll_rest=rest,
            by=by,
        )

    def finish(self, by: User) -> Stop | None:
        """Makes the rolls that are left, unless something has to be put right first."""
        if self.faults:
            return Stop("The report cannot be sent yet.", self.faults)
        if self.undecided:
            text = "The scores are level and this match needs a winner."
            return Stop(text, self._to_do()[:1], fault=False)
        asked = self.choices
        if not self.outcome.complete:
            self.roll(by, rest=True)
        if self.faults:
            return Stop("The dice are rolled, and the report cannot be sent yet.", self.faults)
        new = [(f"at-{key}", label) for key, label in self.choices.items() if key not in asked]
        if new or not self.outcome.complete:
            text = "The dice are rolled, and they leave a choice. Check it, then review again."
            return Stop(text, new or self._to_do(), fault=False)
        return None

    def _to_do(self) -> list[tuple[str, str]]:
        steps = (s for s in self.outcome.steps if s.section not in self.game.sections_before)
        return [(f"at-{s.key}", f"{s.section}: {s.label}") for s in steps if s.waiting]

    @property
    def errors(self) -> dict[str, str]:
        return self.outcome.errors | self.reading.errors

    @property
    def choices(self) -> dict[str, str]:
        return {step.key: step.label for step in self.outcome.steps if step.kind == "choice"}

    @property
    def undecided(self) -> bool:
        return self.match.needs_winner and not self.outcome.winner

    @property
    def overtaken(self) -> bool:
        """Somebody has saved a report since this form was opened."""
        opened_at, match = self.reading.version, self.match
        return opened_at != match.version and match.status != Match.Status.OPEN

    @property
    def faults(self) -> list[tuple[str, str]]:
        """Each thing that stops it being sent, with the id of its place on the page."""
        places = {text: field for field, text in self.errors.items()}  # each is said once
        faults = [(f"at-{field}", text) for text, field in places.items()]
        for step in self.outcome.steps:
            if step.error:
                whose = f"{self.match.teams[step.side]}, " if step.side else ""
                faults.append((f"at-{step.key}", f"{whose}{step.label}: {step.error}"))
        faults += [("absent", f"{one.name} {one.why}.") for one in self.absentees]
        if self.overtaken:
            faults.append(("overtaken", "Somebody else has saved this report."))
        return faults

    @cached_property
    def absentees(self) -> list[Absentee]:
        """Players on the form who turn out not to have been available."""
        if self.entries.score_only:
            return []
        named = {(m[1], int(m[2])) for name in self.typed if (m := _OF_A_PLAYER.fullmatch(name))}
        found = []
        for side, id in sorted({*self.reading.listed, *named}):
            there = self.lineups[side].roster.players.get(id)
            if (there and there.fit) or SAT_OUT in self.entries.side(side).ticks.get(id, ()):
                continue
            if player := there or self.match.teams[side].roster.players.get(id):
                why = "is missing this match" if there else "was not on the roster by then"
                why = "died before this match" if player.gone == "dead" else why
                found.append(Absentee(player_field(side, id), str(player), why))
        return found

    def without_absentees(self) -> dict[str, str]:
        gone = {one.field for one in self.absentees}
        return {
            name: value
            for name, value in self.typed.items()
            if name != "listed" and name.rpartition("-")[0] not in gone and value not in gone
        }

    @property
    def statements(self) -> list[str]:
        return selectors.statements(self.game, self.lineups, self.entries, self.outcome)

    def page(self) -> dict[str, Any]:
        game, errors = self.game, self.errors
        answers = self.entries.answers
        # Rolls that only make sense before the bounce would push the teams off a phone's screen.
        optional = [
            s for s in self.outcome.steps if s.optional and s.section in game.sections_before
        ]
        steps = sections((step for step in self.outcome.steps if step not in optional), answers)
        sides = [self._side(side, errors) for side in SIDES]
        listed = [row.field for side in sides for row in side["rows"]]
        absent = [one.field for one in self.absentees]
        casualties = list(self._casualties(sides, errors)) if listed and game.causes else []
        placed = {*listed, *absent, *(row["field"] for row in casualties), "played_at", "shootout"}
        placed |= {f"{side}-stated" for side in SIDES}
        # Unlikely figures stand in for the parts, so that the page can word a score as it grows.
        marks = {tally.key: 7001 + index for index, tally in enumerate(game.scoring)}
        pattern = game.score(marks)
        return {
            "form": self,
            "sides": sides,
            "names": {side: team.name for side, team in self.match.teams.items()},
            "before": {name: rows for name, rows in steps.items() if name in game.sections_before},
            "after": {
                name: rows for name, rows in steps.items() if name not in game.sections_before
            },
            "optional": [(step, answers.get(step.key, "")) for step in optional],
            "optional_used": any(step.faces or step.error for step in optional),
            "casualties": casualties,
            "listed": " ".join(listed + absent),
            "kept": self._out_of_sight(absent),
            "elsewhere": {field: text for field, text in errors.items() if field not in placed},
            "score_pattern": pattern.text.replace(str(pattern.total), "{total}"),
            "score_marks": [(tally, marks[tally.key]) for tally in game.scoring],
            "types_shootout": game.shootouts and ("shootout" in errors or self.entries.shootout),
            "shootout": [
                (self.match.teams[s], s, self.typed.get(f"shootout-{s}", "")) for s in SIDES
            ],
            "to_roll": any(step.waiting and step.kind != "choice" for step in self.outcome.steps),
        }

    def _side(self, side: str, errors: Mapping[str, str]) -> dict[str, Any]:
        game, typed, lineup = self.game, self.typed, self.lineups[side]
        rows = [self._row(player_field(side, player.id), player, errors) for player in lineup.fit]
        return {
            "key": side,
            "team": self.match.teams[side],
            "score": self.outcome.scores[side],
            "rows": rows,
            "missing": [player for player in lineup.roster.active if not player.fit],
            "uncredited": [
                (t, t.uncredited if rows else t.label, typed.get(f"{side}-uncredited-{t.key}", "0"))
                for t in game.tallies
                if (t.uncredited if rows else t.points)
            ],
            "misstated": errors.get(f"{side}-stated"),
            "stated": [(t, typed.get(f"{side}-stated-{t.key}", "")) for t in game.scoring],
        }

    def _row(self, field: str, player: Player, errors: Mapping[str, str]) -> Row:
        row = Row(field, player, str(player), [], [], [], "", errors.get(field, ""))
        done = []
        for tally in self.game.tallies:
            name = f"{field}-{tally.key}"
            count = self.typed.get(name, "0")
            if player.count > 1 or not tally.groups_only:
                row.counts.append((name, tally.label, count))
            if tally.points:
                row.quick.append((name, tally, "" if count == "0" else count))
            elif count != "0":
                done.append(f"{tally.label} {count}")
        for tick in self.game.ticks:
            ticked = (name := f"{field}-{tick.key}") in self.typed
            row.ticks.append((name, tick.label, " checked" * ticked))
            done += [tick.label] * ticked
        return row._replace(done=" · ".join(done))

    def _casualties(
        self, sides: list[dict[str, Any]], errors: Mapping[str, str]
    ) -> Iterator[dict[str, Any]]:
        rows = [casualty.row for casualty in self.entries.casualties]
        # A row's rolls go with its number, so taking a casualty off and on again rolls nothing new.
        for row in (*rows, min({*range(1, len(rows) + 2)} - {*rows})):
            field = casualty_field(row)
            parts = {key: self.typed.get(f"{field}-{key}", "") for key in ("victim", "cause", "by")}
            foes = [side for side in sides if not parts["victim"].startswith(side["key"])]
            team = self.match.teams.get(parts["victim"].partition("-")[0])
            yield {"field": field, "error": errors.get(field), "team": team, "foes": foes, **parts}

    def _out_of_sight(self, absent: list[str]) -> dict[str, str]:
        """What was typed in fields that are not on the page just now."""
        if self.entries.score_only:
            return {
                name: value
                for name, value in self.typed.items()
                if _OF_A_PLAYER.fullmatch(name) or name.startswith(("casualty-", "step-"))
            }
        # A step drops out while a fault or an earlier roll holds it up, and comes back as it was.
        # The dice typed for a casualty who is taken off must not pass to the next one.
        shown = {step.key for step in self.outcome.steps}
        rows = {casualty_field(casualty.row) for casualty in self.entries.casualties}
        held_up = {
            ANSWER + key: answer
            for key, answer in self.entries.answers.items()
            if key not in shown and ((row := _OF_A_CASUALTY.match(key)) is None or row[0] in rows)
        }
        return held_up | {n: v for n, v in self.typed.items() if n.rpartition("-")[0] in absent}
