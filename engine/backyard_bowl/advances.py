"""Advance rolls for heroes and henchman groups, and The Lad's Got Talent."""

import copy
from collections.abc import Sequence
from itertools import count

from engine.backyard_bowl.stock import hero_name
from engine.backyard_bowl.warbands import HERO, MOST_HEROES, SKILL_LISTS, STATS
from engine.backyard_bowl.warriors import STAT_NAMES, earned, is_hero, maximum, thresholds
from engine.changes import Advance, Change, Edit, Gain, Join, Learn, Muster
from engine.dice import SeededDice
from engine.game import NUMBER
from engine.roster import Player, Roster
from engine.table import Step, Table

UNNAMED = "skills_to_name"  # skills and spells that the coach has still to type in
_HERO_PAIRS = {6: ("s", "a"), 7: ("ws", "bs"), 8: ("i", "ld"), 9: ("w", "t")}
_GROUP_ROWS = dict.fromkeys((2, 3, 4), ("i",)) | {5: ("s",), 8: ("a",), 9: ("ld",)}
_GROUP_TABLE: dict[int, tuple[str, ...]] = {**_GROUP_ROWS, 6: ("ws", "bs"), 7: ("ws", "bs")}


def advance(roster: Roster, warrior: Player, table: Table) -> list[Change]:
    used = Advance(warrior.id, thresholds(warrior)[warrior.advances])
    taken = _hero(warrior, table) if is_hero(warrior) else _group(roster, warrior, table)
    return [used, *taken]


def _below_maximum(warrior: Player, stats: Sequence[str]) -> list[str]:
    most = maximum(warrior)
    return [stat for stat in stats if warrior.stat(stat) < most[stat]]


def _raise(warrior: Player, table: Table, roll: Step, stats: Sequence[str]) -> list[Change]:
    roll.working += f"+1 {' or '.join(STAT_NAMES[stat] for stat in stats)}."
    stat = stats[0]
    if len(stats) > 1:
        options = [(stat, STAT_NAMES[stat]) for stat in stats]
        stat = table.choose(f"{roll.key}-stat", "Value to raise", options).choice
    return [Gain(warrior.id, stat)] if stat else []


def _hero(hero: Player, table: Table) -> list[Change]:
    roll = table.roll("advance", "Advance", 2)
    if not roll.faces:
        return []
    roll.working = f"{roll.total}: "
    if roll.total not in _HERO_PAIRS:
        roll.working += "a new skill."
        return _skill(hero, table)
    pair = _below_maximum(hero, _HERO_PAIRS[roll.total])
    if len(pair) == 2 and roll.total != 7:
        first, second = (STAT_NAMES[stat] for stat in pair)
        roll.working += f"{first} or {second}."
        which = table.roll("which", "Which", hint=f"1 to 3 is {first}, 4 to 6 {second}.")
        return _raise(hero, table, which, [pair[which.total > 3]]) if which.faces else []
    if len(pair) < 2:
        roll.working += "the other is at its maximum, so " if pair else "both are at maximum, so "
    if stats := pair or _below_maximum(hero, STATS):
        return _raise(hero, table, roll, stats)
    roll.working = f"{roll.total}: every value is at its maximum, so he takes a skill."
    return _skill(hero, table)


def _skill(hero: Player, table: Table) -> list[Change]:
    known = {skill.casefold() for skill in hero.all_skills}
    options = [
        (skill, f"{skill} ({name})")
        for name in hero.categories
        for skill in SKILL_LISTS.get(name, ())
        if skill.casefold() not in known
    ]
    wizard = hero.details.get("caster", "none") != "none"
    options.append((UNNAMED, f"Another skill{' or a spell' * wizard}, typed in afterwards"))
    skill = table.choose("skill", "New skill", options).choice
    if skill == UNNAMED:
        return [Edit(hero.id, {UNNAMED: int(hero.details.get(UNNAMED, 0)) + 1})]
    return [Learn(hero.id, skill)] if skill else []


def _group(roster: Roster, group: Player, table: Table) -> list[Change]:
    listed = {stat for stats in _GROUP_TABLE.values() for stat in stats}
    open_stats = {s for s in _below_maximum(group, STATS) if s in listed and not group.gains.get(s)}
    room = sum(map(is_hero, roster.active)) < MOST_HEROES
    changes: list[Change] = []
    for attempt in count(1):
        if not open_stats and not room:
            table.note("No advance", "The group can raise nothing and promote nobody.")
            break
        roll = table.roll(f"advance-{attempt}", "Advance" if attempt == 1 else "Roll again", 2)
        if not roll.faces:
            break
        roll.working = f"{roll.total}: "
        if stats := [s for s in _GROUP_TABLE.get(roll.total, ()) if s in open_stats]:
            return changes + _raise(group, table, roll, stats)
        if roll.total < 10:
            roll.working += "that value has risen once already, or is at its maximum."
        elif not room:
            roll.working += "only one is promoted." if changes else "there are six heroes already."
        else:
            roll.working += "The Lad’s Got Talent. One member becomes a hero."
            changes, room = _promote(roster, group, table), False
            if group.count == 1:
                break
    return changes


def _promote(roster: Roster, group: Player, table: Table) -> list[Change]:
    first = table.choose("list-1", "His first skill list", [(n, n) for n in SKILL_LISTS])
    others = [(name, name) for name in SKILL_LISTS if name != first.choice]
    second = table.choose("list-2", "His second skill list", others)
    hero = copy.deepcopy(group)
    # Not a dead warrior's number, since a correction may bring him back.
    unworn = max(warrior.number for warrior in roster.players.values()) + 1
    hero.id = max(roster.players) + 1
    hero.number = unworn if unworn <= NUMBER.most else roster.free_number()
    taken = {warrior.name for warrior in roster.active}
    hero.name = hero_name(roster.race, SeededDice(f"{group.name} {hero.id}"), taken)
    hero.role, hero.count, hero.categories = HERO, 1, [first.choice, second.choice]
    hero.advances = earned(hero) - 1  # which leaves him the one roll that he makes at once
    table.note("A new hero", f"{hero} has an advance to roll. He can be renamed.")
    return [Muster(group.id, -1, "left", f"{hero.name} became a hero"), Join(hero)]
