"""What the guide suggests, and why."""

from backroom.core.hooks.tutorial import Advice, Favourite

from ...rules import aftermath, contest, creation, debts, ending, framing, interruptions
from ...rules.between_scenes import BetweenScenes
from ...rules.presence import MANOEUVRE, TAG
from ...state.board import Board
from ...state.moves import GO_AHEAD, PASS
from .tutor import creditors_named

_REASONS = {
    creation.MakeSheets.NAME: "A ready-made sheet is as strong as any that you could write.",
    creation.Introduce.NAME: "This is only for the story. Add a line of your own if you like.",
    creation.OweDebts.NAME: "Owe both, and you can pick a side when one fights the other.",
    creation.VoteForFramer.NAME: "The one with most votes frames the first scene. Why not you?",
    framing.FramersCharacter.NAME: "Of your characters, this one matches up best to the Target's.",
    framing.SetScene.NAME: "The setting is for the story, and changes nobody's points.",
    framing.SendCharacter.NAME: "Of your characters, this one stands up best to the Framer's.",
    contest.RevealSide.NAME: "Your choice is locked. Showing it adds your points to that side.",
    contest.Bid.NAME: "Points that you bid are spent, win or lose, so bid no more than you need.",
    aftermath.RaiseAttribute.NAME: "A scene counts only two Attributes, so build on the stronger.",
    BetweenScenes.NAME: "The scene is over. Nothing more happens until everyone is ready.",
    ending.Epilogue.NAME: "The Victories are counted. Tell how it ends for you, if you like.",
    interruptions.Pause.NAME: "Everyone is waiting for you. Go on when you are ready.",
}
_FOR_PEOPLE = "This is for the players to settle, and giving way keeps the story moving."


def advise(board: Board, seat: int, favourite: Favourite) -> Advice:
    step, offered = board.current_step(), board.moves(seat)
    courtesy = board.courteous_move(seat)
    if courtesy is not None:
        return Advice(courtesy, _REASONS.get(step, _FOR_PEOPLE))
    if step == creation.OweDebts.NAME:
        offered = [move for move in offered if len(creditors_named(board, seat, move)) > 1]
    elif step == framing.CallInDebts.NAME:
        offered = [move for move in offered if move != PASS]
    move = favourite(offered)
    return Advice(move, _REASONS.get(step) or _reason(board, seat, move))


def _reason(board: Board, seat: int, move: int) -> str:
    step = board.current_step()
    if step == framing.ChooseTarget.NAME:
        return _why_target(board, seat, framing.target_and_aim(move)[0])
    if step == framing.CallInDebts.NAME:
        if board.owes(framing.debt_called(move)[0], board.scene.target):
            return "Their points could win you the scene, if they do not betray you."
        return "They must come and add their points to yours."
    if step == framing.ChooseAttributes.NAME:
        return "Of all the pairs, this one best suits you against the Target's characters."
    if step in (contest.PlayScene.NAME, contest.LastChance.NAME):
        return _why_manoeuvre(board, seat, move)
    if step == contest.ChooseSide.NAME:
        return _why_side(board, seat, move)
    if step == aftermath.GiveStatus.NAME:
        if move == PASS:
            return "Statuses on Leaders can end the story early, and you are not ahead."
        return "From now on, that character can appear only in scenes that fit the Status."
    assert step == debts.SettleDebts.NAME
    if move in (debts.BE_OWED, debts.NOTHING):
        return "A debt that is owed to you is an ally for a later scene."
    return "Once a debt is repaid, it can no longer be called in."


def _why_target(board: Board, seat: int, target: int) -> str:
    if any(board.owes(other, seat) for other in board.seats_from(seat)[1:] if other != target):
        return "Another rival owes you, so you can call them in against this Target."
    return "Your characters match up well to theirs, and the winner gains a Victory."


def _why_manoeuvre(board: Board, seat: int, move: int) -> str:
    scene = board.scene
    is_present = bool(scene.parts[seat].present)
    if move == GO_AHEAD:
        own, other = board.scene_points(seat), board.scene_points(scene.opponent_of(seat))
        if board.config.is_duel:
            return f"You both then bid in secret. You have {own} points left to their {other}."
        return f"It settles the scene. You have {own} points to their {other}, before allies."
    if move == PASS:
        if not is_present:
            return "This is not your scene, and you need not take a side."
        if not scene.is_principal(seat):
            return "The Victory will not be yours, so keep your Assets for another scene."
        if board.step == contest.PlayScene.NAME:
            return "Another Contest would gain you nothing. Two passes in a row end the scene."
        return "You have nothing more that is worth spending on this scene."
    if MANOEUVRE.unpack(move)[0] == TAG:
        return f"An Asset adds {board.config.asset_points} to your points, and the most points win."
    if is_present:
        return "This character is worth more points in the scene's two Attributes."
    return "Join, and you choose in secret which side gets your points."


def _why_side(board: Board, seat: int, side: int) -> str:
    if len(board.moves(seat)) == 1:
        return "Your debt was called in, and you do not owe the Target, so you have no choice."
    own, other = [board.organizations[it].victories for it in (side, board.scene.opponent_of(side))]
    if own < other:
        return "They have fewer Victories, so their winning costs you less."
    if side == board.scene.framer:
        return "Backing the Framer can repay a debt that you owe them."
    if board.is_double_agent(seat):
        return "You owe both, so you may betray the Framer. The Target can then owe you."
    return "Back the Target, and they will owe you a debt."
