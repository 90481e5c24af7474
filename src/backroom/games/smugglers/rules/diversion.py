"""Diversion: moving a Patrol Marker."""

from backroom.core.errors import IllegalAction

from ..geometry.routes import shortest_path
from ..geometry.shapes import TOLERANCE, Disc, Point
from ..geometry.sizes import SMALL
from ..present import narration
from ..state.board import Board, token_at
from ..state.pieces import Model


def rule_against_diversion(board: Board, smuggler: Model, marker: int, to: Point) -> str:
    config = board.config
    start = board.markers[marker]
    if start.distance_to(to) > config.diversion_move + TOLERANCE:
        return f"A Diversion moves a marker up to {config.diversion_move:g} inches."
    if not smuggler.placed().is_within(config.diversion_range, token_at(to)):
        return f"The marker must end within {config.diversion_range:g} inches of {smuggler.name()}."
    if shortest_path(config.docks.graph(SMALL), start, Disc(to, 0.0), []) is None:
        return "No Watch could walk to that place."
    return ""


def given_away(board: Board, place: Point) -> list[Model]:
    """Under the option `diversion_alarm`: those whom a marker that lands there would give away."""
    alarm = board.config.diversion_alarm
    if alarm == 0:
        return []
    marker = token_at(place)
    return [
        it
        for it in board.smugglers()
        if (it.hidden or not it.spotted)
        and not it.no_trouble
        and it.placed().is_within(alarm, marker)
    ]


def divert(board: Board, smuggler: Model, marker: int, to: Point) -> None:
    fault = rule_against_diversion(board, smuggler, marker, to)
    if fault:
        raise IllegalAction(fault)
    start = board.markers[marker]
    board.markers[marker] = to
    distance = narration.inches(start.distance_to(to))
    deed = f"makes a Diversion, and marker {marker + 1} moves {distance}"
    narration.flew(board, "diversion", smuggler, deed, start, to, marker)
    for exposed in given_away(board, to):
        exposed.hidden = False
        exposed.spotted = True
        narration.given_away(board, exposed)
