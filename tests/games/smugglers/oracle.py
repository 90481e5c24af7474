"""Shortest ways by shapely alone, to judge our own geometry by."""

import heapq
import math

import shapely

RIVER, LENGTH = 3, 36
"""Inches: the water's edge and the far end of the table."""
LEEWAY = 0.002


def standing_room(width, radius, blocked):
    """Where the centre of a base can be. `blocked` holds shapes already grown by its radius."""
    table = shapely.box(radius, RIVER + radius, width - radius, LENGTH - radius)
    return table.difference(shapely.union_all(blocked))


def shortest_way(room, start, goal, reach=0.0, taken=()):
    """The corners of a way to within `reach` of the goal, or None. It is A* over every corner.

    The way may cross the shapes that are `taken`, but not end in one.
    """
    roomy = room.buffer(LEEWAY)
    shapely.prepare(roomy)
    target = shapely.Point(goal).buffer(reach).intersection(room) if reach else shapely.Point(goal)
    # A search for ground that is cut off would be slow to fail.
    for part in shapely.get_parts(roomy):
        if not part.intersects(shapely.Point(start)):
            target = target.difference(part)
    ends = set(map(tuple, shapely.get_coordinates(target.difference(shapely.union_all(taken)))))
    if not ends:
        return None
    corners = sorted({*ends, *map(tuple, shapely.get_coordinates(room))})
    frontier, done = [(0, 0, [tuple(start)])], set()
    while frontier:
        _, length, way = heapq.heappop(frontier)
        if (at := way[-1]) in ends:
            return way
        if at in done:
            continue
        done.add(at)
        seen = shapely.covers(roomy, shapely.linestrings([[at, corner] for corner in corners]))
        for corner, is_seen in zip(corners, seen, strict=True):
            if is_seen and corner not in done:
                onward = length + math.dist(at, corner)
                heapq.heappush(frontier, (onward + math.dist(corner, goal), onward, [*way, corner]))
    return None
