"""The steps around a match, in their order, from the gate to the fan factor."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from engine.blood_rules import casualties, economy, injuries
from engine.blood_rules.levels import EXPERIENCE, earned
from engine.changes import Change, Experience, Gold, Leave, Played, Stock, Tally
from engine.game import SAT_OUT
from engine.kicks import SECTION, Kicker, take_shootout
from engine.report import (
    SIDES,
    Entries,
    Lineup,
    Occasion,
    Outcome,
    casualty_field,
    other,
    player_field,
)
from engine.roster import Player
from engine.settle import take_typed_shootout
from engine.shootout import Boot
from engine.table import Table

BEFORE = "Before the match"
MVP, SENT_OFF, KNOCKED_OUT = "mvp", "sent_off", "knocked_out"
WALKS_OUT_AT = 51


class _Side:
    """One team on its way through the sequence."""

    def __init__(self, key: str, lineup: Lineup, entries: Entries, changes: list[Change]) -> None:
        self.key, self.name, self.rating = key, lineup.name, lineup.rating
        self.roster, self.entered, self.changes = lineup.roster, entries.side(key), changes
        sat_out = self.entered.ticked(SAT_OUT)
        self.played = {player.id: player for player in lineup.fit if player.id not in sat_out}
        self.fan_factor = lineup.roster.stock.get("fan_factor", 0)
        self.apothecary = "free" if lineup.roster.stock.get("apothecary") else ""
        self.counts: defaultdict[int, Counter[str]] = defaultdict(Counter)
        self.gained: Counter[int] = Counter()
        self.hurt: set[int] = set()
        self.dead: set[int] = set()
        self.casualties_caused = 0
        self.extra_mvps = 0

    def standing(self) -> list[Player]:
        """On the field or in reserve at the end."""
        off = {*self.hurt, *self.entered.ticked(SENT_OFF), *self.entered.ticked(KNOCKED_OUT)}
        return [player for player in self.played.values() if player.id not in off]


class Sequence:
    def __init__(
        self,
        occasion: Occasion,
        lineups: Mapping[str, Lineup],
        entries: Entries,
        table: Table,
        outcome: Outcome,
    ) -> None:
        self.occasion, self.lineups, self.entries = occasion, lineups, entries
        self.table, self.outcome, self.errors = table, outcome, outcome.errors
        self.scaled: bool = occasion.rules.settings["scaled_economy"]
        self.sides = {key: _Side(key, lineups[key], entries, outcome.changes[key]) for key in SIDES}
        self.rostered = [side for side in self.sides.values() if side.roster.players]
        self.penalised = ""  # the side that conceded while it could still play

    def run(self) -> None:
        table = self.table
        table.section = BEFORE
        crowd = self._gate()
        self._handicap()
        for side in self.rostered:
            self._niggles(side)
            side.changes.append(Played(self.occasion.season, list(side.played)))
        table.section = "Injuries"
        for side in self.rostered:
            if side.apothecary and casualties.treated_a_knock_out(side.key, table):
                side.apothecary = "used"
        self._casualties()
        for side in self.rostered:
            self._check_ticks(side)
        if (loser := self.entries.conceded) and len(self.sides[loser].standing()) > 2:
            self.penalised = loser
        if self.occasion.needs_winner and not self.outcome.winner:
            self._shootout()
        decided = bool(self.outcome.winner) or not self.occasion.needs_winner
        for table.section, step in (
            ("Winnings", lambda side: self._winnings(side, crowd if decided else 0)),
            ("Players of the match", self._mvps),
            ("Experience", self._experience),
            ("Fan factor", lambda side: self._fan_factor(side, decided)),
        ):
            for side in self.rostered:
                step(side)

    def _gate(self) -> int:
        dice = max(1, sum(side.fan_factor for side in self.rostered))
        hint = "One die for each point of both fan factors."
        hint += " Type each, or their total." if dice > 2 else ""
        roll = self.table.roll("gate", "Gate", dice, summed=True, hint=hint)
        if not roll.faces:
            return 0
        crowd, roll.working = economy.gate(roll.total, dice, self.occasion.stage)
        return crowd

    def _handicap(self) -> None:
        if len(self.rostered) < 2:
            return
        low, high = sorted(self.rostered, key=lambda side: side.rating)
        low.extra_mvps = extra = economy.handicap(high.rating - low.rating)
        given = f"{low.name} gets {extra} extra player{'s' if extra > 1 else ''} of the match"
        self.table.note(
            "Handicap",
            f"Ratings {low.rating} and {high.rating}, a gap of {high.rating - low.rating}: "
            f"{given if extra else 'no handicap under 21'}.",
        )

    def _niggles(self, side: _Side) -> None:
        for player in self.lineups[side.key].fit:
            if not (niggles := player.injuries.count(injuries.NIGGLE)):
                continue
            field = player_field(side.key, player.id)
            roll = self.table.roll(
                f"niggle-{field}",
                f"Niggling injury of {player}",
                niggles,
                side=side.key,
                optional=True,
                hint="Roll only before the match. Afterwards, just tick him if he sat out.",
            )
            if not roll.faces:
                continue
            roll.working = "None is a 1: he can play."
            if injuries.niggles_keep_out(roll.dice, niggles):
                roll.working = "A 1: he misses this match."
                side.played.pop(player.id, None)
                ticks = set(side.entered.ticks.get(player.id, ())) - {SAT_OUT}
                if ticks or any(side.entered.tallies.get(player.id, {}).values()):
                    self.errors[field] = f"{player} was kept out by a niggling injury."

    def _casualties(self) -> None:
        for casualty in self.entries.casualties:
            field = casualty_field(casualty.row)
            if field in self.errors:
                continue
            side, foes = self.sides[casualty.side], self.sides[other(casualty.side)]
            victim, culprit = side.played.get(casualty.victim), foes.played.get(casualty.by)
            if victim is None or (casualty.by and culprit is None):
                absent = foes.roster.players[casualty.by] if victim else None
                absent = absent or side.roster.players[casualty.victim]
                self.errors[field] = f"{absent} was kept out by a niggling injury."
                continue
            if victim.id in side.hurt:
                self.errors[field] = f"{victim} is already out of the match as a casualty."
                continue
            if casualty.cause == casualties.BLOCK:
                foes.casualties_caused += 1
                if culprit:
                    foes.counts[culprit.id]["casualties"] += 1
            killer = f" by {culprit.name}" if culprit else ""
            epitaph = f"Killed{killer} against {foes.name}, {self.occasion.title}".strip(", ")
            effects = casualties.suffer(
                casualty, victim, self.table, apothecary=side.apothecary, epitaph=epitaph
            )
            if self.table.answers.get(casualties.apothecary_key(casualty.row)) == casualties.TREAT:
                side.apothecary = side.apothecary and "used"
            if effects is not None:
                side.hurt.add(victim.id)
                side.changes += effects
                side.dead |= {effect.player for effect in effects if isinstance(effect, Leave)}

    def _check_ticks(self, side: _Side) -> None:
        for player in side.played.values():
            ticks = side.entered.ticks.get(player.id, ())
            if (SENT_OFF in ticks) + (KNOCKED_OUT in ticks) + (player.id in side.hurt) > 1:
                self.errors[player_field(side.key, player.id)] = (
                    f"{player} can end the match only one way: sent off, knocked out or a casualty."
                )
        if not side.played and self.entries.conceded != side.key:
            self.errors[f"{side.key}-ticks"] = f"With nobody on the field, {side.name} concedes."

    def _shootout(self) -> None:
        if len(self.rostered) < 2 or self.entries.shootout is not None:
            take_typed_shootout(self.lineups, self.entries, self.outcome)
            return
        self.table.section = SECTION
        kickers = {}
        for side in self.rostered:
            able = side.standing()
            for player in side.played.values():
                if player.id in side.hurt or player.id not in side.entered.ticked(KNOCKED_OUT):
                    continue
                key = f"recovery-{player_field(side.key, player.id)}"
                roll = self.table.roll(key, f"Recovery of {player}", side=side.key)
                if roll.faces and injuries.recovers(roll.dice):
                    roll.working = "4 or more: he comes round, and may kick."
                    able.append(player)
                elif roll.faces:
                    roll.working = "Under 4: he stays knocked out."
            kickers[side.key] = [
                Kicker(p.id, str(p), Boot(p.stat("st"), p.stat("ag"), "Kick" in p.all_skills))
                for p in able
            ]
        # A roll still to come could change who may kick.
        if not any(step.waiting for step in self.table.steps if step.section != BEFORE):
            take_shootout(self.lineups, kickers, self.table, self.outcome)

    def _winnings(self, side: _Side, crowd: int) -> None:
        roll = self.table.roll(f"winnings-{side.key}", "Winnings", side=side.key)
        if not roll.faces:
            return
        if not crowd:
            roll.working = "The amount follows once the gate and the winner are known."
            return
        won = self.outcome.winner == side.key
        gold, roll.working = economy.winnings(
            roll.total, crowd, side.rating, won=won, scaled=self.scaled
        )
        if self.penalised == side.key:
            side = self.sides[other(side.key)]
            roll.working += f" It goes to {side.name}, for the concession."
        if side in self.rostered:
            side.changes.append(Gold(gold))

    def _mvps(self, side: _Side) -> None:
        due = 1 + (0 if self.entries.conceded == side.key else side.extra_mvps)
        if self.penalised:
            due += -1 if self.penalised == side.key else 1
        hat = {id: str(player) for id, player in side.played.items() if id not in side.dead}
        named = [id for id in side.entered.ticked(MVP) if id in side.played]
        for id in named:
            field = player_field(side.key, id)
            if id in side.dead:
                self.errors[field] = f"{side.played[id]} died, so is not in the draw."
            elif len(named) > due:
                self.errors[field] = (
                    f"{side.name} gets {due} player{'' if due == 1 else 's'} of the match, "
                    f"but {len(named)} {'is' if len(named) == 1 else 'are'} ticked."
                )
            else:
                self.table.note(
                    "Player of the match", f"{hat.pop(id)}, drawn at the table.", side=side.key
                )
                side.counts[id]["mvps"] = 1
        for number in range(len(named) + 1, due + 1):
            if not hat:
                break
            draw = self.table.draw(
                f"mvp-{side.key}-{number}",
                "Player of the match",
                hat,
                side=side.key,
                hint="Drawn with your own dice? Tick him in the team’s list.",
            )
            if draw.choice:
                side.counts[int(draw.choice)]["mvps"] = 1
                del hat[int(draw.choice)]

    def _experience(self, side: _Side) -> None:
        lines = []
        for player in side.played.values():
            counts = side.counts[player.id] + Counter(side.entered.tallies.get(player.id, {}))
            if counts:
                side.changes.append(Tally(player.id, self.occasion.season, dict(counts)))
            parts = {key: counts[key] * each for key, each in EXPERIENCE.items() if counts[key]}
            if gained := sum(parts.values()):
                side.gained[player.id] = gained
                side.changes.append(Experience(player.id, gained))
                why = " + ".join(f"{n} for {_deed(key, counts[key])}" for key, n in parts.items())
                total = player.experience + gained
                rises = earned(total) > earned(player.experience) and player.id not in side.dead
                lines.append(f"{player}: {why}, now {total}{'. An advance is due' * rises}.")
        if lines:
            note = self.table.note("Experience", f"{side.gained.total()} in all.", side=side.key)
            note.lines = lines

    def _fan_factor(self, side: _Side, decided: bool) -> None:
        if self.penalised == side.key:
            self._walk_outs(side)
            return
        roll = self.table.roll(f"fans-{side.key}", "Fan factor", side=side.key)
        if not (roll.faces and decided):
            return
        winner = self.outcome.winner
        change, roll.working = economy.fan_factor(
            roll.total,
            side.fan_factor,
            result=0 if not winner else 1 if winner == side.key else -1,
            goals=side.entered.total("goals"),
            casualties=side.casualties_caused,
            stage=self.occasion.stage,
            scaled=self.scaled,
        )
        if change:
            side.changes.append(Stock("fan_factor", change, least=1))

    def _walk_outs(self, side: _Side) -> None:
        fans = max(1, side.fan_factor - 1)
        self.table.note("Fan factor", f"Conceding costs a point: now {fans}.", side=side.key)
        side.changes.append(Stock("fan_factor", -1, least=1))
        for player in side.roster.active:
            if player.id in side.dead or player.experience + side.gained[player.id] < WALKS_OUT_AT:
                continue
            key = f"loyalty-{player_field(side.key, player.id)}"
            roll = self.table.roll(key, f"Does {player} stay?", side=side.key)
            if roll.faces and roll.total <= 3:
                roll.working = "1 to 3: he walks out."
                side.changes.append(Leave(player.id, "left", "Walked out after a concession"))
            elif roll.faces:
                roll.working = "4 or more: he stays."


def _deed(key: str, count: int) -> str:
    one, many = {
        "mvps": ("player of the match", ""),
        "goals": ("a goal", "goals"),
        "casualties": ("a casualty", "casualties"),
        "marks": ("a contested mark", "contested marks"),
    }[key]
    return one if count == 1 else f"{count} {many}"
