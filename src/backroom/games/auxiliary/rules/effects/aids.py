"""Effects that help a mission: on a failed roll, or before the first enemy."""

from typing import ClassVar, Final

from mypy_extensions import mypyc_attr

from ...present import narration
from ...state import vocabulary as words
from ...state.board import Board
from ...state.names import ENEMY_DECK
from ...state.odds import chance_below
from ...state.pieces import Mission, ScoutedEnemy
from ...state.sentences import Sentence
from ...state.vocabulary import Names
from .. import rolls
from .effect import OPTIONAL, UNUSED, Effect, Play
from .wording import Wording

Preview = tuple[str, float | None]
"""A line on what playing a card now would do, and any chance that the line speaks of."""

INFLUENCE_PER_PIP: Final = 0.42
_BOUND_TO_ENEMY_TYPE: Final = 0.45
_UNDER_A_CONDITION: Final = 0.6
_MOST_USEFUL_PIPS: Final = 7
_ROLL_AGAIN_PIPS: Final = 4.2
_BONUS_FOR_A_PIP: Final = 3
_SHRUG_OFF_PIPS: Final = 4.6
_PIPS_PER_ENEMY_SEEN: Final = 1.1


@mypyc_attr(allow_interpreted_subclasses=True)
class Aid(Effect):
    NEEDS: ClassVar[Names] = ("pips",)
    WHOM: ClassVar[Names] = (words.YOU,)

    def pips(self, sentence: Sentence) -> float:
        """To a bot, it is about as good as a card that lowers any roll by so much."""
        raise NotImplementedError


@mypyc_attr(allow_interpreted_subclasses=True)
class RollAid(Aid):
    """It is passed over if an earlier sentence has got the roll past."""

    NEEDS: ClassVar[Names] = ("preview", "chance_past")
    MOMENTS: ClassVar[Names] = (words.ROLL_FAILS,)

    def preview(self, board: Board, mission: Mission, sentence: Sentence) -> Preview:
        raise NotImplementedError

    def lowers_by(self, mission: Mission, amount: int) -> int:
        """What it is certain to take off the roll."""
        return 0

    def chance_past(self, sentence: Sentence, number: int, sides: int) -> float:
        """If it lowers nothing: the chance that one die then gets past this number, unharmed."""
        raise NotImplementedError


@mypyc_attr(allow_interpreted_subclasses=True)
class Lowering(RollAid):
    """It takes something off a failed roll, and need only say how much."""

    NEEDS: ClassVar[Names] = ("lowers_by",)

    def lowers_by(self, mission: Mission, amount: int) -> int:
        raise NotImplementedError

    def act(self, play: Play, seat: int, sentence: Sentence, amount: int) -> None:
        mission = play.board.current_mission()
        rolls.lower(play.board, mission, self.lowers_by(mission, amount))

    def preview(self, board: Board, mission: Mission, sentence: Sentence) -> Preview:
        """All of a card's lowering is previewed together."""
        return "", None

    def chance_past(self, sentence: Sentence, number: int, sides: int) -> float:
        return 0.0


class LowerRoll(Lowering):
    NAME: Final = "lower_roll"

    def text(self, say: Wording) -> str:
        amount = say.sentence.amount
        lowering = f"lower it by {amount} more" if say.is_repeat else f"lower a roll by {amount}"
        return f"{lowering}{say.each()}{say.bounds()}"

    def lowers_by(self, mission: Mission, amount: int) -> int:
        return amount

    def pips(self, sentence: Sentence) -> float:
        return float(min(sentence.amount, _MOST_USEFUL_PIPS))


class RollAgain(RollAid):
    NAME: Final = "roll_again"
    AMOUNT: ClassVar[str] = OPTIONAL

    def text(self, say: Wording) -> str:
        amount = say.sentence.amount
        bonus = f", and lower the new roll by {amount}" if amount else ""
        return f"roll again{say.bounds()}{bonus}"

    def act(self, play: Play, seat: int, sentence: Sentence, amount: int) -> None:
        rolls.roll(play.board, play.board.current_mission(), sentence.amount)

    def preview(self, board: Board, mission: Mission, sentence: Sentence) -> Preview:
        number = rolls.number_to_beat(board, mission) + sentence.amount
        dice = rolls.dice_rolled(board, mission)
        return "to get past", chance_below(number, board.config.mission_die, dice)

    def chance_past(self, sentence: Sentence, number: int, sides: int) -> float:
        return chance_below(number + sentence.amount, sides)

    def pips(self, sentence: Sentence) -> float:
        return _ROLL_AGAIN_PIPS + sentence.amount / _BONUS_FOR_A_PIP


class ShrugOff(RollAid):
    NAME: Final = "shrug_off"
    AMOUNT: ClassVar[str] = UNUSED

    def text(self, say: Wording) -> str:
        return f"take no harm from a failed roll{say.bounds()}. Then press on or abandon"

    def act(self, play: Play, seat: int, sentence: Sentence, amount: int) -> None:
        narration.mission_turned(play.board, "hit", "shrugs off the hit")
        play.is_spared = True

    def preview(self, board: Board, mission: Mission, sentence: Sentence) -> Preview:
        return "No cell is harmed.", None

    def chance_past(self, sentence: Sentence, number: int, sides: int) -> float:
        """By pressing on."""
        return chance_below(number, sides)

    def pips(self, sentence: Sentence) -> float:
        return _SHRUG_OFF_PIPS


class LookAhead(Aid):
    NAME: Final = "look_ahead"
    CAN_COUNT: ClassVar[bool] = False
    MOMENTS: ClassVar[Names] = (words.MISSION_BEGINS,)
    WORTH: ClassVar[float] = 0.4

    def text(self, say: Wording) -> str:
        return f"look at the next {say.amount('enemy card')} and discard any"

    def act(self, play: Play, seat: int, sentence: Sentence, amount: int) -> None:
        board = play.board
        while len(board.scouted) < amount and board.decks[ENEMY_DECK].available() > 0:
            board.scouted.append(ScoutedEnemy(board.draw(ENEMY_DECK, seat), []))
        board.looking_at = max(board.looking_at, min(amount, len(board.scouted)))
        for place in range(board.looking_at):
            enemy = board.scouted[place]
            if seat not in enemy.seen_by:
                board.scouted[place] = ScoutedEnemy(enemy.card, [*enemy.seen_by, seat])
        narration.saw(board, seat, [enemy.card for enemy in board.scouted[: board.looking_at]])

    def pips(self, sentence: Sentence) -> float:
        return _PIPS_PER_ENEMY_SEEN * sentence.amount


def pips_for(effect: Effect, sentence: Sentence) -> float:
    """What a sentence of an item or a tactic is worth to a bot, wherever it holds."""
    if isinstance(effect, Aid):
        pips = effect.pips(sentence)
    else:
        sign = 1 if sentence.whom == words.YOU else 0 if sentence.whom == words.ALL_FACTIONS else -1
        pips = max(0.0, sign * effect.WORTH * max(1, sentence.amount) / INFLUENCE_PER_PIP)
    if sentence.condition:
        pips *= _UNDER_A_CONDITION
    return pips * _BOUND_TO_ENEMY_TYPE if sentence.against else pips
