"""Pairing a file's rows with the season's fixtures, so that no match is counted twice."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence

from engine.errors import Refusal
from engine.report import SIDES, other
from leagues.models import Fixture, Season
from leagues.selectors.fixtures import REPORTED
from matches.models import Match
from spreadsheets.reading import Reading
from spreadsheets.result_rows import UNNUMBERED, Listed
from spreadsheets.rounds import final_key, week
from spreadsheets.team_names import TeamNames

Shelf = tuple[frozenset[str], int]  # two teams and a round, or UNNUMBERED for any
Free = dict[Shelf, dict[int, Fixture]]  # the fixtures that no row has yet
Booked = Mapping[tuple[int, str], Match]  # what the file does not list, by round and team


def round_key(round_: int | str | None) -> int | str | None:
    return final_key(round_) if isinstance(round_, str) else round_


def pair_up(
    reading: Reading, season: Season, listed: Sequence[Listed], names: TeamNames
) -> dict[int, Fixture]:
    """The fixture of each row that has one, by row. A row is turned to face as its fixture does."""
    free: Free = defaultdict(dict)
    teams = {team.pk: team for team in names.teams.values()}
    stored = season.fixtures.filter(set_aside=False).select_related("match", "round")
    fixtures = list(stored.order_by("round__finals", "round__number", "pk"))
    for fixture in fixtures:
        match = fixture.match
        match.home, match.away = teams[match.home_id], teams[match.away_id]
    for fixture in _staying(reading, fixtures, listed):
        for shelf in _shelves(fixture):
            free[shelf][fixture.pk] = fixture

    paired: dict[int, Fixture] = {}
    tests: tuple[Callable[[Listed, Fixture], bool], ...] = (
        lambda one, f: _same_round(one, f) and _same_host(one, f) and _same_day(one, f),
        lambda one, f: _same_round(one, f) and _same_host(one, f) and not _other_day(one, f),
        lambda one, f: _same_round(one, f) and one.round != UNNUMBERED and not _other_day(one, f),
        lambda one, f: isinstance(one.round, str) and bool(f.tie),
    )
    for fits in tests:
        for one in listed:
            if one.row not in paired:
                number = one.round if isinstance(one.round, int) else UNNUMBERED
                candidates = free[frozenset((one.home, one.away)), number].values()
                if found := next((f for f in candidates if fits(one, f)), None):
                    for shelf in _shelves(found):
                        del free[shelf][found.pk]
                    paired[one.row] = found
                    if not _same_host(one, found):
                        _turn(one)
    unlisted = [fixture for shelved in free.values() for fixture in shelved.values()]
    booked = {
        (fixture.round.number, team.name): fixture.match
        for fixture in unlisted
        if fixture.round and not fixture.round.finals
        for team in fixture.match.teams.values()
    }
    _number_the_rest(listed, paired, booked)
    _refuse_doubles(reading, season, listed, paired, free, booked)
    return paired


def _staying(reading: Reading, fixtures: list[Fixture], listed: Sequence[Listed]) -> list[Fixture]:
    """Finals that the bracket does not have take its place, unless it is under way."""
    ties = [fixture.match for fixture in fixtures if fixture.tie]
    left = Counter(frozenset((match.home.name, match.away.name)) for match in ties)
    beyond = []
    for one in sorted(
        (o for o in listed if isinstance(o.round, str)), key=lambda o: week(str(o.round))
    ):
        left[pair := frozenset((one.home, one.away))] -= 1
        if left[pair] < 0:
            beyond.append(one)
    if not (ties and beyond):
        return fixtures
    if any(match.status in REPORTED for match in ties):
        reading.fault(
            beyond[0].row,
            f"The finals are under way, and their bracket does not have {beyond[0]} yet. "
            "Import one week of them at a time.",
        )
        reading.check()
    reading.note("The file’s finals take the place of the bracket that the site drew.")
    return [fixture for fixture in fixtures if not fixture.tie]


def _refuse_doubles(
    reading: Reading,
    season: Season,
    listed: Sequence[Listed],
    paired: Mapping[int, Fixture],
    free: Free,
    booked: Booked,
) -> None:
    """A row that would be a new match, but looks like another row or like a stored match."""

    def check(one: Listed, first: Listed) -> None:
        if first is not one and (first.home == one.home or first.scores == _turned(one)):
            raise Refusal(f"{one} is in this round already, in row {first.row}.")
        for fixture in free[frozenset((one.home, one.away)), UNNUMBERED].values():
            drawn = season.drawn and isinstance(one.round, int) and _same_host(one, fixture)
            if _same_day(one, fixture) or (drawn and fixture.round and not fixture.match.version):
                raise Refusal(
                    f"The season has {one} in {fixture.match.title}. "
                    "Change the row’s round, or move that fixture first."
                )
        for name in (one.home, one.away) if isinstance(one.round, int) else ():
            if match := booked.get((int(one.round or 0), name)):
                raise Refusal(
                    f"{name} has another match in round {one.round}: {match}. "
                    "If it plays twice, list both."
                )

    seen: dict[object, Listed] = {}
    for one in sorted(listed, key=lambda one: one.row not in paired):
        pair = frozenset((one.home, one.away))
        # Only a friendly or a replayed final can come twice under one heading.
        day = None if isinstance(one.round, int) else one.when
        first = seen.setdefault((round_key(one.round), pair, day), one)
        if one.row not in paired:
            with reading.at(one.row):
                check(one, first)


def _shelves(fixture: Fixture) -> set[Shelf]:
    pair, round_ = frozenset((fixture.match.home.name, fixture.match.away.name)), fixture.round
    return {
        (pair, UNNUMBERED),
        (pair, round_.number if round_ and not round_.finals else UNNUMBERED),
    }


def _same_round(one: Listed, fixture: Fixture) -> bool:
    round_ = fixture.round
    if round_ is None or one.round is None:
        return round_ is None and one.round is None
    if isinstance(one.round, str):
        names = final_key(round_.name), final_key(fixture.match.title)
        return round_.finals and final_key(one.round) in names
    return not round_.finals and one.round in (round_.number, UNNUMBERED)


def _same_host(one: Listed, fixture: Fixture) -> bool:
    return fixture.match.home.name == one.home


def _same_day(one: Listed, fixture: Fixture) -> bool:
    when = fixture.match.played_at or fixture.match.starts_at
    return bool(when and one.when and when.astimezone(one.when.tzinfo).date() == one.when.date())


def _other_day(one: Listed, fixture: Fixture) -> bool:
    """With no round to go by, a match that was played on another day is another match."""
    dated = one.when and fixture.match.starts_at and fixture.match.version
    return bool(not one.round and dated and not _same_day(one, fixture))


def _turned(one: Listed) -> dict[str, object]:
    return {other(side): score for side, score in one.scores.items()}


def _turn(one: Listed) -> None:
    one.home, one.away = one.away, one.home
    one.scores = {side: one.scores[other(side)] for side in SIDES if one.scores}
    one.shootout = one.shootout and (one.shootout[1], one.shootout[0])
    one.forfeited = one.forfeited and other(one.forfeited)


def _number_the_rest(
    listed: Sequence[Listed], paired: Mapping[int, Fixture], booked: Booked
) -> None:
    """A match with no round goes in the first that follows both its teams' earlier matches."""
    reached: dict[str, int] = defaultdict(int)
    for number, name in booked:
        reached[name] = max(reached[name], number)
    for one in listed:
        if one.round == UNNUMBERED:
            stored = paired[one.row].round if one.row in paired else None
            one.round = stored.number if stored else max(reached[one.home], reached[one.away]) + 1
            for name in (one.home, one.away):
                reached[name] = max(reached[name], one.round)
