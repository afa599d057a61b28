"""A warband's rating, the underdog's bonus, exploration and the leader's successor."""

from collections.abc import Sequence

from engine.backyard_bowl.warbands import LEADER
from engine.changes import Change, Edit, Stock
from engine.roster import Player, Roster
from engine.table import Table

WYRDSTONE = "wyrdstone"
KEPT_DICE = 6


def rating(roster: Roster) -> tuple[int, list[str]]:
    warriors = roster.active
    large = sum(w.count for w in warriors if w.details.get("large"))
    others = sum(w.count for w in warriors) - large
    experience = sum(w.count * w.experience for w in warriors)
    working = [
        f"{others} warriors at 5 each: {5 * others}",
        *([f"{large} Large at 20 each: {20 * large}"] if large else []),
        f"Every warrior’s experience: {experience}",
    ]
    return 5 * others + 20 * large + experience, working


def underdog(gap: int) -> int:
    return sum(gap >= least for least in (51, 76, 101, 151, 301))


def shards(total: int) -> int:
    return sum(total >= least for least in (1, 6, 12, 18, 25, 31, 36))


def explore(table: Table, side: str, heroes: int, won: bool) -> list[Change]:
    count = heroes + won
    if not count:
        table.note("Exploration", "No dice, so no wyrdstone.", side=side)
        return []
    hint = f"{heroes} for heroes who played and were neither ejected nor put out of action"
    hint += ", and 1 for winning." if won else "."
    roll = table.roll(f"explore-{side}", "Exploration", count, side=side, hint=hint)
    if not roll.faces:
        return []
    kept = sorted(roll.faces)
    while len(kept) > KEPT_DICE:
        options = [(str(face), f"A {face}") for face in sorted(set(kept))]
        key = f"explore-{side}-drop-{len(kept)}"
        drop = table.choose(key, "Die to drop", options, side=side, default=options[0][0])
        if not drop.choice:
            return []
        kept.remove(int(drop.choice))
    found = shards(sum(kept))
    roll.working = f"{' + '.join(map(str, kept))} = {sum(kept)}: {found} wyrdstone."
    if sets := [f"{kept.count(f)} × {f}" for f in sorted(set(kept)) if kept.count(f) > 1]:
        roll.working += f" Look up what {', '.join(sets)} finds, and record it with a note."
    return [Stock(WYRDSTONE, found)]


def next_in_line(heroes: Sequence[Player], gained: dict[int, int]) -> list[Player]:
    """Several where only a roll-off can part them. `gained` is experience not yet on the roster."""

    def claim(hero: Player) -> tuple[int, int]:
        return hero.stat("ld"), hero.experience + gained.get(hero.id, 0)

    return [hero for hero in heroes if claim(hero) == max(map(claim, heroes))]


def succession(table: Table, side: str, heirs: Sequence[Player]) -> list[Change]:
    if not heirs:
        table.note("No leader", "No hero is left to lead. Hire or promote one.", side=side)
        return []
    if len(heirs) == 1:
        why = "has the highest Leadership, and then the most experience"
        table.note("A new leader", f"{heirs[0]} {why}.", side=side)
        return [Edit(heirs[0].id, {"role": LEADER})]
    hat = {hero.id: str(hero) for hero in heirs}
    drawn = table.draw(f"leader-{side}", "Roll-off for the new leader", hat, side=side).choice
    return [Edit(int(drawn), {"role": LEADER})] if drawn else []
