"""Bringing a sheet of results and fixtures into a season."""

import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from django.utils import timezone

from accounts.models import User
from engine.errors import Refusal
from leagues.models import Fixture, Season
from leagues.services.fixtures import Planned, add_fixtures
from matches.models import Match
from matches.services.corrections import Result, filing_results
from matches.services.versions import result_in_words
from spreadsheets import rounds
from spreadsheets.pairing import pair_up, round_key
from spreadsheets.reading import Reading
from spreadsheets.result_rows import UNNUMBERED, Listed, read_listed
from spreadsheets.scores import example_score
from spreadsheets.team_names import TeamNames
from teams.models import Team
from teams.review import Review

SUMMARY = "From the file"
NO_RESULT = ": no result → "


def bring_results(
    reading: Reading, season: Season, review: Review, *, correct: bool, reason: str, by: User | None
) -> None:
    """The season must be locked."""
    listed = read_listed(reading, season, season.name)
    names = _name_teams(reading, season, listed)
    listed = [one for one in listed if one.home != one.away]
    if any(one.round == UNNUMBERED for one in listed):
        reading.note("The file gives no rounds, so they follow from the order of its rows.")
    paired = pair_up(reading, season, listed, names)
    withdrawn = set(season.entries.exclude(withdrawn="").values_list("team__name", flat=True))
    to_file: list[Listed] = []
    corrected = 0
    for one in listed:
        match = paired[one.row].match if one.row in paired else None
        with reading.at(one.row):
            if match is None and (gone := withdrawn & {one.home, one.away}):
                raise Refusal(f"{min(gone)} has withdrawn from {season}.")
            if _is_news(reading, one, match, correct):
                _check_result(reading, season, one, match)
                to_file.append(one)
                corrected += bool(match and match.status == Match.Status.CONFIRMED)
    reading.check()
    if not any(one.played for one in listed):
        reading.note("No row has a score, so each is a fixture still to play.")

    moved = _reschedule(season, listed, paired)
    added = [one for one in listed if one.row not in paired]
    paired |= _add(season, added, names.enter(by), by)
    if any(isinstance(one.round, str) for one in added) and not any(
        fixture.match.stage == "final" for fixture in paired.values()
    ):
        reading.note(
            "Finals from a file make no bracket. Import the later ones too, or add them on the "
            "Fixtures page. The winner of the “Grand final” is the premier."
        )
    counts = {
        f"New {season.game.words.teams}": ", ".join(names.new),
        "New results": len(to_file) - corrected,
        "Corrected results": corrected,
        "New fixtures still to play": sum(not one.played for one in added),
        "Fixtures with a new time or venue": moved,
        "Rows that are here already": len(listed) - len({o.row for o in (*added, *to_file)}),
    }
    for label, count in counts.items():
        if count:
            review.change(SUMMARY, f"{label}: {count}")
    if corrected:
        reading.asks.add("reason")
    results = [_result(one, paired[one.row].match) for one in to_file]
    filing_results(results=results, reason=reason, by=by)(review)


def take_new_results(review: Review) -> list[str]:
    """Takes them out of its changes, where a season of them would bury the corrections."""
    lines = review.changes.get("Result", [])
    new = [line.replace(NO_RESULT, ": ") for line in lines if NO_RESULT in line]
    lines[:] = [line for line in lines if NO_RESULT not in line]
    review.changes = {heading: lines for heading, lines in review.changes.items() if lines}
    return new


def shootout_of(match: Match) -> tuple[int, int] | None:
    """The home side's kicks, then the away side's."""
    kicks = re.search(r"shootout (\d+)–(\d+)$", match.note)
    if kicks is None:
        return None
    most, fewest = int(kicks[1]), int(kicks[2])
    return (most, fewest) if match.winner == "home" else (fewest, most)


def _name_teams(reading: Reading, season: Season, listed: Sequence[Listed]) -> TeamNames:
    names = TeamNames(reading, season, [(o.row, n) for o in listed for n in (o.home, o.away)])
    rounds_of: dict[str, set[object]] = defaultdict(set)
    for one in listed:
        one.home, one.away = names.names[one.home], names.names[one.away]
        if one.home == one.away:
            reading.fault(one.row, f"{one.home} cannot play itself.")
        for name in (one.home, one.away):
            rounds_of[name].add(round_key(one.round) or ("row", one.row))
    # Two names that turn up in the same round are two teams.
    names.question(lambda name, other: not rounds_of[name].isdisjoint(rounds_of[other]))
    return names


def _is_news(reading: Reading, one: Listed, match: Match | None, correct: bool) -> bool:
    if not one.played or match is None or match.status == Match.Status.OPEN:
        return one.played
    if _agrees(one, match):
        return False
    stored = f"{one} is stored as {result_in_words(match)}"
    if match.status != Match.Status.CONFIRMED:
        raise Refusal(f"{stored}, in a report that is not confirmed yet. Settle that first.")
    if not correct:
        reading.asks.add("correct")
        scores = [
            match.game.score(s.parts).text if s.parts else s.total for s in one.scores.values()
        ]
        given = "a forfeit" if one.forfeited else " to ".join(map(str, scores))
        raise Refusal(f"{stored}, but the file has {given}.")
    return True


def _agrees(one: Listed, match: Match) -> bool:
    if one.forfeited:
        return one.forfeited == match.forfeited
    totals = {"home": match.home_total, "away": match.away_total}
    return one.shootout in (None, shootout_of(match)) and all(
        score.total == totals[side] and score.parts in ({}, match.parts[side])
        for side, score in one.scores.items()
    )


def _check_result(reading: Reading, season: Season, one: Listed, match: Match | None) -> None:
    game = season.game
    if one.when and one.when.date() > timezone.localdate(timezone=season.rulebook.zone):
        raise Refusal(f"It has a score, but its date, {one.when:%d %B %Y}, is still to come.")
    if one.forfeited:
        return
    for score in one.scores.values():
        if not score.parts:
            kinds = " and ".join(tally.label.lower() for tally in game.scoring)
            raise Refusal(
                f"{score.total} is a total, without its {kinds}. "
                f"Give those too, as in {example_score(game, 3)}."
            )
    level = one.scores["home"].total == one.scores["away"].total
    final = isinstance(one.round, str)
    decided = match.needs_winner if match else final or bool(one.round and season.always_a_winner)
    if one.shootout and not (level and decided):
        raise Refusal("It has a shootout, but only a level match that needs a winner has one.")
    if level and decided and (one.shootout is None or one.shootout[0] == one.shootout[1]):
        how = "Give the shootout in a column" if game.shootouts else "Add the extra turns’ goals"
        raise Refusal(f"{one} is level, and needs a winner. {how}.")
    if match and match.status == Match.Status.OPEN and not match.home.score_only:
        reading.note("A result from a file gives no experience, injuries or winnings.")


def _reschedule(season: Season, listed: Sequence[Listed], paired: dict[int, Fixture]) -> int:
    """Matches that are still open take the file's times and venues."""
    moved = []
    for one in listed:
        if one.row in paired and not season.rulebook.closed:
            match = paired[one.row].match
            wanted = _time_of(one, match), one.venue or match.venue
            if match.status == Match.Status.OPEN and wanted != (match.starts_at, match.venue):
                match.starts_at, match.venue = wanted
                moved.append(match)
    Match.objects.bulk_update(moved, ["starts_at", "venue"], batch_size=100)
    return len(moved)


def _time_of(one: Listed, match: Match) -> datetime | None:
    """A bare date leaves a time on that day as it is."""
    if one.when and match.starts_at:
        stored = match.starts_at.astimezone(one.when.tzinfo).replace(second=0, microsecond=0)
        if one.when in (stored, stored.replace(hour=0, minute=0)):
            return match.starts_at
    return one.when or match.starts_at


def _add(
    season: Season, added: Sequence[Listed], teams: dict[str, Team], by: User | None
) -> dict[int, Fixture]:
    if not added:
        return {}
    finals = {rounds.final_key(r.name): r.name for r in season.rounds.filter(finals=True)}
    for one in added:
        if isinstance(one.round, str):
            one.round = finals.setdefault(rounds.final_key(one.round), one.round)
    stages = {name: rounds.stage(name, set(finals.values())) for name in finals.values()}
    ordered = sorted(added, key=lambda o: rounds.week(o.round) if isinstance(o.round, str) else 0)
    planned = [
        Planned(
            o.round, teams[o.home], teams[o.away], o.when, o.venue, stages.get(str(o.round), "")
        )
        for o in ordered
    ]
    fixtures = add_fixtures(season=season, planned=planned, by=by)
    return {one.row: fixture for one, fixture in zip(ordered, fixtures, strict=True)}


def _result(one: Listed, match: Match) -> Result:
    parts = {side: score.parts for side, score in one.scores.items() if score.parts}
    return Result(match, parts, shootout=one.shootout, forfeited=one.forfeited)
