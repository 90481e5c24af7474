"""Talking your way out of trouble."""

from typing import Any, ClassVar, Final

from backroom.core.decisions import Action, FreeInput, explained
from backroom.core.engine.moves import Packing
from backroom.core.engine.step import Step
from backroom.core.errors import IllegalAction

from ..geometry.paths import Path, length_of
from ..geometry.shapes import TOLERANCE, Disc, Point, compass
from ..present import narration
from ..present.narration import inches, percent
from ..state.board import ARRESTS, NO_TROUBLE, Board
from ..state.moves import GO_AHEAD, MAY_PASS, PASS, every_watch
from ..state.odds import chances_of_recast, chances_of_talk
from ..state.pieces import Model, Talk
from ..state.planner import nearest_to_coracle, straight
from .movement import RELEASED, TITLES, Move, carry_out, move_limit, read_move
from .stones import cast, mix_in_words

TALKING_TO: Final = Packing(16)
"""A move to talk: the Watch's index, and the number of Erac."""
TOWARDS_CORACLE: Final = 0
FROM_WATCH: Final = 1
LET_GO: Final = "is let go, because the Watch landed no blow"
_WAYS_OUT: Final[list[Point]] = compass(2)


def _watch_engaging(board: Board, smuggler: Model) -> list[Model]:
    return [enemy for enemy in board.engaged_with(smuggler) if enemy.is_watch()]


def proceed(board: Board) -> None:
    """Players take turns, a smuggler at a time. When none is left to talk, arrests begin."""
    for seat in board.seats_from(board.next_seat_to_ask):
        for smuggler in board.crew(seat):
            if not smuggler.has_talked and _watch_engaging(board, smuggler):
                smuggler.has_talked = True
                board.talker = smuggler.index
                board.next_seat_to_ask = seat + 1
                board.ask(TalkToWatch.NAME, seat)
                return
    board.phase = ARRESTS


def talker(board: Board) -> Model:
    return board.models[board.talker]


def stones_for_talk(board: Board) -> int:
    return board.config.talk_stones + (1 if talker(board).nonchalant else 0)


def _show(board: Board, talk: Talk) -> None:
    narration.stones_cast(
        board, "talk", [talker(board), board.models[talk.watch]], [talk.own, talk.against]
    )


def _settle(board: Board, talk: Talk) -> None:
    smuggler = talker(board)
    board.talk = None
    if talk.against.blows_against(talk.own) > 0:
        in_vain = (
            ", whatever blows it landed itself" if talk.own.blows_against(talk.against) else ""
        )
        deed = f"is held, because the Watch landed a blow{in_vain}"
        narration.tell(board, "held", smuggler, deed, 1)
        return
    if talk.own.blows_against(talk.against) == 0:
        narration.tell(board, "released", smuggler, LET_GO, 1)
    elif smuggler.spotted and board.config.rules_version >= 2:
        board.ask(NO_TROUBLE, smuggler.seat)
        return
    else:
        take_no_trouble(board)
    board.ask(StepAway.NAME, smuggler.seat)


def take_no_trouble(board: Board) -> None:
    smuggler = talker(board)
    smuggler.spotted = False
    smuggler.no_trouble = True
    deed = f"{LET_GO}, and earns No Trouble by landing one itself"
    narration.tell(board, "no_trouble", smuggler, deed, 1)


class TalkToWatch(Step[Board]):
    NAME: Final = "talk"

    def task(self, board: Board) -> str:
        return f"talk {talker(board).name()} out of trouble"

    def prompt(self, board: Board, seat: int) -> str:
        name = talker(board).name()
        return f"The Watch has stopped {name}. Choose {stones_for_talk(board)} stones to talk with."

    def moves(self, board: Board, seat: int) -> list[int]:
        mixes = range(stones_for_talk(board) + 1)
        listeners = _watch_engaging(board, talker(board))
        return [*[TALKING_TO.pack(it.index, erac) for it in listeners for erac in mixes], PASS]

    def every_move(self, board: Board) -> dict[int, str]:
        return MAY_PASS | {
            TALKING_TO.pack(watch, erac): f"{name}, with {erac} Erac"
            for watch, name in every_watch(board.config).items()
            for erac in range(board.config.largest_cast() + 1)
        }

    def play(self, board: Board, seat: int, move: int) -> None:
        if move == PASS:
            narration.tell(board, "silent", talker(board), "says nothing")
            return
        watch, erac = TALKING_TO.unpack(move)
        own = cast(board, erac, stones_for_talk(board) - erac)
        against = cast(board, board.config.watch_talk_erac, board.config.watch_talk_oran)
        talk = Talk(watch, own, against)
        _show(board, talk)
        if talker(board).contraband == 0:
            board.talk = talk
            board.ask(Recast.NAME, seat)
        else:
            _settle(board, talk)

    def describe(self, board: Board, seat: int, move: int) -> Action:
        if move == PASS:
            return explained("pass", "Say nothing", "The Watch will try an arrest.")
        index, erac = TALKING_TO.unpack(move)
        watch = board.models[index].name()
        oran = stones_for_talk(board) - erac
        free, charmed = chances_of_talk(board.config, erac, oran)
        to_whom = f" to {watch}" if len(_watch_engaging(board, talker(board))) > 1 else ""
        note = f"to be let go, {percent(charmed)} unspotted too"
        label = mix_in_words(erac, oran) + to_whom
        action = explained(f"talk:{watch}:{erac}", label, note, free, mix=[erac, oran], watch=watch)
        action.detail["chance_no_trouble"] = round(charmed, 4)
        return action


def _current_talk(board: Board) -> Talk:
    assert board.talk is not None
    return board.talk


class Recast(Step[Board]):
    NAME: Final = "recast"
    TASK = "keep or recast the stones"
    MOVES: ClassVar = {PASS: "keep", GO_AHEAD: "recast"}

    def prompt(self, board: Board, seat: int) -> str:
        return f"{talker(board).name()} carries no Contraband, and may recast all its stones once."

    def play(self, board: Board, seat: int, move: int) -> None:
        talk = _current_talk(board)
        if move == GO_AHEAD:
            narration.tell(board, "recast", talker(board), "tries another story")
            talk = Talk(talk.watch, cast(board, talk.own.erac, talk.own.oran), talk.against)
            _show(board, talk)
        _settle(board, talk)

    def describe(self, board: Board, seat: int, move: int) -> Action:
        talk = _current_talk(board)
        if move == GO_AHEAD:
            free, charmed = chances_of_recast(talk)
            return explained(
                "recast", "Recast", f"to be let go, {percent(charmed)} unspotted too", free
            )
        result = "No Trouble." if talk.own.blows_against(talk.against) else "You are let go."
        is_held = talk.against.blows_against(talk.own) > 0
        return explained("keep", "Keep this cast", "You are held." if is_held else result)


def _ways_out(board: Board, directions: list[Point]) -> list[Path]:
    smuggler = talker(board)
    ways = straight(board, smuggler, directions, move_limit(board, smuggler, RELEASED))
    return [way for way in ways if is_clear_of_watch(board, smuggler, way)]


def _has_a_way_out(board: Board) -> bool:
    return any(_ways_out(board, [direction]) for direction in _WAYS_OUT)


def is_clear_of_watch(board: Board, smuggler: Model, path: Path) -> bool:
    return board.gap_to_watch(Disc(path[-1], smuggler.radius)) > TOLERANCE


def _way_out(board: Board, move: int) -> Move:
    """A step that barely leaves the Watch is of no use where there is room for a proper one."""
    smuggler = talker(board)
    ways = _ways_out(board, _WAYS_OUT)
    longest = max([length_of(way) for way in ways])
    ways = [way for way in ways if length_of(way) >= longest / 2]
    if move == TOWARDS_CORACLE:
        return Move(RELEASED, nearest_to_coracle(board, smuggler, ways, [0.0] * len(ways)))
    gaps = [board.gap_to_watch(Disc(way[-1], smuggler.radius)) for way in ways]
    return Move(RELEASED, ways[gaps.index(max(gaps))])


class StepAway(Step[Board]):
    NAME: Final = "step_away"
    INPUT = FreeInput(RELEASED, TITLES[RELEASED], "path")

    def task(self, board: Board) -> str:
        return f"step {talker(board).name()} away from the Watch"

    def prompt(self, board: Board, seat: int) -> str:
        limit = inches(move_limit(board, talker(board), RELEASED))
        return f"{talker(board).name()} may step up to {limit}, clear of every Watch."

    def moves(self, board: Board, seat: int) -> list[int]:
        return [TOWARDS_CORACLE, FROM_WATCH, PASS] if _has_a_way_out(board) else [PASS]

    def every_move(self, board: Board) -> dict[int, str]:
        return MAY_PASS | {TOWARDS_CORACLE: "towards the Coracle", FROM_WATCH: "from the Watch"}

    def play(self, board: Board, seat: int, move: int) -> None:
        if move == PASS:
            narration.tell(board, "stay", talker(board), "stays engaged")
        else:
            carry_out(board, talker(board), _way_out(board, move))

    def describe(self, board: Board, seat: int, move: int) -> Action:
        if move == PASS:
            return explained("pass", "Stay engaged", "The Watch will try an arrest.")
        value = _way_out(board, move).to_value()
        return Action(f"ready:{move}", TITLES[RELEASED], fills=RELEASED, value=value)

    def play_value(self, board: Board, seat: int, input_id: str, value: Any) -> None:
        move = read_move(board, talker(board), RELEASED, value)
        if not is_clear_of_watch(board, talker(board), move.path):
            raise IllegalAction("The step must end clear of every Watch.")
        carry_out(board, talker(board), move)
