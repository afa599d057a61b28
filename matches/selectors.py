"""Reading matches and reports, for pages and programs alike."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from django.db.models import F, Q, QuerySet
from django.http import Http404

from engine.changes import gold_in
from engine.game import Game
from engine.report import SIDES, Entries, Lineup, Outcome, other
from matches.models import Match, Report
from matches.permissions import can_see_match
from teams.models import Team, bulk_of
from teams.permissions import Visitor
from teams.wording import in_words, labels


class SideSummary(NamedTuple):
    team: Team
    deeds: list[tuple[str, str]]  # a heading, and who
    gold: int
    changes: list[str]


class Difference(NamedTuple):
    before: list[str]  # what only the first says
    after: list[str]


def find_match(user: Visitor, pk: int) -> Match:
    match = Match.objects.select_related("rulebook", "home", "away").filter(pk=pk).first()
    if match is None or not can_see_match(user, match):
        raise Http404
    return match


def matches_of(team: Team) -> QuerySet[Match]:
    """The latest season first, and in each the order of play."""
    matches = Match.objects.filter(Q(home=team) | Q(away=team)).select_related("home", "away")
    played = F("played_at").asc(nulls_last=True)
    return matches.defer("rolls", *bulk_of("home", "away")).order_by("-rulebook", played, "pk")


def summarise(
    match: Match, lineups: Mapping[str, Lineup], entries: Entries, outcome: Outcome
) -> list[SideSummary]:
    sides = []
    for side, team in match.teams.items():
        roster = lineups[side].roster
        changes = outcome.changes.get(side, []) if match.counts else []
        words = in_words(changes, roster, labels(match.rulebook, roster.race))
        deeds = list(_deeds(match.game, side, lineups, entries))
        deeds += [
            (step.label, roster.players[int(step.choice)].name)
            for step in outcome.steps
            if step.kind == "draw" and step.side == side and step.choice
        ]
        sides.append(SideSummary(team, deeds, gold_in(changes), words))
    return sides


def statements(
    game: Game, lineups: Mapping[str, Lineup], entries: Entries, outcome: Outcome
) -> list[str]:
    """All that a report says, a line each, so that two can be compared."""
    if not outcome.scores:
        return ["No result"]
    home, away = (f"{lineups[side].name} {outcome.scores[side].text}" for side in SIDES)
    lines = [f"{home} v {away}", *filter(None, [outcome.note])]
    for side in SIDES:
        deeds = _deeds(game, side, lineups, entries)
        lines += [f"{lineups[side].name}, {heading.lower()}: {who}" for heading, who in deeds]
    for step in outcome.steps:
        if step.faces or step.choice:
            whose = f"{lineups[step.side].name}, " if step.side else ""
            result = " ".join(map(str, step.faces)) or step.chosen
            said = not result or step.working.startswith(f"Rolled {result}")
            lines.append(f"{whose}{step.label}: {'' if said else f'{result}. '}{step.working}")
    return lines


def says(report: Report) -> list[str]:
    return statements(report.match.game, report.lineups, report.entries, report.outcome)


def difference(first: list[str], second: list[str]) -> Difference:
    return Difference([s for s in first if s not in second], [s for s in second if s not in first])


def _deeds(
    game: Game, side: str, lineups: Mapping[str, Lineup], entries: Entries
) -> Iterator[tuple[str, str]]:
    entered = entries.side(side)

    def name(id: int, of: str = side) -> str:
        player = lineups[of].roster.players.get(id)
        return player.name if player else "a former player"

    for tally in game.tallies:
        counts = sorted((-t.get(tally.key, 0), name(id)) for id, t in entered.tallies.items())
        who = [f"{scorer} {-count}" if count < -1 else scorer for count, scorer in counts if count]
        if (count := entered.uncredited.get(tally.key)) and lineups[side].roster.players:
            who.append(f"{count} credited to nobody")
        if who:
            yield tally.label, ", ".join(who)
    for tick in game.ticks:
        if ticked := entered.ticked(tick.key):
            yield tick.label, ", ".join(sorted(map(name, ticked)))
    causes = {cause.key: cause.label.lower() for cause in game.causes}
    for hurt in entries.casualties:
        if hurt.side == side:
            by = f", by {name(hurt.by, other(side))}" if hurt.by else ""
            yield game.words.casualty, f"{name(hurt.victim)} ({causes.get(hurt.cause, '')}{by})"
