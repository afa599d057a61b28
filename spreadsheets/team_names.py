"""Which team each name in a file means, and which names look like slips."""

import re
import unicodedata
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches

from accounts.models import User
from engine.errors import Refusal
from leagues.models import Entry, Season
from leagues.services.entries import MOST_TEAMS, enter_score_only
from spreadsheets.columns import fold
from spreadsheets.reading import Doubt, Reading
from teams.models import Team
from teams.services.founding import IDENTITY

_QUOTES = str.maketrans("’‘“”–—", "''\"\"--")


def name_key(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold().translate(_QUOTES)


class TeamNames:
    """Every name in the file, as the season's team or as one to add."""

    def __init__(self, reading: Reading, season: Season, typed: Sequence[tuple[int, str]]) -> None:
        """`typed` has each use of a name, with its row."""
        self.reading, self.season = reading, season
        self.teams = {e.team.name: e.team for e in season.entries.select_related("team")}
        self.first_row: dict[str, int] = {}
        self.uses: Counter[str] = Counter()
        self.names: dict[str, str] = {}  # by what was typed
        keyed = {name_key(name): name for name in self.teams}
        # Of a new team's spellings, the commonest is kept.
        for text, count in Counter(text for _, text in typed).most_common():
            meant = reading.meant(text)
            name = meant if meant in self.teams else keyed.setdefault(name_key(meant), meant)
            self.names[text] = name
            self.uses[name] += count
        for row, text in typed:
            self.first_row.setdefault(self.names[text], row)
        self.new = [name for name in self.first_row if name not in self.teams]
        if len(self.teams) + len(self.new) > MOST_TEAMS:
            reading.fault(0, f"A season can have at most {MOST_TEAMS} {season.game.words.teams}.")
            reading.check()
        for name in self.new:
            with reading.at(self.first_row[name]):
                IDENTITY[0]._replace(label=f"The name “{name[:20]}…”").read(name)

    def question(self, distinct: Callable[[str, str], bool]) -> None:
        """Doubts a new name that is like a settled one, unless the file shows them `distinct`."""
        for name in self.new:
            if self.reading.vouched_for(name):
                continue
            commoner = [other for other in self.new if self.uses[other] >= 2 * self.uses[name]]
            settled = [other for other in (*self.teams, *commoner) if not distinct(name, other)]
            if close := _alike(name, settled):
                self.reading.doubts[name] = Doubt(name, close, (), may_stay=True)
                with self.reading.at(self.first_row[name]):
                    raise Refusal(
                        f"“{name}” would be a new {self.season.game.words.team}. "
                        f"Did you mean “{close[0]}”?"
                    )

    def enter(self, by: User | None) -> dict[str, Team]:
        """Adds the new ones, score-only, and gives every team by its name."""
        if self.new:
            added = enter_score_only(season=self.season, names=self.new, by=by)
            self.teams |= dict(zip(self.new, added, strict=True))
            # Lots that follow from the names, so that the ladder saved is the one previewed.
            entries = list(self.season.entries.filter(team__in=added).select_related("team"))
            for entry in entries:
                entry.lot = zlib.crc32(f"{self.season} {entry.team}".encode()) // 2
            Entry.objects.bulk_update(entries, ["lot"])
        return self.teams


def _alike(name: str, others: Iterable[str]) -> list[str]:
    def marks(text: str) -> list[str]:
        """What tells Reds 1 from Reds 2, and Reds A from Reds B."""
        return re.findall(r"\d+|(?<= )(?:\w|[ivx]+)$", text.casefold())

    folded = {fold(other): other for other in others if marks(other) == marks(name)}
    close = get_close_matches(fold(name)[:60], folded, cutoff=0.82)
    # Brisbane, for Brisbane Lions.
    close += [key for key, other in folded.items() if _starts(name, other) or _starts(other, name)]
    return [folded[key] for key in dict.fromkeys(close)]


def _starts(whole: str, start: str) -> bool:
    return name_key(whole).startswith(f"{name_key(start)} ")
