"""A whole match: four quarters of bashes and turns."""

from collections.abc import Callable, Sequence

from engine.blood_rules.field import ball, tables
from engine.blood_rules.field.oval import DEFAULT_LENGTH, DEFAULT_WIDTH, oval
from engine.blood_rules.simulator import bash, state
from engine.blood_rules.simulator.actions import perform
from engine.blood_rules.simulator.automatic.coach import AutomaticCoach
from engine.blood_rules.simulator.coach import Coach
from engine.blood_rules.simulator.loose_ball import bounce
from engine.blood_rules.simulator.replay import Recorder
from engine.blood_rules.simulator.state import Game, Piece, Side
from engine.blood_rules.simulator.teams import MatchResult, PlayerResult, SideResult, Team
from engine.dice import SeededDice

Hire = Callable[[Game, Side], Coach]


def play(
    home: Team,
    away: Team,
    seed: int | str,
    *,
    width: int = DEFAULT_WIDTH,
    length: int = DEFAULT_LENGTH,
    coaches: Sequence[Hire] = (AutomaticCoach, AutomaticCoach),
    replay: bool = False,
) -> MatchResult:
    """The same teams and seed give the same match, with or without its replay."""
    game = Game(home, away, oval(width, length), SeededDice(seed))
    for side, hire in zip(game.sides, coaches, strict=True):
        side.coach = hire(game, side)
    game.log = Recorder(game) if replay else None
    game.weather = tables.weather(game.dice)
    game.say("weather", tables.WEATHER[game.weather])
    conceded = Match(game).play()
    return MatchResult(
        _side_result(game.sides[0]),
        _side_result(game.sides[1]),
        tuple(game.casualties),
        conceded.index if conceded else None,
        game.activations,
        game.counts,
        game.log.replay() if game.log else None,
    )


def _side_result(side: Side) -> SideResult:
    players = {
        piece.entrant.id: PlayerResult(
            piece.goals,
            piece.behinds,
            piece.contested_marks,
            piece.state == state.SENT_OFF,
            piece.state == state.KNOCKED_OUT,
        )
        for piece in side.pieces
    }
    return SideResult(side.goals, side.behinds, side.rushed_behinds, tuple(side.quarters), players)


def take_turn(game: Game, side: Side) -> None:
    game.moving, game.over = side, False
    side.ready, side.blitzed, side.fouled = True, False, False
    carrier, log = game.carrier, game.log
    game.holder = carrier if carrier and carrier.side is side else None
    stunned = []
    for piece in side.fielded:
        piece.acted, piece.spent = False, ()
        if piece.state == state.STUNNED:
            stunned.append(piece)
    for piece in side.foe.fielded:
        piece.spent = ()
    for action in side.coach.turn():
        perform(game, action)
        if log:
            log.cut()
        if game.over:
            break
    if (holder := game.holder) and not game.over:
        if ball.bounce(game.dice, holder, game.zones_on(holder)):
            game.say("bounces", holder)
        else:
            game.say("spills", holder)
            bounce(game, holder.square)
            game.turnover(side)
    for piece in stunned:
        if piece.state == state.STUNNED:
            game.set_state(piece, state.PRONE)
    if log:
        log.cut()
    side.ready, game.moving = False, None


class Match:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.late: list[Piece] = []  # who misses the first half
        self.wilted: list[Piece] = []  # who misses the next set-up

    def play(self) -> Side | None:
        """The side that conceded, if one did."""
        game = self.game
        for side in game.sides:
            for piece in side.pieces:
                if "Take Root" in piece.skills and not tables.arrives_on_time(game.dice):
                    game.say("late", piece)
                    self.late.append(piece)
        receivers = game.sides[tables.toss(game.dice) == tables.AWAY]
        if tables.toss(game.dice) == tables.AWAY:  # for the choice of ends
            for side in game.sides:
                side.attacks ^= 1
        conceded = None
        for quarter in range(1, tables.QUARTERS + 1):
            if not conceded:
                conceded = self._quarter(quarter, receivers)
            for side in game.sides:
                side.quarters.append((side.goals, side.behinds))
            receivers = receivers.foe
        return conceded

    def _quarter(self, quarter: int, receivers: Side) -> Side | None:
        game = self.game
        game.quarter, game.turn = quarter, 0
        game.say("quarter", str(quarter))
        if quarter > tables.QUARTERS // 2:
            self.late = []
        for side in game.sides:
            side.turns, side.attacks = tables.TURNS, 1 - side.attacks
            if quarter % 2:
                side.rerolls, side.leader_spent, side.got_the_ref = side.team.rerolls, False, False
        while receivers.turns or receivers.foe.turns:
            if conceded := self._set_up(receivers):
                game.say("concedes", conceded)
                self._cut()
                return conceded
            self._drive(receivers)
            self._feel_the_heat()
            if game.scorer:
                receivers = game.scorer.foe
        game.say("siren", str(quarter))
        self._cut()
        return None

    def _cut(self) -> None:
        if self.game.log:
            self.game.log.cut()

    def _set_up(self, receivers: Side) -> Side | None:
        game = self.game
        game.release()
        game.scorer, game.over = None, False
        for side in game.sides:
            game.clear(side)
        resting, self.wilted = self.late + self.wilted, []
        for side in (receivers.foe, receivers):
            fit = bash.fit_to_play(game, side, resting)
            if not fit:
                return side
            bash.set_up(game, side, fit)
        self._cut()
        return None

    def _drive(self, receivers: Side) -> None:
        """From a centre bash to the next goal or the end of the quarter."""
        game = self.game
        rucks = bash.rucks(game, receivers)
        result = bash.kick_off(game, receivers)
        self._cut()
        bash.centre_bash(game, *rucks, bad_kick=result == "bad_kick")
        self._cut()
        if result == "blitz":
            take_turn(game, receivers.foe)
        side = receivers
        while not game.scorer and (side.turns or side.foe.turns):
            if side.turns:
                game.turn = tables.TURNS + 1 - side.turns
                take_turn(game, side)
                side.turns -= 1
            side = side.foe

    def _feel_the_heat(self) -> None:
        game = self.game
        if game.weather == tables.HEAT:
            for side in game.sides:
                for piece in side.fielded:
                    if not tables.stands_the_heat(game.dice):
                        game.say("heat", piece)
                        self.wilted.append(piece)
