"""Before the first scene: sheets, introductions, debts, and the first Framer."""

from typing import Any, ClassVar, Final

from backroom.core.decisions import Action, FreeInput, explained
from backroom.core.engine.inputs import InField, read_fields, read_seat, read_text
from backroom.core.engine.moves import Packing, numbered
from backroom.core.engine.step import Step
from backroom.core.events import Words

from ..state.board import Board
from ..state.config import COIN, LONGEST_LINE
from ..state.moves import GO_AHEAD, SUGGESTIONS
from ..state.organizations import LEADER, Debt, Organization, size_of
from ..state.phrases import as_phrase, as_sentence
from ..state.suggestions import prompt, suggested_sheet
from .characters import read_sheet


def _hand_in(board: Board, seat: int, sheet: Organization) -> None:
    board.organizations[seat] = sheet
    board.tell_seat("sheet", seat, "has filled in the sheets")


class MakeSheets(Step[Board]):
    NAME: Final = "make_sheets"
    TASK = "fill in the sheets"
    INPUT = FreeInput("sheet", "Your sheets", "sheet")
    MOVES: ClassVar = SUGGESTIONS

    def play(self, board: Board, seat: int, move: int) -> None:
        _hand_in(board, seat, suggested_sheet(board, seat, move))

    def describe(self, board: Board, seat: int, move: int) -> Action:
        sheet = suggested_sheet(board, seat, move)
        label = f"{sheet.name}, led by {sheet.characters[LEADER].name}"
        return Action(f"ready:{move}", label, fills="sheet", value=sheet.as_written())

    def play_value(self, board: Board, seat: int, input_id: str, value: Any) -> None:
        _hand_in(board, seat, read_sheet(value, board.config))


class Introduce(Step[Board]):
    NAME: Final = "introduce"
    TASK = "introduce the Organization and its Leader"
    MOVES: ClassVar = {GO_AHEAD: "done"}

    def play(self, board: Board, seat: int, move: int) -> None:
        if board.events is not None:
            sheet = board.organizations[seat]
            text = as_sentence(
                f" introduces {as_phrase(sheet.name)}, led by {sheet.characters[LEADER].name}"
            )
            board.tell("introduction", [seat, text], {"seat": seat}, beats=2)

    def describe(self, board: Board, seat: int, move: int) -> Action:
        return explained("done", "That is who we are")


def add_debt(board: Board, debt: Debt) -> None:
    board.debts.append(debt)
    if board.events is not None:
        words: Words = [debt.debtor, " owes ", debt.creditor]
        words.append(f" a {size_of(debt.is_big)} debt: {debt.reason}")
        data = {"debtor": debt.debtor, "creditor": debt.creditor, "is_big": debt.is_big}
        board.tell("debt", words, data, beats=1)


def _debtor_of(debt: Debt) -> int:
    return debt.debtor


def _owe(board: Board, debts: list[Debt]) -> None:
    for debt in debts:
        add_debt(board, debt)
    board.debts.sort(key=_debtor_of)  # the same list, whoever answers first


def _creditors(board: Board) -> Packing:
    """Of the small debt, and of the big one."""
    return Packing(board.config.players)


def creditors_of(board: Board, move: int) -> tuple[int, int]:
    return _creditors(board).unpack(move)


class OweDebts(Step[Board]):
    NAME: Final = "owe_debts"
    TASK = "name a small debt and a big one"
    INPUT = FreeInput("debts", "Your debts", "debts")

    def moves(self, board: Board, seat: int) -> list[int]:
        others = board.seats_from(seat)[1:]
        return [_creditors(board).pack(small, big) for small in others for big in others]

    def _debts(self, board: Board, seat: int, move: int) -> list[Debt]:
        small, big = creditors_of(board, move)
        return [
            Debt(seat, small, False, prompt(board, "reason", 2 * seat).text),
            Debt(seat, big, True, prompt(board, "reason", 2 * seat + 1).text),
        ]

    def every_move(self, board: Board) -> dict[int, str]:
        seats = range(board.config.players)
        return {
            _creditors(board).pack(small, big): f"small to seat {small}, big to seat {big}"
            for small in seats
            for big in seats
        }

    def play(self, board: Board, seat: int, move: int) -> None:
        _owe(board, self._debts(board, seat, move))

    def describe(self, board: Board, seat: int, move: int) -> Action:
        debts = self._debts(board, seat, move)
        small, big = [board.organizations[debt.creditor].name for debt in debts]
        value = {size_of(it.is_big): {"to": it.creditor, "reason": it.reason} for it in debts}
        label = f"A small debt to {small}, and a big one to {big}"
        return Action(f"ready:{move}", label, fills="debts", value=value)

    def play_value(self, board: Board, seat: int, input_id: str, value: Any) -> None:
        fields = read_fields(value, "The debts", ["small", "big"])
        others = sorted(board.seats_from(seat)[1:])
        debts: list[Debt] = []
        for is_big in (False, True):
            size = size_of(is_big)
            debt = read_fields(fields.get(size), f"The {size} debt", ["to", "reason"])
            with InField(size, "to"):
                creditor = read_seat(debt.get("to"), "A creditor", others)
            with InField(size, "reason"):
                reason = read_text(debt.get("reason"), "A reason", LONGEST_LINE)
            debts.append(Debt(seat, creditor, is_big, reason))
        _owe(board, debts)


class VoteForFramer(Step[Board]):
    """A move is a seat."""

    NAME: Final = "vote_for_framer"
    TASK = "say which Organization is most openly known"

    def moves(self, board: Board, seat: int) -> list[int]:
        return list(range(board.config.players))

    def every_move(self, board: Board) -> dict[int, str]:
        return numbered("seat", board.config.players)

    def play(self, board: Board, seat: int, move: int) -> None:
        board.votes[seat] = move
        if board.events is not None:
            words: Words = [seat, " names ", move, " as the most openly known."]
            board.tell("vote", words, {"seat": seat, "for": move})

    def describe(self, board: Board, seat: int, move: int) -> Action:
        return explained(f"vote:{move}", board.organizations[move].name)


def most_openly_known(board: Board) -> int:
    counts = [board.votes.count(seat) for seat in range(board.config.players)]
    tied = [seat for seat, count in enumerate(counts) if count == max(counts)]
    if len(tied) == 1 or not board.config.tied_vote_is_by_lot:
        return tied[0]
    seat = tied[board.chance.roll(COIN, len(tied)) - 1]
    board.tell("lot", ["The vote is tied, and the lot falls to ", seat, "."], {"seat": seat}, 1)
    return seat
