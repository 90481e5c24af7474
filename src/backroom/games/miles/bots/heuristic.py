"""Rules of thumb that play for Victories: a score for each move, in Scene Points.

They keep to what makes sense: a character with a Status appears only where that fits, and a scene
turns on Attributes that suit it.
"""

from typing import Final

from backroom.core.hooks.policy import OUT_OF_PLACE

from ..rules import framing
from ..rules.aftermath import GiveStatus, RaiseAttribute
from ..rules.contest import Bid, ChooseSide, LastChance, PlayScene
from ..rules.creation import OweDebts, VoteForFramer, creditors_of
from ..rules.debts import BE_OWED, ERASE_BIG, ERASE_SMALL, NOTHING, SettleDebts, settlements
from ..rules.presence import MAKE_ACTIVE, MANOEUVRE, TAG
from ..state import moves
from ..state.board import Board
from ..state.organizations import LEADER
from ..state.story.casting import free_characters, is_in_trouble, may_appear
from . import plotting
from .plotting import points_of

_WHIM: Final = 0.3
_WHIM_IN_BIDS: Final = 2.5
"""Wide enough that the best few bids all come up."""
_STRAYING_FROM_AIM: Final = 0.5
_WORTH_DOING: Final = 3.0
_A_RIVALS_VICTORY: Final = 1.0
_A_CREDITOR: Final = 0.1
"""Owing two Organizations may give a choice of sides."""
_SETTLEMENTS: Final = {ERASE_BIG: 0.9, BE_OWED: 0.85, ERASE_SMALL: 0.7, NOTHING: 0.0}
_AN_ASSET_AT_HAND: Final = 0.2
_A_GRUDGE: Final = 0.5
_A_CLOSE_CONTEST: Final = 3
_MOST_MARKED: Final = 2
"""A rival with this many characters under a Status is given no more."""


def whim(board: Board) -> float:
    return _WHIM_IN_BIDS if board.current_step() == Bid.NAME else _WHIM


def scores(board: Board, seat: int, open_moves: list[int]) -> list[float]:
    at = board.current_step()
    if at in (PlayScene.NAME, LastChance.NAME):
        scene = board.scene
        is_subject = scene.is_principal(seat) and is_in_trouble(
            board, scene.script, seat == scene.framer
        )
        return [_manoeuvring(board, seat, move, is_subject) for move in open_moves]
    if at == framing.ChooseTarget.NAME:
        return plotting.targeting(board, seat, open_moves)
    if at == framing.SetScene.NAME:
        return plotting.setting(board, open_moves)
    if at == framing.ChooseAttributes.NAME:
        return plotting.choosing_attributes(board, open_moves)
    return [_score(board, seat, at, move) for move in open_moves]


def _score(board: Board, seat: int, at: str, move: int) -> float:
    if at == framing.SendCharacter.NAME:
        return plotting.sending(board, seat, move)
    if at == framing.FramersCharacter.NAME:
        return plotting.leading(board, seat, move)
    if at == framing.CallInDebts.NAME:
        return 0.0 if move == moves.PASS else plotting.calling(board, move)
    if at == ChooseSide.NAME:
        return _backing(board, seat, move)
    if at == Bid.NAME:
        return _bidding(board, seat, move)
    if at == GiveStatus.NAME:
        return _marking(board, seat, move)
    if at == RaiseAttribute.NAME:
        return float(board.active_character(seat).attributes[move])
    if at == SettleDebts.NAME:
        return 2.0 if move in (BE_OWED, NOTHING) else float(move == ERASE_BIG)
    if at == VoteForFramer.NAME:
        return 1.0 if move == seat else 0.0
    if at == OweDebts.NAME:
        return _A_CREDITOR * len(set(creditors_of(board, move)))
    return 0.0


def _manoeuvring(board: Board, seat: int, move: int, is_subject: bool) -> float:
    """`is_subject` if the scene is about the Status of this seat's character."""
    scene = board.scene
    part = scene.parts[seat]
    if move < 0:
        return calling_contest(board, seat) if move == moves.GO_AHEAD else 0.0
    kind, which = MANOEUVRE.unpack(move)
    if kind == TAG:
        if not scene.is_principal(seat):
            return -1.0
        margin = board.scene_points(seat) - board.scene_points(scene.opponent_of(seat))
        if seat == scene.framer and margin > _A_CLOSE_CONTEST:
            return -1.0
        port = board.organizations[seat].assets[which].port
        return _WORTH_DOING + _AN_ASSET_AT_HAND * (port in ("both", scene.setting.get("port")))
    if is_subject or not (part.has(which) or may_appear(board, seat, which)):
        return OUT_OF_PLACE
    takes_the_lead = which == LEADER or (kind == MAKE_ACTIVE and part.has(which))
    if part.present and not takes_the_lead:
        return -1.0
    points = points_of(board.organizations[seat].characters[which], scene.attributes)
    if not part.present:
        return 1.0 + points
    gain = points - points_of(board.active_character(seat), scene.attributes)
    return _WORTH_DOING + gain if gain > 0 else -1.0


def calling_contest(board: Board, seat: int) -> float:
    """With two players, whoever is ahead in a scene that is won once has nothing to gain."""
    scene = board.scene
    if not scene.contests or board.config.rewards_per_contest:
        return 1.0
    winners = [contest[-1] for contest in scene.contests]
    lead = 2 * winners.count(seat) - len(winners)
    is_ahead = lead > 0 or (lead == 0 and winners[-1] == seat)
    return -1.0 if is_ahead and board.scene_points(scene.opponent_of(seat)) > 0 else 1.0


def _backing(board: Board, seat: int, side: int) -> float:
    """It props up whoever has fewer Victories, minds its debts, and resents its last defeat."""
    gain = max([_SETTLEMENTS[each] for each in settlements(board, seat, side, False)])
    if board.past and board.past[-1].loser() == seat and board.past[-1].winner == side:
        gain -= _A_GRUDGE
    return gain - _A_RIVALS_VICTORY * board.organizations[side].victories


def _bidding(board: Board, seat: int, bid: int) -> float:
    """The last Contest settles a tie, so it keeps back enough to answer, unless it cannot lose."""
    own = board.scene_points(seat)
    other = board.scene_points(board.scene.opponent_of(seat))
    aim = 1.0 if other == 0 else min(own / 2, other / 2 + 1)
    return -abs(bid - aim) * (_WHIM_IN_BIDS if other == 0 else _STRAYING_FROM_AIM)


def _marking(board: Board, seat: int, move: int) -> float:
    """A Status on a Leader hastens the end, which suits only whoever is ahead.

    No scene could fit two Statuses at once, or two sides that had no free character.
    """
    if move == moves.PASS:
        return 0.0
    loser = board.scene.opponent_of(seat)
    cast, free = len(board.organizations[loser].characters), len(free_characters(board, loser))
    if board.active_character(loser).statuses or free == 1 < cast:
        return OUT_OF_PLACE
    is_wanted = cast - free < _MOST_MARKED
    if board.has_leader_present(loser):
        rivals = [board.organizations[each].victories for each in board.seats_from(seat)[1:]]
        is_wanted = board.organizations[seat].victories > max(rivals)
    return (1.0 if is_wanted else -1.0) - move  # the first suggestion suits the scene best
