"""Malifaux Football, as the apps see it. Nothing carries over from a match but the record."""

from collections import Counter
from collections.abc import Mapping, Sequence

from engine.catalogue import Catalogue, Position
from engine.changes import Change, Edit, Gold, Played, Retype, Tally
from engine.dice import Dice
from engine.fields import Field, Value
from engine.game import SAT_OUT, Action, Game, Limit, Plan, Tallied, Term, Words
from engine.malifaux_football import crews
from engine.malifaux_football.flips import MOST_SOULSTONES, soulstone_pool
from engine.measured import switch
from engine.report import SIDES, Entries, Lineup, Occasion, Outcome, Rules
from engine.roster import Player, Roster
from engine.table import Table

BEFORE = "Setting up"
_COST = Field("price", "Soulstone cost")


def _hired(roster: Roster) -> int:
    return sum(model.price for model in roster.active)


def pool(rules: Rules, roster: Roster) -> int:
    """The soulstones that a crew starts each match with."""
    cache = sum(int(model.details.get("cache", 0)) for model in roster.active)
    return soulstone_pool(cache, rules.settings["budget"] - _hired(roster))


class MalifauxFootball(Game):
    key = "malifaux_football"
    name = "Malifaux Football"
    blurb = "Two Malifaux crews shoot and strike a ball off the far edge, by the flip of a card."
    words = Words(
        team="crew",
        teams="crews",
        player="model",
        players="models",
        race="faction",
        gold="soulstones",
        rating="Soulstones hired",
        casualty="Kill",
        casualties="Kills",
    )
    settings = (
        Field(
            "budget", "Soulstones for a crew", default=30, least=5, help="25 to 30 is the custom."
        ),
        Field("turns", "Turns before flipping for the end", default=6, least=1, most=20),
        switch("ricochet", "Ricochets", "The ball may bounce on from a model that it hits."),
    )
    races = crews.FACTIONS
    stats = crews.STATS
    tallies = (
        Tallied("goals", "Goals", "G", 1, "Goals by nobody in particular"),
        Tallied("beanballs", "Beanballs", "Bb", meaning="Models hit by a ball that it kicked"),
        Tallied("kills", "Kills", "K", meaning="Enemy models that it killed"),
        Tallied("killed", "Times killed", "Kd", meaning="It may return, and be killed again"),
    )
    records = (Term("matches", "Matches", "M"), *(Term(t.key, t.label, t.short) for t in tallies))
    sections_before = (BEFORE,)
    shootouts = False

    def published(self, rules: Rules, race: str) -> Catalogue:
        return Catalogue(
            race=race,
            budget=rules.settings["budget"],
            fewest=1,
            most=crews.MOST_MODELS,
            positions=(crews.MASTER, crews.MINION),
            blurb="Type each model in from its card.",
        )

    def recruit_fields(self, rules: Rules, position: Position, founding: bool) -> Sequence[Field]:
        cost = _COST._replace(default=position.price)
        return (cost, *crews.stat_fields(position.profile), *crews.card_fields(position.name))

    def recruit(self, player: Player, position: Position, values: Mapping[str, Value]) -> int:
        player.price = int(values["price"])
        player.base = {stat.key: int(values[stat.key]) for stat in self.stats}
        player.details = crews.read_card(position.name, values)
        return player.price

    def limits(self, rules: Rules, roster: Roster) -> list[Limit]:
        return [Limit(self.words.rating, self.rating(rules, roster)[0], rules.settings["budget"])]

    def suggest(self, rules: Rules, race: str, dice: Dice) -> Plan:
        return crews.stock_plan(self.catalogue(rules, race), dice)

    def suggest_name(self, race: str, position: Position, dice: Dice) -> str:
        return crews.name_for(dice)

    def rating(self, rules: Rules, roster: Roster) -> tuple[int, list[str]]:
        hired = _hired(roster)
        return hired, [
            f"{hired} of {rules.settings['budget']} soulstones are spent on models",
            f"Each match starts with a pool of {pool(rules, roster)}: the master’s cache "
            f"and what is unspent, up to {MOST_SOULSTONES}",
        ]

    def describe(self, player: Player) -> list[str]:
        return crews.describe(player)

    def refund(self, player: Player) -> int:
        return player.price

    def actions(self, roster: Roster, player: Player | None) -> Sequence[Action]:
        if player is None or player.gone:
            return ()
        card = [
            f._replace(default=player.details[f.name]) for f in crews.card_fields(player.position)
        ]
        fields = (_COST._replace(default=player.price), *crews.stat_fields(player.base), *card)
        return (Action("retype", "Correct the card", fields),)

    def carry_out(
        self, roster: Roster, player: Player | None, key: str, values: Mapping[str, Value]
    ) -> list[Change]:
        assert player
        card = crews.read_card(player.position, values)
        stats = {s: int(values[s]) for s, was in player.base.items() if values[s] != was}
        details = {name: value for name, value in card.items() if value != player.details[name]}
        if dearer := int(values["price"]) - player.price:
            details["price"] = values["price"]
        return [Retype(player.id, stats), Edit(player.id, details), Gold(-dearer)]

    def after_match(
        self,
        occasion: Occasion,
        lineups: Mapping[str, Lineup],
        entries: Entries,
        table: Table,
        outcome: Outcome,
    ) -> None:
        table.section = BEFORE
        table.note(
            "The table",
            '24" square, with the ball in the middle. Crews deploy within 6" of opposite edges, '
            f"and play {occasion.rules.settings['turns']} turns before flipping for the end.",
        )
        for side in SIDES:
            lineup, entered = lineups[side], entries.side(side)
            if not lineup.roster.players:
                continue
            table.note("Soulstone pool", str(pool(occasion.rules, lineup.roster)), side=side)
            played = [model.id for model in lineup.fit if model.id not in entered.ticked(SAT_OUT)]
            outcome.changes[side].append(Played(occasion.season, played))
            for id in played:
                if counts := +Counter(entered.tallies.get(id, {})):
                    outcome.changes[side].append(Tally(id, occasion.season, dict(counts)))


GAME = MalifauxFootball()
