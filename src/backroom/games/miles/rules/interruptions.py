"""Objections, and proposals to end the story. While one is open, the step waits."""

from typing import ClassVar, Final

from backroom.core.data import NOBODY
from backroom.core.decisions import Action, explained
from backroom.core.engine.position import without
from backroom.core.engine.step import Interruption
from backroom.core.events import Words

from ..state.board import PAUSE, Board, Claim
from ..state.moves import GO_AHEAD, PASS
from ..state.phrases import as_sentence
from . import flow
from .between_scenes import BetweenScenes
from .contest import coin_shows_heads
from .ending import begin_epilogues, everyone_has_framed, reason_to_end
from .framing import ChooseTarget
from .presence import (
    ASSET_HELPS,
    ATTRIBUTES_SUIT,
    FITS_STATUS,
    WHO,
)
from .withdrawal import all_have_statuses, withdraw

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
    return is_alone and all_have_statuses(board, owner)


def raise_objection(board: Board, seat: int, claim: Claim) -> None:
    board.disputed = claim
    board.objection_lead = 0
    words: Words = [seat, as_sentence(f" doubts that {claim_in_words(board, claim)}")]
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
    text = as_sentence(f"{toss}{verdict} {claim_in_words(board, claim)}")
    board.tell("ruling", [text], {"stands": claim_stands}, beats=1)
    if not claim_stands:
        board.settled.append(claim.id())
        withdraw(board, claim)


def _toss_in_words(is_heads: bool) -> str:
    result = "heads, so the objection fails" if is_heads else "tails, so the objection is upheld"
    return f"Neither gives way, and a coin is tossed. It shows {result}. "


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
