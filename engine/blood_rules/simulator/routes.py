"""Where a player can get to, and by which squares."""

from engine.blood_rules.simulator.state import Game


def spread(game: Game, start: int, moves: int, room: int, clear: int, goal: int = 0) -> list[int]:
    """The squares reached within 0, 1, 2... steps through `room`, stopping once `goal` is met.

    A step out of `clear` is his last, so with the squares outside tackle zones as `clear`, only
    his first step can be a dodge.
    """
    stride = game.oval.stride
    front = reached = game.bit[start]
    layers = [reached]
    for _ in range(moves):
        if reached & goal:
            break
        row = front | front << 1 | front >> 1
        reached |= (row | row << stride | row >> stride) & room
        layers.append(reached)
        front = reached & clear
    return layers


def spread_on(game: Game, layers: list[int], room: int, clear: int) -> list[int]:
    """The same layers, if he will make one more dodge."""
    stride = game.oval.stride
    reached = layers[0]
    wider = [reached]
    for before in layers[:-1]:
        front = before | reached & clear
        row = front | front << 1 | front >> 1
        reached |= (row | row << stride | row >> stride) & room
        wider.append(reached)
    return wider


def route(game: Game, layers: list[int], target: int, clear: int) -> list[int]:
    """A shortest path to a square that `spread` reached, with the same `clear`."""
    around, spot = game.around, game.bit[target]
    steps = len(layers) - 1
    while steps and layers[steps - 1] & spot:
        steps -= 1
    if not steps:
        return []
    path = [target]
    for step in range(steps - 1, 0, -1):
        target = (around[target] & layers[step] & clear).bit_length() - 1
        path.append(target)
    path.reverse()
    return path


def dodging_route(game: Game, tiers: list[list[int]], target: int, clear: int) -> list[int]:
    """`tiers` are the layers of `spread`, and perhaps of `spread_on`. He dodges only if he must."""
    safe, wider, spot = tiers[0], tiers[-1], game.bit[target]
    if safe[-1] & spot:
        return route(game, safe, target, clear)
    step = next(step for step, layer in enumerate(wider) if layer & spot)
    tail = []
    while not safe[step] & game.bit[target]:
        tail.append(target)
        step -= 1
        beside = game.around[target]
        target = (beside & wider[step] & clear or beside & safe[step]).bit_length() - 1
    return route(game, safe[: step + 1], target, clear) + tail[::-1]
