"""The order of play: which step follows which."""

from backroom.core.data import NOBODY

from ..state.board import Board
from ..state.scene import new_scene
from . import aftermath, between_scenes, contest, ending, framing
from .aftermath import GiveStatus, RaiseAttribute
from .between_scenes import BetweenScenes
from .contest import Bid, ChooseSide, LastChance, PlayScene, RevealSide
from .creation import Introduce, MakeSheets, OweDebts, VoteForFramer, most_openly_known
from .debts import SettleDebts, settle, settlements_now
from .ending import Epilogue
from .presence import STATUS_SUITS, manoeuvres


def proceed(board: Board) -> None:
    """Everyone who was asked at `board.step` has answered."""
    if board.queue:
        board.ask(board.step, board.queue.pop(0))
    elif board.scene.framer == NOBODY:
        _after_creation(board, board.step)
    elif board.step == Epilogue.NAME:
        ending.finish(board)
    elif board.step == BetweenScenes.NAME:
        leave_scene(board, ending.reason_to_end(board))
    elif board.step in (GiveStatus.NAME, RaiseAttribute.NAME, SettleDebts.NAME):
        _after_reward(board, board.step)
    elif board.scene.attributes and board.step != framing.SendCharacter.NAME:
        _after_play(board, board.step)
    else:
        _after_framing(board, board.step)


def _after_creation(board: Board, done: str) -> None:
    if done == MakeSheets.NAME:
        board.ask_in_turn(Introduce.NAME, board.seats_from(0))
    elif done == Introduce.NAME and not board.config.is_duel:
        board.ask_all(OweDebts.NAME, board.seats_from(0))
    elif done != VoteForFramer.NAME:
        board.ask_all(VoteForFramer.NAME, board.seats_from(0))
    else:
        begin_scene(board, most_openly_known(board))


def begin_scene(board: Board, framer: int) -> None:
    board.scene = new_scene(board.config.players, framer)
    board.ask_all(framing.ChooseTarget.NAME, [framer])
    if board.config.is_duel and board.config.rules_version >= 2:
        step = board.steps()[board.step]
        targets = step.moves(board, framer)
        if len(targets) == 1:
            board.asked = ()
            step.play(board, framer, targets[0])


def awaited_in_scene(board: Board) -> list[int]:
    """The Target and the Allies who have no character in the scene yet."""
    scene = board.scene
    return [
        seat
        for seat in board.seats_from(scene.framer)
        if (seat == scene.target or scene.parts[seat].called_on) and not scene.parts[seat].present
    ]


def _after_framing(board: Board, done: str) -> None:
    framer = board.scene.framer
    if done == framing.ChooseTarget.NAME:
        board.ask(framing.FramersCharacter.NAME, framer)
    elif done == framing.FramersCharacter.NAME:
        board.ask(framing.SetScene.NAME, framer)
    elif done == framing.SetScene.NAME:
        board.ask_all(framing.CallInDebts.NAME, [framer] if framing.debts_to_call(board) else [])
    elif done == framing.CallInDebts.NAME:
        board.ask_all(framing.SendCharacter.NAME, awaited_in_scene(board))
    else:
        board.ask_all(framing.ChooseAttributes.NAME, [] if board.scene.attributes else [framer])


def _after_play(board: Board, done: str) -> None:
    scene = board.scene
    if done == framing.ChooseAttributes.NAME:
        scene.passes = 0
        callers = [scene.target] if board.config.is_duel else [scene.framer, scene.target]
        board.ask_all(PlayScene.NAME, callers)
    elif done == PlayScene.NAME and (scene.passes > 0 or scene.caller == NOBODY):
        _offer_contest(board)
    elif done == PlayScene.NAME:
        board.ask_all(LastChance.NAME, board.seats_from(scene.caller)[1:])
    elif done == LastChance.NAME:
        board.claims = []
        if board.config.is_duel:
            board.ask_all(Bid.NAME, board.seats_from(0))
        else:
            board.ask_all(ChooseSide.NAME, board.others_in_scene())
    elif done == ChooseSide.NAME:
        board.ask_in_turn(RevealSide.NAME, board.others_in_scene())
    elif done == RevealSide.NAME:
        framers, targets = [contest.pile_of(board, it) for it in (scene.framer, scene.target)]
        contest.decide_contest(board, framers, targets)
        _reward(board, scene.contests[-1][-1])
    else:
        contest.reveal_bids(board)
        if board.config.rewards_per_contest:
            _reward(board, scene.contests[-1][-1])
        else:
            _offer_contest(board)


def _offer_contest(board: Board) -> None:
    """With two players the chance to call alternates, and two passes running end the scene."""
    scene = board.scene
    if not scene.contests:
        board.ask(PlayScene.NAME, scene.framer)
        return
    for seat in [scene.opponent_of(scene.caller), scene.caller][scene.passes :]:
        if board.scene_points(seat) > 0 or manoeuvres(board, seat):
            board.ask(PlayScene.NAME, seat)
            return
        scene.passes += 1
    if board.config.rewards_per_contest:
        _end_scene(board)
        return
    winners = [each[-1] for each in scene.contests]
    last = winners[-1]
    _reward(board, last if 2 * winners.count(last) >= len(winners) else scene.opponent_of(last))


def _reward(board: Board, winner: int) -> None:
    aftermath.award_victory(board, winner)
    board.ask(GiveStatus.NAME, winner)


def _after_reward(board: Board, done: str) -> None:
    if done == GiveStatus.NAME:
        can_raise = bool(aftermath.attributes_to_raise(board))
        board.ask_all(RaiseAttribute.NAME, [board.scene.winner] if can_raise else [])
    elif done == RaiseAttribute.NAME and board.config.is_duel and board.config.rewards_per_contest:
        _offer_contest(board)
    elif done == RaiseAttribute.NAME:
        choosing: list[int] = []
        for seat in board.others_in_scene():
            choices = settlements_now(board, seat)
            if len(choices) == 1:
                settle(board, seat, choices[0])
            else:
                choosing.append(seat)
        board.ask_in_turn(SettleDebts.NAME, choosing)
    else:
        _end_scene(board)


def _end_scene(board: Board) -> None:
    for asset in board.organizations[board.scene.target].assets:
        asset.tagged = False
    board.settled = []
    board.claims = [claim for claim in board.claims if claim.kind == STATUS_SUITS]
    between_scenes.wait_for_everyone(board)
    if board.config.rules_version < 2:  # which goes straight on
        leave_scene(board, ending.reason_to_end(board))


def leave_scene(board: Board, reason_to_end: str) -> None:
    """For the epilogues if there is a reason, and otherwise for the next scene."""
    board.remember_scene()
    board.scenes_played += 1
    if board.config.rules_version >= 2:
        board.claims = []
    if reason_to_end:
        ending.begin_epilogues(board, reason_to_end)
    else:
        begin_scene(board, between_scenes.next_framer(board))
