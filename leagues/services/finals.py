"""Keeps a season's bracket and its matches level with the ladder and the results.

The stored `Season.bracket` is empty where there are no finals. Finals that were added by hand
leave it just a `runner_up`. Otherwise it has:

- `name`, `weeks` (their names), and `crosses`: whether a loser plays on.
- `seeds`: the teams, the best first. Until `started`, they are the ladder's as it stands.
- `reported`: whether any final has a report.
- `ties`: each has `key`, `name`, `week`, `teams` (the host first, None until known), `from`
  (where each comes from), `winner` (who goes through), `match` and `stands`.
- `overruled`: by "seeds" or a tie's key, what the results say where a ruling holds otherwise.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from engine.season.brackets import Loser, Pair, Slot, System, fill
from leagues.models import Fixture, Round, Season
from leagues.selectors.fixtures import PLAYED, REPORTED
from leagues.selectors.ladder import finals_system
from matches.models import Match
from teams.review import Review

Key = tuple[str, Pair]
Winners = Mapping[Key, int]


def settle_finals(
    season: Season, ranked: Sequence[int], complete: bool, names: Mapping[int, str], review: Review
) -> None:
    """Sets `bracket` and `premier`. `ranked` are the teams that may play finals, the best first."""
    fixtures = list(season.fixtures.filter(round__finals=True).select_related("match"))
    made = {_key(fixture): fixture for fixture in fixtures if fixture.tie}
    by_hand = [fixture.match for fixture in fixtures if not fixture.tie]
    system = None if by_hand else finals_system(season, len(ranked))
    if system is None or len(ranked) < system.size:
        _clear_away(season, made, set())
        final = next((m for m in reversed(by_hand) if m.stage == "final" and _winner(m)), None)
        season.premier_id = _winner(final) if final else None
        season.bracket = {}
        if final:
            season.bracket["runner_up"] = final.home_id + final.away_id - (season.premier_id or 0)
        return

    bracket = _Bracket(season, system, made, names, review)
    under_way = bool(bracket.reported) or season.finals_called
    due = season.drawn and complete
    # A closed season gains no finals that it did not have.
    started = under_way or (due and (not season.rulebook.closed or bool(made)))
    slots = bracket.follow(list(ranked[: system.size]))
    wanted = {_slot_key(slot): slot for slot in slots if started and slot.home and slot.away}
    _clear_away(season, made, {key for key, slot in wanted.items() if _fits(made.get(key), slot)})
    for key, slot in wanted.items():
        made[key] = _stage(season, system, slot, made.get(key), key in bracket.standing)
    final_slot = slots[-1]
    season.premier_id = final_slot.winner
    losers = {final_slot.home, final_slot.away} - {final_slot.winner}
    season.bracket = {
        "name": system.name,
        "weeks": list(system.weeks),
        "crosses": any(isinstance(tie.first, Loser) for tie in system.ties),
        "seeds": bracket.seeds,
        "started": started,
        "reported": any(made[key].match.status in REPORTED for key in wanted),
        "ties": [_stored(system, slot, made.get(_slot_key(slot))) for slot in slots],
        "overruled": bracket.overruled,
        "runner_up": losers.pop() if final_slot.winner else None,
    }


class _Bracket:
    """Starts from the bracket as it was stored, and takes in what has changed, one cause at a time.

    A cause that would put other teams in a reported final waits for a ruling. Holding a cause
    back, and not a single match, keeps the bracket whole: no team can end up in two places.
    """

    def __init__(
        self,
        season: Season,
        system: System,
        made: Mapping[Key, Fixture],
        names: Mapping[int, str],
        review: Review,
    ) -> None:
        self.season, self.system, self.names, self.review = season, system, names, review
        self.live = {key: one.match for key, one in made.items() if not one.set_aside}
        self.reported = {key: m for key, m in self.live.items() if m.status in REPORTED}
        self.results = {key: won for key, one in made.items() if (won := _winner(one.match))}
        self.seeds: list[int] = season.bracket.get("seeds", [])
        self.overruled: dict[str, Any] = {}
        self.standing: set[Key] = set()

    def follow(self, seeds: list[int]) -> list[Slot]:
        stored = {tie["key"]: tie["winner"] for tie in self.season.bracket.get("ties", [])}
        winners = dict(self.results)
        for key in self.live:
            winners = _with(winners, key, stored.get(key[0]))
        cause = "The ladder now seeds the finals differently."
        if self._takes("seeds", seeds, cause, seeds, winners):
            self.seeds = seeds
        order = {tie.key: index for index, tie in enumerate(self.system.ties)}
        for key in sorted(self.live, key=lambda key: order.get(key[0], 0)):
            winner, title = self.results.get(key), self.live[key].title
            if winner == winners.get(key):
                continue
            cause = f"{self.names[winner]} now wins {title}." if winner else f"{title} is unplayed."
            if self._takes(key[0], winner, cause, self.seeds, _with(winners, key, winner)):
                winners = _with(winners, key, winner)
        slots = fill(self.system, self.seeds, winners)
        if self.overruled:
            rightful = {_slot_key(slot) for slot in fill(self.system, seeds, self.results)}
            self.standing = {_slot_key(slot) for slot in slots} - rightful
        return slots

    def _takes(
        self, name: str, truth: object, cause: str, seeds: Sequence[int], winners: Winners
    ) -> bool:
        rightful = {_slot_key(slot) for slot in fill(self.system, seeds, winners)}
        wrong = [key for key in self.reported if key not in rightful]
        if not wrong:
            return True
        ruled = self.season.bracket.get("overruled", {})
        if (name not in ruled or ruled[name] != truth) and self._ask(
            name, cause, wrong
        ) == "replay":
            for key in wrong:
                del self.reported[key]
            return True
        self.overruled[name] = truth
        return False

    def _ask(self, name: str, cause: str, wrong: list[Key]) -> str:
        matches = sorted((self.reported[key] for key in wrong), key=lambda match: match.pk)
        listed = "; ".join(
            f"{m.title}, {self.names[m.home_id]} v {self.names[m.away_id]}" for m in matches
        )
        rulings = {"stand": "The finals stand as played, and the bracket carries on unchanged"}
        if self.season.is_current:
            rulings["replay"] = (
                "Set aside what the wrong teams played, and let the right ones play. "
                "Every report is kept, with its experience and injuries"
            )
        text = f"{cause} That changes who belongs in a final already played: {listed}."
        return self.review.ask(f"finals-{name}", text, rulings)


def _with(winners: Winners, key: Key, winner: int | None) -> dict[Key, int]:
    others = {other: team for other, team in winners.items() if other != key}
    return others if winner is None else others | {key: winner}


def _key(fixture: Fixture) -> Key:
    return fixture.tie, frozenset((fixture.match.home_id, fixture.match.away_id))


def _slot_key(slot: Slot) -> Key:
    return slot.tie.key, frozenset(team for team in (slot.home, slot.away) if team)


def _winner(match: Match) -> int | None:
    sides = {"home": match.home_id, "away": match.away_id}
    return sides.get(match.winner) if match.status == PLAYED else None


def _fits(fixture: Fixture | None, slot: Slot) -> bool:
    """A final that has had a report keeps its host, whoever is now higher on the ladder."""
    return fixture is not None and (fixture.match.version > 0 or fixture.match.home_id == slot.home)


def _clear_away(season: Season, made: dict[Key, Fixture], keep: set[Key]) -> None:
    """A final with a report in its history is only set aside, and returns if its teams do."""
    unwanted = [key for key in made if key not in keep and not made[key].set_aside]
    for key in unwanted:
        fixture = made[key]
        if fixture.match.version:
            fixture.set_aside, fixture.stands = True, False
            fixture.save(update_fields=["set_aside", "stands"])
        else:
            made.pop(key).match.delete()
    if unwanted and not keep:
        season.rounds.filter(finals=True, fixtures=None).delete()
    elif unwanted:
        season.rounds.filter(finals=True, fixtures=None, deadline=None).delete()


def _stage(
    season: Season, system: System, slot: Slot, fixture: Fixture | None, stands: bool
) -> Fixture:
    if fixture and (fixture.set_aside, fixture.stands) == (False, stands):
        return fixture
    tie = slot.tie
    if fixture is None:
        assert slot.home
        assert slot.away
        match = Match.objects.create(
            rulebook=season.rulebook,
            home_id=slot.home,
            away_id=slot.away,
            title=tie.name,
            stage=tie.stage,
            needs_winner=True,
            venue=season.game.words.final_venue if tie.stage == "final" else "",
        )
        fixture = Fixture(season=season, match=match, tie=tie.key)
    fixture.round, _ = Round.objects.update_or_create(
        season=season, finals=True, number=tie.week, defaults={"name": system.weeks[tie.week - 1]}
    )
    fixture.set_aside, fixture.stands = False, stands
    fixture.save()
    return fixture


def _stored(system: System, slot: Slot, fixture: Fixture | None) -> dict[str, Any]:
    tie, teams = slot.tie, [slot.home, slot.away]
    if fixture and fixture.set_aside:
        fixture = None
    if fixture:
        teams = [fixture.match.home_id, fixture.match.away_id]
    return {
        "key": tie.key,
        "name": tie.name,
        "week": tie.week,
        "teams": teams,
        "from": [system.describe(tie.first), system.describe(tie.second)],
        "winner": slot.winner,
        "match": fixture.match_id if fixture else None,
        "stands": bool(fixture and fixture.stands),
    }
