"""A mission from its first enemy to its end: rolls, modifiers, hits, and pressing on."""

from typing import ClassVar, Final

from backroom.core.data import EVERYONE
from backroom.core.decisions import Action, explained
from backroom.core.engine.step import Step
from backroom.core.wording import counted

from ..present import narration
from ..state import vocabulary as words
from ..state.board import Board
from ..state.cards import Card, distinct_indexes
from ..state.config import NO_LIMIT
from ..state.moves import (
    ABANDON,
    GO_AHEAD,
    HIT_UNHURT,
    HIT_WOUNDED,
    SPEND_MARKER,
    TAKE_THE_HIT,
    card_action,
    named_by_card,
)
from ..state.names import ENEMY_DECK, PROCUREMENT_DECK, TRAINING_DECK
from ..state.odds import chance_to_finish
from ..state.pieces import Mission
from .effects.aids import Preview
from .effects.catalogue import ROLL_AIDS
from .effects.effect import Play
from .executor import carry_out, certain_lowering, other_roll_aid, playable, set_off
from .rolls import is_past, lower, lowered_in_words, number_to_beat, roll
from .track import change_influence, lower_track

# Rolling


def face_enemies(board: Board) -> None:
    """Reveal and roll against one enemy after another, until a roll fails or all are beaten."""
    mission = board.current_mission()
    while len(mission.beaten) < mission.strength:
        if board.scouted:
            mission.enemy = board.scouted.pop(0).card
        else:
            mission.enemy = board.draw(ENEMY_DECK, EVERYONE)
        mission.roll = 0
        narration.met_enemy(board)
        if not roll(board, mission):
            _roll_failed(board, mission)
            return
        _leave_enemy_behind(board, mission)
    _complete(board, mission)


def _settle(board: Board, mission: Mission, gets_past: bool) -> None:
    if gets_past:
        _leave_enemy_behind(board, mission)
        face_enemies(board)
    else:
        _roll_failed(board, mission)


def _leave_enemy_behind(board: Board, mission: Mission) -> None:
    mission.beaten.append(mission.facing())
    board.discard_face_up(mission.facing())
    mission.enemy = None


def _roll_failed(board: Board, mission: Mission) -> None:
    """Whoever might have a modifier, for all that the others know, is asked for one."""
    faction = board.factions[mission.seat]
    cards = faction.cards_from(PROCUREMENT_DECK) + faction.cards_from(TRAINING_DECK)
    might_have_a_card = (cards > 0 or bool(mission.prerequisites)) and board.may_play_a_card()
    if might_have_a_card or faction.markers[mission.card.area] > 0:
        board.ask(ModifyRoll.NAME, mission.seat)
    else:
        _take_hit(board, mission)


def aids_for_roll(board: Board, mission: Mission) -> list[Card]:
    """The cards that can be played on the mission's failed roll."""
    if not board.may_play_a_card():
        return []
    held = mission.prerequisites + board.factions[mission.seat].hand
    return playable(board, mission, held, words.ROLL_FAILS)


def _limit_in_words(board: Board) -> str:
    limit, played = board.config.cards_per_mission, board.current_mission().cards_played
    if limit == NO_LIMIT:
        return ""
    return f"Only {counted(limit - played, 'more card' if played else 'card')} on this mission."


class ModifyRoll(Step[Board]):
    """A move from 0 up is an item or a tactic."""

    NAME: Final = "modify_roll"
    TASK = "lower the roll or take the hit"

    def prompt(self, board: Board, seat: int) -> str:
        mission = board.current_mission()
        failed = f"Your {mission.roll} is not below {number_to_beat(board, mission)}."
        if len(self.moves(board, seat)) == 1:
            return f"{failed} Nothing that you hold helps here."
        if not board.may_play_a_card():
            return f"{failed} You may play no more cards. Spend a marker, or take the hit."
        return f"{failed} Use something, or take the hit. {_limit_in_words(board)}".strip()

    def moves(self, board: Board, seat: int) -> list[int]:
        mission = board.current_mission()
        faction = board.factions[seat]
        moves = distinct_indexes(aids_for_roll(board, mission))
        if faction.markers[mission.card.area] > 0:
            moves.append(SPEND_MARKER)
        moves.append(TAKE_THE_HIT)
        return moves

    def every_move(self, board: Board) -> dict[int, str]:
        held = [card for card in board.config.cards_to_hold if card.role != words.MISSION]
        return {SPEND_MARKER: "marker", TAKE_THE_HIT: "take the hit"} | named_by_card(held)

    def play(self, board: Board, seat: int, move: int) -> None:
        mission = board.current_mission()
        if move == TAKE_THE_HIT:
            _take_hit(board, mission)
        elif move == SPEND_MARKER:
            board.tell_seat("marker", seat, "spends a reconnaissance marker")
            gets_past = lower(board, mission, board.config.recon_value)
            board.factions[seat].markers[mission.card.area] -= 1  # after, by ruling A27
            _settle(board, mission, gets_past or is_past(board, mission))
        else:
            _play_card(board, mission, board.card(move))

    def describe(self, board: Board, seat: int, move: int) -> Action:
        mission = board.current_mission()
        if move == TAKE_THE_HIT:
            harm = "A cell is wounded." if mission.unhurt else "A wounded cell is lost."
            note = "You choose the cell." if mission.unhurt and mission.wounded else harm
            return explained("take_hit", "Take the hit", note)
        if move == SPEND_MARKER:
            note = lowered_in_words(board, mission, board.config.recon_value)
            return explained("marker", "Spend a reconnaissance marker", note)
        card = board.card(move)
        note, chance = _preview(board, mission, card)
        return card_action("play", card, f"Play {card.name}", note, chance)

    def why_not(self, board: Board, seat: int, verb: str, target: str) -> str:
        if verb == "marker":
            return "You have no reconnaissance marker for this location."
        if verb in ("abandon", "press_on"):
            return "The roll must be settled first: lower it or take the hit."
        if verb != "play":
            return ""
        card = board.config.card_named(target)
        held = board.current_mission().prerequisites + board.factions[seat].hand
        if card is None or card not in held:
            return "You may play only a card that you hold."
        if not board.may_play_a_card():
            return "You have played as many cards as one mission allows."
        return f"{card.name} does not apply to this roll. It says: {card.text}"


def _preview(board: Board, mission: Mission, card: Card) -> Preview:
    lowering, other = certain_lowering(board, mission, card), other_roll_aid(board, mission, card)
    if other is not None and mission.roll - lowering >= number_to_beat(board, mission):
        return ROLL_AIDS[other.effect].preview(board, mission, other)
    return lowered_in_words(board, mission, lowering) if lowering else "The roll stands.", None


def _play_card(board: Board, mission: Mission, card: Card) -> None:
    """Of two copies, the one that was revealed as a prerequisite is used first.

    A card is still in hand while its sentences count things, as it was when it was offered.
    """
    narration.tell_card(board, "aid", mission.seat, "plays", card)
    is_prerequisite = card in mission.prerequisites
    if is_prerequisite:
        mission.prerequisites.remove(card)
    play = Play(board, mission.seat, mission.card.area, mission)
    carry_out(play, card, words.ROLL_FAILS)
    gets_past = is_past(board, mission)
    if not is_prerequisite:
        board.factions[mission.seat].give_up(card)
    board.discard_face_up(card)
    mission.cards_played += 1
    if play.is_spared and not gets_past:
        board.ask(PressOn.NAME, mission.seat)
    else:
        _settle(board, mission, gets_past or is_past(board, mission))


# Hits


def _take_hit(board: Board, mission: Mission) -> None:
    if mission.unhurt > 0 and mission.wounded > 0:
        board.ask(AssignHit.NAME, mission.seat)
    else:
        _hit(board, mission, HIT_UNHURT if mission.unhurt > 0 else HIT_WOUNDED)


def _hit(board: Board, mission: Mission, cell: int) -> None:
    if cell == HIT_UNHURT:
        mission.unhurt -= 1
        mission.wounded += 1
        narration.mission_turned(board, "hit", "has a cell wounded")
    else:
        mission.wounded -= 1
        board.factions[mission.seat].spare += 1
        narration.mission_turned(board, "hit", "loses a wounded cell")
    set_off(board, words.HIT, mission.seat, mission.card.area, mission)
    if mission.cells() > 0:
        board.ask(PressOn.NAME, mission.seat)
    else:
        narration.mission_turned(board, "mission_failed", "fails the mission")
        _close(board, mission, False)
        _end(board, mission, words.MISSION_FAILED, 0)


class AssignHit(Step[Board]):
    NAME: Final = "assign_hit"
    TASK = "choose which cell takes the hit"
    MOVES: ClassVar = {HIT_UNHURT: "unhurt cell", HIT_WOUNDED: "wounded cell"}

    def prompt(self, board: Board, seat: int) -> str:
        return "Which cell takes the hit?"

    def play(self, board: Board, seat: int, move: int) -> None:
        _hit(board, board.current_mission(), move)

    def describe(self, board: Board, seat: int, move: int) -> Action:
        mission = board.current_mission()
        if move == HIT_UNHURT:
            chance = chance_to_finish(board, mission, 0, mission.cells())
            note = "to complete it unaided, with both cells wounded"
            return explained("hit:unhurt", "Wound the unhurt cell", note, chance)
        chance = chance_to_finish(board, mission, 1, 0)
        note = "to complete it unaided, with the unhurt cell alone"
        return explained("hit:wounded", "Lose the wounded cell", note, chance)


class PressOn(Step[Board]):
    NAME: Final = "press_on"
    TASK = "press on or abandon the mission"
    MOVES: ClassVar = {GO_AHEAD: "press on", ABANDON: "abandon"}

    def prompt(self, board: Board, seat: int) -> str:
        mission = board.current_mission()
        risk = "" if mission.unhurt else " Another hit loses a cell."
        return f"Press on, or abandon the mission?{risk}"

    def play(self, board: Board, seat: int, move: int) -> None:
        mission = board.current_mission()
        board.press_on_choices += 1
        if move == ABANDON:
            _abandon(board, mission)
        else:
            board.tell_seat("press_on", seat, f"presses on against {mission.facing().name}")
            _settle(board, mission, roll(board, mission))

    def describe(self, board: Board, seat: int, move: int) -> Action:
        mission = board.current_mission()
        if move == ABANDON:
            is_kept = board.config.abandoned_mission_is_kept
            fate = "go back to your hand" if is_kept else "are discarded"
            note = f"The mission and its prerequisites {fate}. A wounded cell sleeps."
            return explained("abandon", "Abandon", note)
        chance = chance_to_finish(board, mission, mission.unhurt, mission.wounded)
        return explained("press_on", "Press on", "to complete the mission, unaided", chance)


# The end of a mission


def _complete(board: Board, mission: Mission) -> None:
    faction = board.factions[mission.seat]
    faction.missions_completed += 1
    narration.mission_turned(board, "mission_completed", "completes the mission")
    if board.config.wounded_victor_recovers:
        mission.unhurt += mission.wounded
        mission.wounded = 0
    if not board.config.prerequisites_consumed:
        _take_back_prerequisites(board, mission)
    _close(board, mission, False)
    change_influence(board, mission.seat, mission.card.influence)
    _end(board, mission, words.MISSION_COMPLETED, mission.card.steps)


def _abandon(board: Board, mission: Mission) -> None:
    board.missions_abandoned += 1
    narration.mission_turned(board, "mission_abandoned", "abandons the mission")
    is_kept = board.config.abandoned_mission_is_kept
    if is_kept:
        _take_back_prerequisites(board, mission)
    _close(board, mission, is_kept)
    _end(board, mission, words.MISSION_ABANDONED, 0)


def _take_back_prerequisites(board: Board, mission: Mission) -> None:
    board.factions[mission.seat].take_back(mission.prerequisites)
    mission.prerequisites = []


def _end(board: Board, mission: Mission, moment: str, steps: int) -> None:
    steps += set_off(board, moment, mission.seat, mission.card.area, mission)
    lower_track(board, mission.seat, steps)


def _close(board: Board, mission: Mission, is_card_kept: bool) -> None:
    """Unhurt cells go home, wounded ones sleep, and the mission's cards are discarded."""
    faction = board.factions[mission.seat]
    faction.ready += mission.unhurt
    faction.sleepers += mission.wounded
    narration.tell_count(board, "sleep", mission.seat, "lays low", mission.wounded, "wounded cell")
    if is_card_kept:
        faction.take_back([mission.card])
    else:
        board.discard_face_up(mission.card)
    for item in mission.prerequisites:
        board.discard_face_up(item)
    board.enemies_met = mission.beaten
    if mission.enemy is not None:
        board.enemies_met = [*mission.beaten, mission.enemy]
        board.discard_face_up(mission.enemy)
    board.mission = None
