"""The injury rolls after a match, for warriors who were put out of action."""

from typing import NamedTuple

from engine.backyard_bowl.warriors import STAT_NAMES, is_hero
from engine.changes import Away, Change, Edit, Experience, Gold, Injure, Leave, Lose, Miss, Muster
from engine.roster import Player
from engine.table import Step, Table

CAPTURED = "captured"
OLD_WOUND, ONE_EYE = "Old battle wound", "Blinded in one eye"
_RECORDED = "Recorded for the table."
LASTING = {
    "Leg wound": "-1 Movement.",
    "Arm lost": "He can use only a single one-handed weapon.",
    "Stupidity": _RECORDED,
    "Frenzy": _RECORDED,
    "Smashed leg": "He cannot run, but may charge.",
    "Chest wound": "-1 Toughness.",
    ONE_EYE: "-1 Ballistic Skill. He retires if he loses the other.",
    OLD_WOUND: "Rolls a D6 before each match, and misses it on a 1.",
    "Nervous condition": "-1 Initiative.",
    "Hand injury": "-1 Weapon Skill.",
    "Hardened": "He is immune to fear.",
    "Horrible scars": "He causes fear.",
}
_LOSSES = {
    22: ("Leg wound", "m"),
    26: ("Chest wound", "t"),
    31: (ONE_EYE, "bs"),
    33: ("Nervous condition", "i"),
    34: ("Hand injury", "ws"),
}
_MARKS = {32: OLD_WOUND, 62: "Hardened", 63: "Hardened", 64: "Horrible scars"}
_ANY = range(11, 67)
_AMONG_SEVERAL = [d66 for d66 in range(22, 67) if d66 != 61]
_IN_THE_PITS = range(11, 36)
_DEAD = range(11, 16)


class Foes(NamedTuple):
    """Whom a hero may come to hate."""

    culprit: str
    leader: str
    warband: str
    race: str


class Patient:
    """One warrior's rolls. `changes` count only once the table is complete."""

    def __init__(self, table: Table, side: str, warrior: Player, foes: Foes, epitaph: str) -> None:
        self.table, self.side, self.warrior = table, side, warrior
        self.foes, self.epitaph = foes, epitaph
        self.changes: list[Change] = []
        self.dead = self.retired = False
        self._second_chance = True
        self._one_eye = ONE_EYE in warrior.injuries

    def roll(self, key: str) -> None:
        if is_hero(self.warrior):
            self._chart(key, f"Injury to {self.warrior}", _ANY)
        else:
            self._henchman(key, f"Injury to one of {self.warrior}")

    def _die(self, key: str, label: str) -> Step:
        return self.table.roll(key, label, side=self.side)

    def _rerolls_death(self, roll: Step) -> bool | None:
        """None while the choice is not a valid one."""
        roll.working = "Dead."
        if not self._second_chance:
            roll.working = "Dead, and the second result stands."
            return False
        options = [("reroll", "Roll again, once"), ("accept", "Let it stand")]
        step = self.table.choose(
            f"{roll.key}-death", "Dead", options, side=self.side, default="reroll"
        )
        self._second_chance = False
        return step.choice == "reroll" if step.choice else None

    def _henchman(self, key: str, label: str) -> None:
        roll = self._die(key, label)
        if roll.total > 2:
            roll.working = "3 or more: unharmed."
        elif roll.faces and (again := self._rerolls_death(roll)) is not None:
            if again:
                self._henchman(f"{key}-second", "Second roll")
            else:
                self.dead = True
                self.changes.append(Muster(self.warrior.id, -1, "dead", self.epitaph))

    def _chart(self, key: str, label: str, allowed: range | list[int]) -> None:
        attempt = 1
        while True:
            name = f"{key}-try{attempt}" if attempt > 1 else f"{key}-d66"
            roll = self.table.roll(name, label, 2, side=self.side, hint="Tens, then units.")
            if not roll.faces:
                return
            d66 = 10 * roll.faces[0] + roll.faces[1]
            if d66 in allowed:
                break
            roll.working = f"{d66} cannot be taken here, so it is rolled again."
            attempt += 1
        if d66 not in _DEAD:
            roll.working = f"{d66}: {self._suffer(f'{roll.key}-{d66}', d66)}."
        elif again := self._rerolls_death(roll):
            self._chart(f"{key}-second", "Second roll", allowed)
        elif again is not None:
            self.dead = True
            self.changes.append(Leave(self.warrior.id, "dead", self.epitaph))

    def _suffer(self, key: str, d66: int) -> str:
        id = self.warrior.id
        if d66 in (16, 21):
            roll = self._die(key, "How many injuries")
            for number in range(1, roll.total + 1):
                self._chart(f"{key}-{number}", f"Injury {number} of {roll.total}", _AMONG_SEVERAL)
            return "multiple injuries"
        if d66 in _LOSSES:
            return self._lose(*_LOSSES[d66])
        if d66 in _MARKS:
            self.changes.append(Injure(id, _MARKS[d66]))
            return _MARKS[d66].lower()
        if d66 in (23, 24, 25, 35, 56):
            return self._with_a_die(key, d66)
        if d66 == 36:
            self._strip()
            return "robbed of all his gear"
        if d66 == 61:
            self.changes.append(Away(id, CAPTURED))
            return "captured. He cannot play until his coach records him as returned"
        if d66 == 65:
            self._pits(key)
            return "sold to the pits"
        if d66 == 66:
            self.changes.append(Experience(id, 1))
            return "he survives against the odds, for +1 experience"
        return "a full recovery"

    def _lose(self, injury: str, stat: str) -> str:
        id = self.warrior.id
        if injury == ONE_EYE and self._one_eye:
            self.retired = True
            self.changes.append(Leave(id, "retired", "Blinded in both eyes"))
            return "blinded in his other eye, he retires"
        self._one_eye |= injury == ONE_EYE
        self.changes += [Injure(id, injury), Lose(id, stat)]
        return f"{injury.lower()}, -1 {STAT_NAMES[stat]} (never below 1)"

    def _with_a_die(self, key: str, d66: int) -> str:
        names = {23: "arm wound", 24: "madness", 25: "smashed leg", 35: "deep wound"}
        name = names.get(d66, "bitter enmity")
        roll = self._die(key, name.capitalize())
        if face := roll.total:
            change = self._effect(d66, face)
            self.changes.append(change)
            roll.working = f"{change.injury}." if isinstance(change, Injure) else ""
            roll.working = roll.working or f"He {change.words({})}."
        return name

    def _effect(self, d66: int, face: int) -> Injure | Miss:
        id, foes = self.warrior.id, self.foes
        if d66 == 24:
            return Injure(id, "Stupidity" if face <= 3 else "Frenzy")
        if d66 == 35:
            return Miss(id, (face + 1) // 2)
        if d66 == 56:
            hated = (foes.culprit, foes.leader, foes.warband, foes.race)[max(0, face - 3)]
            return Injure(id, f"Hates {hated}")
        return Injure(id, "Arm lost" if d66 == 23 else "Smashed leg") if face == 1 else Miss(id)

    def _strip(self) -> None:
        self.changes.append(Edit(self.warrior.id, {"armour": "none", "helmet": False, "gear": ""}))

    def _pits(self, key: str) -> None:
        options = [("won", "He beat the pit fighter"), ("lost", "He lost")]
        fight = self.table.choose(key, "The fight in the pits", options, side=self.side)
        if fight.choice == "won":
            fight.working = "50 gold, and +2 experience."
            self.changes += [Gold(50), Experience(self.warrior.id, 2)]
        elif fight.choice:
            fight.working = "He loses his weapons and armour."
            self._strip()
            self._chart(f"{key}-lost", "Injury in the pits", _IN_THE_PITS)
