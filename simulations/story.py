"""A replay as a match sheet would have kept it, for the timeline and the worm."""

from collections.abc import Iterator
from typing import Any

import msgspec

from engine.game import Game
from engine.report import SIDES, Entries
from engine.sheet.entries import Entry, Line, Result
from engine.sheet.state import Moment, State

_NOTABLE = {"goal", "behind", "rushed_behind", "casualty", "sent_off", "concedes", "siren"}


class _Frame(msgspec.Struct):
    clock: tuple[int, int, int | None] | None = None
    score: list[int] | None = None
    say: list[list[Any]] = []


class _Replay(msgspec.Struct):
    teams: list[str]
    players: list[dict[str, Any]]
    phrases: dict[str, str]
    frames: list[_Frame]

    def word(self, filler: int | str) -> str:
        if isinstance(filler, str):
            return filler
        player = self.players[filler]
        return f"{player['name']} ({self.teams[player['side']]})"


def _moments(game: Game, replay: _Replay) -> Iterator[Moment]:
    keys = [tally.key for tally in game.scoring]
    quarter, turn, counts = 1, 0, [0] * (2 * len(keys))
    for frame in replay.frames:
        quarter, turn = frame.clock[:2] if frame.clock else (quarter, turn)
        counts = frame.score or counts
        for phrase, *fillers in frame.say:
            if phrase not in _NOTABLE:
                continue
            text = replay.phrases[phrase].format(*map(replay.word, fillers))
            halves = zip(SIDES, (counts[: len(keys)], counts[len(keys) :]), strict=True)
            yield Moment(
                Line(Entry(action=phrase), Result(text=text, notable=True)),
                quarter,
                f"Quarter {quarter}" + f", turn {turn}" * bool(turn),
                {side: game.score(dict(zip(keys, own, strict=True))) for side, own in halves},
            )


def state_of(game: Game, replay: bytes) -> State:
    timeline = list(_moments(game, msgspec.json.decode(replay, type=_Replay)))
    period = max((moment.period for moment in timeline), default=0)
    return State(figures={}, entries=Entries(), period=period, timeline=timeline)
