"""What a scene does to the debts of those who took a side."""

from typing import Final

from backroom.core.decisions import Action, explained
from backroom.core.engine.step import Step
from backroom.core.events import Words

from ..state.board import Board
from ..state.config import LONGEST_NAME
from ..state.organizations import Debt, size_of
from ..state.phrases import located
from ..state.scene import UNSCRIPTED
from .creation import add_debt

ERASE_SMALL: Final = 0
ERASE_BIG: Final = 1
BE_OWED: Final = 2
NOTHING: Final = 3


def settlements(board: Board, seat: int, side: int, is_rescue: bool) -> list[int]:
    """What a supporter of that side may choose from, beside any big debt for a rescue."""
    config = board.config
    erasures: list[int] = []
    if board.debt(seat, side, False) is not None:
        erasures.append(ERASE_SMALL)
    if board.debt(seat, side, True) is not None and board.has_leader_present(seat):
        erasures.append(ERASE_BIG)
    is_replaced = is_rescue and config.rescue_debt_replaces
    if side != board.scene.framer:
        owed = NOTHING if is_replaced else BE_OWED
    elif is_rescue and config.rules_version >= 2 and board.is_double_agent(seat):
        owed = NOTHING
    else:
        return erasures if erasures and not is_replaced else [NOTHING]
    may_choose = board.is_double_agent(seat) and config.double_agent_chooses
    return [*erasures, owed] if may_choose else [owed]


def earns_rescue_debt(board: Board, seat: int, settlement: int, is_rescue: bool) -> bool:
    """A double agent either repays a debt or is owed one, never both."""
    is_erasure = settlement in (ERASE_SMALL, ERASE_BIG)
    return is_rescue and not (is_erasure and board.is_double_agent(seat))


def rescue_debt_in_words(board: Board, side: int) -> str:
    return f"be owed a big debt by {board.organizations[side].name}"


def settlement_in_words(
    board: Board, seat: int, side: int, settlement: int, is_rescue: bool
) -> str:
    name = board.organizations[side].name
    parts: list[str] = []
    if settlement == BE_OWED:
        parts.append(f"be owed a small debt by {name}")
    elif settlement != NOTHING:
        parts.append(f"erase your {size_of(settlement == ERASE_BIG)} debt to {name}")
    if earns_rescue_debt(board, seat, settlement, is_rescue):
        parts.append(rescue_debt_in_words(board, side))
    return " and ".join(parts) or "leave your debts as they are"


def is_rescuer(board: Board, seat: int) -> bool:
    return board.scene.was_rescue and board.scene.parts[seat].side == board.scene.winner


def settlements_now(board: Board, seat: int) -> list[int]:
    return settlements(board, seat, board.scene.parts[seat].side, is_rescuer(board, seat))


def _occasion(board: Board) -> str:
    """How the reason for a new debt ends."""
    where = board.scene.setting.get("where", "")
    if not where:
        return "."
    if board.config.rules_version < 2 and board.scene.script == UNSCRIPTED:
        return f" at {where[:LONGEST_NAME]}."
    return f" {located(where)}".rstrip() + "."


def settle(board: Board, seat: int, settlement: int) -> None:
    side = board.scene.parts[seat].side
    is_owed_big = earns_rescue_debt(board, seat, settlement, is_rescuer(board, seat))
    occasion = _occasion(board)
    if settlement == BE_OWED:
        add_debt(board, Debt(side, seat, False, f"Timely help{occasion}"))
    elif settlement != NOTHING:
        debt = board.debt(seat, side, settlement == ERASE_BIG)
        assert debt is not None
        board.debts.remove(debt)
        if board.events is not None:
            data = {"debtor": seat, "creditor": side, "is_big": debt.is_big}
            words: Words = [seat, f" has repaid a {size_of(debt.is_big)} debt to ", side, "."]
            board.tell("repaid", words, data, beats=1)
    if is_owed_big:
        add_debt(board, Debt(side, seat, True, f"A rescue{occasion}"))


class SettleDebts(Step[Board]):
    NAME: Final = "settle_debts"
    RULE = "Only a debt that you owe can be erased, and a big one only with your Leader present."
    TASK = "settle the debts"

    def moves(self, board: Board, seat: int) -> list[int]:
        return settlements_now(board, seat)

    def every_move(self, board: Board) -> dict[int, str]:
        return {
            ERASE_SMALL: "erase a small debt",
            ERASE_BIG: "erase a big debt",
            BE_OWED: "be owed",
            NOTHING: "nothing",
        }

    def play(self, board: Board, seat: int, move: int) -> None:
        settle(board, seat, move)

    def describe(self, board: Board, seat: int, move: int) -> Action:
        side = board.scene.parts[seat].side
        words = settlement_in_words(board, seat, side, move, is_rescuer(board, seat))
        is_erasure = move in (ERASE_SMALL, ERASE_BIG)
        action_id = f"erase:{size_of(move == ERASE_BIG)}" if is_erasure else "accrue"
        return explained(action_id, words[0].upper() + words[1:])
