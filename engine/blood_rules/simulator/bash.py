"""Starting play: recoveries, the set-up, the kick-off table and the centre bash."""

from collections.abc import Collection, Sequence

from engine.blood_rules import injuries
from engine.blood_rules.field import flight, harm, tables
from engine.blood_rules.field.set_up import check_set_up
from engine.blood_rules.simulator import contact, wounds
from engine.blood_rules.simulator.loose_ball import fly, land, pick_up
from engine.blood_rules.simulator.state import KNOCKED_OUT, RESERVE, STANDING, Game, Piece, Side
from engine.errors import Refusal


def fit_to_play(game: Game, side: Side, resting: Collection[Piece]) -> list[Piece]:
    for piece in side.pieces:
        if piece.state == KNOCKED_OUT and injuries.recovers(game.dice):
            game.say("recovers", piece)
            piece.state = RESERVE
    return [piece for piece in side.pieces if piece.state == RESERVE and piece not in resting]


def set_up(game: Game, side: Side, fit: Sequence[Piece]) -> None:
    places = side.coach.set_up(fit)
    if not places.keys() <= set(fit):
        raise Refusal("Only a side's fit players can take the field.")
    taken = [piece.square for piece in side.foe.fielded]
    check_set_up(game.oval, list(places.values()), len(fit), taken)
    game.field(side, places)


def _contest(game: Game, result: str) -> None:
    home, away = game.sides
    dice = game.dice
    while (won := tables.contest(dice, result, home.team.support, away.team.support)) == tables.TIE:
        continue
    winner = home if won == tables.HOME else away
    game.say("contest", winner)
    if result == "get_the_ref":
        winner.got_the_ref = True
    elif result in ("rock", "invasion"):
        targets = list(winner.foe.fielded)
        for _ in range(min(len(targets), 1 if result == "rock" else tables.invaders(dice))):
            piece = targets.pop(dice.die(len(targets)) - 1)
            wounds.hurt(game, piece, harm.injury(dice, piece), wounds.OTHER)
    else:
        winner.rerolls += 1


def kick_off(game: Game, receivers: Side) -> str:
    """Roll on the table and apply it, but for a bad kick and a blitz, which come later."""
    result, kickers = tables.kick_off(game.dice), receivers.foe
    game.say("kick_off", tables.KICK_OFF[result])
    if result in tables.CONTESTS:
        _contest(game, result)
    elif result == "riot":
        lost = tables.riot(game.dice)
        game.say("riot", str(lost))
        for side in game.sides:
            side.turns = max(0, side.turns - lost)
    elif result == "weather":
        game.weather = tables.weather(game.dice)
        game.say("weather", tables.WEATHER[game.weather])
    elif result == "perfect_defence":
        _perfect_defence(game, kickers)
    elif result == "quick_snap":
        for piece in receivers.fielded:
            if piece.square not in game.oval.circle:
                room = game.masks.squares(game.around[piece.square] & game.free)
                game.move(piece, receivers.coach.quick_snap(piece, [piece.square, *room]))
    return result


def _perfect_defence(game: Game, kickers: Side) -> None:
    ruck = _in_the_circle(game, kickers)
    assert ruck
    fit, stays = list(kickers.fielded), ruck.square
    game.clear(kickers)
    set_up(game, kickers, fit)
    # The player in the circle is never moved, so whoever was put there changes places with him.
    places = {piece: piece.square for piece in kickers.fielded}
    chosen = _in_the_circle(game, kickers)
    assert chosen
    places[chosen], places[ruck] = places[ruck], stays
    game.clear(kickers)
    game.field(kickers, places)


def _in_the_circle(game: Game, side: Side) -> Piece | None:
    for square in game.oval.circle:
        if (piece := game.at[square]) and piece.side is side:
            return piece
    return None


def rucks(game: Game, receivers: Side) -> tuple[Piece, Piece]:
    receiver, kicker = _in_the_circle(game, receivers), _in_the_circle(game, receivers.foe)
    assert receiver
    assert kicker
    return receiver, kicker


def centre_bash(game: Game, receiver: Piece, kicker: Piece, bad_kick: bool) -> None:
    circle = game.oval.circle
    if receiver.state == kicker.state == STANDING:
        game.say("bash", receiver, kicker)
        if receiver.side.coach.bashes(receiver, kicker):
            contact.block(game, receiver, (kicker,))
    # A Frenzy may carry the receiver out of the circle, but nobody pushed him.
    winner = tables.bash_winner(
        receiver.state == STANDING, kicker.state == STANDING and kicker.square in circle
    )
    if winner != "scatters":
        pick_up(game, receiver if winner == "receiver" else kicker)
        return
    empty = [square for square in circle if game.at[square] is None] or list(circle)
    start = empty[game.dice.die(len(empty)) - 1]
    if square := fly(game, start, *flight.kick_scatter(game.dice, bad_kick)):
        land(game, square)
