"""A match as plain data that plays without the engine. engine/simulation.py has the format."""

from typing import Any

from engine.blood_rules.simulator.state import NOWHERE, STATES, Game, Piece, Side

VERSION = 1

PHRASES = {
    "weather": "{0}.",
    "quarter": "Quarter {0} begins.",
    "siren": "The siren ends quarter {0}.",
    "concedes": "{0} have nobody left to set up, and concede.",
    "kick_off": "{0}.",
    "contest": "{0} win the contest.",
    "riot": "The riot takes {0} from each side’s turns.",
    "bash": "{0} goes up against {1} in the centre bash.",
    "late": "{0} has taken root, and misses the first half.",
    "heat": "{0} wilts in the heat.",
    "recovers": "{0} comes round.",
    "reroll": "{0} spend a re-roll.",
    "turnover": "Turnover by {0}.",
    "loses_action": "{0} forgets what he is there for.",
    "stays_down": "{0} cannot get up.",
    "dodges": "{0} slips away.",
    "leaps": "{0} leaps clear.",
    "held": "{0} cannot break free.",
    "trips": "{0} goes sprawling.",
    "shadows": "{0} stays on the heels of {1}.",
    "picks_up": "{0} gathers the ball.",
    "spills": "{0} cannot hold the ball.",
    "bounces": "{0} takes a bounce.",
    "blocks": "{0} hits {1}.",
    "blitzes": "{0} charges into {1}.",
    "falls": "{0} goes down.",
    "piles_on": "{0} piles on.",
    "stripped": "{0} strips the ball from {1}.",
    "crowd": "{0} is pushed into the crowd.",
    "stunned": "{0} is stunned.",
    "knocked_out": "{0} is knocked out.",
    "casualty": "{0} is carried off, {1}.",
    "treated": "The apothecary patches up {0}.",
    "regenerates": "{0} regenerates.",
    "fouls": "{0} puts the boot into {1}.",
    "sent_off": "{0} is sent off.",
    "hands_off": "{0} hands off to {1}.",
    "passes": "{0} lets go a {1} pass.",
    "astray": "It goes astray.",
    "fumbles": "{0} fumbles.",
    "intercepts": "{0} cuts it off!",
    "kicks": "{0} kicks long.",
    "catches": "{0} has it.",
    "marks": "{0} marks.",
    "contested": "{0} takes a contested mark!",
    "shoots": "{0} shoots from {1} range.",
    "no_score": "It misses everything.",
    "goal": "Goal to {0}!",
    "behind": "A behind to {0}.",
    "rushed_behind": "A rushed behind to {0}.",
    "thrown_in": "Out of bounds, and the crowd throws it in.",
    "out_on_the_full": "Out of bounds on the full.",
    "restart": "{0} brings it back in.",
}


class Recorder:
    """Gathers what is said and where things go, and cuts it into frames of what changed."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._pieces = [piece for side in game.sides for piece in side.pieces]
        self._numbers = {piece: number for number, piece in enumerate(self._pieces)}
        self._shown = {piece: (piece.square, piece.state) for piece in self._pieces}
        self._last: dict[str, Any] = {}
        self._trails: dict[Piece, list[int]] = {}
        self._flight: list[int] = []
        self._said: list[list[Any]] = []
        self._frames: list[dict[str, Any]] = []

    def say(self, phrase: str, about: tuple[Piece | Side | str, ...]) -> None:
        self._said.append([phrase, *map(self._name, about)])

    def _name(self, it: Piece | Side | str) -> int | str:
        if isinstance(it, Piece):
            return self._numbers[it]
        return it.team.name if isinstance(it, Side) else it

    def step(self, piece: Piece, square: int) -> None:
        self._trails.setdefault(piece, []).append(square)

    def fly(self, square: int) -> None:
        self._flight.append(square)

    def _moves(self) -> list[list[int]]:
        moves = []
        for number, piece in enumerate(self._pieces):
            trail = self._trails.get(piece, [])
            if trail or self._shown[piece] != (piece.square, piece.state):
                self._shown[piece] = piece.square, piece.state
                if trail[-1:] != [piece.square]:
                    trail.append(piece.square)
                moves.append([number, piece.state, *trail])
        return moves

    def cut(self) -> None:
        game = self._game
        home, away = game.sides
        now = {
            "clock": [game.quarter, game.turn, game.moving.index if game.moving else None],
            "attacks": home.attacks,
            "score": [home.goals, home.behinds, away.goals, away.behinds],
            "ball": game.ball(),
            "carrier": self._numbers[game.carrier] if game.carrier else None,
        }
        frame = {key: now[key] for key in now if not self._last or self._last[key] != now[key]}
        happened = {"moves": self._moves(), "flight": self._flight, "say": self._said}
        frame |= {key: value for key, value in happened.items() if value}
        self._last, self._trails, self._flight, self._said = now, {}, [], []
        if frame:
            self._frames.append(frame)

    def replay(self) -> dict[str, Any]:
        oval = self._game.oval
        used = {line[0] for frame in self._frames for line in frame.get("say", ())}
        return {
            "version": VERSION,
            "oval": {
                "width": oval.width,
                "length": oval.length,
                "stride": oval.stride,
                "nowhere": NOWHERE,
                "row_widths": [oval.row_width(row) for row in range(oval.length)],
                "circle": list(oval.circle),
                "centre_square": [s for s in oval.squares if oval.sector[s] == "centre"],
                "goals": list(map(list, oval.goals)),
                "scoring": list(map(list, oval.scoring)),
                "goal_squares": list(map(list, oval.goal_squares)),
            },
            "teams": [side.team.name for side in self._game.sides],
            "players": [
                {"side": piece.side.index, "big_guy": piece.big_guy}
                | {key: getattr(piece.entrant, key) for key in ("id", "number", "name", "role")}
                for piece in self._pieces
            ],
            "states": list(STATES),
            "phrases": {name: text for name, text in PHRASES.items() if name in used},
            "frames": self._frames,
        }
