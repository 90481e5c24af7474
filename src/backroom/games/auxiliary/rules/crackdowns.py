"""Crackdowns, and the choices that they and other sentences leave to a faction."""

from typing import Final

from backroom.core.data import EVERYONE, NOBODY
from backroom.core.decisions import Action, explained
from backroom.core.engine.step import Step

from ..present import narration
from ..state.board import Board
from ..state.cards import distinct_indexes
from ..state.moves import READY_CELL, card_action, named_by_card
from ..state.names import CRACKDOWN_DECK, NO_AREA, deck_of
from ..state.sentences import Sentence
from ..state.vocabulary import RED_LINE_CROSSED
from .effects.deeds import send_to_sleep
from .effects.effect import Play
from .executor import carry_out, put_away, set_off


def proceed(board: Board) -> None:
    """Ask for the next choice that can be made, put the crackdown away, or draw the next."""
    card = board.crackdown
    if board.must_comply:
        seat = board.must_comply[0].seat
        if _ways_to_comply(board, seat):
            board.ask(Comply.NAME, seat)
        else:
            board.must_comply.pop(0)
    elif card is not None:
        board.crackdown = None
        put_away(board, card, NOBODY)
        for seat in board.turn_order():
            set_off(board, RED_LINE_CROSSED, seat)
    else:
        board.crackdowns_due -= 1
        if board.decks[CRACKDOWN_DECK].available() > 0:
            _draw_crackdown(board)


def _draw_crackdown(board: Board) -> None:
    card = board.draw(CRACKDOWN_DECK, EVERYONE)
    board.crackdown = card
    narration.crackdown_drawn(board, card)
    carry_out(Play(board, NOBODY, NO_AREA, None), card, RED_LINE_CROSSED)


def lift_expired_conditions(board: Board) -> None:
    for condition in board.conditions:
        if condition.last_turn == board.turn:
            board.discard_face_up(condition.card)
            narration.condition_lifted(board, condition.card)
    board.conditions = [kept for kept in board.conditions if kept.last_turn > board.turn]


def _demanded_by(board: Board) -> Sentence:
    return board.must_comply[0].sentence


def is_giving_up_a_cell(board: Board) -> bool:
    return bool(board.must_comply) and board.must_comply[0].is_for_a_cell()


def _ways_to_comply(board: Board, seat: int) -> list[int]:
    faction = board.factions[seat]
    if is_giving_up_a_cell(board):
        placed = [spot for spot, owner in enumerate(board.spots) if owner == seat]
        return [READY_CELL, *placed] if faction.ready > 0 else placed
    deck = deck_of(_demanded_by(board).area)
    return distinct_indexes([card for card in faction.hand if card.deck == deck])


class Comply(Step[Board]):
    """To give up a cell, a move is a spot or `READY_CELL`. Otherwise it is a card to discard."""

    NAME: Final = "comply"

    def task(self, board: Board) -> str:
        return "give up a cell" if is_giving_up_a_cell(board) else "discard a card"

    def prompt(self, board: Board, seat: int) -> str:
        if is_giving_up_a_cell(board):
            return f"{_demanded_by(board).source}: choose a cell to send to the sleeper area."
        return f"{_demanded_by(board).source}: choose a card to discard."

    def moves(self, board: Board, seat: int) -> list[int]:
        return _ways_to_comply(board, seat)

    def every_move(self, board: Board) -> dict[int, str]:
        """The moves that give up a cell have names of their own, in the encoding."""
        return named_by_card(board.config.cards_to_hold, "discard")

    def play(self, board: Board, seat: int, move: int) -> None:
        is_a_cell = is_giving_up_a_cell(board)
        board.must_comply.pop(0)
        faction = board.factions[seat]
        if not is_a_cell:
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
        if not is_giving_up_a_cell(board):
            return card_action("discard", board.card(move), f"Discard {board.card(move).name}")
        if move == READY_CELL:
            return explained("sleep:ready", "A cell from your hand")
        config = board.config
        area = config.area_of_spot[move]
        spot = f"{config.areas.ids[area]}:{move - config.first_spots[area] + 1}"
        label = f"The cell at {narration.spot_in_words(board, move)}"
        return explained(f"sleep:{spot}", label, "It will not act.", spot=move)

    def why_not(self, board: Board, seat: int, verb: str, target: str) -> str:
        card = board.crackdown
        if card is None:
            return f"First you must {self.task(board)}, because of {_demanded_by(board).source}."
        return f"Every faction must comply with {card.name}. {card.text}"
