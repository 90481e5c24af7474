"""What a seat can see: everything, but for others' sides and bids before they are revealed."""

from backroom.core.data import NOBODY, JsonObject

from ..rules.aftermath import GiveStatus, warning_of_the_end
from ..rules.between_scenes import BetweenScenes, next_framer
from ..rules.contest import pile_of, ways_to_step_in
from ..rules.ending import reason_to_end
from ..rules.interruptions import claim_in_words, claims_open_to
from ..rules.presence import describe_manoeuvre
from ..state.board import Board
from ..state.config import ATTRIBUTES
from ..state.scene import UNCHOSEN


def view_for(board: Board, seat: int) -> JsonObject:
    """A seat that is not named yet, such as a scene's Target, is -1."""
    is_seated = seat != NOBODY
    claims = claims_open_to(board, seat) if is_seated else []
    ways_in = ways_to_step_in(board, seat) if is_seated else []
    is_giving = board.current_step() == GiveStatus.NAME and board.result is None
    return {
        "seat": seat if is_seated else None,
        "step": None if board.result is not None else board.current_step(),
        "end_condition": board.config.end_condition,
        "scenes_played": board.scenes_played,
        "organizations": [organization.to_json() for organization in board.organizations],
        "debts": [debt.to_json() for debt in board.debts],
        "scene": None if board.scene.framer == NOBODY else _scene(board, seat),
        "between_scenes": _between_scenes(board) if board.step == BetweenScenes.NAME else None,
        "status_warning": warning_of_the_end(board, board.scene.winner) if is_giving else "",
        "paused_by": None if board.paused_by == NOBODY else board.paused_by,
        "claims": [{"id": claim.id(), "text": claim_in_words(board, claim)} for claim in claims],
        "disputed": None if board.disputed is None else claim_in_words(board, board.disputed),
        "ways_to_step_in": [describe_manoeuvre(board, seat, move).to_json() for move in ways_in],
        "point_sources": [_point_sources(board, each) for each in range(board.config.players)],
        "worth_of_characters": _worth_of_characters(board, seat) if is_seated else [],
    }


def _between_scenes(board: Board) -> JsonObject:
    """`ending` is why the epilogues come next, or ''."""
    ending = reason_to_end(board)
    return {"ending": ending, "next_framer": None if ending else next_framer(board)}


def _point_sources(board: Board, seat: int) -> list[JsonObject]:
    """They add up to the seat's Scene Points."""
    scene, config = board.scene, board.config
    part = scene.parts[seat]
    if not part.present or not scene.attributes:
        return []
    scores = board.active_character(seat).attributes
    assets = board.organizations[seat].assets
    sources = [(ATTRIBUTES[at].title(), scores[at]) for at in scene.attributes]
    if seat == scene.target:
        sources.append(("Target", config.target_points))
        if board.points_against_allies():
            sources.append(("Outnumbered", board.points_against_allies()))
    sources += [(assets[at].name, config.asset_points) for at in part.tagged]
    if part.adjustment:
        sources.append(("Spent or newly raised", part.adjustment))
    return [{"name": name, "points": points} for name, points in sources]


def _worth_of_characters(board: Board, seat: int) -> list[int]:
    """Each one's total in the scene's Attributes."""
    return [
        sum([character.attributes[at] for at in board.scene.attributes])
        for character in board.organizations[seat].characters
    ]


def _scene(board: Board, seat: int) -> JsonObject:
    scene = board.scene
    principals = [each for each in (scene.framer, scene.target) if each != NOBODY]
    return {
        **scene.public_facts(),
        "parts": [_part(board, each, seat) for each in range(board.config.players)],
        "piles": [pile_of(board, each) for each in principals],
    }


def _part(board: Board, owner: int, seat: int) -> JsonObject:
    part = board.scene.parts[owner]
    knows_side = part.side != NOBODY and (part.is_revealed or owner == seat)
    return {
        "present": list(part.present),
        "called_on": part.called_on,
        "tagged": list(part.tagged),
        "points": board.scene_points(owner),
        "side": part.side if knows_side else None,
        "is_revealed": part.is_revealed,
        "bid": part.bid if part.bid != UNCHOSEN and owner == seat else None,
    }
