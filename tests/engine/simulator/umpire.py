"""An umpire who watches a coach, with his own reading of the rules in columns and rows."""

from collections import Counter

from engine.blood_rules.simulator import state

ON_FIELD = (state.STANDING, state.PRONE, state.STUNNED)


def on_oval(oval, square):
    column, row = oval.place(square)
    width = min(oval.width, 6 + 2 * min(row, oval.length - 1 - row))
    return 0 <= row < oval.length and abs(2 * column + 1 - oval.width) < width


def check_board(game):
    pieces = [piece for side in game.sides for piece in side.pieces]
    fielded = [piece for piece in pieces if piece.state in ON_FIELD]
    squares = {piece.square for piece in fielded}
    assert len(squares) == len(fielded) == sum(map(bool, game.at))
    assert all(on_oval(game.oval, p.square) and game.at[p.square] is p for p in fielded)
    assert game.free == game.masks.field - sum(1 << square for square in squares)
    for side in game.sides:
        assert len(side.fielded) <= 18
        assert side.rerolls >= 0
        zones = [p for p in side.pieces if p.state == state.STANDING and not p.dazed]
        assert side.marking == sum(1 << piece.square for piece in zones)
    if game.carrier:
        assert game.carrier.state == state.STANDING
        assert not game.loose
    else:
        assert on_oval(game.oval, game.loose)
        assert game.loose not in squares


def check_action(game, side, action, so_far):
    kind, piece, path, target, _ = action
    oval, here = game.oval, piece.square
    so_far.update([kind, piece])
    assert piece.side is side
    assert so_far[piece] == 1
    assert so_far["blitz"] <= 1
    assert so_far["foul"] <= 1
    assert piece.state in (state.STANDING, state.PRONE)
    assert path or kind != "move" or not piece.has_zone, "standing still is not an activation"
    used = kind == "blitz"
    if piece.state == state.PRONE and "Jump Up" not in piece.skills:
        assert kind != "block"
        used += min(3, piece.ma)
    for square in path:
        step = oval.distance(here, square)
        assert step == 1 or (step == 2 and "Leap" in piece.skills)
        assert on_oval(oval, square)
        assert game.at[square] in (None, piece)
        used, here = used + step, square
    assert used <= piece.ma + 2 + ("Sprint" in piece.skills)
    has_ball = piece is game.carrier or game.loose in path
    if kind in ("block", "blitz", "foul"):
        victim = game.at[target]
        assert victim.side is not side
        assert oval.distance(here, target) == 1
        assert (victim.state == state.STANDING) == (kind != "foul")
        assert oval.sector[target] == oval.sector[here if has_ball else game.ball()]
        assert not (path and kind == "block")
    elif kind != "move":
        assert has_ball
    if kind == "hand-off":
        assert (game.at[target].side, oval.distance(here, target)) == (side, 1)
    if kind == "long kick":
        assert all(oval.distance(here, p.square) > 1 for p in side.foe.fielded if p.has_zone)
        assert oval.sector[here] != oval.sector[target]
    if kind == "shot":
        columns, rows = oval.offset(here, target)
        assert columns**2 + rows**2 <= 104
        assert abs(rows) < (oval.length - 10) // 2
        assert oval.place(target)[1] == side.attacks * (oval.length - 1)


def umpired(coach, kinds):
    """The coach's class, watched. `kinds` counts the actions that he takes."""

    class Umpired(coach):
        def turn(self):
            so_far = Counter()
            check_board(self.game)
            for action in super().turn():
                check_board(self.game)
                check_action(self.game, self.side, action, so_far)
                kinds[action.kind] += 1
                yield action

    return Umpired


def watch(replay):
    """Plays a replay from its data alone. It returns the score, and the score by the commentary."""
    oval, players = replay["oval"], replay["players"]
    squares, now, called = {}, {}, [0, 0, 0, 0]
    for frame in replay["frames"]:
        now |= frame
        for player, state_index, *path in frame.get("moves", ()):
            squares[player] = path[-1]
            on_field = replay["states"][state_index] in ("standing", "prone", "stunned")
            assert on_field == bool(path[-1])
        taken = [square for square in squares.values() if square]
        assert len(taken) == len(set(taken))
        assert max(taken, default=0) < oval["stride"] * (oval["length"] + 1)
        if now["carrier"] is not None:
            assert now["ball"] == squares[now["carrier"]]
        for phrase, *fillers in frame.get("say", ()):
            assert "{" not in replay["phrases"][phrase].format(*fillers)
            if phrase in ("goal", "behind"):
                called[2 * players[fillers[0]]["side"] + (phrase == "behind")] += 1
            elif phrase == "rushed_behind":
                called[2 * replay["teams"].index(fillers[0]) + 1] += 1
    return now["score"], called
