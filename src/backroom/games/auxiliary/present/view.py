"""What one seat, or a spectator, can see. Cards go by name: the reference has their faces."""

from backroom.core.data import EVERYONE, NOBODY, JsonObject
from backroom.core.wording import counted

from ..rules.special_operations import missing_items
from ..state import names
from ..state.board import Board
from ..state.cards import MISSION, in_order, names_of
from ..state.pieces import Faction
from .narration import mission_facts


def view_for(board: Board, seat: int) -> JsonObject:
    config = board.config
    hand = [] if seat == NOBODY else in_order(board.factions[seat].hand)
    is_drawing = seat == board.drawn_by
    return {
        "seat": _seat_or_none(seat),
        "turn": board.turn,
        "phase": _phase(board),
        "area": None if board.area == names.NO_AREA else names.AREA_IDS[board.area],
        "step": board.step or None,
        "start_player": board.start_player,
        "ended_by": _seat_or_none(board.ended_by),
        "track": {
            "space": board.track,
            "length": config.track.length,
            "red_lines": list(config.track.red_lines),
        },
        "areas": [_area(board, area) for area in range(names.AREA_COUNT)],
        "factions": [_faction(faction) for faction in board.factions],
        "decks": {name: _deck(board, deck, seat) for deck, name in enumerate(names.DECK_IDS)},
        "conditions": [
            {"card": condition.card.name, "last_turn": condition.last_turn}
            for condition in board.conditions
        ],
        "crackdown": None if board.crackdown is None else board.crackdown.name,
        "mission": None if board.mission is None else mission_facts(board),
        "hand": names_of(hand),
        "items_lacking": {
            card.name: missing_items(card, hand) for card in hand if card.role == MISSION
        },
        "drawn": [card.name if is_drawing else None for card in board.drawn],
        "next_enemies": [
            enemy.card.name if seat in enemy.seen_by else None for enemy in board.scouted
        ],
    }


def _seat_or_none(seat: int) -> int | None:
    return None if seat == NOBODY else seat


def _phase(board: Board) -> str:
    if board.result is not None:
        return "over"
    if board.area == names.NO_AREA:
        return "orders"
    return "special_operations" if names.is_location(board.area) else "operations"


def _area(board: Board, area: int) -> JsonObject:
    return {
        "id": names.AREA_IDS[area],
        "title": names.AREA_TITLES[area],
        "help": _area_help(board, area),
        "closed": board.is_closed(area),
        "spots": [
            {"spot": spot, "seat": _seat_or_none(board.spots[spot])}
            for spot in board.config.spots_of_area[area]
        ],
    }


def _area_help(board: Board, area: int) -> str:
    config = board.config
    if area == names.RECRUITMENT:
        return "Wake a sleeper, or enlist one."
    if area == names.PROPAGANDA:
        return (
            f"Your number on the die: {config.propaganda_influence} influence, "
            f"{counted(config.propaganda_steps, 'step')}."
        )
    if names.is_location(area):
        return "Mission or reconnaissance."
    holds = {names.PROCUREMENT: "Items", names.INTELLIGENCE: "Missions", names.TRAINING: "Tactics"}
    drawn = board.cards_to_draw(area)
    return f"{holds[area]}: draw {drawn}, keep {min(drawn, config.cards_kept)}."


def _faction(faction: Faction) -> JsonObject:
    return {
        "name": names.FACTION_NAMES[faction.colour],
        "colour": faction.colour,
        "influence": faction.influence,
        "propaganda_influence": faction.propaganda_influence,
        "missions_completed": faction.missions_completed,
        "ready": faction.ready,
        "sleepers": faction.sleepers,
        "spare": faction.spare,
        "cards": {names.DECK_IDS[deck]: faction.cards_from(deck) for deck in names.HAND_DECKS},
        "shown": names_of(in_order(faction.shown)),
        "markers": {
            names.AREA_IDS[area]: faction.markers[area]
            for area in range(names.FIRST_LOCATION, names.AREA_COUNT)
        },
    }


def _deck(board: Board, number: int, seat: int) -> JsonObject:
    deck = board.decks[number]
    seen = [
        board.card(index)
        for index, seen_by in zip(deck.discards, deck.discards_seen_by, strict=True)
        if seen_by in (EVERYONE, seat)
    ]
    return {
        "cards": len(deck.pile) + (len(board.scouted) if number == names.ENEMY_DECK else 0),
        "discards": len(deck.discards),
        "seen_discards": names_of(in_order(seen)),
    }
