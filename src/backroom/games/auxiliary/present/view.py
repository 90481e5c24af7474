"""What one seat, or a spectator, can see. Cards go by name: the reference has their faces."""

from backroom.core.data import EVERYONE, NOBODY, JsonObject
from backroom.core.wording import counted

from ..rules.special_operations import missing_items
from ..state import names
from ..state.board import Board
from ..state.cards import Card, in_order, names_of
from ..state.config import Config
from ..state.pieces import Condition, Faction
from ..state.reckoning import cards_to_draw
from ..state.sentences import Holder
from ..state.setting import FactionSheet, Location
from ..state.vocabulary import MISSION
from .narration import mission_facts


def view_for(board: Board, seat: int) -> JsonObject:
    config = board.config
    hand = [] if seat == NOBODY else in_order(board.factions[seat].hand)
    is_drawing = seat == board.drawn_by
    return {
        "seat": _seat_or_none(seat),
        "turn": board.turn,
        "phase": _phase(board),
        "area": None if board.area == names.NO_AREA else config.areas.ids[board.area],
        "step": board.step or None,
        "start_player": board.start_player,
        "ended_by": _seat_or_none(board.ended_by),
        "track": {
            "space": board.track,
            "length": config.track.length,
            "red_lines": list(config.track.red_lines),
        },
        "areas": [_area(board, area, seat) for area in range(config.area_count)],
        "factions": [_faction(config, faction) for faction in board.factions],
        "decks": {name: _deck(board, deck, seat) for deck, name in enumerate(names.DECK_IDS)},
        "conditions": [_condition(condition) for condition in board.conditions],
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
        "enemies_met": names_of(board.enemies_met),
    }


def _seat_or_none(seat: int) -> int | None:
    return None if seat == NOBODY else seat


def _phase(board: Board) -> str:
    if board.result is not None:
        return "over"
    if board.area == names.NO_AREA:
        return "orders"
    return "special_operations" if names.is_location(board.area) else "operations"


def _condition(condition: Condition) -> JsonObject:
    shown: JsonObject = {"card": condition.card.name, "last_turn": condition.last_turn}
    return shown if condition.played_by == NOBODY else shown | {"seat": condition.played_by}


def _area(board: Board, area: int, seat: int) -> JsonObject:
    return {
        "id": board.config.areas.ids[area],
        "title": board.config.areas.titles[area],
        "help": _area_help(board, area, seat),
        "closed": board.is_closed(area),
        "spots": [
            {"spot": spot, "seat": _seat_or_none(board.spots[spot])}
            for spot in board.config.spots_of_area[area]
        ],
    }


def _area_help(board: Board, area: int, seat: int) -> str:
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
    drawn = cards_to_draw(board, seat, area)
    return f"{holds[area]}: draw {drawn}, keep {min(drawn, config.cards_kept)}."


def _faction(config: Config, faction: Faction) -> JsonObject:
    sheet = config.factions[faction.colour]
    return {
        "name": sheet.name,
        "colour": sheet.colour,
        "influence": faction.influence,
        "propaganda_influence": faction.propaganda_influence,
        "missions_completed": faction.missions_completed,
        "ready": faction.ready,
        "sleepers": faction.sleepers,
        "spare": faction.spare,
        "cards": {names.DECK_IDS[deck]: faction.cards_from(deck) for deck in names.HAND_DECKS},
        "shown": names_of(in_order(faction.shown)),
        "markers": {
            config.areas.ids[area]: faction.markers[area]
            for area in range(names.FIRST_LOCATION, config.area_count)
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


def reference_for(config: Config) -> JsonObject:
    """What never changes, and views refer to by name."""
    locations = zip(
        config.areas.locations, config.spots_of_area[names.FIRST_LOCATION :], strict=True
    )
    return {
        "cards": {card.name: _face(config, card) for card in config.cards},
        "factions": {sheet.name: _faction_sheet(config, sheet) for sheet in config.factions},
        "factions_differ": config.factions_differ,
        "locations": {
            it.id: {"name": it.name, "spots": len(spots)} | _look_of(it) | _rule_of(it)
            for it, spots in locations
        },
        "left_out": config.design.left_out_in_words(),
    }


def _face(config: Config, card: Card) -> JsonObject:
    face = card.to_json() | _image_of(config, card)
    if card.role != MISSION or card.area == names.NO_AREA:
        return face
    location = config.areas.location(card.area)
    return face | {"location": location.name} | _look_of(location)


def _look_of(location: Location) -> JsonObject:
    return {"picture": location.picture, "colour": location.place}


def _image_of(config: Config, holder: Holder) -> JsonObject:
    image = config.design.pictures.id_of(holder.image)
    return {"image": image} if image else {}


def _faction_sheet(config: Config, sheet: FactionSheet) -> JsonObject:
    active, sleepers, spare = config.cells_of(sheet)
    asleep = f", {sleepers} asleep" if sleepers else ""
    influence = f", and {sheet.influence} influence" if sheet.influence else ""
    cells = counted(active + sleepers + spare, "cell")
    start = f"Starts with {active} of its {cells} active{asleep}{influence}."
    face: JsonObject = {"name": sheet.name, "colour": sheet.colour, "start": start}
    return face | _rule_of(sheet) | _image_of(config, sheet)


def _rule_of(holder: Holder) -> JsonObject:
    return {"text": holder.text, "is_only_words": holder.has_a_rule_in_words_only()}
