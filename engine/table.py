"""Named rolls and choices, each typed in from the table or rolled by the app, with its working.

A sequence of rules runs against a Table from the top each time. A roll that has not been made comes
back with no faces, and the sequence skips whatever depends on it.
"""

import re
from collections.abc import Container, Mapping, Sequence

from msgspec import Struct

from engine.dice import Dice, ScriptedDice

Option = tuple[str, str]  # (value, label)


class Step(Struct, kw_only=True, omit_defaults=True):
    kind: str  # "roll", "draw", "choice" or "note"
    key: str = ""
    section: str = ""
    label: str
    side: str = ""
    count: int = 0
    sides: int = 6
    optional: bool = False
    faces: tuple[int, ...] = ()
    typed: bool = False
    set_aside: tuple[int, ...] = ()  # what the app had rolled before dice were typed over it
    options: Sequence[Option] = ()
    choice: str = ""
    hint: str = ""
    working: str = ""
    lines: Sequence[str] = ()
    error: str = ""

    @property
    def total(self) -> int:
        return sum(self.faces)

    @property
    def dice(self) -> Dice:
        return ScriptedDice(*self.faces)

    @property
    def waiting(self) -> bool:
        return self.kind != "note" and not (self.optional or self.faces or self.choice)

    @property
    def chosen(self) -> str:
        return dict(self.options).get(self.choice, "")


class Table:
    def __init__(
        self,
        answers: Mapping[str, str] | None = None,
        rolled: dict[str, list[int]] | None = None,
        *,
        dice: Dice | None = None,
        roll: Container[str] = (),
        roll_rest: bool = False,
    ) -> None:
        """`answers` is what people typed or chose. `rolled` is what the app has rolled so far.

        `dice` make the rolls named in `roll`, and with `roll_rest` every other one that is needed.
        They are added to `rolled`, which the caller stores, so that none is ever made twice.
        """
        self.answers = answers or {}
        self.rolled = {} if rolled is None else rolled
        self.steps: list[Step] = []
        self.section = ""
        self._dice, self._roll, self._roll_rest = dice, roll, roll_rest

    @property
    def complete(self) -> bool:
        return not any(step.waiting or step.error for step in self.steps)

    def roll(
        self,
        key: str,
        label: str,
        count: int = 1,
        *,
        sides: int = 6,
        side: str = "",
        optional: bool = False,
        summed: bool = False,
        hint: str = "",
    ) -> Step:
        """With `summed`, the total may be typed in place of the dice. It is then the only face."""
        step = self._add("roll", key, label, side)
        step.count, step.sides, step.optional, step.hint = count, sides, optional, hint
        ours = self.rolled.get(key, [])
        if typed := self.answers.get(key, "").strip():
            _read_faces(step, typed, summed)
            if step.faces != tuple(ours[:count]):
                step.typed, step.set_aside = True, tuple(ours[:count])
            return step
        if len(ours) < count and (dice := self._dice_for(step)):
            ours = self.rolled[key] = ours + list(dice.roll(count - len(ours), sides))
        if len(ours) >= count:
            step.faces = tuple(ours[:count])
        return step

    def draw(
        self, key: str, label: str, hat: Mapping[int, str], *, side: str = "", hint: str = ""
    ) -> Step:
        """One of `hat` at random. Its id is what is kept, so it stands if the others change."""
        step = self._add("draw", key, label, side)
        step.count, step.sides, step.hint = 1, len(hat), hint
        drawn = self.rolled.get(key, [0])[0]
        if drawn not in hat and (dice := self._dice_for(step)):
            drawn = list(hat)[dice.die(len(hat)) - 1]
            self.rolled[key] = [drawn]
        if drawn in hat:
            step.choice = str(drawn)
            step.working = f"{hat[drawn]}, drawn from {len(hat)}."
        return step

    def choose(
        self, key: str, label: str, options: Sequence[Option], *, side: str = "", default: str = ""
    ) -> Step:
        step = self._add("choice", key, label, side)
        step.options = options
        answer = self.answers.get(key, "").strip() or default
        if answer in dict(options):
            step.choice = answer
        elif answer:
            step.error = "That choice is not open here. Pick one from the list."
        return step

    def note(self, label: str, working: str = "", *, side: str = "") -> Step:
        step = self._add("note", "", label, side)
        step.working = working
        return step

    def _add(self, kind: str, key: str, label: str, side: str) -> Step:
        step = Step(kind=kind, key=key, section=self.section, label=label, side=side)
        self.steps.append(step)
        return step

    def _dice_for(self, step: Step) -> Dice | None:
        asked = step.key in self._roll or (self._roll_rest and not step.optional)
        return self._dice if asked else None


def _read_faces(step: Step, typed: str, summed: bool) -> None:
    """Reads "4 6", "4,6", "4+6" and "46" alike."""
    name = f"{step.count}D{step.sides}" if step.count > 1 else f"one D{step.sides}"
    if len(typed) > 400 or not re.fullmatch(r"[0-9\s,+.;/-]+", typed):
        step.error = f"Type {name} as digits, or leave it empty for the app to roll."
        return
    numbers = re.findall(r"[0-9]+", typed)
    if summed and len(numbers) == 1 and len(numbers[0]) < step.count:
        if step.count <= int(numbers[0]) <= step.count * step.sides:
            step.faces = (int(numbers[0]),)
        else:
            step.error = f"{name} add up to between {step.count} and {step.count * step.sides}."
        return
    faces = [int(face) for face in ("".join(numbers) if step.sides < 10 else numbers)]
    if wrong := [face for face in faces if not 1 <= face <= step.sides]:
        step.error = f"A D{step.sides} cannot show {wrong[0]}."
        if step.count > 1 and not summed:
            step.error += " Type each die, not their total."
    elif len(faces) != step.count:
        step.error = f"This roll is {name}, but {len(faces)} typed. Type each die, such as 4 6."
        if step.count == 1:
            step.error = f"This roll is {name}, but {len(faces)} were typed."
    else:
        step.faces = tuple(faces)
