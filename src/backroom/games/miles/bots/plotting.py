"""Rules of thumb for framing a scene, which weigh the plot beside the chance of a Victory."""

from typing import Final

from backroom.core.hooks.policy import OUT_OF_PLACE

from ..rules import framing
from ..state.board import Board
from ..state.config import ATTRIBUTES
from ..state.organizations import LEADER, Character
from ..state.story.casting import (
    best_lead,
    free_characters,
    lead_over,
    may_appear,
    possible_rivals,
    suiting_attributes,
)
from ..state.story.plot import Plot, unanswered_betrayal
from ..state.story.threads import Offer, offers, status_threads, unused_scripts

_ANY_ATTRIBUTES: Final = list(range(len(ATTRIBUTES)))
_HOPELESS: Final = -100
_AN_ALLY: Final = 3.0
_A_DOUBLE_AGENT: Final = 2.5
_A_RIVALS_VICTORY: Final = 1.0
_THE_PRIZE: Final = 2.0
_THE_WITNESS: Final = 1.0
_A_BETRAYAL: Final = 2.0
_AIMING: Final = -2.0
_A_RESCUE: Final = -1.0
"""A scene that is spent on a Status does nothing for the agenda."""
_A_LEADERS_RESCUE: Final = 0.5
_A_STALE_SCENE: Final = -6.0
"""One about a Status that was not written for it."""
_A_LESS_URGENT_THREAD: Final = -2.0


def points_of(character: Character, attributes: list[int]) -> int:
    points = 0
    for at in attributes:
        points += character.attributes[at]
    return points


def _likely_rivals(board: Board, target: int, aimed_at: int) -> list[Character]:
    characters = board.organizations[target].characters
    if aimed_at != framing.NOT_AIMED:
        return [characters[aimed_at]]
    return free_characters(board, target) or characters


def best_edge(cast: list[Character], rivals: list[Character]) -> int:
    """The lead of the best of a cast, if the Target sends whoever is hardest to beat."""
    best = _HOPELESS
    for own in cast:
        least = -_HOPELESS
        for rival in rivals:
            least = min(least, lead_over(own, rival, _ANY_ATTRIBUTES))
            if least <= best:
                break
        best = max(best, least)
    return best


def _freshness(board: Board, seat: int, character: int) -> float:
    """Of a scene about this character's Status."""
    own, for_any = status_threads(board, seat, character)
    if unused_scripts(board, own):
        return 0.0
    return _A_STALE_SCENE / 2 if unused_scripts(board, for_any) else _A_STALE_SCENE


def _might_stay_loyal(board: Board, target: int) -> bool:
    """A double agent backs whoever has fewer Victories. If they are level, it is a gamble."""
    framer = board.organizations[board.scene.framer]
    return framer.victories <= board.organizations[target].victories


def targeting(board: Board, seat: int, moves: list[int]) -> list[float]:
    own, plot = free_characters(board, seat), Plot(board)
    return [_targeting(board, seat, move, own, plot) for move in moves]


def _targeting(board: Board, seat: int, move: int, own: list[Character], plot: Plot) -> float:
    target, aim = framing.target_and_aim(move)
    if not own and (aim != framing.NOT_AIMED or not free_characters(board, target)):
        return OUT_OF_PLACE  # no one place would fit both Statuses
    cast = own or board.organizations[seat].characters
    worth = float(best_edge(cast, _likely_rivals(board, target, aim)))
    for ally in board.config.seats_from[seat]:
        if ally not in (seat, target) and board.owes(ally, seat):
            is_bound = not board.owes(ally, target)
            worth += _AN_ALLY if is_bound else _A_DOUBLE_AGENT * _might_stay_loyal(board, target)
    worth += _A_RIVALS_VICTORY * board.organizations[target].victories
    if aim != framing.NOT_AIMED:
        return worth + _AIMING + _freshness(board, target, aim)
    worth += _THE_PRIZE * (plot.prize_holder() == target)
    worth += _THE_WITNESS * (plot.witness_holder() == target)
    return worth + _A_BETRAYAL * (unanswered_betrayal(board, seat, target) is not None)


def leading(board: Board, seat: int, character: int) -> float:
    """Leading with a character who has a Status makes the scene a rescue."""
    scene = board.scene
    who = board.organizations[seat].characters[character]
    aimed_at = scene.parts[scene.target].present[0] if scene.is_aimed else framing.NOT_AIMED
    edge = float(best_edge([who], _likely_rivals(board, scene.target, aimed_at)))
    if not who.statuses:
        return edge
    if scene.is_aimed or not free_characters(board, scene.target):
        return OUT_OF_PLACE
    rescue = _A_LEADERS_RESCUE if character == LEADER else _A_RESCUE
    return edge + rescue + _freshness(board, seat, character)


def setting(board: Board, suggestions: list[int]) -> list[float]:
    offered = offers(board)
    return [_setting(board, suggestion, offered) for suggestion in suggestions]


def _setting(board: Board, suggestion: int, offered: list[Offer]) -> float:
    if suggestion >= len(offered):
        return OUT_OF_PLACE if offered else float(-suggestion)
    script = offered[suggestion].script
    if offered[0].script.thread == script.thread and offered[0].script.fits != script.fits:
        return _A_STALE_SCENE  # it is for any Status, and one was written for this
    lead = best_lead(board, possible_rivals(board), script.attributes)
    return lead + _A_LESS_URGENT_THREAD * suggestion


def calling(board: Board, move: int) -> float:
    """A small debt is spent first. A double agent is called in if they might stay loyal."""
    debtor, is_big = framing.debt_called(move)
    cast = [LEADER] if is_big else list(range(len(board.organizations[debtor].characters)))
    if not any(may_appear(board, debtor, character) for character in cast):
        return OUT_OF_PLACE
    if not board.owes(debtor, board.scene.target):
        return _AN_ALLY - is_big
    return _A_DOUBLE_AGENT - is_big if _might_stay_loyal(board, board.scene.target) else -1.0


def sending(board: Board, seat: int, character: int) -> float:
    if not may_appear(board, seat, character):
        return OUT_OF_PLACE
    who = board.organizations[seat].characters[character]
    hero = board.active_character(board.scene.framer)
    return float(-lead_over(hero, who, suiting_attributes(board)))


def choosing_attributes(board: Board, moves: list[int]) -> list[float]:
    suiting = suiting_attributes(board)
    return [
        _with_attributes(board, framing.pair_of(move))
        if framing.is_among(move, suiting)
        else OUT_OF_PLACE
        for move in moves
    ]


def _with_attributes(board: Board, attributes: list[int]) -> float:
    """The Target's Leader may yet step in."""
    scene = board.scene
    rivals = [board.active_character(scene.target)]
    if not scene.is_aimed and may_appear(board, scene.target, LEADER):
        rivals.append(board.organizations[scene.target].characters[LEADER])
    lead = float(points_of(board.active_character(scene.framer), attributes))
    lead -= max([points_of(rival, attributes) for rival in rivals])
    for seat in board.others_in_scene():
        if not board.is_double_agent(seat):
            lead += points_of(board.active_character(seat), attributes) / 2
    return lead
