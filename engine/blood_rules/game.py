"""Blood Rules, as the apps see it."""

from collections.abc import Mapping, Sequence

from engine.blood_rules import economy, levels, sequence
from engine.blood_rules.casualties import BLOCK
from engine.blood_rules.injuries import NIGGLE
from engine.blood_rules.names import name_for
from engine.blood_rules.races import BIG_GUY_POSITIONS, BIG_GUYS, RACES
from engine.blood_rules.skills import SKILLS
from engine.blood_rules.stock import (
    MOST_EXTRA_SKILLS,
    ROLES,
    RUCKMAN,
    extra_skill_price,
    stock_plan,
)
from engine.catalogue import MOST_GOLD, Catalogue, Item, Position
from engine.changes import Change
from engine.dice import Dice
from engine.fields import Field, Value
from engine.game import SAT_OUT, Game, Level, Limit, Plan, Tallied, Term, Words
from engine.report import Entries, Lineup, Occasion, Outcome, Rules, Score
from engine.roster import Player, Roster
from engine.table import Table

FEWEST = 18
ROLE = Field("role", "Role", "choice", ROLES[0], choices=tuple((role, role) for role in ROLES))
EXTRA_SKILLS = Field(
    "extra_skills",
    "Extra skills",
    most=MOST_EXTRA_SKILLS,
    help="10,000 each, or 20,000 for a Big Guy. They are rolled for once the team is saved.",
)


class BloodRules(Game):
    key = "blood_rules"
    name = "Blood Rules"
    blurb = "Australian-rules Blood Bowl: eighteen a side on the oval, for goals and behinds."
    words = Words(
        trophy="the Rag",
        final_venue="Middleheim Cauldron of Grimness (MCG)",
        leading_scorer="Leading goal kicker",
        medal="Liber Tor’em Medal",
    )
    settings = (
        Field("budget", "Budget of a new team", default=1_500_000, least=1, most=MOST_GOLD),
        Field("roster_cap", "Roster cap", default=21, least=FEWEST, most=30),
        Field(
            "scaled_economy",
            "Scaled economy",
            "switch",
            False,
            help="Eases the winnings and hardens the fan factor roll, since both tables were "
            "made for smaller teams and shorter matches.",
        ),
        Field(
            "finalists",
            "Finalist teams",
            "switch",
            False,
            help="New teams come ready-made for a finals-only event, with bought skills and up "
            "to three Big Guys.",
        ),
        Field(
            "finalist_budget",
            "Budget of a finalist team",
            default=2_000_000,
            least=1,
            most=MOST_GOLD,
        ),
    )
    races = tuple(RACES)
    stats = (
        Term("ma", "Movement", "MA", "Squares moved in a turn"),
        Term("st", "Strength", "ST", "For blocks, and a penalty’s distance"),
        Term("ag", "Agility", "AG", "For dodging, handling and kicking"),
        Term("av", "Armour", "AV", "2D6 must beat it to injure him"),
    )
    skills = SKILLS
    injuries = {NIGGLE: "Rolls a D6 before each match, and misses it on a 1."}
    tallies = (
        Tallied("goals", "Goals", "G", 6, "Goals by nobody in particular"),
        Tallied("behinds", "Behinds", "B", 1, "Rushed behinds"),
        Tallied(
            "marks", "Contested marks", "CM", meaning="An interception, or a mark in a tackle zone"
        ),
    )
    ticks = (
        Term(sequence.MVP, "Player of the match"),
        Term(SAT_OUT, "Sat out"),
        Term(sequence.SENT_OFF, "Sent off"),
        Term(sequence.KNOCKED_OUT, "Ended knocked out"),
    )
    causes = (
        Term(BLOCK, "In a block"),
        Term("foul", "By a foul"),
        Term("crowd", "By the crowd"),
        Term("other", "A fall, or something else"),
    )
    records = (
        Term("matches", "Matches", "M"),
        Term("goals", "Goals", "G"),
        Term("behinds", "Behinds", "B"),
        Term("marks", "Contested marks", "CM"),
        Term("casualties", "Casualties caused", "Cas"),
        Term("mvps", "Player of the match", "MVP"),
    )
    sections_before = (sequence.BEFORE,)
    medal_tally = "casualties"
    medal_voter = "apothecary"

    def published(self, rules: Rules, race: str) -> Catalogue:
        row, finalists = RACES[race], rules.settings["finalists"]
        big_guys = 3 if finalists else 2
        staff = economy.STAFF_PRICES
        items = [
            Item(
                "rerolls",
                "Re-rolls",
                row.reroll_price,
                2 * row.reroll_price,
                help="Each repeats one roll a half. They cost double once the team is founded.",
            ),
            Item(
                "fan_factor",
                "Fan factor",
                economy.FAN_FACTOR_PRICE,
                None,
                least=1,
                most=9,
                help="Draws the crowd that pays the winnings. It cannot be bought later.",
            ),
            Item(
                "apothecary",
                "Apothecary",
                staff["apothecary"],
                staff["apothecary"],
                most=int(row.apothecary),
                help="Once a match, cures a player on a 2 or more.",
            ),
            Item(
                "coaches",
                "Assistant coaches",
                staff["coaches"],
                staff["coaches"],
                help="They help to win a re-roll on the kick-off table.",
            ),
            Item(
                "cheerleaders",
                "Cheerleaders",
                staff["cheerleaders"],
                staff["cheerleaders"],
                help="They help to win a re-roll on the kick-off table.",
            ),
        ]
        hired = (BIG_GUY_POSITIONS[name]._replace(most=big_guys) for name in row.big_guys)
        return Catalogue(
            race=race,
            budget=rules.settings["finalist_budget" if finalists else "budget"],
            fewest=FEWEST,
            most=rules.settings["roster_cap"],
            positions=(*row.positions, *hired),
            items=tuple(item for item in items if item.most),
            groups=((BIG_GUYS, big_guys),) if row.big_guys else (),
            blurb=f"{row.club}, of {'the ' * (' ' in row.land)}{row.land}",
        )

    def recruit_fields(self, rules: Rules, position: Position, founding: bool) -> Sequence[Field]:
        role = ROLE._replace(default=RUCKMAN) if position.group else ROLE
        return (role, EXTRA_SKILLS) if founding and rules.settings["finalists"] else (role,)

    def edit_fields(self, player: Player) -> Sequence[Field]:
        return (ROLE,)

    def recruit(self, player: Player, position: Position, values: Mapping[str, Value]) -> int:
        extra = int(values.get("extra_skills", 0))
        player.role = str(values["role"])
        player.experience = levels.THRESHOLDS[extra]
        return player.price + extra * extra_skill_price(position)

    def limits(self, rules: Rules, roster: Roster) -> list[Limit]:
        ruckmen = sum(player.role == RUCKMAN for player in roster.active)
        return [Limit("Ruckmen", ruckmen, most=99, least=1, lasting=True)]

    def suggest(self, rules: Rules, race: str, dice: Dice) -> Plan:
        return stock_plan(self.catalogue(rules, race), dice, finalist=rules.settings["finalists"])

    def suggest_name(self, race: str, position: Position, dice: Dice) -> str:
        return name_for(race, bool(position.group), dice)

    def rating(self, rules: Rules, roster: Roster) -> tuple[int, list[str]]:
        return economy.rating(roster, self.catalogue(rules, roster.race).item("rerolls").price)

    def level(self, player: Player) -> Level:
        return levels.level(player)

    def advances_due(self, player: Player) -> int:
        return max(0, levels.earned(player.experience) - player.advances)

    def advance(self, roster: Roster, player: Player, table: Table) -> list[Change]:
        return levels.advance(player, table)

    def score(self, parts: Mapping[str, int]) -> Score:
        score = super().score(parts)
        score.text = f"{parts.get('goals', 0)}.{parts.get('behinds', 0)} ({score.total})"
        return score

    def after_match(
        self,
        occasion: Occasion,
        lineups: Mapping[str, Lineup],
        entries: Entries,
        table: Table,
        outcome: Outcome,
    ) -> None:
        sequence.Sequence(occasion, lineups, entries, table, outcome).run()


GAME = BloodRules()
