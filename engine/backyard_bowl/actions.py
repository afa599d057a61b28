"""What a coach records between matches: trading, captives, recruits and the like."""

from collections.abc import Mapping

from engine.backyard_bowl import campaign, warriors
from engine.backyard_bowl.advances import UNNAMED
from engine.backyard_bowl.warbands import GROUP_SIZE, LEADER, STATS
from engine.changes import (
    Away,
    Change,
    Edit,
    Gold,
    Learn,
    Leave,
    Muster,
    Remark,
    Retype,
    Stock,
)
from engine.errors import Refusal
from engine.fields import Field, Value
from engine.game import Action
from engine.roster import Player, Roster

_NOTE = Field("note", "Note", "text", "", most=200, help="What it was for.")
_GOLD = Field("gold", "Gold gained", least=-99_999, most=99_999, help="Below 0 for gold spent.")
_SHARDS = Field("shards", "Wyrdstone gained", least=-99, help="Below 0 for shards sold.")


def open_to(roster: Roster, warrior: Player | None) -> list[Action]:
    if warrior is None:
        return [Action("trade", "Record gold or wyrdstone", (_GOLD, _SHARDS, _NOTE))]
    if warrior.gone:
        return []
    if warrior.away:
        ransom = Field("ransom", "Ransom paid", most=99_999)
        return [
            Action("returned", "Record his ransom or swap", (ransom, _NOTE), urgent=True),
            Action("lost", "Record his sale or death", (_NOTE,), urgent=True),
        ]
    gear = [f._replace(default=warrior.details.get(f.name, f.default)) for f in warriors.EDITABLE]
    actions = [Action("equip", "Change gear", (*gear, _GOLD, _NOTE))]
    if warrior.details.get(UNNAMED):
        skill = Field("skill", "Skill or spell", "text", "", most=40)
        actions.append(Action("learn", "Name the new skill or spell", (skill,), urgent=True))
    if not warriors.is_hero(warrior):
        if warrior.count < GROUP_SIZE:
            price = Field("price", "Gold paid", default=warrior.price, most=9999)
            actions.append(Action("enlist", "Add a member", (price,)))
        if warrior.count > 1:
            actions.append(Action("dismiss", "Dismiss a member"))
    elif not warriors.leader_of(roster.active):
        heroes = [w for w in roster.active if warriors.is_hero(w)]
        if warrior in campaign.next_in_line(heroes, {}):
            actions.append(Action("lead", "Take over as leader", urgent=True))
    return [*actions, Action("retype", "Correct the profile", warriors.stat_fields(warrior.base))]


def _trade(roster: Roster, values: Mapping[str, Value]) -> list[Change]:
    gold, shards = int(values["gold"]), int(values["shards"])
    held = roster.stock.get(campaign.WYRDSTONE, 0)
    if held + shards < 0:
        raise Refusal(f"The warband has only {held} wyrdstone.", field="shards")
    return [Gold(gold), *([Stock(campaign.WYRDSTONE, shards)] if shards else [])]


def _changes(warrior: Player, key: str, values: Mapping[str, Value]) -> list[Change]:
    id = warrior.id
    match key:
        case "returned":
            return [Away(id), Gold(-int(values["ransom"]))]
        case "lost":
            return [Away(id), Leave(id, "left", str(values["note"]) or "Lost to his captors")]
        case "equip":
            names = [field.name for field in warriors.EDITABLE]
            gear = {n: values[n] for n in names if values[n] != warrior.details.get(n)}
            return [Edit(id, gear), Gold(int(values["gold"]))]
        case "learn":
            skill = str(values["skill"])
            if not skill or skill.casefold() in map(str.casefold, warrior.all_skills):
                raise Refusal(f"Name a skill or spell that {warrior} lacks.", field="skill")
            return [Learn(id, skill), Edit(id, {UNNAMED: int(warrior.details[UNNAMED]) - 1})]
        case "enlist":
            return [Muster(id, 1), Gold(-int(values["price"]))]
        case "dismiss":
            return [Muster(id, -1, "left", "dismissed")]
        case "lead":
            return [Edit(id, {"role": LEADER})]
    return [Retype(id, {s: int(values[s]) for s in STATS if values[s] != warrior.base[s]})]


def carry_out(
    roster: Roster, warrior: Player | None, key: str, values: Mapping[str, Value]
) -> list[Change]:
    if key in ("trade", "equip") and not values["note"]:
        raise Refusal("Say in the note what this was for.", field="note")
    changes = _changes(warrior, key, values) if warrior else _trade(roster, values)
    return [*changes, Remark(str(values["note"]))] if values.get("note") else changes
