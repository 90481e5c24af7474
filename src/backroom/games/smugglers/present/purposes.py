"""Says what a ready-made move is for, if it achieves that. If not, it says only where it goes."""

from typing import Final

from ..geometry.paths import Path, length_of
from ..geometry.shapes import TOLERANCE, Disc, Point
from ..rules import talking
from ..rules.watch import quarry_of
from ..state.board import token_at
from ..state.planner import distance_to_coracle
from . import ready_moves as ready
from .effects import Effects
from .narration import inches

_HEADWAY: Final = 0.2
"""The share of its length by which a move must close on something, to be said to go towards it."""
_IN_THE_WAY: Final = 1.5
"""In inches, between two bases."""
_MIDWAY: Final = 0.1
_FAR_OUT: Final = 0.35
"""From the middle of the near edge, as shares of its length."""


def heading_of_move(title: str, purpose: int, path: Path, effects: Effects) -> str:
    """`title` names the way of moving, such as "Hide"."""
    deed = _deed(purpose, effects)
    if length_of(path) <= TOLERANCE:
        is_handling = purpose in (ready.FETCH, ready.HAND_OVER) and deed != ""
        return deed[0].upper() + deed[1:] if is_handling else f"{title} on the spot"
    entry = _entry(path, effects)
    if deed:
        return f"{title} to {deed}{entry}"
    cover = ", keeping to cover" if purpose == ready.SNEAK and not effects.is_in_sight() else ""
    return f"{title} {_aim(purpose, path, effects) or _direction(path)}{cover}{entry}"


def heading_of_step(title: str, move: int, path: Path, effects: Effects) -> str:
    """For a smuggler whom the Watch has let go."""
    if move == talking.FROM_WATCH:
        return f"{title} from the Watch"
    is_onward = _nears_the_coracle(path, effects)
    return f"{title} {'towards the Coracle' if is_onward else _direction(path)}"


def shortfall(purpose: int, effects: Effects) -> list[str]:
    """A move that sets out to touch something says by how much it fails."""
    board, model, base = effects.before, effects.model, effects.moved.placed()
    if purpose == ready.FETCH and not effects.picked_up:
        return stops_short(base, token_at(ready.token_to_fetch(board, model)), "the Contraband")
    friend = ready.friend_to_hand_to(board, model) if purpose == ready.HAND_OVER else None
    if friend is not None and not effects.receivers():
        return stops_short(base, friend.placed(), friend.name())
    rival = ready.rival_to_block(board, model) if purpose == ready.BLOCK else None
    if rival is not None and board.config.crew_fights:
        return stops_short(base, rival.placed(), rival.name())
    return []


def stops_short(base: Disc, goal: Disc, name: str) -> list[str]:
    return [] if base.touches(goal) else [f"stops {inches(base.gap_to(goal))} short of {name}"]


def _entry(path: Path, effects: Effects) -> str:
    if effects.model.base is not None:
        return ""
    aside = path[0].x / effects.before.config.ground.width - 1 / 2
    if abs(aside) < _MIDWAY:
        return ", entering midway"
    return f", entering {'far ' if abs(aside) > _FAR_OUT else ''}{'left' if aside < 0 else 'right'}"


def _deed(purpose: int, effects: Effects) -> str:
    after, moved = effects.after, effects.moved
    receivers = effects.receivers()
    if receivers:
        return f"hand Contraband to {receivers[0].name()}"
    if effects.delivered:
        return "deliver Contraband"
    if effects.can_throw_aboard():
        return "throw aboard"
    if purpose == ready.FETCH and effects.picked_up:
        return "pick up Contraband"
    engaged = after.engaged_with(moved)
    if purpose == ready.BLOCK and engaged:
        return f"engage {engaged[0].name()}"
    if purpose == ready.DECOY and any(quarry_of(after, it) is moved for it in after.watch()):
        return "draw the Watch off"
    return ""


def _aim(purpose: int, path: Path, effects: Effects) -> str:
    board, model = effects.before, effects.model
    if purpose in (ready.KEEP_LEFT, ready.KEEP_RIGHT):
        return f"up the {'left' if path[-1].x < board.config.ground.width / 2 else 'right'} side"
    if purpose in (ready.FLEE, ready.DECOY):
        gain = board.gap_to_watch(effects.moved.placed()) - board.gap_to_watch(model.placed())
        return "away from the Watch" if _is_headway(gain, path) else ""
    if purpose == ready.FETCH:
        is_nearer = _nears(ready.token_to_fetch(board, model), path, effects)
        return "towards loose Contraband" if is_nearer else ""
    if purpose in (ready.HAND_OVER, ready.BLOCK):
        return _towards_a_model(purpose, path, effects)
    if not _nears_the_coracle(path, effects):
        return ""
    return "on the way to the Coracle" if purpose == ready.CREEP else "towards the Coracle"


def _towards_a_model(purpose: int, path: Path, effects: Effects) -> str:
    board, model = effects.before, effects.model
    is_rival = purpose == ready.BLOCK
    other = (
        ready.rival_to_block(board, model) if is_rival else ready.friend_to_hand_to(board, model)
    )
    assert other is not None
    base = other.placed()
    if is_rival and effects.moved.placed().is_within(_IN_THE_WAY, base):
        to_go = distance_to_coracle(board, other, base.centre)
        if to_go - distance_to_coracle(board, model, path[-1]) > other.radius:
            return f"into {other.name()}'s way"
    return f"towards {other.name()}" if _nears(base.centre, path, effects) else ""


def _nears_the_coracle(path: Path, effects: Effects) -> bool:
    board, model = effects.before, effects.model
    if model.base is None:
        return True
    to_go = distance_to_coracle(board, model, path[0])
    return _is_headway(to_go - distance_to_coracle(board, model, path[-1]), path)


def _nears(place: Point, path: Path, effects: Effects) -> bool:
    """On foot, round the buildings."""
    graph = effects.before.graph_for(effects.model)
    goal = graph.nearest_standing(place)
    return _is_headway(graph.distance(path[0], goal) - graph.distance(path[-1], goal), path)


def _is_headway(gain: float, path: Path) -> bool:
    return gain > _HEADWAY * length_of(path)


def _direction(path: Path) -> str:
    across, down = path[-1].x - path[0].x, path[-1].y - path[0].y
    if abs(across) > abs(down):
        return "to the left" if across < 0 else "to the right"
    return "towards the river" if down < 0 else "inland"
