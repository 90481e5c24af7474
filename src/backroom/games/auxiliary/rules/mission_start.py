"""A mission up to its first enemy: the reveal, its prerequisites, and a look ahead."""

from typing import Final

from backroom.core.decisions import Action, explained
from backroom.core.engine.step import Step

from ..present import narration
from ..state.board import Board
from ..state.cards import Card, distinct_indexes
from ..state.config import Config
from ..state.moves import GO_AHEAD, card_action, named_by_card
from ..state.names import TRAINING_DECK
from ..state.odds import chance_below, chance_to_finish
from ..state.pieces import Mission
from ..state.reckoning import number_to_beat, strength_of
from ..state.vocabulary import MISSION_BEGINS, TACTIC
from .effects.aids import LookAhead
from .effects.effect import Play
from .executor import carry_out, playable, set_off
from .missions import face_enemies


def begin_mission(board: Board, seat: int, card: Card, cells: int) -> None:
    board.factions[seat].give_up(card)
    board.mission = Mission(card, seat, cells, strength_of(board, seat, card))
    board.missions_begun += 1
    narration.mission_began(board)
    set_off(board, MISSION_BEGINS, seat, card.area, board.mission)
    _prepare(board)


def _prepare(board: Board) -> None:
    """Whether a question is put depends on the backs of the cards in hand, never on their faces."""
    mission = board.current_mission()
    if mission.still_needs:
        board.ask(RevealItem.NAME, mission.seat)
    elif board.looking_at > 0:
        board.ask(AvoidEnemies.NAME, mission.seat)
    elif board.factions[mission.seat].cards_from(TRAINING_DECK) > 0:
        board.ask(Approach.NAME, mission.seat)
    else:
        face_enemies(board)


def _go_in_action(board: Board) -> Action:
    mission = board.current_mission()
    chance = chance_to_finish(board, mission, mission.unhurt, mission.wounded)
    return explained("go_in", "Go in", "to complete the mission, unaided", chance)


class RevealItem(Step[Board]):
    """A move is an item of the next kind that the mission needs."""

    NAME: Final = "reveal_item"

    def task(self, board: Board) -> str:
        return f"reveal a prerequisite: {board.current_mission().still_needs[0]}"

    def prompt(self, board: Board, seat: int) -> str:
        kind = board.current_mission().still_needs[0]
        return f"Reveal the {kind} that this mission needs. You may use it on the way."

    def moves(self, board: Board, seat: int) -> list[int]:
        kind = board.current_mission().still_needs[0]
        return distinct_indexes([card for card in board.factions[seat].hand if card.kind == kind])

    def every_move(self, board: Board) -> dict[int, str]:
        return named_by_card([card for card in board.config.cards if card.kind])

    def play(self, board: Board, seat: int, move: int) -> None:
        mission = board.current_mission()
        item = board.card(move)
        board.factions[seat].give_up(item)
        mission.prerequisites.append(item)
        mission.still_needs.pop(0)
        narration.tell_card(board, "prerequisite", seat, "reveals", item, beats=0)
        _prepare(board)

    def describe(self, board: Board, seat: int, move: int) -> Action:
        return card_action("reveal", board.card(move), f"Reveal {board.card(move).name}")

    def why_not(self, board: Board, seat: int, verb: str, target: str) -> str:
        kind = board.current_mission().still_needs[0]
        return f"The mission needs an item of the kind {kind} from your hand first."


class Approach(Step[Board]):
    """A move from 0 up is a tactic that prepares for the mission."""

    NAME: Final = "approach"
    TASK = "get ready for the first enemy"

    def prompt(self, board: Board, seat: int) -> str:
        if len(self.moves(board, seat)) > 1:
            return "Play a tactic before the first enemy, or go straight in?"
        return "Everything is ready. Go in and meet the first enemy."

    def moves(self, board: Board, seat: int) -> list[int]:
        tactics = playable(
            board, board.current_mission(), board.factions[seat].hand, MISSION_BEGINS
        )
        return [GO_AHEAD, *distinct_indexes(tactics)]

    def every_move(self, board: Board) -> dict[int, str]:
        tactics = [card for card in board.config.cards if _prepares(card)]
        return {GO_AHEAD: "go in"} | named_by_card(tactics)

    def play(self, board: Board, seat: int, move: int) -> None:
        if move == GO_AHEAD:
            face_enemies(board)
            return
        tactic = board.card(move)
        narration.tell_card(board, "aid", seat, "plays", tactic)
        carry_out(Play(board, seat, board.area, board.mission), tactic, MISSION_BEGINS)
        board.factions[seat].give_up(tactic)
        board.discard_face_up(tactic)
        _prepare(board)

    def describe(self, board: Board, seat: int, move: int) -> Action:
        if move == GO_AHEAD:
            return _go_in_action(board)
        tactic = board.card(move)
        return card_action("play", tactic, f"Play {tactic.name}")

    def why_not(self, board: Board, seat: int, verb: str, target: str) -> str:
        if verb == "abandon":
            return "A mission can be abandoned only straight after a failed roll."
        if verb == "play":
            return "Only a tactic from your hand that prepares for a mission can be played now."
        return ""


def _prepares(card: Card) -> bool:
    return card.role == TACTIC and any(it.when == MISSION_BEGINS for it in card.sentences)


def furthest_look(config: Config) -> int:
    return max([it.amount for it in config.sentences if it.effect == LookAhead.NAME], default=0)


class AvoidEnemies(Step[Board]):
    """A move from 0 up is a place among the enemy cards that are being looked at."""

    NAME: Final = "avoid_enemies"
    TASK = "choose which enemies to avoid"

    def prompt(self, board: Board, seat: int) -> str:
        if board.looking_at == 0:
            return "You have avoided them all. Go on."
        return "These enemies come next, in this order. Discard any that you would rather avoid."

    def moves(self, board: Board, seat: int) -> list[int]:
        return [GO_AHEAD, *range(board.looking_at)]

    def every_move(self, board: Board) -> dict[int, str]:
        places = range(furthest_look(board.config))
        return {GO_AHEAD: "avoid no more"} | {place: f"enemy {place + 1}" for place in places}

    def play(self, board: Board, seat: int, move: int) -> None:
        if move == GO_AHEAD:
            board.looking_at = 0
            _prepare(board)
            return
        enemy = board.scouted.pop(move).card
        board.looking_at -= 1
        board.discard_face_up(enemy)
        narration.tell_card(board, "avoid", seat, "finds a way round", enemy, beats=0)
        board.ask(AvoidEnemies.NAME, seat)

    def describe(self, board: Board, seat: int, move: int) -> Action:
        if move == GO_AHEAD:
            action = _go_in_action(board)
            action.label = "Leave the rest and go on"
            return action
        enemy = board.scouted[move].card
        number = number_to_beat(board, seat, enemy, board.area)
        chance = chance_below(number, board.config.mission_die)
        action = card_action(
            "avoid", enemy, f"Avoid {enemy.name}", "to get past on one die", chance
        )
        action.id = f"avoid:{move + 1}"
        return action
