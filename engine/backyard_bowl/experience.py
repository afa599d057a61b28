"""The experience that a match earns."""

from engine.backyard_bowl.band import CATCHES, GOALS, MVP, PASSES, Band
from engine.backyard_bowl.warbands import LEADER
from engine.backyard_bowl.warriors import is_hero, learns
from engine.changes import Experience
from engine.report import player_field
from engine.roster import Player
from engine.table import Table

MOST_VALUABLE = "Most valuable henchmen"


def best_group(table: Table, band: Band, errors: dict[str, str]) -> int:
    """The id of the group that is drawn, or 0."""
    groups = [w for w in band.survivors if w.id in band.playing and learns(w) and not is_hero(w)]
    hat = {group.id: str(group) for group in groups}
    named = band.entered.ticked(MVP)
    for id in named:
        if id not in hat or len(named) > 1:
            errors.setdefault(
                player_field(band.key, id),
                "The most valuable henchmen are one group that played and can gain experience.",
            )
        else:
            table.note(MOST_VALUABLE, f"{hat[id]}, drawn at the table.", side=band.key)
            return id
    if named or not hat:
        return 0
    hint = "Drawn with your own dice? Tick the group in the warband’s list."
    draw = table.draw(f"mvp-{band.key}", MOST_VALUABLE, hat, side=band.key, hint=hint)
    return int(draw.choice or 0)


def _awards(band: Band, warrior: Player, won: bool, underdog: int, mvp: int) -> dict[str, int]:
    id, hero = warrior.id, is_hero(warrior)
    awards = {
        "surviving": 1,
        "leading the winners": int(won and warrior.role == LEADER),
        "goals": 2 * band.tally(id, GOALS),
        "enemies put out of action": hero * band.taken_out[id],
        "passes": hero * band.tally(id, PASSES),
        "catches": hero * band.tally(id, CATCHES),
        "most valuable henchmen": int(id == mvp),
        "being the underdog": underdog,
    }
    return {why: amount for why, amount in awards.items() if amount}


def award(table: Table, band: Band, won: bool, underdog: int, mvp: int) -> None:
    lines = []
    for warrior in band.survivors:
        # One who is laid up or held captive was not there to watch.
        if warrior in band.pool.warriors and learns(warrior):
            awards = _awards(band, warrior, won, underdog, mvp)
            band.changes.append(Experience(warrior.id, sum(awards.values())))
            reasons = ", ".join(f"{amount} for {why}" for why, amount in awards.items())
            lines.append(f"{warrior}: +{sum(awards.values())} ({reasons})")
    table.note("Experience", side=band.key).lines = lines or ["None"]
