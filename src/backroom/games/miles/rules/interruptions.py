"""Objections, and proposals to end the story. While one is open, the step waits."""

from typing import ClassVar, Final

from backroom.core.data import NOBODY
from backroom.core.decisions import Action, explained
from backroom.core.engine.position import without
from backroom.core.engine.step import Interruption
from backroom.core.events import Words

from ..state.board import PAUSE, Board, Claim
from ..state.moves import GO_AHEAD, PASS
from . import flow
from .aftermath import GiveStatus, RaiseAttribute
from .between_scenes import BetweenScenes
from .contest import LastChance, PlayScene, coin_shows_heads, everyones_points, reopen_last_chance
from .ending import begin_epilogues, everyone_has_framed, reason_to_end
from .framing import ChooseTarget, SendCharacter
from .presence import (
    ASSET_HELPS,
    ATTRIBUTES_SUIT,
    FITS_STATUS,
    WHO,
    allow_another_swap,
    characters_to_send,
)

ABSTAIN: Final = 0
UPHOLD: Final = 1
_AGREED: Final = "Everyone agrees that the story has reached its end."


def claim_in_words(board: Board, claim: Claim) -> str:
    if claim.kind == ATTRIBUTES_SUIT:
        return "these Attributes suit the scene"
    if claim.kind == ASSET_HELPS:
        return f"{board.organizations[claim.seat].assets[claim.index].name} can help"
    owner, index = WHO.unpack(claim.index)
    name = board.organizations[owner].characters[index].name
    if claim.kind == FITS_STATUS:
        return f"the scene fits the Status of {name}"
    return f"the new Status of {name} follows"


def claims_open_to(board: Board, seat: int) -> list[Claim]:
    """Not those of a kind that the coin has settled for the scene."""
    return [
        claim
        for claim in board.claims
        if claim.seat != seat and claim.kind not in board.settled and not _is_forced(board, claim)
    ]


def _is_forced(board: Board, claim: Claim) -> bool:
    """When all of a principal's characters have a Status, the scene is taken to fit one."""
    owner, _ = WHO.unpack(claim.index)
    if claim.kind != FITS_STATUS or not board.scene.is_principal(owner):
        return False
    is_alone = len(board.scene.parts[owner].present) == 1
    return is_alone and _all_have_statuses(board, owner)


def _all_have_statuses(board: Board, owner: int) -> bool:
    return all(character.statuses for character in board.organizations[owner].characters)


def raise_objection(board: Board, seat: int, claim: Claim) -> None:
    board.disputed = claim
    board.objection_lead = 0
    words: Words = [seat, f" doubts that {claim_in_words(board, claim)}."]
    board.tell("objection", words, {"seat": seat, "claim": claim.id()}, beats=1)
    board.interrupt(AnswerObjection.NAME, [claim.seat])


def _close_dispute(board: Board, claim_stands: bool, by_coin: bool = False) -> None:
    claim = board.disputed
    assert claim is not None
    board.claims.remove(claim)
    board.disputed = None
    board.end_interruption()
    verdict = "The table accepts that" if claim_stands else "The table does not accept that"
    toss = _toss_in_words(claim_stands) if by_coin else ""
    text = f"{toss}{verdict} {claim_in_words(board, claim)}."
    board.tell("ruling", [text], {"stands": claim_stands}, beats=1)
    if not claim_stands:
        board.settled.append(claim.id())
        points = everyones_points(board)
        _withdraw(board, claim)
        if everyones_points(board) != points:
            reopen_last_chance(board)


def _toss_in_words(is_heads: bool) -> str:
    result = "heads, so the objection fails" if is_heads else "tails, so the objection is upheld"
    return f"Neither gives way, and a coin is tossed. It shows {result}. "


def _withdraw(board: Board, claim: Claim) -> None:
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
        return not _all_have_statuses(board, owner)
    cast = board.organizations[owner].characters
    others = characters_to_send(board, owner, owner)
    return any(cast[at].statuses != cast[refused].statuses for at in others)


class AnswerObjection(Interruption[Board]):
    NAME: Final = "answer_objection"
    TASK = "answer an objection"
    MOVES: ClassVar = {PASS: "withdraw", GO_AHEAD: "insist"}

    def play(self, board: Board, seat: int, move: int) -> None:
        assert board.disputed is not None
        if move == PASS:
            _close_dispute(board, False)
        elif board.config.is_duel:
            # Each Asset, character and Status is a step of its own, and the Attributes are one.
            if board.disputed.kind == ATTRIBUTES_SUIT or board.config.rules_version < 2:
                board.settled.append(board.disputed.kind)
            _close_dispute(board, coin_shows_heads(board), by_coin=True)
        else:
            board.tell_seat("insist", seat, "stands by it, so the others decide", beats=1)
            board.interrupt(JudgeObjection.NAME, sorted(board.seats_from(seat)[1:]))

    def describe(self, board: Board, seat: int, move: int) -> Action:
        if move == PASS:
            note = "It is undone, and cannot be tried again in this scene."
            return explained("withdraw", "Take it back", note)
        note = "A coin decides: on heads it stands." if board.config.is_duel else "The others vote."
        return explained("insist", "Stand by it", note)


class JudgeObjection(Interruption[Board]):
    """A move is what it adds to the objection's lead."""

    NAME: Final = "judge_objection"
    TASK = "judge an objection"
    MOVES: ClassVar = {PASS: "allow", UPHOLD: "disallow", ABSTAIN: "abstain"}

    def play(self, board: Board, seat: int, move: int) -> None:
        board.objection_lead += move
        board.interrupted_for = without(board.interrupted_for, seat)
        if not board.interrupted_for:
            _close_dispute(board, board.objection_lead <= 0)

    def describe(self, board: Board, seat: int, move: int) -> Action:
        if move == ABSTAIN:
            return explained("abstain", "Abstain")
        if move == PASS:
            return explained("allow", "It makes sense")
        return explained("disallow", "It does not")


def is_between_scenes(board: Board) -> bool:
    """The next scene begins when it has a Target."""
    return board.step in (BetweenScenes.NAME, ChooseTarget.NAME)


def may_propose_ending(board: Board, seat: int) -> bool:
    has_proposed = f"end:{seat}" in board.settled
    return is_between_scenes(board) and everyone_has_framed(board) and not has_proposed


def propose_ending(board: Board, seat: int) -> None:
    board.settled.append(f"end:{seat}")
    board.tell_seat("proposal", seat, "thinks that the story has reached its end", beats=1)
    board.interrupt(AgreeToEnd.NAME, sorted(board.seats_from(seat)[1:]))


class AgreeToEnd(Interruption[Board]):
    NAME: Final = "agree_to_end"
    TASK = "say whether the story ends here"
    MOVES: ClassVar = {GO_AHEAD: "agree", PASS: "play on"}

    def play(self, board: Board, seat: int, move: int) -> None:
        board.interrupted_for = without(board.interrupted_for, seat)
        if move == PASS:
            board.tell_seat("play_on", seat, "has more to tell", beats=1)
            board.end_interruption()
        elif not board.interrupted_for:
            board.end_interruption()
            if board.step == BetweenScenes.NAME:
                flow.leave_scene(board, reason_to_end(board) or _AGREED)
            else:
                begin_epilogues(board, _AGREED)

    def describe(self, board: Board, seat: int, move: int) -> Action:
        return (
            explained("play_on", "Play on") if move == PASS else explained("agree", "End the story")
        )


def end_pause(board: Board) -> None:
    board.paused_by = NOBODY
    board.is_pause_set_aside = False
    board.tell("resume", ["The story goes on."])


class Pause(Interruption[Board]):
    NAME: Final = PAUSE
    TASK = "say when to go on"
    MOVES: ClassVar = {GO_AHEAD: "go on"}

    def play(self, board: Board, seat: int, move: int) -> None:
        end_pause(board)

    def describe(self, board: Board, seat: int, move: int) -> Action:
        return explained("resume", "Go on")
