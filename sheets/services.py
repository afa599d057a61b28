"""Keeping a match sheet, from opening it to handing it over to the report."""

import re
from collections.abc import Sequence
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from engine.dice import Dice, SeededDice
from engine.errors import Refusal, Stale
from engine.sheet import keeping
from engine.sheet.entries import AMEND, STEP, UNDO, Entry, Line, Result, standing
from engine.sheet.sheet import Chance
from engine.sheet.state import OVER
from matches.lineups import lineups_on_the_day
from matches.models import Match
from matches.permissions import require_reporter
from matches.services import drafts
from matches.services.versions import lock_match
from sheets.models import MatchSheet
from sheets.selectors import Kept, require_sheet, sheet_of, teams_of, why_closed
from teams.permissions import require_commissioner

MOST_ENTRIES = 3000
MOST_FACTS = 40
LONGEST_TEXT = 400
_ID = re.compile(r"[A-Za-z0-9_-]{1,40}")


class Doubled(Stale):
    """Another phone seems to have recorded the same thing."""


@transaction.atomic
def open_sheet(*, match: Match, by: User | None) -> Kept:
    """The match's sheet, which is made if there is none."""
    match = _lock_open(match, by)
    if match.home.score_only or match.away.score_only:
        raise Refusal("A sheet needs a roster for both sides. Report the score instead.")
    if kept := sheet_of(match, by):
        return _with_latest_rosters(kept)
    MatchSheet.objects.filter(match=match).delete()
    lineups = lineups_on_the_day(match)
    return Kept(
        match, MatchSheet.objects.create(match=match, teams=teams_of(match), lineups=lineups)
    )


@transaction.atomic
def record_entry(
    *,
    match: Match,
    entry: Entry,
    phone: str = "",
    seen: int | None = None,
    made_at: datetime | None = None,
    dice: Dice | None = None,
    by: User | None,
) -> Line:
    """Adds an entry, or gives back the line that its id already has.

    `seen` is the sheet's version when the entry was made. With it, an entry is refused as Doubled
    if another `phone` has since recorded the same thing. With `made_at`, one that arrives late
    goes ahead of what other phones have made since.
    """
    require_reporter(by, match, "keep its sheet")
    _check_size(entry)
    if not _ID.fullmatch(entry.id) or (phone and not _ID.fullmatch(phone)):
        raise Refusal("An id is 1 to 40 letters, digits, hyphens and underscores.", field="id")
    match = lock_match(match)
    kept = require_sheet(match)
    for line in kept.lines:
        if line.entry.id == entry.id:
            return Kept(match, kept.row, by).shown(line)
    if reason := why_closed(match):
        raise Refusal(reason)
    if kept.row.version >= MOST_ENTRIES:
        raise Refusal(f"A sheet holds {MOST_ENTRIES:,} entries. Finish in the report form.")
    kept = _with_latest_rosters(kept)
    made_at, newer = _timing(kept, phone, made_at) if made_at else (timezone.now(), [])
    line = keeping.take(kept.rules, kept.lines, entry, dice or SeededDice(), newer)
    if seen is not None and seen < kept.row.version and entry.action not in (UNDO, AMEND, STEP):
        _check_not_doubled(kept, line.entry, phone, max(0, seen))
    row = kept.row
    row.version += 1
    row.save(update_fields=["version"])
    row.entries.create(
        number=row.version, key=entry.id, line=line, phone=phone, by=by, made_at=made_at
    )
    # Only a line with a secret in it is worth reading the sheet again for.
    return line if kept.rules.shown_to_opponent(line) == line else Kept(match, row, by).shown(line)


def preview_entry(
    *, match: Match, entry: Entry, by: User | None
) -> tuple[Sequence[Chance], Result]:
    """An entry's odds, and what its typed dice come to. Nothing is rolled or stored."""
    require_reporter(by, match, "keep its sheet")
    _check_size(entry)
    kept = require_sheet(match, by)
    return keeping.preview(kept.rules, kept.lines, entry)


@transaction.atomic
def hand_to_report(*, match: Match, by: User) -> None:
    """Fills this person's report form from a sheet that has reached full time."""
    kept = require_sheet(_lock_open(match, by))
    if kept.state.phase != OVER:
        raise Refusal("The sheet becomes the report at full time.")
    last = kept.row.entries.get(key=kept.state.timeline[-1].line.entry.id)
    drafts.hand_over(
        match=kept.match,
        entries=kept.state.entries,
        rolled=kept.state.rolled,
        played_at=last.made_at,
        by=by,
    )


@transaction.atomic
def discard_sheet(*, match: Match, by: User | None) -> None:
    """For a match that is to be played again."""
    require_commissioner(by, match, "throw a match sheet away")
    MatchSheet.objects.filter(match=_lock_open(match, by)).delete()


def _lock_open(match: Match, by: User | None) -> Match:
    match = lock_match(match)
    require_reporter(by, match, "keep its sheet")
    if reason := why_closed(match):
        raise Refusal(reason)
    return match


def _with_latest_rosters(kept: Kept) -> Kept:
    """A sheet opened days ahead follows the teams until something stands on it."""
    if standing(kept.lines):
        return kept
    kept.row.lineups = lineups_on_the_day(kept.match)
    kept.row.save(update_fields=["lineups"])
    return Kept(kept.match, kept.row, kept.reader)


def _timing(kept: Kept, phone: str, made_at: datetime) -> tuple[datetime, list[str]]:
    """When an entry was made, and the ids of those made since. A phone's own stay in order."""
    since = list(kept.row.entries.filter(made_at__gt=made_at).defer("line"))
    made_at = max((row.made_at for row in since if row.phone == phone), default=made_at)
    return min(made_at, timezone.now()), [row.key for row in since if row.made_at > made_at]


def _check_size(entry: Entry) -> None:
    texts = (entry.dice, *entry.facts, *entry.facts.values())
    if len(entry.facts) > MOST_FACTS or any(len(text) > LONGEST_TEXT for text in texts):
        raise Refusal(f"An entry has up to {MOST_FACTS} facts of {LONGEST_TEXT} characters.")


def _check_not_doubled(kept: Kept, entry: Entry, phone: str, seen: int) -> None:
    unseen = kept.row.entries.filter(number__gt=seen).exclude(phone=phone)
    keys = set(unseen.values_list("key", flat=True))
    for line in standing(kept.lines):
        theirs = line.entry
        alike = (theirs.action, theirs.side) == (entry.action, entry.side)
        if theirs.id in keys and alike and len({theirs.actor, entry.actor} - {""}) < 2:
            raise Doubled(f"Another phone recorded this in the meantime: {line.result.text}")
