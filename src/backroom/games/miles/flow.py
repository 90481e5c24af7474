"""The order of play: which step follows which."""

from backroom.core.data import NOBODY
from backroom.games.miles import aftermath, contest, step
from backroom.games.miles.board import Board
from backroom.games.miles.creation import most_openly_known
from backroom.games.miles.debts import settle, settlements_now
from backroom.games.miles.framing import debts_to_call
from backroom.games.miles.presence import STATUS_SUITS, manoeuvres
from backroom.games.miles.scene import Scene


def advance(board: Board) -> None:
    """Once everyone has answered, go on until someone is asked or the game is over."""
    while not board.asked and board.result is None:
        if board.queue:
            board.asked.append(board.queue.pop(0))
        elif board.scene.framer == NOBODY:
            _after_creation(board, board.step)
        elif board.step == step.EPILOGUE:
            aftermath.finish(board)
        elif board.step in (step.GIVE_STATUS, step.RAISE_ATTRIBUTE, step.SETTLE_DEBTS):
            _after_reward(board, board.step)
        elif board.scene.attributes and board.step != step.SEND_CHARACTER:
            _after_play(board, board.step)
        else:
            _after_framing(board, board.step)


def _after_creation(board: Board, done: str) -> None:
    if done == step.MAKE_SHEETS:
        board.ask_in_turn(step.INTRODUCE, board.seats_from(0))
    elif done == step.INTRODUCE and not board.rules.is_duel:
        board.ask(step.OWE_DEBTS, board.seats_from(0))
    elif done != step.VOTE_FOR_FRAMER:
        board.ask(step.VOTE_FOR_FRAMER, board.seats_from(0))
    else:
        begin_scene(board, most_openly_known(board))


def begin_scene(board: Board, framer: int) -> None:
    board.scene = Scene(board.rules.players, framer)
    board.ask(step.CHOOSE_TARGET, [framer])


def awaited_in_scene(board: Board) -> list[int]:
    """The Target and the Allies who have no character in the scene yet."""
    scene = board.scene
    return [
        seat
        for seat in board.seats_from(scene.framer)
        if (seat == scene.target or scene.parts[seat].called_on) and not scene.parts[seat].present
    ]


def _after_framing(board: Board, done: str) -> None:
    framer = [board.scene.framer]
    if done == step.CHOOSE_TARGET:
        board.ask(step.FRAMERS_CHARACTER, framer)
    elif done == step.FRAMERS_CHARACTER:
        board.ask(step.SET_SCENE, framer)
    elif done == step.SET_SCENE:
        board.ask(step.CALL_IN_DEBTS, framer if debts_to_call(board) else [])
    elif done == step.CALL_IN_DEBTS:
        board.ask(step.SEND_CHARACTER, awaited_in_scene(board))
    else:
        board.ask(step.CHOOSE_ATTRIBUTES, [] if board.scene.attributes else framer)


def _after_play(board: Board, done: str) -> None:
    scene = board.scene
    if done == step.CHOOSE_ATTRIBUTES:
        scene.passes = 0
        board.ask(
            step.PLAY_SCENE, [scene.target] if board.rules.is_duel else [scene.framer, scene.target]
        )
    elif done == step.PLAY_SCENE and (scene.passes > 0 or scene.caller == NOBODY):
        _offer_contest(board)
    elif done == step.PLAY_SCENE:
        board.ask(step.LAST_CHANCE, board.seats_from(scene.caller)[1:])
    elif done == step.LAST_CHANCE:
        board.claims = []
        if board.rules.is_duel:
            board.ask(step.BID, board.seats_from(0))
        else:
            board.ask(step.CHOOSE_SIDE, board.others_in_scene())
    elif done == step.CHOOSE_SIDE:
        board.ask_in_turn(step.REVEAL_SIDE, board.others_in_scene())
    elif done == step.REVEAL_SIDE:
        contest.decide_contest(
            board, contest.pile_of(board, scene.framer), contest.pile_of(board, scene.target)
        )
        _reward(board, scene.contests[-1][-1])
    else:
        contest.reveal_bids(board)
        if board.rules.rewards_per_contest:
            _reward(board, scene.contests[-1][-1])
        else:
            _offer_contest(board)


def _offer_contest(board: Board) -> None:
    """With two players the chance to call alternates, and two passes running end the scene."""
    scene = board.scene
    if not scene.contests:
        board.ask(step.PLAY_SCENE, [scene.framer])
        return
    for seat in [scene.opponent_of(scene.caller), scene.caller][scene.passes :]:
        if board.scene_points(seat) > 0 or manoeuvres(board, seat):
            board.ask(step.PLAY_SCENE, [seat])
            return
        scene.passes += 1
    if board.rules.rewards_per_contest:
        _end_scene(board)
        return
    winners = [each[-1] for each in scene.contests]
    last = winners[-1]
    _reward(board, last if 2 * winners.count(last) >= len(winners) else scene.opponent_of(last))


def _reward(board: Board, winner: int) -> None:
    aftermath.award_victory(board, winner)
    board.ask(step.GIVE_STATUS, [winner])


def _after_reward(board: Board, done: str) -> None:
    if done == step.GIVE_STATUS:
        board.ask(
            step.RAISE_ATTRIBUTE,
            [board.scene.winner] if aftermath.attributes_to_raise(board) else [],
        )
    elif done == step.RAISE_ATTRIBUTE and board.rules.is_duel and board.rules.rewards_per_contest:
        _offer_contest(board)
    elif done == step.RAISE_ATTRIBUTE:
        choosing: list[int] = []
        for seat in board.others_in_scene():
            choices = settlements_now(board, seat)
            if len(choices) == 1:
                settle(board, seat, choices[0])
            else:
                choosing.append(seat)
        board.ask_in_turn(step.SETTLE_DEBTS, choosing)
    else:
        _end_scene(board)


def _end_scene(board: Board) -> None:
    for asset in board.organizations[board.scene.target].assets:
        asset.is_tagged = False
    board.scenes_played += 1
    board.settled = []
    board.claims = [claim for claim in board.claims if claim.kind == STATUS_SUITS]
    reason = aftermath.reason_to_end(board)
    if reason:
        begin_epilogues(board, reason)
    else:
        begin_scene(board, (board.scene.framer + 1) % board.rules.players)


def begin_epilogues(board: Board, reason: str) -> None:
    board.ending = reason
    board.claims = []
    board.tell("waterloo", [f"{reason} Waterloo is fought, and the war is over."], None, 3)
    board.ask_in_turn(step.EPILOGUE, board.seats_from(0))
