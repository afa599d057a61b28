"""A player as he stands, from his row of a roster sheet."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from difflib import get_close_matches

from engine.building import pick_fields, recruit
from engine.catalogue import Catalogue, Position
from engine.errors import Refusal
from engine.fields import Field
from engine.game import Pick
from engine.roster import Player
from spreadsheets.columns import fold
from spreadsheets.reading import Reading
from spreadsheets.roster_columns import ADVANCES, AWAY, EXPERIENCE, MISSES, STATUS, RosterSheet

MOST_LISTED = 40
_MISSES_ONE = ("mng", "missnextgame", "missnextmatch", "missesnextmatch")
_TICKS = {"yes": "1", "y": "1", "true": "1", "x": "1", "no": "0", "n": "0", "false": "0"}


def figure(field: Field, text: str | None) -> int:
    """A count or a sum of gold, as in "50k", "50,000 gp", "2.0" or a tick."""
    if text is not None:
        text = re.sub(r"(?i)\s*(gold|gps?|gc|ss)$|[.,]00?$", "", text).replace("−", "-")
        text = re.sub(r"(?<=\d)[.'’](?=\d{3}\b)", ",", _TICKS.get(text.casefold(), text))
        text = re.sub(r"^(-?\d+) ?[kK]$", r"\g<1>000", text)
    return int(field.read(text))


class PlayerReader:
    """For the players of one race."""

    def __init__(self, reading: Reading, sheet: RosterSheet, catalogue: Catalogue) -> None:
        self.reading, self.sheet, self.catalogue = reading, sheet, catalogue
        self.game, self.rules = sheet.game, sheet.rules
        self.stat_names = {
            fold(name): term.key for term in self.game.stats for name in (term.short, term.label)
        }
        self.skills = {*self.game.skills, *(s for p in catalogue.positions for s in p.skills)}

    def read(self, cells: Mapping[str, str], id: int, number: int) -> Player:
        """`number` is worn by a player whose row gives none."""
        position = self._position(cells.get("position", ""))
        fields = {f.name: f for f in pick_fields(self.game, self.rules, position, founding=False)}
        skills, gains = self._listed(cells.get("skills", ""))
        injuries, losses = self._listed(cells.get("injuries", ""))
        steps = gains + losses
        misses = [injury for injury in injuries if fold(injury) in _MISSES_ONE]
        injuries = [self._injury(i, "injuries" in fields) for i in injuries if i not in misses]
        skills = [self._skill(skill, "skills" in fields) for skill in skills]

        values: dict[str, object] = {"number": number}
        for name, field in fields.items():
            if name in cells and name not in ("skills", "injuries"):
                values[name] = self._value(field, cells[name])
            elif name in self.reading.has and field.kind == "text" and name != "skills":
                values[name] = ""
        pick = Pick(position.name, values)
        player, _ = recruit(self.game, self.rules, self.catalogue, pick, id=id, founding=False)
        if "role" in cells and "role" not in fields:
            player.role = self.reading.spell(cells["role"], self._roles(), "a role")

        player.learned = [s for s in dict.fromkeys(skills) if s not in player.skills]
        player.injuries = injuries
        self._set_profile(player, cells, steps, fields)
        if "experience" not in fields:
            player.experience = figure(EXPERIENCE, cells.get("experience"))
            taken = len(player.learned) + sum(player.gains.values())
            player.advances = min(taken, self.game.advances_due(player))
        if "advances" in cells:
            player.advances = figure(ADVANCES, cells["advances"])
        player.misses = max(figure(MISSES, cells.get("misses")), len(misses))
        player.away = str(AWAY.read(cells.get("away")))
        status = cells.get("status", "")
        if fold(status) in (*_MISSES_ONE, "injured"):
            player.misses = player.misses or 1
        elif fold(status) not in ("active", "fit", "ok", "alive") and STATUS.read(status) != "on":
            player.gone = str(STATUS.read(status))
        return player

    def _value(self, field: Field, text: str) -> object:
        if field.kind == "number":
            return figure(field, text)
        if field.name == "role":
            return self.reading.spell(text, (value for value, _ in field.choices), "a role")
        return _TICKS.get(text.casefold(), text) if field.kind == "switch" else text

    def _position(self, typed: str) -> Position:
        if not typed:
            raise Refusal("It has no position.")
        race = fold(self.catalogue.race)
        positions = {position.name: position for position in self.catalogue.positions}
        for name, position in positions.items():
            # An Orc team's "Line" is also an Orc Lineman, or a Line Orc.
            usual = f"({race})?{fold(name)}(s|m[ae]n|wom[ae]n|{race})?"
            if fold(typed) not in map(fold, positions) and re.fullmatch(usual, fold(typed)):
                return position
        what = f"one of the {self.catalogue.race} positions"
        return positions[self.reading.spell(typed, positions, what)]

    def _roles(self) -> Iterator[str]:
        """Where the game gives a role with the position, a player may since have taken another."""
        for position in self.catalogue.positions:
            pick = Pick(position.name, {"name": "?", "number": 1})
            yield recruit(self.game, self.rules, self.catalogue, pick, id=1, founding=False)[0].role

    def _listed(self, text: str) -> tuple[list[str], list[tuple[str, int]]]:
        """The names in a list, and apart from them its steps in a stat, such as "+1 MA"."""
        names: list[str] = []
        steps = []
        for item in filter(None, map(str.strip, re.split("[,;|]", text.replace("−", "-")))):
            step = re.fullmatch(r"(.*?) ?([+-]) ?(\d{0,2}) ?(.*)", item)
            if step and (stat := self.stat_names.get(fold(step[1] + step[4]))):
                steps.append((stat, int(step[2] + (step[3] or "1"))))
            elif times := re.fullmatch(r"(.+?) ?\(?[x×] ?(\d)\)?", item):
                names += [times[1]] * int(times[2])
            elif fold(item) != "none":
                names.append(item)
        if len(names) + len(steps) > MOST_LISTED:
            raise Refusal(f"A cell can list at most {MOST_LISTED} skills or injuries.")
        return names, steps

    def _skill(self, typed: str, free: bool) -> str:
        return self._known(typed, self.skills, "a known skill", free)

    def _injury(self, typed: str, free: bool) -> str:
        known = set(self.game.injuries)
        short = [name for name in known if len(typed) > 4 and fold(name)[:5] == fold(typed)[:5]]
        if len(known) == len(short) == 1:  # "Niggle"
            return short[0]
        return self._known(typed, known, "a lasting injury", free)

    def _known(self, typed: str, known: set[str], what: str, free: bool) -> str:
        """Where the game takes `free` text, only a near miss is doubted."""
        Field("", what.capitalize(), "text", most=100).read(typed)
        if free and not get_close_matches(fold(typed), map(fold, known), cutoff=0.85):
            return typed
        return self.reading.spell(typed, sorted(known), what, may_stay=True)

    def _set_profile(
        self,
        player: Player,
        cells: Mapping[str, str],
        steps: list[tuple[str, int]],
        fields: Mapping[str, Field],
    ) -> None:
        """A stat's cell holds it as it is today, after every gain and loss."""
        gains: Counter[str] = Counter()
        losses: Counter[str] = Counter()
        for stat, step in steps:
            (gains if step > 0 else losses)[stat] += abs(step)
        for stat, term in self.sheet.stats.items():
            if stat not in cells:
                continue
            expected = player.base[stat] + gains[stat] - losses[stat]
            today = figure(Field(stat, term.label, most=30), cells[stat])
            if stat in fields:
                player.base[stat] += today - expected
            elif today != expected and (gains[stat] or losses[stat]):
                raise Refusal(
                    f"{term.short} is {today}, but its skills and injuries make {expected}."
                )
            else:
                (gains if today > expected else losses)[stat] += abs(today - expected)
        player.gains, player.losses = dict(+gains), dict(+losses)
