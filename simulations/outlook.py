"""Reading a season into the forecaster's terms, and its forecast back out."""

import hashlib
from collections.abc import Callable, Mapping
from typing import NamedTuple

from engine.errors import Refusal
from engine.season.brackets import SYSTEMS, Slot
from engine.season.forecast_terms import CERTAIN, OUT, Outlook, Position
from leagues.models import Entry, Season
from leagues.selectors.ladder import finals_system, largest_finals, scores_of, split_results

MOST_RUNS = 10_000_000


class Basis(NamedTuple):
    position: Position
    caveat: str  # what had to be assumed
    provable: bool
    # Where the finals were entered by hand and are over: who played in them, and who won.
    finalists: list[int]
    premier: int | None

    @property
    def digest(self) -> str:
        return hashlib.sha256(repr(self).encode()).hexdigest()

    def work_out(
        self, runs: int, seed: int, progress: Callable[[int], object] = lambda done: None
    ) -> list[Outlook]:
        from engine.season.forecast import forecast  # with NumPy, which would slow every command

        if not 1 <= runs <= MOST_RUNS:
            raise Refusal(f"A forecast plays 1 to {MOST_RUNS:,} seasons.", field="runs")
        return [self._as_known(each) for each in forecast(self.position, runs, seed, progress)]

    def _as_known(self, outlook: Outlook) -> Outlook:
        if self.finalists:
            played, won = outlook.team in self.finalists, outlook.team == self.premier
            return outlook._replace(
                finals=float(played),
                premiers=float(won),
                finals_proof=CERTAIN if played else OUT,
                premiers_proof=CERTAIN if won else OUT,
                next_match=None,
            )
        if self.provable:
            return outlook
        return outlook._replace(
            finals_proof="", premiers_proof="", best=1, worst=len(outlook.places)
        )


def basis_of(season: Season, entries: Mapping[int, Entry]) -> Basis:
    """A Refusal says why the season cannot be forecast."""
    words = season.game.words
    staying = sum(not entry.withdrawn for entry in entries.values())
    if staying < 2:
        raise Refusal(f"A forecast needs at least two {words.teams}.")
    scores = scores_of(season)
    if not scores and not season.finals_only:
        raise Refusal("A forecast needs fixtures. Draw or import them first.")
    played, to_play = split_results(scores)
    bracket = season.bracket
    started = bool(bracket.get("started"))
    by_hand = [] if started else [one for one in scores if one.finals]
    if by_hand and not season.premier_id:
        raise Refusal("These finals were entered by hand, so there is no bracket to forecast.")

    caveat, provable = "", True
    system = finals_system(season, staying)
    if system and system.size > staying:
        system, provable = SYSTEMS[largest_finals(staying)], False
        caveat = f"There are too few {words.teams} for the finals format, so a top {system.size} "
        caveat += "is assumed."
    elif not (to_play or season.drawn or started or by_hand or season.finals_only):
        provable = season.rulebook.closed
        caveat = "No more fixtures are listed, so the ladder is taken to be final."

    seeds = bracket["seeds"] if started else []
    slots = []
    if system and started:
        for tie, stored in zip(system.ties, bracket["ties"], strict=True):
            home, away = stored["teams"]
            slots.append(Slot(tie, home, away, stored["winner"]))
    # Finals show strength too, and a forfeit shows none.
    contested, _ = split_results(one._replace(finals=False) for one in scores if not one.forfeited)
    teams = {
        team: entry
        for team, entry in sorted(entries.items())
        if entry.withdrawn != Entry.Withdrawal.STRIKE or team in seeds
    }
    position = Position(
        lots={team: entry.lot for team, entry in teams.items()},
        results=[result for _, result in played],
        to_play=to_play,
        system=system,
        rules=season.ladder_rules,
        draws=not season.always_a_winner,
        goal=season.game.scoring[0].points,
        withdrawn=[team for team, entry in teams.items() if entry.withdrawn],
        evidence=[result for _, result in contested],
        seeds=seeds,
        slots=slots,
    )
    finalists = sorted({team for one in by_hand for team in (one.home, one.away)})
    return Basis(position, caveat, provable, finalists, season.premier_id)


def percent(chance: float | None, proof: str = "") -> str:
    """Never 0% or 100%, which only a proof can say."""
    if proof or chance is None:
        return proof.capitalize() or "–"
    return "<1%" if chance < 0.005 else ">99%" if chance >= 0.995 else f"{max(chance, 0.01):.0%}"
