"""What the guide suggests, and why: find a mission, equip it, and go on it."""

from backroom.core.hooks.tutorial import Advice, Favourite

from ...rules.crackdowns import Comply
from ...rules.mission_start import Approach, AvoidEnemies, RevealItem
from ...rules.missions import AssignHit, ModifyRoll, PressOn
from ...rules.operations import KeepCard, Operate, SpreadPropaganda
from ...rules.orders import PlaceCell
from ...rules.special_operations import ActAtLocation, cells_sent, is_equipped_for, mission_of
from ...state import moves, names
from ...state.board import Board
from ...state.cards import Card
from ...state.names import NO_AREA
from ...state.odds import chance_to_finish
from ...state.vocabulary import INFLUENCE, ITEM, MISSION, TACTIC

_WHY_PLACE = {
    names.RECRUITMENT: "More cells mean more actions. One visit enlists a cell; the next wakes it.",
    names.PROCUREMENT: "An item can save a failing roll, and some missions need one.",
    names.INTELLIGENCE: "Missions earn the most influence, and this is where you find them.",
    names.TRAINING: "A tactic from here can get a mission out of trouble.",
    names.PROPAGANDA: "This cell has nothing better to do, and propaganda risks nothing.",
}
_WHY_MARKER = "A marker from reconnoitring lowers one roll on a later mission here."


def advise(board: Board, seat: int, favourite: Favourite) -> Advice:
    offered = board.moves(seat)
    if board.step == PlaceCell.NAME:
        return _placing(board, seat, offered, favourite)
    if board.step == KeepCard.NAME:
        return _keeping(board, seat, offered, favourite)
    if board.step == ActAtLocation.NAME:
        return _at_location(board, offered, favourite)
    move = favourite(offered)
    return Advice(move, _reason(board, move))


def _ready_missions(board: Board, seat: int) -> list[Card]:
    """Those in hand that lack no item, the best paid first."""
    hand = board.factions[seat].hand
    ready = [card for card in hand if card.role == MISSION and is_equipped_for(card, hand)]
    return sorted(ready, key=lambda card: (-card.influence, card.index))


def _placing(board: Board, seat: int, spots: list[int], favourite: Favourite) -> Advice:
    open_in = {board.config.area_of_spot[spot]: spot for spot in spots}
    ready = _ready_missions(board, seat)
    for card in ready:
        if card.area in open_in and board.cells_in(card.area, seat) == 0:
            reason = f"Your mission {card.name} begins there, and pays {card.influence} influence."
            return Advice(open_in[card.area], reason)
    if not ready and names.INTELLIGENCE in open_in:
        return Advice(open_in[names.INTELLIGENCE], _WHY_PLACE[names.INTELLIGENCE])
    has_item = any(card.role == ITEM for card in board.factions[seat].hand)
    if not has_item and names.PROCUREMENT in open_in:
        return Advice(open_in[names.PROCUREMENT], _WHY_PLACE[names.PROCUREMENT])
    spot = favourite(spots)
    area = board.config.area_of_spot[spot]
    if any(card.area == area for card in ready):
        return Advice(spot, "With a second cell there, your mission can survive more hits.")
    return Advice(spot, _WHY_PLACE.get(area, _WHY_MARKER))


def _keeping(board: Board, seat: int, drawn: list[int], favourite: Favourite) -> Advice:
    hand = board.factions[seat].hand
    usable = [
        index
        for index in drawn
        if board.card(index).role != INFLUENCE and _is_usable(board.card(index), hand)
    ]
    card = board.card(favourite(usable or drawn))
    return Advice(card.index, _why_keep(card, hand))


def _is_usable(card: Card, hand: list[Card]) -> bool:
    if card.role == MISSION:
        return is_equipped_for(card, hand)
    is_needed = any(card.kind in mission.needs for mission in hand)
    places = [mission.area for mission in hand if mission.role == MISSION]
    return is_needed or card.area in (NO_AREA, *places)


def _why_keep(card: Card, hand: list[Card]) -> str:
    if card.role == INFLUENCE:
        return "This card pays at once, with no roll."
    if card.role != MISSION and not _is_usable(card, hand):
        return "It works at one location only, so it will help if you find a mission there."
    if card.role == TACTIC:
        return "Of these tactics, it is the likeliest to help on your missions."
    if card.role == ITEM:
        if any(card.kind in mission.needs for mission in hand):
            return "A mission in your hand needs this kind of item."
        return "Keep an item for a mission: played on a failing roll, it may save your cell."
    if not is_equipped_for(card, hand):
        return f"It pays {card.influence} influence, once you find its item at Procurement."
    needs = "You hold the item that it needs" if card.needs else "It needs no item"
    return f"{needs}, and it pays {card.influence} influence."


def _at_location(board: Board, offered: list[int], favourite: Favourite) -> Advice:
    missions = [move for move in offered if move not in (moves.RECONNOITRE, moves.DECLINE)]
    if not missions:
        return Advice(moves.RECONNOITRE, _WHY_MARKER)
    move = favourite(missions)
    prize = f"Get past its enemies to win {board.card(mission_of(move)).influence} influence."
    return Advice(move, f"Two cells can take more hits. {prize}" if cells_sent(move) > 1 else prize)


def _reason(board: Board, move: int) -> str:
    step = board.step
    if step == Operate.NAME:
        if board.area == names.RECRUITMENT:
            return "It costs nothing, and each active cell is one more action a turn."
        return "Drawing costs nothing, and you choose which card to keep."
    if step == SpreadPropaganda.NAME:
        if move != moves.GO_AHEAD:
            return "A success now would end the game while you are behind."
        return "It risks nothing, and your cell comes back either way."
    if step == Comply.NAME:
        return "The crackdown must take something, and you can best spare this."
    return _on_mission(board, move)


def _on_mission(board: Board, move: int) -> str:
    step, mission = board.step, board.current_mission()
    if step == RevealItem.NAME:
        return "The mission cannot begin until you show this kind of item."
    if step == Approach.NAME:
        if move == moves.GO_AHEAD:
            return "Nothing in your hand is worth playing before the first enemy."
        return "It shows you the enemies ahead, so that you can avoid the worst."
    if step == AvoidEnemies.NAME:
        if move == moves.GO_AHEAD:
            return "No enemy that you have seen is worth going round."
        return "You must roll below its number, and that number is low."
    if step == ModifyRoll.NAME:
        return _why_modify(board, move)
    if step == AssignHit.NAME:
        return "Two wounded cells can both go on, and neither is lost yet."
    assert step == PressOn.NAME
    if move == moves.ABANDON:
        return "The reward is not worth the risk of losing a cell for good."
    chance = chance_to_finish(board, mission, mission.unhurt, mission.wounded)
    return f"You still have a {chance:.0%} chance of winning {mission.card.influence} influence."


def _why_modify(board: Board, move: int) -> str:
    mission = board.current_mission()
    if move != moves.TAKE_THE_HIT:
        return "As it stands, this roll is a hit on your cell. Spend something to try to stop that."
    if len(board.moves(mission.seat)) == 1:
        help_ = "Nothing that you hold helps here."
    else:
        help_ = "Save what you hold for a better moment."
    return f"{help_} A cell's first hit only wounds it." if mission.unhurt else help_
