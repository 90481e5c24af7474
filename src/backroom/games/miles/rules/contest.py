"""Playing a scene up to its Contest, and the Contest: sides, or with two players, bids."""

from typing import Any, ClassVar, Final

from backroom.core.decisions import Action, FreeInput, explained
from backroom.core.engine.inputs import read_text
from backroom.core.engine.moves import numbered
from backroom.core.engine.step import Step
from backroom.core.errors import IllegalAction
from backroom.core.events import Words
from backroom.core.wording import counted

from ..state.board import Board
from ..state.config import COIN, LONGEST_LINE
from ..state.moves import GO_AHEAD, PASS
from ..state.phrases import as_phrase, as_sentence
from ..state.scene import UNCHOSEN
from ..state.suggestions import suggested_stakes
from .debts import rescue_debt_in_words, settlement_in_words, settlements
from .presence import describe_manoeuvre, every_manoeuvre, manoeuvre, manoeuvres

_HEADS: Final = 1
_COIN_SIDES: Final = 2


def coin_shows_heads(board: Board) -> bool:
    return board.chance.roll(COIN, _COIN_SIDES) == _HEADS


def _call_contest(board: Board, seat: int, stakes: str) -> None:
    board.scene.caller = seat
    board.scene.stakes = stakes
    board.scene.passes = 0
    board.asked = ()
    if board.events is not None:
        words: Words = [seat, " calls the Contest." + (f" At stake: {stakes}" if stakes else "")]
        board.tell("contest", words, {"seat": seat}, beats=2)


def _may_call(board: Board, seat: int) -> bool:
    return not board.config.is_duel or board.scene_points(seat) > 0


class PlayScene(Step[Board]):
    """`GO_AHEAD` calls the Contest. Moves from 0 up are manoeuvres."""

    NAME: Final = "play_scene"
    TASK = "play the scene up to a Contest"
    INPUT = FreeInput("contest", "Call the Contest", "text")

    def moves(self, board: Board, seat: int) -> list[int]:
        scene = board.scene
        must_call = not board.config.is_duel or (seat == scene.framer and not scene.contests)
        moves = manoeuvres(board, seat)
        if _may_call(board, seat):
            moves.insert(0, GO_AHEAD)
        if not must_call:
            moves.append(PASS)
        return moves

    def every_move(self, board: Board) -> dict[int, str]:
        return {GO_AHEAD: "call the Contest", PASS: "pass"} | every_manoeuvre(board)

    def play(self, board: Board, seat: int, move: int) -> None:
        if move == GO_AHEAD:
            _call_contest(board, seat, suggested_stakes(board, seat))
        elif move == PASS:
            board.scene.passes += 1
            board.tell_seat("pass", seat, "calls no Contest")
        else:
            manoeuvre(board, seat, move)
            board.ask(self.NAME, seat)

    def describe(self, board: Board, seat: int, move: int) -> Action:
        if move == GO_AHEAD:
            stakes = suggested_stakes(board, seat)
            label = f"Call the Contest: {as_phrase(stakes)}"
            return Action("ready:0", label, fills="contest", value=stakes)
        if move == PASS:
            return explained("pass", "Call no Contest")
        return describe_manoeuvre(board, seat, move)

    def play_value(self, board: Board, seat: int, input_id: str, value: Any) -> None:
        if not _may_call(board, seat):
            raise IllegalAction("Calling a Contest takes at least one Scene Point.")
        _call_contest(board, seat, read_text(value, "The stakes", LONGEST_LINE, may_be_blank=True))


def everyones_points(board: Board) -> list[int]:
    return [board.scene_points(seat) for seat in range(board.config.players)]


def reopen_last_chance(board: Board) -> None:
    """A pile has changed, so all who could still join or tag are asked again.

    It comes to an end, since no manoeuvre can be made twice in a scene.
    """
    if board.step == LastChance.NAME and board.config.rules_version >= 2:
        seats = board.seats_from(board.scene.caller)
        board.asked = tuple([it for it in seats if it in board.asked or manoeuvres(board, it)])


def manoeuvre_in_play(board: Board, seat: int, move: int) -> None:
    points = board.scene_points(seat)
    manoeuvre(board, seat, move)
    if board.scene_points(seat) != points:
        reopen_last_chance(board)


def ways_to_step_in(board: Board, seat: int) -> list[int]:
    """The manoeuvres that a seat can make even when it is not asked."""
    is_last_chance = board.step == LastChance.NAME and board.config.rules_version >= 2
    return manoeuvres(board, seat) if board.step == PlayScene.NAME or is_last_chance else []


class LastChance(Step[Board]):
    NAME: Final = "last_chance"
    RULE = "Only someone in the scene can tag an Asset, and only one that is not tagged."

    def task(self, board: Board) -> str:
        if not board.config.is_duel:
            return "take a last chance to join or to tag an Asset"
        arrival = "" if board.scene.contests else "to bring in a character or "
        return f"take a last chance {arrival}to tag an Asset"

    def moves(self, board: Board, seat: int) -> list[int]:
        return [*manoeuvres(board, seat), PASS]

    def every_move(self, board: Board) -> dict[int, str]:
        return {PASS: "pass"} | every_manoeuvre(board)

    def play(self, board: Board, seat: int, move: int) -> None:
        board.scene.parts[seat].has_answered_call = True
        if move != PASS:
            board.ask(self.NAME, seat)
            manoeuvre_in_play(board, seat, move)

    def describe(self, board: Board, seat: int, move: int) -> Action:
        if move != PASS:
            return describe_manoeuvre(board, seat, move)
        is_present = bool(board.scene.parts[seat].present)
        return explained("pass", "Ready" if is_present else "Stay out of this scene")


def sides_open_to(board: Board, seat: int) -> list[int]:
    scene = board.scene
    is_bound = bool(scene.parts[seat].called_on) and not board.is_double_agent(seat)
    return [scene.framer] if is_bound else [scene.framer, scene.target]


def would_be_rescue(board: Board, side: int) -> bool:
    return board.has_leader_present(side) and bool(board.active_character(side).statuses)


class ChooseSide(Step[Board]):
    """A move is the seat to support. A bound Ally is asked too, so that waiting betrays nothing."""

    NAME: Final = "choose_side"
    RULE = "Nobody stays neutral, and an Ally must back the Framer unless they owe the Target too."
    TASK = "choose a side in secret"
    IS_SEALED = True

    def moves(self, board: Board, seat: int) -> list[int]:
        return sides_open_to(board, seat)

    def every_move(self, board: Board) -> dict[int, str]:
        return numbered("seat", board.config.players)

    def play(self, board: Board, seat: int, move: int) -> None:
        board.scene.parts[seat].side = move
        if board.events is not None:
            board.tell_seat("chosen", seat, "has chosen a side")
            board.whisper("side", seat, [seat, " will support ", move, "."])

    def describe(self, board: Board, seat: int, move: int) -> Action:
        def ways(is_rescue: bool) -> list[str]:
            choices = settlements(board, seat, move, is_rescue)
            return [settlement_in_words(board, seat, move, each, is_rescue) for each in choices]

        note = as_sentence(f"You would {', or '.join(ways(False))}")
        if would_be_rescue(board, move):
            reward = rescue_debt_in_words(board, move)
            is_added = ways(True) == [f"{way} and {reward}" for way in ways(False)]
            rescued = f"also {reward}" if is_added else ", or ".join(ways(True))
            note += as_sentence(f" If they win, you would {rescued}")
        role = "framer" if move == board.scene.framer else "target"
        action = explained(f"side:{role}", f"Support {board.organizations[move].name}", note)
        action.secret = True
        return action


class RevealSide(Step[Board]):
    NAME: Final = "reveal_side"
    TASK = "reveal a side"
    MOVES: ClassVar = {GO_AHEAD: "reveal"}

    def play(self, board: Board, seat: int, move: int) -> None:
        part = board.scene.parts[seat]
        part.is_revealed = True
        if board.events is not None:
            is_betrayal = bool(part.called_on) and part.side == board.scene.target
            verb = " turns double agent, and gives " if is_betrayal else " gives "
            points = board.scene_points(seat)
            data = {"seat": seat, "side": part.side, "points": points, "is_betrayal": is_betrayal}
            words: Words = [seat, f"{verb}{counted(points, 'Scene Point')} to ", part.side, "."]
            board.tell("reveal", words, data, beats=3)

    def describe(self, board: Board, seat: int, move: int) -> Action:
        return explained("reveal", "Reveal your side")


def pile_of(board: Board, principal: int) -> int:
    """Their own points, and those of everyone who has been revealed on their side."""
    points = board.scene_points(principal)
    for seat, part in enumerate(board.scene.parts):
        if part.is_revealed and part.side == principal:
            points += board.scene_points(seat)
    return points


def decide_contest(board: Board, framers: int, targets: int) -> None:
    scene = board.scene
    is_framers = framers > targets or (framers == targets and coin_shows_heads(board))
    winner = scene.framer if is_framers else scene.target
    scene.contests.append([framers, targets, winner])
    scene.settled_stakes = [*scene.settled_stakes, scene.stakes]
    if board.events is not None:
        score = f", {max(framers, targets)} to {min(framers, targets)}"
        if framers == targets:
            face = "heads, for the Framer" if is_framers else "tails, for the Target"
            score = f" on the toss of a coin: it is tied at {framers}, and the coin shows {face}"
        data = {"framer": framers, "target": targets, "winner": winner}
        board.tell("result", [winner, f" wins the Contest{score}."], data, beats=4)


def bids_open_to(board: Board, seat: int) -> list[int]:
    return list(range(1 if seat == board.scene.caller else 0, board.scene_points(seat) + 1))


class Bid(Step[Board]):
    """A move is the Scene Points to spend."""

    NAME: Final = "bid"
    RULE = "You may bid up to the points that you have, and at least 1 if you called the Contest."
    TASK = "bid Scene Points in secret"
    IS_SEALED = True

    def moves(self, board: Board, seat: int) -> list[int]:
        return bids_open_to(board, seat)

    def every_move(self, board: Board) -> dict[int, str]:
        return {points: str(points) for points in range(board.config.most_scene_points() + 1)}

    def play(self, board: Board, seat: int, move: int) -> None:
        board.scene.parts[seat].bid = move
        if board.events is not None:
            board.tell_seat("chosen", seat, "has made a bid")
            board.whisper("bid", seat, [seat, f" bids {move}."])

    def describe(self, board: Board, seat: int, move: int) -> Action:
        return Action(f"bid:{move}", f"Spend {counted(move, 'Scene Point')}", secret=True)


def reveal_bids(board: Board) -> None:
    scene = board.scene
    decide_contest(board, scene.parts[scene.framer].bid, scene.parts[scene.target].bid)
    for part in scene.parts:
        part.adjustment -= part.bid
        part.bid = UNCHOSEN
