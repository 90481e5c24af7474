"""Influence cards, which are played as soon as they are kept."""

from typing import ClassVar, Final

from mypy_extensions import mypyc_attr

from backroom.core.wording import counted

from ...present import narration
from ...state.board import Board
from ...state.cards import Card
from ...state.names import area_in_words
from ..recruitment import recruit
from ..track import change_influence, reward
from .effect import Effect, Names


def reward_text(card: Card) -> str:
    influence = f"Gain {card.influence} influence. " if card.influence else ""
    steps = f"The track falls {counted(card.steps, 'step')}." if card.steps else ""
    return (influence + steps).strip()


@mypyc_attr(allow_interpreted_subclasses=True)
class InfluenceEffect(Effect):
    """It does one thing `first`, and then pays the card's influence and track steps."""

    NEEDS: ClassVar[Names] = ("first_text", "first")
    ALLOWS: ClassVar[Names] = ("influence", "steps")

    def text(self, card: Card) -> str:
        return f"{self.first_text(card)} {reward_text(card)}".strip()

    def play(self, board: Board, seat: int, card: Card) -> None:
        narration.tell_card(board, "influence_card", seat, "keeps and at once plays", card, beats=3)
        board.discard_face_up(card)
        self.first(board, seat, card)
        reward(board, seat, card.influence, card.steps)

    def first_text(self, card: Card) -> str:
        raise NotImplementedError

    def first(self, board: Board, seat: int, card: Card) -> None:
        raise NotImplementedError


class PlainInfluence(InfluenceEffect):
    NAME: Final = "influence"
    REQUIRES = ("influence",)

    def first_text(self, card: Card) -> str:
        return ""

    def first(self, board: Board, seat: int, card: Card) -> None:
        pass


class Recruit(InfluenceEffect):
    NAME: Final = "recruit"

    def first_text(self, card: Card) -> str:
        return "Recruit for free."

    def first(self, board: Board, seat: int, card: Card) -> None:
        recruit(board, seat)


class Scout(InfluenceEffect):
    NAME: Final = "scout"
    REQUIRES = ("amount", "location")

    def first_text(self, card: Card) -> str:
        markers = counted(card.amount, "reconnaissance marker")
        return f"Take {markers} for {area_in_words(card.area)}."

    def first(self, board: Board, seat: int, card: Card) -> None:
        board.factions[seat].markers[card.area] += card.amount
        narration.tell_count(board, "markers", seat, "takes", card.amount, "reconnaissance marker")


class Discredit(InfluenceEffect):
    NAME: Final = "discredit"
    REQUIRES = ("amount",)

    def first_text(self, card: Card) -> str:
        return f"Each faction ahead of you loses {card.amount} influence."

    def first(self, board: Board, seat: int, card: Card) -> None:
        for rival in board.turn_order():
            if board.factions[rival].influence > board.factions[seat].influence:
                change_influence(board, rival, -card.amount)


class Renown(InfluenceEffect):
    NAME: Final = "renown"
    REQUIRES = ("amount",)

    def first_text(self, card: Card) -> str:
        return f"Gain {card.amount} influence for each mission you have completed."

    def first(self, board: Board, seat: int, card: Card) -> None:
        change_influence(board, seat, card.amount * board.factions[seat].missions_completed)
