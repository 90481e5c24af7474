"""Moving the Coracle: Whistle and hauling. It stays in the river, and keeps away from the Watch."""

from typing import Final

from backroom.core.errors import IllegalAction

from ..geometry.ground import RIVER_WIDTH
from ..geometry.shapes import TOLERANCE, Point
from ..geometry.sizes import MEDIUM
from ..present import narration
from ..present.narration import beyond, inches
from ..state.board import Board
from ..state.pieces import Coracle, Model
from .movement import NORMAL, Move, carry_out, deliver_by_touch, path_fault, slowed_if_spotted

NO_CORACLE: Final = -1


def free_water(board: Board, number: int, direction: Point, limit: float) -> float:
    """How far a Coracle will go in a direction. Already too near a Watch, it will only go away."""
    centre = board.coracles[number].centre
    keep_out = [
        watch.placed().grown(MEDIUM + board.config.coracle_wariness) for watch in board.watch()
    ]
    keep_out += [
        other.base.grown(MEDIUM) for at, other in enumerate(board.coracles) if at != number
    ]
    return min([limit] + [disc.distance_along(centre, direction) for disc in keep_out])


def _along_the_river(board: Board, x: float) -> float:
    return min(max(x, MEDIUM), board.config.ground.width - MEDIUM)


def called_to(board: Board, number: int, smuggler: Model, limit: float) -> Point:
    """Where a Coracle gets to, heading for the place in the river that is nearest the smuggler."""
    centre = board.coracles[number].centre
    landing = Point(_along_the_river(board, smuggler.placed().centre.x), RIVER_WIDTH - MEDIUM)
    direction = centre.direction_to(landing)
    return centre.moved(
        direction, free_water(board, number, direction, min(limit, centre.distance_to(landing)))
    )


def move_coracle(board: Board, number: int, smuggler: Model, to: Point, deed: str) -> None:
    start = board.coracles[number].centre
    board.coracles[number] = Coracle(to, False)
    if board.events is not None:
        distance = start.distance_to(to)
        result = f"moves {inches(distance)}" if distance > TOLERANCE else "will not come nearer"
        narration.flew(
            board, "coracle", smuggler, f"{deed}, and the Coracle {result}", start, to, number
        )


# Whistle


def rule_against_whistling(board: Board, smuggler: Model) -> str:
    if smuggler.spotted:
        return "A Spotted smuggler cannot Whistle."
    base = smuggler.base
    reach = board.config.whistle_range + TOLERANCE
    if base is None or base.centre.y - base.radius - RIVER_WIDTH > reach:
        return f"Whistling is done within {board.config.whistle_range:g} inches of the water."
    return ""


def whistle(board: Board, smuggler: Model, number: int) -> None:
    to = called_to(board, number, smuggler, board.config.whistle_move)
    move_coracle(board, number, smuggler, to, "whistles")
    deliver_by_touch(board)


# Hauling


def coracle_in_hand(board: Board, smuggler: Model) -> int:
    """The Coracle that a smuggler touches, or `NO_CORACLE`."""
    for number, coracle in enumerate(board.coracles):
        if smuggler.base is not None and smuggler.base.touches(coracle.base):
            return number
    return NO_CORACLE


def hauling_partner(board: Board, smuggler: Model) -> Model | None:
    """A touching friend whom the same counter activated, and who is free to act."""
    for index in board.activated[1:]:
        friend = board.models[index]
        if friend.touches(smuggler) and not board.engaged_with(friend):
            return friend
    return None


def haul_limit(board: Board, smuggler: Model) -> float:
    config, partner = board.config, hauling_partner(board, smuggler)
    is_strong_enough = smuggler.radius >= MEDIUM or partner is not None
    limit = config.haul_together if is_strong_enough else config.haul_alone
    if config.rules_version < 2:
        return limit
    if partner is not None and smuggler.radius < MEDIUM:  # a slow partner can be left behind
        limit = min(limit, max(config.haul_alone, slowed_if_spotted(config, partner, limit)))
    return slowed_if_spotted(config, smuggler, limit)


def _haulers(board: Board, smuggler: Model, distance: float) -> list[Model]:
    """The partner lends a hand, and so spends its activation, only if it is needed."""
    partner = hauling_partner(board, smuggler)
    is_needed = smuggler.radius < MEDIUM and abs(distance) > board.config.haul_alone + TOLERANCE
    return [smuggler, partner] if is_needed and partner is not None else [smuggler]


def _shifted(point: Point, distance: float) -> Point:
    return Point(point.x + distance, point.y)


def rule_against_haul(board: Board, smuggler: Model, distance: float) -> str:
    """`distance` is along the river, and negative to the left."""
    limit = haul_limit(board, smuggler)
    number = coracle_in_hand(board, smuggler)
    end = board.coracles[number].centre.x + distance
    if abs(distance) > limit + TOLERANCE:
        return f"The Coracle can be hauled {limit:g} inches, not {beyond(abs(distance), limit)}."
    if abs(_along_the_river(board, end) - end) > TOLERANCE:
        return "The Coracle may not leave the table."
    direction = Point(1.0 if distance > 0 else -1.0, 0.0)
    if free_water(board, number, direction, abs(distance)) < abs(distance) - TOLERANCE:
        wariness = board.config.coracle_wariness
        return f"The Coracle keeps {wariness:g} inches from the Watch, and clear of other boats."
    haulers = _haulers(board, smuggler, distance)
    for hauler in haulers:
        start = hauler.placed().centre
        fault = path_fault(board, hauler, [start, _shifted(start, distance)], limit, haulers)
        if fault:
            return fault
    return ""


def haul(board: Board, smuggler: Model, distance: float) -> None:
    """The haulers walk along the bank beside the Coracle."""
    fault = rule_against_haul(board, smuggler, distance)
    if fault:
        raise IllegalAction(fault)
    number = coracle_in_hand(board, smuggler)
    haulers = _haulers(board, smuggler, distance)
    move_coracle(
        board, number, smuggler, _shifted(board.coracles[number].centre, distance), "hauls"
    )
    for hauler in haulers:
        start = hauler.placed().centre
        if hauler is not smuggler:
            board.activated.remove(hauler.index)
        carry_out(board, hauler, Move(NORMAL, [start, _shifted(start, distance)]))
