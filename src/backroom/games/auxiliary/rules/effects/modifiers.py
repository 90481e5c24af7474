"""The effects of crackdown cards."""

from typing import ClassVar, Final

from backroom.core.wording import counted

from ...present import narration
from ...state import names
from ...state.board import ALERT, CLOSE, REINFORCE, SHORTAGE, Board
from ...state.cards import MISSION, Card, in_order
from ..track import change_influence
from .effect import Effect, Names, at_area

_DRAW_AREAS: Final[Names] = names.AREA_IDS[names.PROCUREMENT : names.PROPAGANDA]
_UNTIL: Final = "Until the end of next turn,"


class Crackdown(Effect):
    NEEDS: ClassVar[Names] = ("strike",)

    def strike(self, board: Board, seat: int, card: Card) -> None:
        """What it does to one faction. A choice that it leaves belongs to the step `Comply`."""
        raise NotImplementedError


class Lasting(Crackdown):
    """A condition that stays in force. The other chapters heed it, through `Board`."""

    NEEDS: ClassVar[Names] = ()

    def strike(self, board: Board, seat: int, card: Card) -> None:
        pass


class Close(Lasting):
    NAME: Final = CLOSE
    REQUIRES = ("area",)

    def text(self, card: Card) -> str:
        return f"{_UNTIL} {names.area_in_words(card.area)} is closed. Cells there come back unused."

    def strike(self, board: Board, seat: int, card: Card) -> None:
        for spot in board.config.spots_of_area[card.area]:
            if board.spots[spot] == seat:
                board.send_home(spot)
                narration.tell_spot(board, "struck", seat, "must call a cell back from", spot)


class _Penalty(Lasting):
    """It makes something harder by an amount, everywhere or in one area."""

    REQUIRES = ("amount",)
    ALLOWS = ("area",)
    AREAS = names.LOCATION_IDS


class Alert(_Penalty):
    NAME: Final = ALERT

    def text(self, card: Card) -> str:
        return f"{_UNTIL} every enemy's number is {card.amount} lower{at_area(card)}."


class Reinforce(_Penalty):
    NAME: Final = REINFORCE

    def text(self, card: Card) -> str:
        more = "1 more enemy" if card.amount == 1 else f"{card.amount} more enemies"
        return f"{_UNTIL} missions{at_area(card)} face {more}."


class Shortage(_Penalty):
    NAME: Final = SHORTAGE
    AREAS = _DRAW_AREAS

    def text(self, card: Card) -> str:
        return f"{_UNTIL} draw {counted(card.amount, 'card')} fewer{at_area(card)}, but at least 1."


class Sweep(Crackdown):
    NAME: Final = "sweep"
    REQUIRES = ("area",)

    def text(self, card: Card) -> str:
        return f"Every cell still{at_area(card)} goes to the sleeper area without acting."

    def strike(self, board: Board, seat: int, card: Card) -> None:
        for spot in board.config.spots_of_area[card.area]:
            if board.spots[spot] == seat:
                send_to_sleep(board, seat, spot)


class Arrest(Crackdown):
    NAME: Final = "arrest"
    REQUIRES = ("amount",)

    def text(self, card: Card) -> str:
        return f"Each faction loses {counted(card.amount, 'sleeper cell')}."

    def strike(self, board: Board, seat: int, card: Card) -> None:
        faction = board.factions[seat]
        lost = min(card.amount, faction.sleepers)
        faction.sleepers -= lost
        faction.spare += lost
        narration.tell_count(board, "arrest", seat, "loses", lost, "sleeper cell")


class Reprisal(Crackdown):
    NAME: Final = "reprisal"
    REQUIRES = ("amount",)

    def text(self, card: Card) -> str:
        return f"Each faction loses {card.amount} influence for each mission it has completed."

    def strike(self, board: Board, seat: int, card: Card) -> None:
        change_influence(board, seat, -card.amount * board.factions[seat].missions_completed)


class NewRoutines(Crackdown):
    NAME: Final = "new_routines"

    def text(self, card: Card) -> str:
        return "Each faction discards all its reconnaissance markers."

    def strike(self, board: Board, seat: int, card: Card) -> None:
        faction = board.factions[seat]
        lost = sum(faction.markers)
        faction.markers = [0] * names.AREA_COUNT
        narration.tell_count(board, "markers_lost", seat, "loses", lost, "reconnaissance marker")


class Expose(Crackdown):
    NAME: Final = "expose"

    def text(self, card: Card) -> str:
        return "Each faction shows the missions in its hand."

    def strike(self, board: Board, seat: int, card: Card) -> None:
        faction = board.factions[seat]
        missions = in_order([held for held in faction.hand if held.role == MISSION])
        faction.shown = [held for held in faction.shown if held.role != MISSION] + missions
        narration.showed(board, seat, missions)


class Confiscate(Crackdown):
    """The card's area names the deck."""

    NAME: Final = "confiscate"
    REQUIRES = ("amount", "area")
    AREAS = _DRAW_AREAS

    def text(self, card: Card) -> str:
        cards = counted(card.amount, f"{names.AREA_IDS[card.area]} card")
        return f"Each faction discards {cards} of its choice, face up."

    def strike(self, board: Board, seat: int, card: Card) -> None:
        held = board.factions[seat].cards_from(names.deck_of(card.area))
        board.must_comply.extend([seat] * min(card.amount, held))


class Raid(Crackdown):
    NAME: Final = "raid"
    REQUIRES = ("amount",)

    def text(self, card: Card) -> str:
        return (
            f"Each faction with {card.amount} or more active cells sends one of its choice "
            "to the sleeper area."
        )

    def strike(self, board: Board, seat: int, card: Card) -> None:
        if board.active_cells(seat) >= card.amount:
            board.must_comply.append(seat)


def send_to_sleep(board: Board, seat: int, spot: int) -> None:
    board.lift(spot).sleepers += 1
    narration.tell_spot(board, "struck", seat, "sends to the sleeper area the cell at", spot)
