"""A match in progress: the players, the two sides, the board and the ball."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.blood_rules.field.movement import UNRELIABLE, extra_squares
from engine.blood_rules.field.oval import Oval, Sector
from engine.blood_rules.field.player import Player, TeamReroll
from engine.blood_rules.field.tables import FINE
from engine.blood_rules.simulator.masks import masks_of
from engine.blood_rules.simulator.teams import Casualty, Entrant, Team
from engine.dice import Dice

if TYPE_CHECKING:
    from engine.blood_rules.simulator.coach import Coach
    from engine.blood_rules.simulator.replay import Recorder

STATES = ("standing", "prone", "stunned", "reserve", "knocked out", "casualty", "sent off")
STANDING, PRONE, STUNNED, RESERVE, KNOCKED_OUT, CASUALTY, SENT_OFF = range(len(STATES))
NOWHERE = 0  # a corner of the rim, which no player and no ball can reach
COUNTED = ("marks", "passes", "hand_offs", "long_kicks", "shots", "blocks", "fouls")


class Piece(Player):
    __slots__ = (
        "acted",
        "behinds",
        "contested_marks",
        "dazed",
        "entrant",
        "extra",
        "goals",
        "has_zone",
        "left",
        "side",
        "square",
        "state",
        "unreliable",
    )

    def __init__(self, entrant: Entrant, side: Side) -> None:
        super().__init__(entrant.profile, side)
        self.entrant, self.side = entrant, side
        self.square, self.state = NOWHERE, RESERVE
        self.has_zone = self.acted = False
        self.dazed = False  # he failed a Bone Head or Really Stupid roll
        self.unreliable = not UNRELIABLE.isdisjoint(self.skills)
        self.extra = extra_squares(self)
        self.left = 0  # squares of his action; below zero he is going for it
        self.goals = self.behinds = self.contested_marks = 0


class Side(TeamReroll):
    foe: Side
    coach: Coach

    def __init__(self, team: Team, index: int) -> None:
        super().__init__()
        self.team, self.index = team, index
        self.pieces = [Piece(entrant, self) for entrant in team.players]
        self.leaders = [piece for piece in self.pieces if "Leader" in piece.skills]
        self.fielded: list[Piece] = []
        self.marking = 0  # the squares of its players who have tackle zones
        self.attacks = index  # the end
        self.turns = 0  # left in this quarter, the present one among them
        self.rerolls = 0
        self.leader_spent = self.watched = self.got_the_ref = False
        self.blitzed = self.fouled = False
        self.apothecary = team.apothecary
        self.goals = self.behinds = self.rushed_behinds = 0
        self.quarters: list[tuple[int, int]] = []

    def leads(self) -> bool:
        """Whether a Leader's re-roll is there to be used."""
        return bool(self.leaders) and not self.leader_spent and any(p.square for p in self.leaders)

    def take(self, player: Player, what: str) -> bool:
        if not self.ready:
            return False
        led = self.leads()
        if not (led or self.rerolls) or not self.coach.rerolls(player, what):
            return False
        self.ready = False
        if led:
            self.leader_spent = True
        else:
            self.rerolls -= 1
        self.coach.game.say("reroll", self)
        return True


class Game:
    def __init__(self, home: Team, away: Team, oval: Oval, dice: Dice) -> None:
        self.oval, self.masks, self.dice = oval, masks_of(oval), dice
        self.bit, self.around = self.masks.bit, self.masks.around
        self.sides = first, second = Side(home, 0), Side(away, 1)
        first.foe, second.foe = second, first
        self.at: list[Piece | None] = [None] * oval.size
        self.free = self.masks.field  # the empty squares
        self.weather = FINE
        self.quarter = self.turn = 0
        self.moving: Side | None = None
        self.over = False  # the turn has ended, in a turnover or a score

        self.carrier: Piece | None = None
        self.loose = NOWHERE  # where the ball lies when nobody has it
        self.spilled = False  # it has yet to bounce from there
        self.carried_out = NOWHERE  # the square off the field to which its carrier was pushed
        self.holder: Piece | None = None  # who has had it since the turn began
        self.scorer: Side | None = None  # set by a goal, until the next bash

        self.casualties: list[Casualty] = []
        self.activations = 0
        self.counts = dict.fromkeys(COUNTED, 0)
        self.log: Recorder | None = None

    def ball(self) -> int:
        return self.carrier.square if self.carrier else self.loose

    def ball_sector(self) -> Sector:
        return self.oval.sector.get(self.ball(), "centre")

    def piece_at(self, square: int) -> Piece:
        piece = self.at[square]
        assert piece
        return piece

    def pieces_in(self, mask: int) -> list[Piece]:
        at, bit, found = self.at, self.bit, []
        while mask:
            square = mask.bit_length() - 1
            mask ^= bit[square]
            if piece := at[square]:
                found.append(piece)
        return found

    def zones_on(self, piece: Piece) -> int:
        return (self.around[piece.square] & piece.side.foe.marking).bit_count()

    def move(self, piece: Piece, square: int) -> None:
        change = self.bit[piece.square] ^ self.bit[square]
        self.at[piece.square] = None
        self.at[square] = piece
        piece.square = square
        self.free ^= change
        if piece.has_zone:
            piece.side.marking ^= change

    def set_state(self, piece: Piece, state: int) -> None:
        piece.state = state
        if piece.has_zone != (state == STANDING and not piece.dazed):
            piece.has_zone = not piece.has_zone
            piece.side.marking ^= self.bit[piece.square]
        if state >= RESERVE and piece.square:
            self.move(piece, NOWHERE)
            self.at[NOWHERE] = None
            piece.side.fielded.remove(piece)

    def clear(self, side: Side) -> None:
        """Send all of a side's players on the field to the reserves."""
        for piece in side.fielded:
            self.at[piece.square] = None
            self.free |= self.bit[piece.square]
            piece.square, piece.state = NOWHERE, RESERVE
            piece.has_zone = False
        side.fielded, side.marking = [], 0

    def field(self, side: Side, places: dict[Piece, int]) -> None:
        for piece, square in places.items():
            self.at[square] = piece
            piece.square, piece.state = square, STANDING
            piece.has_zone = True
            piece.dazed = False
        side.fielded, side.marking = list(places), self.masks.of(places.values())
        self.free ^= side.marking

    def give(self, piece: Piece) -> None:
        self.carrier, self.loose, self.holder = piece, NOWHERE, None

    def release(self, square: int = NOWHERE) -> None:
        self.carrier, self.loose, self.holder = None, square, None

    def spill(self, square: int) -> None:
        self.release(square)
        self.spilled = True

    def turnover(self, side: Side) -> None:
        """It is one only if `side` is moving."""
        if side is self.moving and not self.over:
            self.over = True
            self.say("turnover", side)

    def say(self, phrase: str, *about: Piece | Side | str) -> None:
        if self.log:
            self.log.say(phrase, about)
