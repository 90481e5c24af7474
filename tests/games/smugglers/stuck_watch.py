"""Judges whether a Watch that stood still could have got nearer, by rulings S6, S7 and S25.

It takes the shortest way round buildings and smugglers. If smugglers close every way, it walks the
shortest way round buildings until one stops it. It passes through another Watch but cannot end on
one, and steps round one that it cannot pass.
"""

import math
import re
from itertools import pairwise, starmap

import shapely

from backroom.games.smugglers.geometry.sizes import SMALL, TINY
from tests.games.smugglers.oracle import shortest_way, standing_room

BASES = 2 * SMALL
BERTH = 0.05
"""The room that a Watch leaves a smuggler whom it is not after."""
ROUNDING = 0.005
"""Events give places to a thousandth of an inch."""
STRIDE = 0.1
"""The judge tries places this far apart, so a Watch is excused a shorter step."""
NARROWEST_PLACE = 0.04
"""The places that a Watch tries are this far apart, so it is excused a gap with less to spare."""
SIDESTEP = 2.5
"""A way round another Watch must be taken if it strays and adds less than this."""


def follow(places, event):
    """Bring `places`, the models on the table by name, up to date with an event."""
    if event.kind in ("move", "watch_move", "return"):
        places[event.data["model"]] = tuple(event.data["path"][-1])
    elif event.data.get("survives") is False:
        del places[event.data["model"]]


def is_stuck(event, places, markers, walls, width):
    """`event` is a `watch_move`, and `places` are as they were just before it."""
    path = event.data["path"]
    if sum(starmap(math.dist, pairwise(path))) > STRIDE / 2:
        return False
    others = dict(places)
    start, told = others.pop(event.data["model"]), event.words[-1]
    watches = [at for name, at in others.items() if name.startswith("W")]
    smugglers = {name: at for name, at in others.items() if not name.startswith("W")}
    buildings = walls.buffer(SMALL, quad_segs=4)
    streets = standing_room(width, SMALL, [buildings])
    bases = []
    if pursuit := re.search(r" after (\w+)", told):
        goal, reach = smugglers.pop(pursuit[1]), BASES
        if math.dist(path[-1], goal) < reach + ROUNDING:
            return False
        bases.append(_round(goal, BASES, start))
    else:
        marker = markers[event.data["heading_for"] - 1]
        goal, reach = _patrol_goal(streets, start, marker, others)
        if math.dist(start, goal) < reach + ROUNDING:
            # Its stones may have sent it back to a marker that it has reached already.
            return "It reaches it" not in told
    bases += [_round(at, BASES + BERTH, start) for at in smugglers.values()]
    taken = [shapely.Point(at).buffer(BASES + NARROWEST_PLACE) for at in watches]

    room = streets.difference(shapely.union_all(bases))
    way = shortest_way(room, start, goal, reach, taken) or shortest_way(streets, start, goal, reach)
    if way is None:
        return True  # the rules keep every marker and smuggler where a Watch can walk
    if _has_a_free_place(_line(way), event.data["roll"], bases, watches):
        return True
    longest = _line(way).length + SIDESTEP
    nearby = room.intersection(_line(way).buffer(SIDESTEP))
    passed = shapely.union_all([_round(at, BASES, start) for at in watches])
    way_round = shortest_way(nearby.difference(passed), start, goal, reach, taken)
    return way_round is not None and STRIDE < _line(way_round).length < longest


def _line(way):
    return shapely.LineString([way[0], *way])


def _patrol_goal(streets, start, marker, models):
    """A place, and how near to it a Watch must get."""
    for name, at in models.items():
        if math.dist(at, marker) < SMALL + TINY:
            reach = BASES if name.startswith("W") else BASES + BERTH
            if math.dist(shortest_way(streets, start, marker, SMALL + TINY)[-1], at) < reach:
                return at, reach
    return marker, SMALL + TINY


def _round(centre, radius, start):
    """What a Watch's centre keeps out of. One that starts nearer may stay as near."""
    return shapely.Point(centre).buffer(min(radius, math.dist(centre, start)) - ROUNDING / 2)


def _has_a_free_place(way, roll, bases, watches):
    barred = shapely.union_all(bases).buffer(-ROUNDING)
    for strides in range(1, int(min(roll, way.length) / STRIDE) + 1):
        place = way.interpolate(strides * STRIDE)
        if barred.contains(place):
            return False
        if all(math.dist(place.coords[0], at) > BASES + BERTH for at in watches):
            return True
    return False
