"""Each team's chances, from playing out the rest of a season many times on its results so far."""

from collections.abc import Callable, Sequence

import numpy as np

from engine.season.brackets import Slot, Source, System, Winner
from engine.season.forecast_ladders import Array, Ladders
from engine.season.forecast_proofs import reach
from engine.season.forecast_strength import Floats, Strengths, estimate
from engine.season.forecast_terms import CERTAIN, OUT, NextMatch, Outlook, Position
from engine.season.ladder import ladder

FEWEST_RUNS_FOR_AN_IF = 30
_CELLS_AT_ONCE = 2_500_000  # of the head-to-head table, which is what takes the memory


class _Seasons:
    """One batch of seasons, played out. Teams are numbered in the order of their lots."""

    def __init__(self, plan: "_Plan", chance: np.random.Generator, runs: int) -> None:
        self._plan, self._chance = plan, chance
        self._strength = plan.strengths.draw(chance, runs)
        self._runs = np.arange(runs)
        self.next_leads: dict[int, Array] = {}
        position, index = plan.position, plan.index
        ladders = Ladders(plan.rows, position.results, position.rules, runs)
        for home, away in position.to_play:
            self._play(ladders, index[home], index[away])
        self.points, self.places = ladders.points, ladders.places()
        if position.seeds:
            seeds = np.array([index[team] for team in position.seeds])[:, None].repeat(runs, axis=1)
        else:
            seeds = np.empty_like(self.places)
            last = np.array([row.team in position.withdrawn for row in plan.rows])
            order = self.places
            if last.any():
                order = (order + len(last) * last[:, None]).argsort(axis=0).argsort(axis=0)
            seeds[order, self._runs] = np.arange(len(last))[:, None]
        self.finals = np.zeros(self.places.shape, bool)
        self.premiers = np.zeros(self.places.shape, bool)
        if position.system:
            self.finals[seeds[: position.system.size], self._runs] = True
        premier = self._play_finals(position.system, seeds) if position.system else seeds[0]
        self.premiers[premier, self._runs] = True

    def _luck(self) -> Floats:
        return self._chance.standard_normal(len(self._runs), np.float32)

    def _play(self, ladders: Ladders, home: int, away: int) -> None:
        usual, luck, *_ = self._plan.strengths
        edge = (self._strength[home] - self._strength[away] + self._strength[-1]) / 2
        ours, theirs = (
            np.maximum(self._luck() * (luck / 2**0.5) + mean + (usual + 0.5), 0).astype(np.int32)
            for mean in (edge, -edge)
        )
        lead = np.sign(ours - theirs)
        if not self._plan.position.draws:
            level = lead == 0
            lead[level] = self._chance.choice((1, -1), level.sum())
        ladders.add(home, away, ours, theirs, lead)
        ladders.add(away, home, theirs, ours, -lead)
        self.next_leads.setdefault(home, lead)
        self.next_leads.setdefault(away, -lead)

    def _play_finals(self, system: System, seeds: Array) -> Array:
        plan, runs = self._plan, self._runs
        seeding = np.full(self.places.shape, len(seeds))
        seeding[seeds, runs] = np.arange(len(seeds))[:, None]
        known = {slot.tie.key: slot for slot in plan.position.slots}
        winners: dict[str, Array] = {}
        losers: dict[str, Array] = {}

        def teams(source: Source) -> Array:
            if isinstance(source, int):
                return np.asarray(seeds[source - 1])
            return (winners if isinstance(source, Winner) else losers)[source.of]

        for tie in system.ties:
            first, second = teams(tie.first), teams(tie.second)
            hosts = tie.first_hosts | (seeding[first, runs] < seeding[second, runs])
            _, home, away, winner = known.get(tie.key, (tie, None, None, None))
            if home is not None and away is not None:
                first, second = (np.full(len(runs), plan.index[team]) for team in (home, away))
                hosts = np.ones(len(runs), bool)
            margin = self._strength[first, runs] - self._strength[second, runs]
            margin += self._luck() * plan.strengths.luck
            if tie.stage != "final":
                margin += np.where(hosts, self._strength[-1], -self._strength[-1])
            won = margin > 0 if winner is None else first == plan.index[winner]
            winners[tie.key] = np.where(won, first, second)
            losers[tie.key] = np.where(won, second, first)
            if home is not None and away is not None and winner is None:
                self.next_leads[plan.index[home]] = np.where(won, 1, -1)
                self.next_leads[plan.index[away]] = np.where(won, -1, 1)
        return winners[system.ties[-1].key]


class _Plan:
    def __init__(self, position: Position) -> None:
        self.position = position
        self.ladder = ladder(position.lots, position.results, position.rules)
        self.rows = sorted(self.ladder, key=lambda row: (position.lots[row.team], row.team))
        self.index = {row.team: number for number, row in enumerate(self.rows)}
        evidence = position.results if position.evidence is None else position.evidence
        self.strengths: Strengths = estimate(list(self.index), evidence, position.goal)


class _Counts:
    def __init__(self, teams: int) -> None:
        self.places = np.zeros((teams, teams), np.int64)
        self.points = np.zeros(teams, np.int64)
        # For each team: in all seasons, in those where it won its next match and in those where it
        # lost it, how many there were, how many had it in the finals, and how many as premiers.
        self.seasons = np.zeros((teams, 3, 3), np.int64)

    def add(self, batch: _Seasons) -> None:
        self.points += batch.points.sum(axis=1)
        for team, places in enumerate(batch.places):
            self.places[team] += np.bincount(places, minlength=len(self.places))
            lead = batch.next_leads.get(team, np.zeros(len(places)))
            for case, these in enumerate((np.ones(len(places), bool), lead > 0, lead < 0)):
                counted = these, these & batch.finals[team], these & batch.premiers[team]
                self.seasons[team, case] += [np.count_nonzero(each) for each in counted]

    def next_match(self, team: int, opponent: int, at_home: bool) -> NextMatch:
        every, won, lost = self.seasons[team].tolist()

        def share(case: list[int], prize: int) -> float | None:
            return case[prize] / case[0] if case[0] >= FEWEST_RUNS_FOR_AN_IF else None

        finals, premiers = ((share(won, prize), share(lost, prize)) for prize in (1, 2))
        return NextMatch(opponent, at_home, won[0] / every[0], finals, premiers)


def forecast(
    position: Position, runs: int, seed: int, progress: Callable[[int], object] = lambda done: None
) -> list[Outlook]:
    """In the order of today's ladder. `progress` is told how many seasons have been played."""
    plan = _Plan(position)
    teams = len(plan.rows)
    # numpy takes no negative seed.
    chance = np.random.default_rng([abs(seed), seed < 0])
    counts = _Counts(teams)
    at_once = min(max(_CELLS_AT_ONCE // teams**2, 500), 10_000)
    for done in range(0, runs, at_once):
        batch = min(at_once, runs - done)
        counts.add(_Seasons(plan, chance, batch))
        progress(done + batch)

    open_places = reach(plan.ladder, position.to_play, position.rules, position.draws, plan.index)
    finals_proofs, premiers_proofs = _proofs(plan)
    opponents = _next_opponents(position)
    outlooks = []
    for row in plan.ladder:
        team, number = row.team, plan.index[row.team]
        _, finals, premiers = (counts.seasons[number, 0] / runs).tolist()
        outlooks.append(
            Outlook(
                team,
                finals,
                premiers,
                (counts.places[number] / runs).tolist(),
                float(counts.points[number] / runs),
                finals_proofs[team],
                premiers_proofs[team],
                open_places[team][0],
                open_places[team][-1],
                counts.next_match(number, *opponents[team]) if team in opponents else None,
            )
        )
    return outlooks


def _next_opponents(position: Position) -> dict[int, tuple[int, bool]]:
    """Once the finals have started, they come before any ladder match that is left."""
    finals = [(slot.home, slot.away) for slot in position.slots if slot.winner is None]
    opponents: dict[int, tuple[int, bool]] = {}
    for home, away in (*finals, *position.to_play):
        if home is not None and away is not None:
            opponents.setdefault(home, (away, True))
            opponents.setdefault(away, (home, False))
    return opponents


def _proofs(plan: _Plan) -> tuple[dict[int, str], dict[int, str]]:
    position, system = plan.position, plan.position.system
    cut = system.size if system else 1
    through = dict.fromkeys(plan.index, OUT)
    if position.seeds:
        through |= dict.fromkeys(position.seeds[:cut], CERTAIN)
    else:
        eligible = [team for team in plan.index if team not in position.withdrawn]
        places = reach(plan.ladder, position.to_play, position.rules, position.draws, eligible)
        for team, open_ in places.items():
            through[team] = CERTAIN if open_[-1] <= cut else OUT if open_[0] > cut else ""
    if system is None:
        return dict.fromkeys(plan.index, OUT), through
    alive = _still_alive(position.slots) or {team for team in through if through[team] != OUT}
    sure = CERTAIN if len(alive) == 1 else ""
    return through, {team: sure if team in alive else OUT for team in through}


def _still_alive(slots: Sequence[Slot]) -> set[int]:
    """Who can yet win the grand final, traced back through the ties that feed it."""
    by_key = {slot.tie.key: slot for slot in slots}

    def may_be(source: Source) -> set[int]:
        if isinstance(source, int):
            return set()
        tie, home, away, winner = by_key[source.of]
        teams = {team for team in (home, away) if team is not None}
        if len(teams) < 2:
            return teams | may_be(tie.first) | may_be(tie.second)
        if winner is None:
            return teams
        return {winner} if isinstance(source, Winner) else teams - {winner}

    return may_be(Winner(slots[-1].tie.key)) if slots else set()
