"""The steps around a match, in their order, from picking the sides to exploring."""

from collections import Counter
from collections.abc import Mapping

from engine.backyard_bowl import campaign, experience, injuries, sides
from engine.backyard_bowl.band import CATCHES, GOALS, PASSES, TAKEN_OUT, Band
from engine.backyard_bowl.warriors import counts_as_large, is_beast, is_hero, leader_of
from engine.changes import Experience, Played, Tally
from engine.kicks import Kicker, take_shootout
from engine.report import (
    SIDES,
    Casualty,
    Entries,
    Lineup,
    Occasion,
    Outcome,
    casualty_field,
    other,
    player_field,
)
from engine.settle import take_typed_shootout
from engine.shootout import Boot
from engine.table import Table

BEFORE = "Picking the sides"
LEFT_THE_FIELD = "field"


def old_wound_key(side: str, warrior: int) -> str:
    return f"old-wound-{player_field(side, warrior)}"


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
        self.bands = {k: Band(k, lineups[k], entries.side(k), outcome.changes[k]) for k in SIDES}
        self.rostered = [band for band in self.bands.values() if band.roster.players]

    def run(self) -> None:
        table = self.table
        table.section = BEFORE
        size = self.occasion.rules.settings["field_size"]
        table.note(
            "The field",
            f'{size}" square, with end zones 2" deep and the ball on the centre line. '
            'Each side sets up 6" or more behind that line, whatever its skills.',
        )
        for band in self.rostered:
            self._old_wounds(band)
        for band in self.rostered:
            self._pick(band)
            self._check_tallies(band)
        table.section = "Injuries"
        for casualty in self.entries.casualties:
            if casualty_field(casualty.row) not in self.errors:
                self._casualty(casualty)
        if not self.outcome.winner:
            self._break_tie()
        for table.section, step in (
            ("Experience", self._experience),
            ("Exploration", self._explore),
            ("Leaders", self._succession),
        ):
            for band in self.rostered:
                step(band)

    def _foes(self, band: Band) -> Band:
        return self.bands[other(band.key)]

    def _old_wounds(self, band: Band) -> None:
        for warrior in list(band.pool.warriors):
            if not (wounds := warrior.injuries.count(injuries.OLD_WOUND)):
                continue
            roll = self.table.roll(
                old_wound_key(band.key, warrior.id),
                f"Old battle wound of {warrior}",
                wounds,
                side=band.key,
                optional=True,
                hint="Roll only before the match. If it kept him out, type the 1.",
            )
            if 1 in roll.faces:
                roll.working = "A 1: he misses this match."
                band.pool.warriors.remove(warrior)
            elif roll.faces:
                roll.working = "None is a 1: he can play."

    def _pick(self, band: Band) -> None:
        size = sides.side_size(band.pool, self._foes(band).pool)
        band.playing = sides.fielded(band.pool, band.entered)
        band.changes.append(Played(self.occasion.season, list(band.playing)))
        working = f"{band.pool.available} can play, and {size} must take the field."
        note = self.table.note("The side", working, side=band.key)
        note.error = sides.side_fault(band.pool, band.playing, size)
        lines = []
        for warrior in band.roster.active:
            playing = band.playing.get(warrior.id, 0)
            if is_beast(warrior):
                status = "animals and mounts never play"
            elif warrior not in band.pool.warriors:
                status = warrior.away or "injured"
            elif is_hero(warrior) or not playing:
                status = "plays" if playing else "benched"
            else:
                status = f"{playing} of {warrior.count} play"
            lines.append(f"{warrior}{' (Large)' * counts_as_large(warrior)}: {status}")
        note.lines = lines

    def _check_tallies(self, band: Band) -> None:
        for warrior in band.roster.active:
            id, playing = warrior.id, band.playing.get(warrior.id, 0)
            fault = ""
            if band.tally(id, sides.BENCHED) > warrior.count:
                fault = f"{warrior} cannot bench more than {warrior.count}."
            elif not playing:
                if any(band.tally(id, key) for key in (GOALS, PASSES, CATCHES, sides.EJECTED)):
                    fault = f"{warrior} did not take the field, so can have no part in the match."
            elif band.tally(id, sides.EJECTED) > playing:
                fault = f"{warrior} had {playing} on the field, so no more can be ejected."
            if fault:
                self.errors.setdefault(player_field(band.key, id), fault)

    def _casualty(self, casualty: Casualty) -> None:
        band, field = self.bands[casualty.side], casualty_field(casualty.row)
        foes, victim = self._foes(band), band.roster.players[casualty.victim]
        culprit = foes.roster.players.get(casualty.by)
        for whose, warrior in ((band, victim), (foes, culprit)):
            if warrior and warrior.id not in whose.playing:
                self.errors[field] = f"{warrior} did not take the field."
                return
        if not band.on_field(victim.id):
            self.errors[field] = (
                f"{victim} is already off the field. An ejected warrior makes no injury roll."
            )
            return
        band.out[victim.id] += 1
        if casualty.cause == LEFT_THE_FIELD:
            culprit = None
        if culprit:
            foes.taken_out[culprit.id] += 1
        leader = leader_of(foes.roster.active)
        chief = leader.name if leader else f"the leader of {foes.name}"
        blamed = culprit.name if culprit and is_hero(culprit) else chief
        hated = injuries.Foes(blamed, chief, foes.name, f"all warbands like {foes.name}")
        killer = f" by {culprit.name}" if culprit else ""
        epitaph = f"Killed{killer} against {foes.name}, {self.occasion.title}".strip(", ")
        patient = injuries.Patient(self.table, band.key, victim, hated, epitaph)
        patient.roll(field)
        band.changes += patient.changes
        band.dead[victim.id] += patient.dead
        if patient.retired:
            band.retired.add(victim.id)

    def _break_tie(self) -> None:
        outcome, both = self.outcome, len(self.rostered) == 2
        if both:
            self.table.section = "Level on goals"
            showings = {key: band.showing() for key, band in self.bands.items()}
            outcome.winner = sides.winner(showings["home"], showings["away"])
            left = (f"{self.bands[k].name} {s} ({float(s.share):.0%})" for k, s in showings.items())
            self.table.note("Still on the field", f"{', '.join(left)}.")
            if won := outcome.winner:
                outcome.note = (
                    f"{self.bands[won].name} won with more still on the field, "
                    f"{showings[won]} against {showings[other(won)]}"
                )
        if outcome.winner or not self.occasion.needs_winner:
            return
        if both and self.entries.shootout is None:
            kickers = {key: _kickers(band) for key, band in self.bands.items()}
            take_shootout(self.lineups, kickers, self.table, outcome)
        else:
            take_typed_shootout(self.lineups, self.entries, outcome)

    def _experience(self, band: Band) -> None:
        foes = self._foes(band)
        bonus = campaign.underdog(foes.rating - band.rating)
        if bonus:
            working = f"Ratings {band.rating} and {foes.rating}: +{bonus} for each survivor."
            self.table.note("Underdog", working, side=band.key)
        mvp = experience.best_group(self.table, band, self.errors)
        experience.award(self.table, band, self.outcome.winner == band.key, bonus, mvp)
        for id in band.playing:
            counts = {key: band.tally(id, key) for key in (GOALS, PASSES, CATCHES, sides.EJECTED)}
            counts |= {TAKEN_OUT: band.taken_out[id], "mvps": int(id == mvp)}
            if counted := {key: count for key, count in counts.items() if count}:
                band.changes.append(Tally(id, self.occasion.season, counted))

    def _explore(self, band: Band) -> None:
        if self.occasion.needs_winner and not self.outcome.winner:
            return
        explorers = sum(bool(band.on_field(hero.id)) for hero in band.heroes)
        won = self.outcome.winner == band.key
        band.changes += campaign.explore(self.table, band.key, explorers, won)
        lines = []
        for hero in filter(lambda hero: hero.fit, band.heroes):
            if band.tally(hero.id, sides.EJECTED):
                lines.append(f"{hero} was ejected: no die, and he may not look for items.")
            elif band.out[hero.id]:
                lines.append(f"{hero} was put out of action: no die.")
            elif hero.id not in band.playing:
                lines.append(f"{hero} did not play: no die, but he may look for items.")
        if lines:
            self.table.note("Heroes who do not explore", side=band.key).lines = lines

    def _succession(self, band: Band) -> None:
        if leader_of(band.roster.active) and not leader_of(band.heroes):
            gained: Counter[int] = Counter()
            for change in band.changes:
                if isinstance(change, Experience):
                    gained[change.player] += change.amount
            heirs = campaign.next_in_line(band.heroes, gained)
            band.changes += campaign.succession(self.table, band.key, heirs)


def _kickers(band: Band) -> list[Kicker]:
    """Each member of a group kicks for himself."""
    return [
        Kicker(
            100 * warrior.id + member,
            str(warrior) if is_hero(warrior) else f"{warrior}, member {member}",
            Boot(warrior.stat("s"), warrior.stat("i")),
        )
        for warrior in band.roster.active
        for member in range(1, band.on_field(warrior.id) + 1)
    ]
