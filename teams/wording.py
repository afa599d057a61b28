"""Ledger changes, and the difference between two rosters, in a coach's words."""

from collections.abc import Iterable, Iterator

from engine.changes import Change, Gold, PlayerChange
from engine.game import Game
from engine.roster import Player, Roster
from teams.models import Rulebook


def labels(rulebook: Rulebook, race: str) -> dict[str, str]:
    game = rulebook.game
    items = game.catalogue(rulebook.rules, race).items if race else ()
    return {
        **{item.key: item.label for item in items},
        **{record.key: record.label for record in game.records},
        **{stat.key: stat.short for stat in game.stats},
    }


def in_words(
    changes: Iterable[Change], roster: Roster, names: dict[str, str], *, gold: str = ""
) -> list[str]:
    """A line for each player and each other change. Money is left out unless `gold` names it."""
    lines: list[str] = []
    by_player: dict[int, list[str]] = {}
    for change in changes:
        words = change.words(names)
        if isinstance(change, Gold) and gold:
            lines.append(f"Treasury {change.amount:+,} {gold}")
        elif words and isinstance(change, PlayerChange):
            by_player.setdefault(change.player, []).append(words)
        elif words:
            lines.append(words)
    return lines + [
        f"{roster.players.get(id) or 'A former player'}: {'; '.join(words)}"
        for id, words in by_player.items()
    ]


def compare(game: Game, old: Roster, new: Roster, names: dict[str, str]) -> Iterator[str]:
    if old.treasury != new.treasury:
        yield f"Treasury {old.treasury:,} → {new.treasury:,} {game.words.gold}"
    for key in sorted(old.stock.keys() | new.stock.keys()):
        if old.stock.get(key, 0) != new.stock.get(key, 0):
            yield f"{names.get(key, key)} {old.stock.get(key, 0)} → {new.stock.get(key, 0)}"
    only_played: dict[int, int] = {}
    for id in sorted(old.players.keys() | new.players.keys()):
        if id not in old.players or id not in new.players:
            player = old.players.get(id) or new.players[id]
            yield f"{player} {'is off' if id in old.players else 'joins'} the roster"
            continue
        was, now = (_facts(game, roster, roster.players[id], names) for roster in (old, new))
        moved = [
            f"{label} {was.get(label, 0)} → {now.get(label, 0)}"
            for label in was | now
            if was.get(label, 0) != now.get(label, 0)
        ]
        played = new.career(id)["matches"] - old.career(id)["matches"]
        if len(moved) == 1 and played:
            only_played[played] = only_played.get(played, 0) + 1
        elif moved:
            yield f"{new.players[id]}: {'; '.join(moved)}"
    for played, count in only_played.items():
        yield f"Matches played {played:+} for {count} other {game.words.players}"


def _facts(game: Game, roster: Roster, player: Player, names: dict[str, str]) -> dict[str, object]:
    return {
        "status": player.gone or player.away or "on the roster",
        "experience": player.experience,
        "advances to take": 0 if player.gone else game.advances_due(player),
        "skills": ", ".join(player.all_skills) or "none",
        "injuries": ", ".join(player.injuries).lower() or "none",
        "matches to miss": player.misses,
        "members": player.count,
        "notes": ", ".join(game.describe(player)) or "none",
        **{names.get(stat, stat): value for stat, value in player.profile.items()},
        **{names.get(key, key).lower(): n for key, n in sorted(roster.career(player.id).items())},
    }
