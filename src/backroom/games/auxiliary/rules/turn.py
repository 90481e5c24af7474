"""Setting up, and the order of a turn."""

from backroom.core.data import EVERYONE

from ..present import narration
from ..state import names
from ..state.board import Board
from ..state.pieces import Deck, Faction
from ..state.vocabulary import GAME_BEGINS, TURN_BEGINS
from . import crackdowns, operations, orders, special_operations
from .executor import reward, set_off
from .track import stop_unfinished


def set_up(board: Board) -> None:
    config = board.config
    sheets = list(range(len(config.factions)))
    for _ in range(config.players):
        sheet = config.factions[board.chance.draw(names.FACTION_DEAL, sheets, EVERYONE)]
        active, sleepers, spare = config.cells_of(sheet)
        faction = Faction(sheet.place, active, spare, [0] * config.area_count)
        faction.sleepers = sleepers
        faction.influence = sheet.influence
        board.factions.append(faction)
    narration.factions_dealt(board)
    board.decks = [Deck(deck, cards.copy()) for deck, cards in enumerate(config.full_decks)]
    if config.random_start_player:
        board.start_player = board.chance.roll(names.START_PLAYER_ROLL, config.players) - 1
    for place, seat in enumerate(board.turn_order()):
        board.factions[seat].influence += place * config.head_start
    narration.words_left_out(board)
    for seat in board.turn_order():
        set_off(board, GAME_BEGINS, seat)
    _begin_turn(board)


def proceed(board: Board) -> None:
    if board.crackdowns_due > 0 or board.crackdown is not None or board.must_comply:
        crackdowns.proceed(board)
    elif board.area == names.NO_AREA:
        orders.proceed(board)
    elif board.area < names.FIRST_LOCATION:
        operations.proceed(board)
    elif board.area < board.config.area_count:
        special_operations.proceed(board)
    else:
        _end_turn(board)


def _begin_turn(board: Board) -> None:
    board.turn += 1
    board.next_to_place = board.start_player
    for faction in board.factions:
        faction.areas_held = 0
    narration.turn_began(board)
    if board.config.has_triggers:
        for seat in board.turn_order():
            if board.result is None:
                reward(board, TURN_BEGINS, seat, 0, 0)


def _end_turn(board: Board) -> None:
    board.area = names.NO_AREA
    crackdowns.lift_expired_conditions(board)
    if board.turn == board.config.max_turns:
        stop_unfinished(board)
        return
    board.start_player = (board.start_player + 1) % board.config.players
    _begin_turn(board)
