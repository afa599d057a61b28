"""Backyard Bowl, as the apps see it."""

from collections.abc import Mapping, Sequence

from engine.backyard_bowl import actions, advances, campaign, sequence, sides, stock, warriors
from engine.backyard_bowl.band import CATCHES, GOALS, MVP, PASSES, TAKEN_OUT
from engine.backyard_bowl.experience import MOST_VALUABLE
from engine.backyard_bowl.injuries import LASTING
from engine.backyard_bowl.warbands import (
    FEWEST,
    GROUP_SIZE,
    LEADER,
    MOST,
    MOST_HEROES,
    OTHER,
    SKILL_LISTS,
    TYPED_IN,
    WARBANDS,
)
from engine.catalogue import Catalogue, Item, Position
from engine.changes import Change
from engine.dice import Dice
from engine.fields import Field, Value
from engine.game import SAT_OUT, Action, Game, Level, Limit, Plan, Tallied, Term, Words
from engine.report import SIDES, Entries, Lineup, Occasion, Outcome, Rules, other
from engine.roster import Player, Roster
from engine.table import Table

_SKILLS = {
    skill: f"On the {name} list. Recorded for the table."
    for name, skills in SKILL_LISTS.items()
    for skill in skills
}
_WYRDSTONE = Item(
    campaign.WYRDSTONE, "Wyrdstone", 0, None, most=99, help="Shards in hand. Exploring finds more."
)


class BackyardBowl(Game):
    key = "backyard_bowl"
    name = "Backyard Bowl"
    blurb = "A ball game between two Mordheim warbands: eight turns, with taped fists."
    words = Words(
        team="warband",
        teams="warbands",
        player="warrior",
        players="warriors",
        race="warband type",
        rating="Warband rating",
        casualty="Out of action",
        casualties="Put out of action",
    )
    settings = (
        Field("budget", "Gold of a new warband", default=500, least=100, most=99_999),
        Field("field_size", "Side of the field, in inches", default=36, least=18, most=96),
    )
    races = tuple(WARBANDS)
    stats = warriors.STAT_TERMS
    skills = _SKILLS | {"Eagle Eyes": 'Throws the ball 22" instead of 16".'}
    injuries = LASTING
    tallies = (
        Tallied(GOALS, "Goals", "G", 1, "Goals by nobody in particular"),
        Tallied(PASSES, "Passes", "P", meaning="Caught by their intended target. No hand-offs."),
        Tallied(CATCHES, "Catches", "C", meaning="Of passes meant for him. No hand-offs."),
        Tallied(sides.EJECTED, "Ejected", "Ej", meaning="1 for a hero, or how many of a group."),
        Tallied(
            sides.BENCHED,
            "Members benched",
            "Be",
            meaning="Where only some of a group played.",
            groups_only=True,
        ),
    )
    ticks = (Term(SAT_OUT, "Sat out on the bench"), Term(MVP, MOST_VALUABLE))
    causes = (
        Term("fight", "In a fist fight"),
        Term("foul", "By a foul"),
        Term("ball", "By an unfriendly pass"),
        Term("spell", "By a spell"),
        Term(sequence.LEFT_THE_FIELD, "Left the field"),
    )
    records = (
        Term("matches", "Matches", "Pld"),
        Term(GOALS, "Goals", "G"),
        Term(PASSES, "Passes", "P"),
        Term(CATCHES, "Catches", "C"),
        Term(TAKEN_OUT, "Enemies put out of action", "Out"),
        Term(sides.EJECTED, "Ejections", "Ej"),
        Term("mvps", MOST_VALUABLE, "MVP"),
    )
    sections_before = (sequence.BEFORE,)

    def published(self, rules: Rules, race: str) -> Catalogue:
        blurb = "Type each warrior in, from your own campaign."
        return Catalogue(
            race=race,
            budget=rules.settings["budget"],
            fewest=FEWEST,
            most=MOST[race],
            positions=tuple(
                kind.position._replace(most=min(kind.most, MOST[race]))
                for kind in (*WARBANDS[race], *TYPED_IN)
            ),
            items=(_WYRDSTONE,),
            blurb=blurb if race == OTHER else "Stock types only fill the form in.",
        )

    def recruit_fields(self, rules: Rules, position: Position, founding: bool) -> Sequence[Field]:
        return warriors.recruit_fields(position)

    def recruit(self, player: Player, position: Position, values: Mapping[str, Value]) -> int:
        return warriors.recruit(player, values)

    def limits(self, rules: Rules, roster: Roster) -> list[Limit]:
        heroes = [warrior for warrior in roster.active if warriors.is_hero(warrior)]
        return [
            Limit("Leaders", sum(hero.role == LEADER for hero in heroes), most=1, least=1),
            Limit("Heroes, with the leader", len(heroes), MOST_HEROES),
            # Only a correction can do this, by bringing back a member who was replaced.
            *(
                Limit(f"Members of {group}", group.count, GROUP_SIZE)
                for group in roster.active
                if group.count > GROUP_SIZE
            ),
        ]

    def suggest(self, rules: Rules, race: str, dice: Dice) -> Plan:
        return stock.stock_plan(self.catalogue(rules, race), dice)

    def suggest_name(self, race: str, position: Position, dice: Dice) -> str:
        return stock.name_for(race, position, dice)

    def rating(self, rules: Rules, roster: Roster) -> tuple[int, list[str]]:
        return campaign.rating(roster)

    def describe(self, player: Player) -> list[str]:
        return warriors.describe(player)

    def actions(self, roster: Roster, player: Player | None) -> Sequence[Action]:
        return actions.open_to(roster, player)

    def carry_out(
        self, roster: Roster, player: Player | None, key: str, values: Mapping[str, Value]
    ) -> list[Change]:
        return actions.carry_out(roster, player, key, values)

    def level(self, player: Player) -> Level | None:
        if not warriors.learns(player):
            return None
        marks, reached = (0, *warriors.thresholds(player), None), warriors.earned(player)
        return Level(player.role, marks[reached] or 0, marks[reached + 1])

    def advances_due(self, player: Player) -> int:
        return max(0, warriors.earned(player) - player.advances) * warriors.learns(player)

    def advance(self, roster: Roster, player: Player, table: Table) -> list[Change]:
        return advances.advance(roster, player, table)

    def opening_entries(self, rules: Rules, lineups: Mapping[str, Lineup]) -> Entries:
        pools = {side: sides.pool(lineups[side].fit) for side in SIDES}
        home, away = (
            sides.first_choice(pools[side], sides.side_size(pools[side], pools[other(side)]))
            for side in SIDES
        )
        return Entries(home, away)

    def after_match(
        self,
        occasion: Occasion,
        lineups: Mapping[str, Lineup],
        entries: Entries,
        table: Table,
        outcome: Outcome,
    ) -> None:
        sequence.Sequence(occasion, lineups, entries, table, outcome).run()


GAME = BackyardBowl()
