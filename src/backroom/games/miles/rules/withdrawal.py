"""Undoing a claim that has been taken back, and whatever rested on it."""

from backroom.core.data import NOBODY

from ..state.board import Board, Claim
from . import flow
from .aftermath import GiveStatus, RaiseAttribute
from .contest import LastChance, PlayScene, everyones_points, reopen_last_chance
from .framing import SendCharacter
from .presence import (
    ASSET_HELPS,
    ATTRIBUTES_SUIT,
    FITS_STATUS,
    WHO,
    allow_another_swap,
    characters_to_send,
)


def withdraw(board: Board, claim: Claim) -> None:
    points = everyones_points(board)
    _undo(board, claim)
    if everyones_points(board) != points:
        reopen_last_chance(board)


def _undo(board: Board, claim: Claim) -> None:
    scene = board.scene
    owner, index = WHO.unpack(claim.index)
    if claim.kind == ASSET_HELPS:
        _untag(board, claim.seat, [claim.index])
        is_called = board.step == LastChance.NAME and board.config.is_duel
        if is_called and board.scene_points(scene.caller) == 0:
            _withdraw_call(board)  # it rested on that point
    elif claim.kind == ATTRIBUTES_SUIT:
        scene.attributes = []
        _return_to_framing(board)
    elif claim.kind == FITS_STATUS:
        _leave_scene(board, claim, owner, index)
    else:
        status = board.organizations[owner].characters[index].statuses.pop()
        scene.status = ""
        if board.config.rules_version >= 2:
            scene.withdrawn_statuses = [*scene.withdrawn_statuses, status]
            board.interrupt(GiveStatus.NAME, [claim.seat])
        elif board.step == RaiseAttribute.NAME and board.asked:
            board.ask_all(GiveStatus.NAME, [claim.seat])


def _return_to_framing(board: Board) -> None:
    """Any call for the Contest lapses."""
    board.scene.caller = NOBODY
    if board.config.rules_version >= 2:
        board.scene.stakes = ""
    board.ask_all(SendCharacter.NAME, flow.awaited_in_scene(board))


def _withdraw_call(board: Board) -> None:
    """The caller may call again. If they pass, the chance goes to their opponent."""
    scene = board.scene
    board.ask_all(PlayScene.NAME, [scene.caller])
    if board.config.rules_version >= 2:
        scene.caller = scene.opponent_of(scene.caller)
        scene.stakes = ""


def _untag(board: Board, seat: int, assets: list[int]) -> None:
    for asset in assets:
        board.organizations[seat].assets[asset].tagged = False
        board.scene.parts[seat].tagged.remove(asset)
    board.claims = [
        it
        for it in board.claims
        if not (it.kind == ASSET_HELPS and it.seat == seat and it.index in assets)
    ]


def _leave_scene(board: Board, claim: Claim, owner: int, index: int) -> None:
    """If the Framer built the scene on that character, it is framed anew."""
    scene = board.scene
    part = scene.parts[owner]
    part.present.remove(index)
    allow_another_swap(board, owner)
    if claim.seat == scene.framer and (owner != scene.framer or not part.present):
        for seat, each in enumerate(scene.parts):
            _untag(board, seat, each.tagged.copy())
            allow_another_swap(board, seat)
        board.claims = []
        flow.begin_scene(board, scene.framer)
    elif not part.present:
        _untag(board, owner, part.tagged.copy())
        if not _might_another_come(board, owner, index):
            part.called_on = ""  # so the debt cannot be called in
        if flow.awaited_in_scene(board):
            _return_to_framing(board)


def _might_another_come(board: Board, owner: int, refused: int) -> bool:
    """A scene that does not fit one character's Statuses may still fit another's."""
    if board.config.rules_version < 2:
        return not all_have_statuses(board, owner)
    cast = board.organizations[owner].characters
    others = characters_to_send(board, owner, owner)
    return any(cast[at].statuses != cast[refused].statuses for at in others)


def all_have_statuses(board: Board, owner: int) -> bool:
    return all(character.statuses for character in board.organizations[owner].characters)
