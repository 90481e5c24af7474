"""Carries out sentences. Every card, power and location comes through here.

Only a cell's own action or a card sets sentences off, never another sentence, so none can loop.
"""

from ..present import narration
from ..state import vocabulary as words
from ..state.board import Board
from ..state.cards import Card
from ..state.names import NO_AREA
from ..state.pieces import Condition, Mission
from ..state.reckoning import amount_for
from ..state.sentences import Holder, Sentence
from . import rolls
from .effects.catalogue import EFFECTS, ROLL_AIDS
from .effects.effect import Play
from .track import change_influence, lower_track


def _is_due(sentence: Sentence, moment: str, area: int, mission: Mission | None) -> bool:
    enemy = None if mission is None else mission.enemy
    if sentence.when != moment:
        return False
    if sentence.modifies != words.UNMODIFIED:  # its bounds say where it holds, not when
        return True
    return sentence.holds_at(area) and (enemy is None or sentence.holds_against(enemy.enemy_type))


def carry_out(play: Play, holder: Holder, moment: str, is_announced: bool = True) -> None:
    """Sentence by sentence, and faction by faction in turn order."""
    board = play.board
    for sentence in holder.sentences:
        if not _is_due(sentence, moment, play.area, play.mission):
            continue
        if sentence.effect in ROLL_AIDS and rolls.is_past(board, board.current_mission()):
            continue
        seats = [play.owner] if sentence.whom == words.YOU else board.turn_order()
        amounts = [amount_for(board, sentence, play.owner, seat, play.mission) for seat in seats]
        for place, amount in enumerate(amounts):
            if amount > 0:
                if not is_announced:
                    narration.took_effect(board, play.owner, holder)
                    is_announced = True
                EFFECTS[sentence.effect].act(play, seats[place], sentence, amount)


def holders_for(board: Board, seat: int, area: int, mission: Card | None) -> list[Holder]:
    """Those whose sentences a faction's action may set off, in the order of ruling A25."""
    holders: list[Holder] = [] if mission is None else [mission]
    if area != NO_AREA:
        holders.append(board.config.areas.location(area))
    holders.append(board.config.factions[board.factions[seat].colour])
    return holders


def set_off(
    board: Board, moment: str, seat: int, area: int = NO_AREA, mission: Mission | None = None
) -> int:
    """Carry out what is due when a faction does something. Gives the steps for the track."""
    if not board.config.has_triggers:
        return 0
    play = Play(board, seat, area, mission)
    if mission is not None and mission.enemy is not None:
        carry_out(play, mission.enemy, moment, False)
    for holder in holders_for(board, seat, area, None if mission is None else mission.card):
        carry_out(play, holder, moment, False)
    return play.steps


def reward(board: Board, moment: str, seat: int, influence: int, steps: int) -> None:
    """The last thing that an operation does. It may end the game, or leave crackdowns due."""
    change_influence(board, seat, influence)
    lower_track(board, seat, steps + set_off(board, moment, seat))


def play_influence_card(board: Board, seat: int, card: Card) -> None:
    narration.tell_card(board, "influence_card", seat, "keeps and at once plays", card, beats=3)
    play = Play(board, seat, NO_AREA, None)
    carry_out(play, card, words.KEPT)
    put_away(board, card, seat)
    lower_track(board, seat, play.steps)


def put_away(board: Board, card: Card, played_by: int) -> None:
    """A card with a modifier stays in force."""
    if any(sentence.modifies != words.UNMODIFIED for sentence in card.sentences):
        board.conditions.append(Condition(card, board.turn + 1, played_by))
    else:
        board.discard_face_up(card)


def amount_on_mission(board: Board, mission: Mission, sentence: Sentence, moment: str) -> int:
    """How much of an item's or a tactic's sentence would be done now, to all factions together."""
    if not _is_due(sentence, moment, mission.card.area, mission):
        return 0
    if sentence.whom == words.YOU:
        return amount_for(board, sentence, mission.seat, mission.seat, mission)
    seats = range(board.config.players)
    return sum([amount_for(board, sentence, mission.seat, seat, mission) for seat in seats])


def playable(board: Board, mission: Mission, cards: list[Card], moment: str) -> list[Card]:
    """Those of these cards that are items or tactics, and would do something now."""
    found: list[Card] = []
    for card in cards:
        if card.role != words.MISSION:
            for sentence in card.sentences:
                if amount_on_mission(board, mission, sentence, moment) > 0:
                    found.append(card)
                    break
    return found


def certain_lowering(board: Board, mission: Mission, card: Card) -> int:
    """What a card would take off the failed roll, before anything else that it does to it."""
    total = 0
    for sentence in card.sentences:
        amount = amount_on_mission(board, mission, sentence, words.ROLL_FAILS)
        if amount > 0 and sentence.effect in ROLL_AIDS:
            lowering = ROLL_AIDS[sentence.effect].lowers_by(mission, amount)
            if lowering == 0:
                break
            total += lowering
    return total


def other_roll_aid(board: Board, mission: Mission, card: Card) -> Sentence | None:
    """The first sentence that would do something to the failed roll besides lowering it."""
    for sentence in card.sentences:
        amount = amount_on_mission(board, mission, sentence, words.ROLL_FAILS)
        aid = ROLL_AIDS.get(sentence.effect)
        if amount > 0 and aid is not None and aid.lowers_by(mission, amount) == 0:
            return sentence
    return None
