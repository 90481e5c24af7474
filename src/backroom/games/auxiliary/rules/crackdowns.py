"""Crackdowns: what happens to every faction when the track crosses a red line."""

from typing import Final

from backroom.core.data import EVERYONE
from backroom.core.decisions import Action, explained
from backroom.core.engine.step import Step

from ..present import narration
from ..state.board import Board
from ..state.cards import Card, distinct_indexes
from ..state.moves import READY_CELL, card_action, named_by_card
from ..state.names import AREA_IDS, CRACKDOWN_DECK, deck_of
from ..state.pieces import Condition
from .effects.catalogue import CRACKDOWNS
from .effects.modifiers import Confiscate, Lasting, Raid, send_to_sleep


def proceed(board: Board) -> None:
    """Ask for the next choice of the crackdown in play, put it away, or draw the next."""
    card = board.crackdown
    if card is None:
        board.crackdowns_due -= 1
        if board.decks[CRACKDOWN_DECK].available() > 0:
            _draw_crackdown(board)
    elif board.must_comply:
        board.ask(Comply.NAME, board.must_comply[0])
    else:
        board.crackdown = None
        if isinstance(CRACKDOWNS[card.effect], Lasting):
            board.conditions.append(Condition(card, board.turn + 1))
        else:
            board.discard_face_up(card)


def _draw_crackdown(board: Board) -> None:
    card = board.draw(CRACKDOWN_DECK, EVERYONE)
    board.crackdown = card
    narration.crackdown_drawn(board, card)
    for seat in board.turn_order():
        CRACKDOWNS[card.effect].strike(board, seat, card)


def lift_expired_conditions(board: Board) -> None:
    for condition in board.conditions:
        if condition.last_turn == board.turn:
            board.discard_face_up(condition.card)
            narration.condition_lifted(board, condition.card)
    board.conditions = [kept for kept in board.conditions if kept.last_turn > board.turn]


def _in_play(board: Board) -> Card:
    assert board.crackdown is not None
    return board.crackdown


class Comply(Step[Board]):
    """For a raid a move is a spot or `READY_CELL`; otherwise it is a card to discard."""

    NAME: Final = "comply"

    def task(self, board: Board) -> str:
        return "give up a cell" if _in_play(board).effect == Raid.NAME else "discard a card"

    def prompt(self, board: Board, seat: int) -> str:
        card = _in_play(board)
        if card.effect == Raid.NAME:
            return f"{card.name}: choose a cell to send to the sleeper area."
        return f"{card.name}: choose a card to discard."

    def moves(self, board: Board, seat: int) -> list[int]:
        faction = board.factions[seat]
        if _in_play(board).effect == Raid.NAME:
            placed = [spot for spot, owner in enumerate(board.spots) if owner == seat]
            return [READY_CELL, *placed] if faction.ready > 0 else placed
        deck = deck_of(_in_play(board).area)
        return distinct_indexes([card for card in faction.hand if card.deck == deck])

    def every_move(self, board: Board) -> dict[int, str]:
        """A raid's moves have names of their own, in the encoding."""
        return named_by_card(board.config.cards_to_hold, "discard")

    def play(self, board: Board, seat: int, move: int) -> None:
        board.must_comply.pop(0)
        faction = board.factions[seat]
        if _in_play(board).effect == Confiscate.NAME:
            faction.give_up(board.card(move))
            board.discard_face_up(board.card(move))
            narration.tell_card(board, "discard", seat, "discards", board.card(move))
        elif move == READY_CELL:
            faction.ready -= 1
            faction.sleepers += 1
            board.tell_seat("struck", seat, "sends a cell to the sleeper area")
        else:
            send_to_sleep(board, seat, move)

    def describe(self, board: Board, seat: int, move: int) -> Action:
        if _in_play(board).effect == Confiscate.NAME:
            return card_action("discard", board.card(move), f"Discard {board.card(move).name}")
        if move == READY_CELL:
            return explained("sleep:ready", "A cell that is not on the board")
        area = board.config.area_of_spot[move]
        place = move - board.config.spots_of_area[area][0] + 1
        label = f"The cell at {narration.spot_in_words(board, move)}"
        return explained(f"sleep:{AREA_IDS[area]}:{place}", label, "It will not act.", spot=move)

    def why_not(self, board: Board, seat: int, verb: str, target: str) -> str:
        return f"Every faction must comply with {_in_play(board).name}. {_in_play(board).text}"
