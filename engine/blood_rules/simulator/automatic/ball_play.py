"""The best thing to do with the ball: shoot, run, hand off, pass or kick long, by the points."""

from operator import itemgetter
from typing import NamedTuple

from engine.blood_rules.field.ball import LONG, QUICK, SHORT
from engine.blood_rules.field.oval import ENDS
from engine.blood_rules.simulator import actions
from engine.blood_rules.simulator.actions import Action, movement_of
from engine.blood_rules.simulator.automatic.chances import GOAL_WORTH
from engine.blood_rules.simulator.automatic.outlook import NO_SHOT
from engine.blood_rules.simulator.automatic.view import View
from engine.blood_rules.simulator.routes import dodging_route, spread, spread_on
from engine.blood_rules.simulator.state import NOWHERE, PRONE, Piece

MARKED = 0.7  # what is left of the ball's worth to a carrier who ends the turn beside an opponent
TRAFFIC = 0.9  # what is left of a team-mate's shot, since his run may not be clear
NOT_CUT_OFF = 0.8  # the chance that a pass gets over an opponent
RECEIVERS = 2  # how many team-mates are looked at closely
FETCHERS = 3
KICK_SPREAD = 6
# Of the eight ways that a kick at the goal line can scatter, three cross it.
_THROUGH_THE_GOAL, _THROUGH_THE_BEHINDS = 2 / 8, 1 / 8

# (points, kind, the square that he acts from, target)
Idea = tuple[float, str, int, int]
_first = itemgetter(0)


class Play(NamedTuple):
    action: Action
    ends_at: int  # where the ball should be afterwards


def plan(view: View) -> Play | None:
    """For the side's carrier, or for whoever is best placed to pick the ball up."""
    game = view.game
    if piece := game.carrier:
        ready = piece.side is view.side and not piece.acted
        return _best_play(view, piece, []) if ready else None
    found = _fetcher(view)
    return _best_play(view, *found) if found else None


def _fetcher(view: View) -> tuple[Piece, list[int]] | None:
    game, outlook = view.game, view.outlook
    ball, distance = game.loose, view.masks.distances[game.loose]
    zones, spot = view.zones(ball), game.bit[ball]
    lost, hopefuls = outlook.dropped[ball], []
    for piece in view.side.fielded:
        steps = distance[piece.square]
        if steps <= piece.ma + piece.extra and not piece.acted and piece.state <= PRONE:
            knack, moves = view.knacks[piece], movement_of(piece)
            hope = knack.pick_up[zones] * (_promise(view, piece, ball, moves - steps) - lost)
            if steps > moves:
                hope *= knack.go_for_it
            if game.around[piece.square] & view.foe.marking:
                hope *= knack.dodge[0]
            hopefuls.append((hope, piece, moves))
    hopefuls.sort(key=_first, reverse=True)
    best, found = 0.0, None
    for hope, piece, moves in hopefuls[:FETCHERS]:
        if hope <= best:
            break
        tiers = view.ways_to(spot, piece, moves + piece.extra, game.free)
        if tiers[-1][-1] & spot:
            path = dodging_route(game, tiers, ball, view.clear)
            worth = _promise(view, piece, ball, moves - len(path)) - lost
            worth *= view.chance_of(piece, path, moves) * view.knacks[piece].pick_up[zones]
            if worth > best:
                best, found = worth, (piece, path)
    return found


def _promise(view: View, piece: Piece, square: int, moves: int) -> float:
    """Roughly what he could make of the ball from `square`, with this much movement left."""
    outlook, knack = view.outlook, view.knacks[piece]
    if moves < 0:
        moves = 0
    run = (outlook.held[square] + moves * outlook.run_worth) * knack.threat
    modifier = outlook.after_run[moves][square]
    shot = 0.0 if modifier == NO_SHOT else knack.shot[modifier] * TRAFFIC
    return shot if shot > run else run


def _best_play(view: View, piece: Piece, path: list[int]) -> Play | None:
    """`path` takes him to the ball, if he has yet to pick it up."""
    game, clear, knack = view.game, view.clear, view.knacks[piece]
    start = path[-1] if path else piece.square
    left = movement_of(piece) - len(path)
    moves = max(left, 0)
    layers = spread(game, start, left + piece.extra, game.free, clear)
    tiers, here = [layers], game.bit[start]
    away = 1.0 if here & clear else knack.dodge[0]
    # Where he can get to, each with the chance that he does.
    areas = [(layers[moves] & clear, away)]
    if away < 1:
        areas.append((here, 1.0))
    ideas = [_run(view, piece, area, sure, start) for area, sure in areas if area]
    ideas += _to_a_mate(view, piece, areas, start)
    if areas[0][0]:
        ideas.append(_long_kick(view, areas[0][0], away, start))
    if view.outlook.after_run[len(layers) - 1][start] != NO_SHOT:
        tiers.append(spread_on(game, layers, game.free, clear))
        for tier in tiers:
            sure = away
            for reached in tier[moves:]:
                areas.append((reached, sure))
                sure *= knack.go_for_it
            away *= knack.dodge[0]
        ideas.append(_shot(view, piece, areas, start))
    _, kind, square, target = max(ideas, key=_first)
    if square != start:
        path = path + dodging_route(game, tiers, square, clear)
    if kind == actions.MOVE and not path:
        return None
    return Play(Action(kind, piece, path, target), target or square)


def _run(view: View, piece: Piece, area: int, sure: float, start: int) -> Idea:
    outlook, knack = view.outlook, view.knacks[piece]
    square = view.masks.nearest(area, outlook.goal)
    lost, zones = outlook.dropped[square], view.zones(square)
    gain = outlook.held[square] * knack.threat - lost
    if zones:
        gain *= MARKED
    if piece is view.game.holder:
        gain *= knack.bounce[zones]
    worth = sure * (lost + gain) + (1 - sure) * outlook.dropped[start]
    return worth, actions.MOVE, square, NOWHERE


def _shot(view: View, piece: Piece, areas: list[tuple[int, float]], start: int) -> Idea:
    outlook, clear, shot = view.outlook, view.clear, view.knacks[piece].shot
    lost = outlook.dropped[start]
    best, spot = -GOAL_WORTH, start
    for area, sure in areas:
        if not area & outlook.in_range:
            continue
        for modifier, squares in outlook.shots:
            worth = lost + sure * (shot[modifier] - lost)
            if worth <= best:
                break
            if found := area & squares:
                square = ((found & clear) or found).bit_length() - 1
                if zones := view.zones(square):
                    worth = lost + sure * (shot[modifier - zones] - lost)
                if worth > best:
                    best, spot = worth, square
    return best, actions.SHOT, spot, outlook.aim.get(spot, NOWHERE)


def _receivers(view: View, piece: Piece, start: int) -> list[tuple[float, float, float, int]]:
    """(a rough rank, the chance of his catch, what it is then worth, his square), best first."""
    game, outlook, marking = view.game, view.outlook, view.foe.marking
    distance, floor = view.masks.distances[start], outlook.dropped[start]
    reach, found = piece.ma + 1, []
    for mate in view.side.fielded:
        square = mate.square
        beyond = distance[square] - reach
        if beyond > 8 or mate is piece or not mate.has_zone or mate.big_guy:
            continue
        knack = view.knacks[mate]
        if mate.acted:
            worth = outlook.held[square] * knack.threat
        else:
            worth = _promise(view, mate, square, mate.ma)
        zones = (game.around[square] & marking).bit_count()
        if zones:
            worth *= knack.dodge[0]
        catch = knack.catch[zones]
        rank = catch * (worth - floor)
        found.append((rank * (0.8 - 0.04 * beyond) if beyond > 0 else rank, catch, worth, square))
    found.sort(reverse=True)
    return found[:RECEIVERS]


def _to_a_mate(view: View, piece: Piece, areas: list[tuple[int, float]], start: int) -> list[Idea]:
    game, masks, dropped = view.game, view.masks, view.outlook.dropped
    passes, marking = view.knacks[piece].passes, view.foe.marking
    ideas = []
    for _, catch, worth, target in _receivers(view, piece, start):
        caught = catch * worth + (1 - catch) * dropped[target]
        for area, sure in areas:
            if found := area & game.around[target]:
                kind, square = actions.HAND_OFF, found.bit_length() - 1
            else:
                bands = masks.in_range[target]
                for measured in (QUICK, SHORT, LONG):
                    if found := area & bands[measured]:
                        break
                else:
                    continue
                kind, square = actions.PASS, found.bit_length() - 1
                if masks.lane(square, target) & marking:
                    square = (found & -found).bit_length() - 1
                    if masks.lane(square, target) & marking:
                        sure *= NOT_CUT_OFF
                sure *= passes[measured, view.zones(square)]
            if sure:
                ideas.append((sure * caught + (1 - sure) * dropped[square], kind, square, target))
    return ideas


def _long_kick(view: View, area: int, sure: float, start: int) -> Idea:
    """At the goal from the middle of the field, or out of defence to the far side of the centre."""
    game, masks, outlook, side = view.game, view.masks, view.outlook, view.side
    if middle := area & masks.middle:
        square, target = middle.bit_length() - 1, outlook.goal
        goals, behinds = _THROUGH_THE_GOAL, _THROUGH_THE_BEHINDS
        if game.around[target] & view.foe.marking:
            goals, behinds = 0.0, goals + behinds
    elif back := area & masks.sector[ENDS[1 - side.attacks]]:
        square, goals, behinds = back.bit_length() - 1, 0.0, 0.0
        target = masks.nearest(masks.sector["centre"], outlook.goal)
    else:
        return -GOAL_WORTH, actions.LONG_KICK, start, NOWHERE
    near = masks.within[target][KICK_SPREAD]
    ours, theirs = (near & side.marking).bit_count(), (near & view.foe.marking).bit_count()
    share = (ours + 0.5) / (ours + 2 * theirs + 1.5)  # they move first
    loose = share * outlook.held[target] + (1 - share) * outlook.theirs[target]
    worth = goals * GOAL_WORTH + behinds + (1 - goals - behinds) * loose
    return sure * worth + (1 - sure) * outlook.dropped[start], actions.LONG_KICK, square, target
