"""Effects that are done at once, to a faction's influence, cells, markers or cards."""

from typing import ClassVar, Final

from ...present import narration
from ...state import vocabulary as words
from ...state.board import Board
from ...state.cards import Card, in_order
from ...state.names import NO_AREA, deck_of
from ...state.pieces import Demand
from ...state.sentences import Sentence
from ...state.vocabulary import Names
from ..recruitment import recruit
from ..track import change_influence
from .effect import A_DECK, A_LOCATION, OPTIONAL, REQUIRED, UNUSED, Effect, Play
from .wording import Wording

_DEEDS_OF_A_TURN: Final[Names] = (
    words.KEPT,
    words.TURN_BEGINS,
    words.RECRUITED,
    words.PROPAGANDA_HEARD,
    words.RECONNOITRED,
    *words.MISSION_ENDS,
)


class GainInfluence(Effect):
    NAME: Final = "gain_influence"
    WORTH: ClassVar[float] = 1.0

    def text(self, say: Wording) -> str:
        return f"{say.does('gain')} {say.sentence.amount} influence{say.each()}"

    def act(self, play: Play, seat: int, sentence: Sentence, amount: int) -> None:
        change_influence(play.board, seat, amount)


class LoseInfluence(Effect):
    NAME: Final = "lose_influence"
    WORTH: ClassVar[float] = -1.0

    def text(self, say: Wording) -> str:
        return f"{say.does('lose')} {say.sentence.amount} influence{say.each()}"

    def act(self, play: Play, seat: int, sentence: Sentence, amount: int) -> None:
        change_influence(play.board, seat, -amount)


class LowerTrack(Effect):
    """Never in the middle of a mission, and never by a crackdown (ruling A15)."""

    NAME: Final = "lower_track"
    MOMENTS: ClassVar[Names] = _DEEDS_OF_A_TURN
    WHOM: ClassVar[Names] = (words.YOU,)

    def text(self, say: Wording) -> str:
        return f"the track falls {say.amount('step')}{say.each()}"

    def act(self, play: Play, seat: int, sentence: Sentence, amount: int) -> None:
        play.steps += amount


class Recruit(Effect):
    NAME: Final = "recruit"
    AMOUNT: ClassVar[str] = UNUSED
    WORTH: ClassVar[float] = 1.6

    def text(self, say: Wording) -> str:
        return f"{say.does('recruit')} for free"

    def act(self, play: Play, seat: int, sentence: Sentence, amount: int) -> None:
        recruit(play.board, seat)


class LoseSleepers(Effect):
    NAME: Final = "lose_sleepers"
    WORTH: ClassVar[float] = -0.8

    def text(self, say: Wording) -> str:
        return f"{say.does('lose')} {say.amount('sleeper cell')}{say.each()}"

    def act(self, play: Play, seat: int, sentence: Sentence, amount: int) -> None:
        faction = play.board.factions[seat]
        lost = min(amount, faction.sleepers)
        faction.sleepers -= lost
        faction.spare += lost
        narration.tell_count(play.board, "arrest", seat, "loses", lost, "sleeper cell")


class SleepACell(Effect):
    """The step `Comply` asks which."""

    NAME: Final = "sleep_a_cell"
    AMOUNT: ClassVar[str] = UNUSED
    WORTH: ClassVar[float] = -2.5

    def text(self, say: Wording) -> str:
        return f"{say.does('send')} an active cell of {say.own} choice to the sleeper area"

    def act(self, play: Play, seat: int, sentence: Sentence, amount: int) -> None:
        play.board.must_comply.append(Demand(seat, sentence))


class Sweep(Effect):
    NAME: Final = "sweep"
    AMOUNT: ClassVar[str] = UNUSED
    AREA: ClassVar[str] = REQUIRED
    MOMENTS: ClassVar[Names] = tuple(
        [it for it in Effect.MOMENTS if it not in (words.GAME_BEGINS, words.TURN_BEGINS)]
    )
    WORTH: ClassVar[float] = -1.0

    def text(self, say: Wording) -> str:
        whose = "" if say.binds_all else f" of {'yours' if say.is_yours else say.subject()}"
        return f"every cell{whose} still at {say.area()} goes to the sleeper area without acting"

    def act(self, play: Play, seat: int, sentence: Sentence, amount: int) -> None:
        for spot in play.board.config.spots_of_area[sentence.area]:
            if play.board.spots[spot] == seat:
                send_to_sleep(play.board, seat, spot)


def send_to_sleep(board: Board, seat: int, spot: int) -> None:
    board.lift(spot).sleepers += 1
    narration.tell_spot(board, "struck", seat, "sends to the sleeper area the cell at", spot)


class TakeMarkers(Effect):
    """With no area, they are for the location at which it happens."""

    NAME: Final = "take_markers"
    AREA: ClassVar[str] = OPTIONAL
    AREAS: ClassVar[str] = A_LOCATION
    WORTH: ClassVar[float] = 0.4

    def text(self, say: Wording) -> str:
        markers = say.amount("reconnaissance marker")
        return f"{say.does('take')} {markers} for {say.area()}{say.each()}"

    def act(self, play: Play, seat: int, sentence: Sentence, amount: int) -> None:
        location = play.area if sentence.area == NO_AREA else sentence.area
        play.board.factions[seat].markers[location] += amount
        narration.tell_count(play.board, "markers", seat, "takes", amount, "reconnaissance marker")


class LoseMarkers(Effect):
    NAME: Final = "lose_markers"
    AMOUNT: ClassVar[str] = UNUSED
    WORTH: ClassVar[float] = -0.7

    def text(self, say: Wording) -> str:
        return f"{say.does('discard')} all {say.own} reconnaissance markers"

    def act(self, play: Play, seat: int, sentence: Sentence, amount: int) -> None:
        board = play.board
        faction = board.factions[seat]
        lost = sum(faction.markers)
        faction.markers = [0] * board.config.area_count
        narration.tell_count(board, "markers_lost", seat, "loses", lost, "reconnaissance marker")


class TakeCards(Effect):
    """Influence cards cannot be held, so they are shown, set aside and discarded (ruling A26)."""

    NAME: Final = "take_cards"
    AREA: ClassVar[str] = REQUIRED
    AREAS: ClassVar[str] = A_DECK
    WORTH: ClassVar[float] = 1.3

    def text(self, say: Wording) -> str:
        return f"{say.does('take')} {say.amount(say.deck())} from the deck{say.each()}"

    def act(self, play: Play, seat: int, sentence: Sentence, amount: int) -> None:
        board, deck = play.board, deck_of(sentence.area)
        taken: list[Card] = []
        set_aside: list[Card] = []
        while len(taken) < amount and board.decks[deck].available() > 0:
            card = board.draw(deck, seat)
            (set_aside if card.role == words.INFLUENCE else taken).append(card)
        board.factions[seat].hand.extend(taken)
        for card in set_aside:
            board.discard_face_up(card)
        narration.took(board, seat, deck, taken)


class Discard(Effect):
    """The step `Comply` asks which."""

    NAME: Final = "discard"
    AREA: ClassVar[str] = REQUIRED
    AREAS: ClassVar[str] = A_DECK
    WORTH: ClassVar[float] = -1.0

    def text(self, say: Wording) -> str:
        cards = say.amount(say.deck())
        return f"{say.does('discard')} {cards} of {say.own} choice{say.each()}, face up"

    def act(self, play: Play, seat: int, sentence: Sentence, amount: int) -> None:
        play.board.must_comply.extend([Demand(seat, sentence)] * amount)


class ShowMissions(Effect):
    NAME: Final = "show_missions"
    AMOUNT: ClassVar[str] = UNUSED
    WORTH: ClassVar[float] = -0.1

    def text(self, say: Wording) -> str:
        return f"{say.does('show')} the missions in {say.own} hand"

    def act(self, play: Play, seat: int, sentence: Sentence, amount: int) -> None:
        faction = play.board.factions[seat]
        missions = in_order([held for held in faction.hand if held.role == words.MISSION])
        faction.shown = [held for held in faction.shown if held.role != words.MISSION] + missions
        narration.showed(play.board, seat, missions)
