"""The City Watch: spotting, pursuit, patrol, and the return of its casualties."""

from typing import Final

from ..geometry.paths import Path, cut, length_of
from ..geometry.shapes import FAR, TOLERANCE, Disc, Point, compass
from ..present import narration
from ..state.board import Board
from ..state.config import D6, PATROL, REDEPLOY, SPOTTING, WATCH_MOVE
from ..state.odds import total_needed
from ..state.pieces import Model
from ..state.planner import BERTH, contact_with, settled
from ..state.watch_planner import patrol_goal, stride, way_to
from .stones import stone_succeeds

_ROUND_A_MARKER: Final[list[Point]] = compass(2)
_SEARCH_STEP: Final = 0.05

# Spotting


def is_in_sight(board: Board, point: Point) -> bool:
    for watch in board.watch():
        if board.config.ground.is_in_sight(watch.placed().centre, point):
            return True
    return False


def spotting_dice(usual: int, for_hiding: int, hidden: bool, spotted: bool, in_sight: bool) -> int:
    """How many dice the Watch rolls to notice a smuggler."""
    dice = usual
    if hidden:
        dice -= for_hiding
    if spotted:
        dice += 1
    if in_sight:  # of any Watch, not only the nearest
        dice += 1
    return max(0, dice)


def is_checked(board: Board, gap: float, spotted: bool) -> bool:
    return spotted or gap <= board.config.spotting_range + TOLERANCE


def make_spotting_checks(board: Board) -> None:
    usual, for_hiding = board.config.spotting_dice, board.config.hide_dice
    for smuggler in board.smugglers():
        gap = board.gap_to_watch(smuggler.placed())
        was_spotted = smuggler.spotted
        if smuggler.no_trouble or not is_checked(board, gap, was_spotted):
            continue
        if gap == FAR:
            smuggler.spotted = False
            narration.tell(board, "unspotted", smuggler, "has no Watch left to spot it")
            continue
        in_sight = is_in_sight(board, smuggler.placed().centre)
        count = spotting_dice(usual, for_hiding, smuggler.hidden, was_spotted, in_sight)
        dice = [board.chance.roll(SPOTTING, D6) for _ in range(count)]
        smuggler.spotted = sum(dice) >= total_needed(gap)
        narration.checked(board, smuggler, dice, gap, in_sight, was_spotted)


# Moving


def quarry_of(board: Board, watch: Model) -> Model | None:
    """The nearest Spotted smuggler in range. Of equals, it is the first on the board."""
    quarry: Model | None = None
    nearest: float = FAR
    for smuggler in board.smugglers():
        gap = watch.placed().gap_to(smuggler.placed())
        is_in_range = gap <= board.config.pursuit_range + TOLERANCE
        if smuggler.spotted and is_in_range and gap < nearest - TOLERANCE:
            quarry = smuggler
            nearest = gap
    return quarry


def move_the_watch(board: Board) -> None:
    for watch in board.watch():
        if board.engaged_with(watch):
            continue
        roll = board.chance.roll(WATCH_MOVE, board.config.watch_die)
        quarry = quarry_of(board, watch)
        if quarry is None:
            _patrol(board, watch, roll)
        else:
            _pursue(board, watch, quarry, roll)


def _pursue(board: Board, watch: Model, quarry: Model, roll: int) -> None:
    goal = contact_with(watch, quarry.placed())
    path = stride(board, watch, watch.placed().centre, goal, quarry, roll)
    watch.at = path[-1]
    purpose = f"after {quarry.name()}" + (", and catches up" if watch.touches(quarry) else "")
    narration.watch_moved(board, watch, roll, path, purpose, [])


def way_of(board: Board, watch: Model) -> Path:
    """The way that a Watch would set out on if it moved now. It is empty if it would not move."""
    start = watch.at
    if start is None or board.engaged_with(watch):
        return []
    quarry = quarry_of(board, watch)
    if quarry is None:
        return way_to(board, watch, start, patrol_goal(board, watch, start), None)
    return way_to(board, watch, start, contact_with(watch, quarry.placed()), quarry)


def _patrol(board: Board, watch: Model, roll: int) -> None:
    purpose = f"towards marker {watch.heading_for + 1}"
    path = [watch.placed().centre]
    left = float(roll)
    reached: list[int] = []
    sent_to: list[int] = []
    while True:
        goal = patrol_goal(board, watch, path[-1])
        if board.config.rules_version >= 2:
            leg = stride(board, watch, path[-1], goal, None, left)
        else:
            leg = cut(way_to(board, watch, path[-1], goal, None), left)
        path += leg[1:]
        left -= length_of(leg)
        has_arrived = goal.touches(Disc(path[-1], 0.0))
        if not has_arrived or watch.heading_for in reached:
            break
        reached.append(watch.heading_for)
        turn = 1 if stone_succeeds(board, PATROL) else -1
        watch.heading_for = (watch.heading_for + turn) % len(board.markers)
        sent_to.append(watch.heading_for)
    path = settled(board, watch, path, roll) or path[:1]
    watch.at = path[-1]
    narration.watch_moved(board, watch, roll, path, purpose, sent_to)


# Casualties


def redeploy_casualties(board: Board) -> None:
    for watch in board.models:
        if watch.is_watch() and watch.is_removed:
            marker = board.chance.roll(REDEPLOY, len(board.markers)) - 1
            watch.at = _nearest_free_place(board, watch, board.markers[marker])
            watch.is_removed = False
            watch.heading_for = (marker + 1) % len(board.markers)
            narration.returned(board, watch, marker)


def _nearest_free_place(board: Board, watch: Model, marker: Point) -> Point:
    """Searched for in widening rings. A place is free if it touches no other base."""
    bases = [model.base for model in board.models if model.base is not None]
    distance = 0.0
    while True:
        for direction in _ROUND_A_MARKER:
            base = Disc(marker.moved(direction, distance), watch.radius)
            is_free = not any(base.is_within(BERTH, other) for other in bases)
            if is_free and board.config.ground.can_stand(base.centre, base.radius):
                return base.centre
        distance += _SEARCH_STEP
