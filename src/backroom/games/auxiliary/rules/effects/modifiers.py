"""Effects that stay in force. The other chapters heed them, through `state/reckoning.py`.

A power's or a location's holds all game, and a card's until the end of the next turn.
"""

from typing import ClassVar, Final

from ...present import narration
from ...state import vocabulary as words
from ...state.names import NO_AREA
from ...state.sentences import Sentence
from ...state.vocabulary import Names
from .effect import A_DECK, OPTIONAL, REQUIRED, UNUSED, Effect, Play
from .wording import Wording


class Modifier(Effect):
    NEEDS: ClassVar[Names] = ("MODIFIES",)
    MOMENTS: ClassVar[Names] = (words.ALWAYS, words.KEPT, words.RED_LINE_CROSSED)
    MODIFIES: ClassVar[int] = words.UNMODIFIED
    SIGN: ClassVar[int] = 1

    def act(self, play: Play, seat: int, sentence: Sentence, amount: int) -> None:
        pass


class _EnemyNumbers(Modifier):
    MODIFIES: ClassVar[int] = words.ENEMY_NUMBERS

    def text(self, say: Wording) -> str:
        change = f"{say.sentence.amount} {'higher (easier)' if self.SIGN > 0 else 'lower (harder)'}"
        only = f", against {say.sentence.against} only" if say.sentence.against else ""
        each = f",{say.each()}" if say.each() else ""
        if not (say.binds_all or say.is_yours):
            return f"{say.does('find')} every enemy's number {change}{say.at()}{only}{each}"
        for_you = "" if say.binds_all else " for you"
        return f"every enemy's number is {change}{for_you}{say.at()}{only}{each}"


class HarderEnemies(_EnemyNumbers):
    NAME: Final = "harder_enemies"
    SIGN: ClassVar[int] = -1
    WORTH: ClassVar[float] = -0.4


class EasierEnemies(_EnemyNumbers):
    NAME: Final = "easier_enemies"
    WORTH: ClassVar[float] = 0.4


class _MissionStrength(Modifier):
    MODIFIES: ClassVar[int] = words.MISSION_STRENGTH

    def text(self, say: Wording) -> str:
        whose = "" if say.binds_all else "your " if say.is_yours else "the "
        of_whom = f" of {say.subject()}" if whose == "the " else ""
        change = "more" if self.SIGN > 0 else "fewer"
        enemies = say.amount(f"{change} enemy", f"{change} enemies")
        least = ", but at least 1" if self.SIGN < 0 else ""
        return f"{whose}missions{of_whom}{say.at()} face {enemies}{say.each()}{least}"


class MoreEnemies(_MissionStrength):
    NAME: Final = "more_enemies"
    WORTH: ClassVar[float] = -1.0


class FewerEnemies(_MissionStrength):
    NAME: Final = "fewer_enemies"
    SIGN: ClassVar[int] = -1
    WORTH: ClassVar[float] = 1.0


class _CardsDrawn(Modifier):
    MODIFIES: ClassVar[int] = words.CARDS_DRAWN
    AREA: ClassVar[str] = OPTIONAL
    AREAS: ClassVar[str] = A_DECK

    def text(self, say: Wording) -> str:
        draw = "draw" if say.binds_all else say.does("draw")
        cards = f"{say.amount('card')} {'more' if self.SIGN > 0 else 'fewer'}"
        anywhere = "" if say.role == words.CRACKDOWN else " whenever a cell draws"
        where = anywhere if say.sentence.area == NO_AREA else f" at {say.area()}"
        least = ", but at least 1" if self.SIGN < 0 else ""
        return f"{draw} {cards}{where}{say.each()}{least}"


class DrawMore(_CardsDrawn):
    NAME: Final = "draw_more"
    WORTH: ClassVar[float] = 0.4


class DrawFewer(_CardsDrawn):
    NAME: Final = "draw_fewer"
    SIGN: ClassVar[int] = -1
    WORTH: ClassVar[float] = -0.4


class Close(Modifier):
    """Only a card closes an area, so no closure lasts for ever."""

    NAME: Final = "close"
    MODIFIES: ClassVar[int] = words.CLOSURE
    AMOUNT: ClassVar[str] = UNUSED
    AREA: ClassVar[str] = REQUIRED
    MOMENTS: ClassVar[Names] = (words.KEPT, words.RED_LINE_CROSSED)
    WHOM: ClassVar[Names] = (words.ALL_FACTIONS,)
    WORTH: ClassVar[float] = -0.5

    def text(self, say: Wording) -> str:
        return f"{say.area()} is closed. Cells there come back unused"

    def act(self, play: Play, seat: int, sentence: Sentence, amount: int) -> None:
        board = play.board
        for spot in board.config.spots_of_area[sentence.area]:
            if board.spots[spot] == seat:
                board.send_home(spot)
                narration.tell_spot(board, "struck", seat, "must call a cell back from", spot)
