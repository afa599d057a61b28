"""Works out what follows from a season's results, and keeps it on the season's row."""

from collections.abc import Mapping, Sequence
from typing import Any

from engine.season.ladder import Row, decimal, ladder
from leagues.models import NO_FINALS, Entry, Season
from leagues.selectors.fixtures import PLAYED
from leagues.selectors.honours import count_honours, same_honours
from leagues.selectors.ladder import Scored, scores_of, split_results
from leagues.services.finals import settle_finals
from leagues.signals import standings_changed
from matches.models import Match
from teams.ledger import lock_rulebook
from teams.review import NeedsRuling, Review

_KEPT = ["ladder", "bracket", "premier", "round_in_play", "honours", "honours_overruled"]


def on_result_changed(matches: Sequence[Match], review: Review, **sent: Any) -> None:
    if not matches:
        return
    rulebook = lock_rulebook(matches[0].rulebook_id)
    if season := Season.objects.filter(rulebook=rulebook).select_related("league").first():
        season.rulebook = rulebook
        refresh(season, review)


def refresh(season: Season, review: Review | None = None) -> None:
    """The season must be locked and freshly read. With no `review`, a problem is a refusal."""
    heard = review or Review(wordy=False)
    before = season.ladder, season.bracket, season.premier_id
    entries = list(season.entries.values_list("team", "team__name", "lot", "withdrawn"))
    names = {team: name for team, name, _, _ in entries}
    lots = {team: lot for team, _, lot, how in entries if how != Entry.Withdrawal.STRIKE}
    staying = {team for team, _, _, how in entries if not how}
    scores = scores_of(season)
    played, to_play = split_results(scores)
    rows = ladder(lots, (result for _, result in played), season.ladder_rules)
    season.ladder = [{name: getattr(row, name) for name in Row.__slots__} for row in rows]

    ranked = [row.team for row in rows if row.team in staying]
    settle_finals(season, ranked, bool(played) and not to_play, names, heard)
    if season.finals == NO_FINALS and season.rulebook.closed and played and ranked:
        season.premier_id = season.premier_id or ranked[0]
    if _pairings(before[1], names) != _pairings(season.bracket, names):
        scores = scores_of(season)
    season.round_in_play = _round_in_play(scores)

    if heard.wordy:
        _tell_ladder(heard, before[0], rows, names)
        _tell_finals(heard, before[1], before[2], season, names)
    if season.rulebook.closed and (season.honours or season.honours_overruled):
        _recount_honours(season, heard)
    if review is None and heard.unruled:
        raise NeedsRuling(heard)
    season.save(update_fields=_KEPT)
    standings_changed.send(sender=Season, season=season)


def _round_in_play(scores: Sequence[Scored]) -> int | None:
    """The next with a match to play. One left over from an earlier round does not hold it back."""
    reached = max(
        ((one.finals, one.number) for one in scores if one.status == PLAYED and not one.forfeited),
        default=(False, 0),
    )
    waiting = [one for one in scores if one.status != PLAYED]
    ahead = [one for one in waiting if (one.finals, one.number) >= reached]
    return next((one.round for one in (*ahead, *waiting, *scores[-1:])), None)


def _tell_ladder(
    review: Review, stored: list[dict[str, Any]], rows: list[Row], names: Mapping[int, str]
) -> None:
    before = {row["team"]: Row(**row) for row in stored}
    for row in rows:
        old = before.pop(row.team, None)
        if old is None:
            review.change("Ladder", f"{names[row.team]} comes in at place {row.position}")
            continue
        # Until a team has played, its place is only its lot.
        figures: list[tuple[str, object, object]] = [
            *([("place", old.position, row.position)] if old.played else []),
            ("points", old.points, row.points),
            ("percentage", decimal(old.percentage, 1), decimal(row.percentage, 1)),
        ]
        if moves := [f"{label} {was} → {now}" for label, was, now in figures if was != now]:
            review.change("Ladder", f"{names[row.team]}: {', '.join(moves)}")
    for team in before:
        review.change("Ladder", f"{names[team]} leaves the ladder")


def _pairings(bracket: Mapping[str, Any], names: Mapping[int, str]) -> dict[str, str]:
    ties = [tie for tie in bracket.get("ties", []) if tie["match"]]
    return {tie["name"]: " v ".join(names[team] for team in tie["teams"]) for tie in ties}


def _tell_finals(
    review: Review,
    before: Mapping[str, Any],
    premier: int | None,
    season: Season,
    names: Mapping[int, str],
) -> None:
    old, new = _pairings(before, names), _pairings(season.bracket, names)
    for name in old | new:
        if name not in new:
            review.change("Finals", f"{name} is no longer {old[name]}")
        elif new[name] != old.get(name):
            instead = f", in place of {old[name]}" if name in old else ""
            review.change("Finals", f"{name} is {new[name]}{instead}")
    trophy = season.game.words.trophy
    if premier != season.premier_id:
        if premier:
            review.change("Finals", f"{names[premier]} gives up {trophy}")
        if season.premier_id:
            review.change("Finals", f"{names[season.premier_id]} takes {trophy}")


def _recount_honours(season: Season, review: Review) -> None:
    """The honours of a closed season change only by a ruling."""
    counted = count_honours(season)
    if not any(same_honours(counted, seen) for seen in (season.honours, season.honours_overruled)):
        old, new = _by_title(season.honours), _by_title(counted)
        differences = " ".join(
            f"{title}: awarded to {old.get(title, 'nobody')}, now {new.get(title, 'nobody')}."
            for title in old | new
            if old.get(title) != new.get(title)
        )
        rulings = {"keep": "Keep the honours as awarded", "recount": "Award them by the new count"}
        text = f"{season.name} is closed, and its honours now count differently. {differences}"
        if review.ask("honours", text, rulings) == "recount":
            season.honours = counted
    season.honours_overruled = counted


def _by_title(honours: list[dict[str, Any]]) -> dict[str, str]:
    winners: dict[str, list[str]] = {}
    for one in honours:
        detail = f" ({one['detail']})" if one["detail"] else ""
        winners.setdefault(one["title"], []).append(one["name"] + detail)
    return {title: " and ".join(names) for title, names in winners.items()}
