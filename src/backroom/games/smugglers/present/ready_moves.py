"""Ready-made moves, named by purpose, for bots and for people who do not use a pointer.

Listing the purposes is cheap. A purpose's path is worked out only when it is shown or played.
"""

from typing import Final

from ..geometry.ground import DEPTH
from ..geometry.paths import Path, cut, distance_to_touching, length_of
from ..geometry.shapes import FAR, Disc, Point, compass
from ..geometry.visibility_graph import Landmark
from ..rules.coracle import haul_limit, rule_against_haul
from ..rules.movement import CAUTIOUS, HIDE, NOISE, NORMAL, STASH, WALK, Handling, Move, move_limit
from ..rules.throwing import rule_against_throw
from ..state.board import Board, token_at
from ..state.pieces import Model
from ..state.planner import (
    approach,
    contact_with,
    nearest_coracle,
    nearest_to_coracle,
    quayside,
    route,
    settled,
    straight,
)
from .contact import just_inside, way_to_touch
from .forecast import chance_spotted

RUN: Final = 0
RUN_AND_THROW: Final = 1
SNEAK: Final = 2
CREEP: Final = 3
STROLL: Final = 4
KEEP_LEFT: Final = 5
KEEP_RIGHT: Final = 6
FETCH: Final = 7
HAND_OVER: Final = 8
BLOCK: Final = 9
FLEE: Final = 10
DECOY: Final = 11
BRAZEN_IT_OUT: Final = 12
DASH: Final = 13

PURPOSES: Final[dict[int, str]] = {
    RUN: "run",
    RUN_AND_THROW: "run and throw",
    SNEAK: "keep to cover",
    CREEP: "hide",
    STROLL: "walk nonchalantly",
    KEEP_LEFT: "keep left",
    KEEP_RIGHT: "keep right",
    FETCH: "fetch Contraband",
    HAND_OVER: "hand over",
    BLOCK: "block a rival",
    FLEE: "flee",
    DECOY: "make some noise",
    BRAZEN_IT_OUT: "stand nonchalantly",
    DASH: "dash noisily",
}
"""Their names for programs. People are told what each really does, by `labels.py`."""

_NO_DISTANCE: Final = 0.005
"""A base that presses against a wall may slide this far, which is not a move."""
_HAUL_STEP: Final = 0.1
_DIRECTIONS: Final[list[Point]] = compass(0)
_ONWARD: Final[list[Point]] = [direction for direction in _DIRECTIONS if direction.y < 1 / 2]
_SHARES_OF_A_MOVE: Final[list[float]] = [1.0, 0.8, 0.6]
_INCHES_FOR_NOT_BEING_SPOTTED: Final = 8.0
_FLANK: Final = 0.3
"""How far a flank lies from the middle, as a share of the narrowest table."""
_THROW_SEARCH_STEP: Final = 0.25
_AHEAD_OF_RIVAL: Final = 2.0
_DECOY_DISTANCE: Final = 8.0


def _nearest(model: Model, others: list[Model]) -> Model | None:
    gaps = [model.placed().gap_to(other.placed()) for other in others]
    return others[gaps.index(min(gaps))] if others else None


def friend_to_hand_to(board: Board, model: Model) -> Model | None:
    base = model.placed()
    friends = [friend for friend in board.friends_of(model) if board.has_room(friend)]
    return _nearest(
        model, [it for it in friends if base.is_within(model.profile.movement, it.placed())]
    )


def token_to_fetch(board: Board, model: Model) -> Point:
    return min(board.loose_contraband, key=model.placed().centre.distance_to)


def rival_to_block(board: Board, model: Model) -> Model | None:
    """Of the rivals with Contraband within two moves, the one that is nearest the river."""
    leader: Model | None = None
    for rival in board.enemies_of(model):
        is_near = model.placed().is_within(2 * model.profile.movement, rival.placed())
        is_ahead = leader is None or rival.placed().centre.y < leader.placed().centre.y
        if rival.contraband > 0 and is_near and is_ahead:
            leader = rival
    return leader


def purposes_for(board: Board, model: Model) -> list[int]:
    if model.base is None:
        entries = [RUN, KEEP_LEFT, KEEP_RIGHT, CREEP]
        return [purpose for purpose in entries if ready_move(board, model, purpose) is not None]
    is_watched = (
        board.gap_to_watch(model.base) <= board.config.spotting_range + model.profile.movement
    )
    if board.engaged_with(model):
        return [RUN, CREEP, STROLL, FLEE, BRAZEN_IT_OUT, *_standing_still(board, model)]
    purposes = [RUN, RUN_AND_THROW] if model.contraband > 0 else [RUN]
    if board.config.noise_is_a_dash and not model.spotted:
        purposes.append(DASH)
    if is_watched:
        purposes += [SNEAK, CREEP, STROLL, FLEE, DECOY]
    if board.loose_contraband and board.has_room(model):
        purposes.append(FETCH)
    if model.contraband > 0 and friend_to_hand_to(board, model) is not None:
        purposes.append(HAND_OVER)
    if rival_to_block(board, model) is not None:
        purposes.append(BLOCK)
    return purposes


def _standing_still(board: Board, model: Model) -> list[int]:
    """The special actions that an engaged model may take where it stands, if they do anything."""
    if not board.config.acts_while_engaged:
        return []
    return ([RUN_AND_THROW] if model.contraband > 0 else []) + ([] if model.spotted else [DECOY])


def _way_for(board: Board, model: Model, purpose: int) -> str:
    if purpose == RUN_AND_THROW:
        return STASH
    if purpose == CREEP:
        return HIDE
    if purpose in (STROLL, BRAZEN_IT_OUT):
        return WALK
    if purpose in (DECOY, DASH):
        return NOISE
    return CAUTIOUS if board.engaged_with(model) else NORMAL


def ready_move(board: Board, model: Model, purpose: int) -> Move | None:
    """A legal move, perhaps of no length. None only if a model off the table cannot enter so."""
    way = _way_for(board, model, purpose)
    path = _path_for(board, model, purpose, way, move_limit(board, model, way))
    if path is None:
        return None
    move = Move(way, path if length_of(path) > _NO_DISTANCE else path[:1])
    friend = friend_to_hand_to(board, model) if purpose == HAND_OVER else None
    if friend is not None and Handling(board, model, move).delivered == 0:
        is_touched = distance_to_touching(move.path, model.radius, friend.placed()) < FAR
        move.gives_to = [friend] if is_touched else []
    return move


def _path_for(board: Board, model: Model, purpose: int, way: str, limit: float) -> Path | None:
    if purpose == BRAZEN_IT_OUT or (limit == 0 and model.base is not None):
        return [model.placed().centre]
    if purpose in (KEEP_LEFT, KEEP_RIGHT):
        aside = DEPTH * _FLANK * (-1 if purpose == KEEP_LEFT else 1)
        flank = Point(board.config.ground.width / 2 + aside, DEPTH / 2)
        return _entering(board, model, board.graph_for(model).nearest_standing(flank), limit)
    if purpose == FETCH:
        return _into_contact(board, model, token_at(token_to_fetch(board, model)), limit)
    if purpose == HAND_OVER:
        friend = friend_to_hand_to(board, model)
        assert friend is not None
        return _into_contact(board, model, friend.placed(), limit)
    if purpose == BLOCK:
        return _into_the_way(board, model, limit)
    if purpose in (FLEE, DECOY):
        return _from_the_watch(board, model, purpose, limit)
    if model.base is None:
        return _entering(board, model, quayside(board, model, None), limit)

    direct = approach(board, model, Landmark(quayside(board, model, model.at)), limit)
    if direct is None or purpose in (RUN, STROLL, DASH):
        return direct
    if purpose == RUN_AND_THROW:
        coracle = nearest_coracle(board, direct[-1])
        return last_in_range(board, model, direct, coracle.base) or direct
    return _keeping_to_cover(board, model, direct, way, limit)


def _entering(board: Board, model: Model, goal: Point, limit: float) -> Path | None:
    return approach(board, model, Landmark(goal), limit) or just_inside(board, model, goal.x, limit)


def _into_contact(board: Board, model: Model, other: Disc, limit: float) -> Path | None:
    start = model.placed().centre
    return settled(board, model, way_to_touch(board, model, start, other) or [start], limit)


def last_in_range(board: Board, model: Model, path: Path, target: Disc) -> Path | None:
    """The whole path, or less if a building would spoil the throw. None if it cannot be made."""
    length = length_of(path)
    while length >= 0:
        shorter = settled(board, model, path, length)
        if shorter is None:
            return None
        base = Disc(shorter[-1], model.radius)
        if not rule_against_throw(board, base, target):
            return shorter
        if not base.is_within(board.config.throw_range, target):
            break
        length -= _THROW_SEARCH_STEP
    return None


def _keeping_to_cover(board: Board, model: Model, direct: Path, way: str, limit: float) -> Path:
    paths = [
        settled(board, model, direct, limit * share) or direct[:1] for share in _SHARES_OF_A_MOVE
    ]
    paths += straight(board, model, _ONWARD, limit)
    dangers = [
        _INCHES_FOR_NOT_BEING_SPOTTED
        * chance_spotted(board, Disc(path[-1], model.radius), way == HIDE, model.spotted)
        for path in paths
    ]
    return nearest_to_coracle(board, model, paths, dangers)


def _from_the_watch(board: Board, model: Model, purpose: int, limit: float) -> Path:
    """To flee is to get furthest away. A decoy stays the one to chase, far from its friends."""
    paths = straight(board, model, _DIRECTIONS, limit)
    carriers = [friend.placed() for friend in board.friends_of(model) if friend.contraband > 0]
    chased = [board.gap_to_watch(it.placed()) for it in board.friends_of(model) if it.spotted]
    too_far_to_chase = min([board.config.pursuit_range, *chased])
    scores: list[float] = []
    for path in paths:
        base = Disc(path[-1], model.radius)
        gap = board.gap_to_watch(base)
        if purpose == FLEE:
            scores.append(gap)
        else:
            from_friends = min([DEPTH] + [base.gap_to(carrier) for carrier in carriers])
            ignored = DEPTH if gap >= too_far_to_chase else 0.0
            scores.append(from_friends - 2 * abs(gap - _DECOY_DISTANCE) - ignored)
    return paths[scores.index(max(scores))]


def _into_the_way(board: Board, model: Model, limit: float) -> Path | None:
    """Into contact, which slows a rival; or just ahead of it, if crews cannot engage."""
    rival = rival_to_block(board, model)
    assert rival is not None
    if board.config.crew_fights:
        return approach(board, model, contact_with(model, rival.placed()), limit, rival)
    start = rival.placed().centre
    onward = route(board, rival, start, Landmark(quayside(board, rival, start)), None) or [start]
    ahead = board.graph_for(model).nearest_standing(cut(onward, _AHEAD_OF_RIVAL)[-1])
    return approach(board, model, Disc(ahead, 0.0), limit)


def longest_haul(board: Board, smuggler: Model, wanted: float) -> float:
    """As much of a distance as is legal."""
    sign = 1.0 if wanted > 0 else -1.0
    distance = min(abs(wanted), haul_limit(board, smuggler))
    while distance > 0 and rule_against_haul(board, smuggler, sign * distance):
        distance -= _HAUL_STEP
    return sign * max(0.0, distance)
