"""Experience, levels and advances."""

from bisect import bisect_right

from engine.blood_rules.skills import LEARNABLE
from engine.changes import Advance, Change, Gain, Learn
from engine.game import Level
from engine.roster import Player
from engine.table import Option, Table

EXPERIENCE = {"mvps": 5, "goals": 3, "casualties": 2, "marks": 1}
THRESHOLDS = (0, 6, 11, 26, 51, 101, 151, 251)
TITLES = (
    "Rookie",
    "Experienced",
    "Veteran",
    "Emerging Star",
    "Star Player",
    "Super-Star",
    "Mega-Star",
    "Legend",
)
RAISES = {10: "ma", 11: "ag", 12: "st"}
MOST_RAISED = 2
HIGHEST_STAT = 10


def earned(experience: int) -> int:
    return bisect_right(THRESHOLDS, experience) - 1


def level(player: Player) -> Level:
    reached = earned(player.experience)
    ahead = THRESHOLDS[reached + 1 :]
    return Level(TITLES[reached], THRESHOLDS[reached], ahead[0] if ahead else None)


def can_raise(player: Player, stat: str) -> bool:
    return player.stat(stat) < min(player.base[stat] + MOST_RAISED, HIGHEST_STAT)


def advance(player: Player, table: Table) -> list[Change]:
    roll = table.roll("advance", "Advance roll", 2)
    if not roll.faces:
        return []
    first, second = roll.faces
    own = [name for name in LEARNABLE if name == "General" or name in player.categories]
    categories = list(LEARNABLE) if first == second else own
    options: list[Option] = [
        (skill, f"{skill} ({category})")
        for category in categories
        for skill in LEARNABLE[category]
        if skill not in player.all_skills
    ]
    offer = "a skill of any category" if first == second else f"a {' or '.join(own)} skill"
    if (stat := RAISES.get(roll.total, "")) and can_raise(player, stat):
        options.insert(0, (stat, f"+1 {stat.upper()}"))
        offer = f"+1 {stat.upper()} or {offer}"
    elif stat:
        offer += f", since {stat.upper()} can rise no further"
    double = ", a double" if first == second else ""
    roll.working = f"{first} + {second} = {roll.total}{double}: {offer}."
    choice = table.choose("take", "Advance to take", options).choice
    if not choice:
        return []
    taken = Gain(player.id, stat) if choice == stat else Learn(player.id, choice)
    return [Advance(player.id, THRESHOLDS[player.advances + 1]), taken]
