"""What the game offers a designer, and the print kit's pieces."""

from backroom.core.data import JsonObject
from backroom.core.hooks.designer import Designer, EffectHelp
from backroom.core.wording import counted

from ..present.view import reference_for
from ..state.board import Board
from ..state.cards import Card
from ..state.config import Config
from ..state.names import DECK_IDS, NO_AREA, PROPAGANDA, RECRUITMENT, is_location
from ..state.vocabulary import ENEMY, MISSION
from .guide import guide, vocabulary
from .warnings import warnings_for

_MARKERS_PER_LOCATION = 10


class AuxiliaryDesigner(Designer[Board]):
    def warnings(self, world: Board) -> list[str]:
        return warnings_for(world.config)

    def left_out(self, world: Board) -> str:
        return world.config.design.left_out_in_words()

    def effects(self) -> list[EffectHelp]:
        return guide()

    def vocabulary(self) -> JsonObject:
        return vocabulary()

    def kit_size(self, world: Board, view: JsonObject | None) -> int:
        return sum(card.printed_copies for card in world.config.cards)

    def kit(self, world: Board, view: JsonObject | None) -> JsonObject:
        config = world.config
        return {
            "cards": [_face(config, card) for card in config.cards if card.printed_copies],
            "areas": [_area(config, area) for area in range(config.area_count)],
            "locations": [location.name for location in config.areas.locations],
            "track": {"length": config.track.length, "red_lines": config.track.red_lines},
            "factions": _factions(config),
            "has_faction_cards": _have_cards(config),
            "markers_per_location": _MARKERS_PER_LOCATION,
        }


def _have_cards(config: Config) -> bool:
    return config.factions_differ or any(faction.wording for faction in config.factions)


def _factions(config: Config) -> list[JsonObject]:
    """Of factions that are all alike, the players need only one each."""
    described = reference_for(config)["factions"]
    needed = config.factions if _have_cards(config) else config.factions[: config.players]
    return [described[it.name] | {"cells": sum(config.cells_of(it))} for it in needed]


def _face(config: Config, card: Card) -> JsonObject:
    place = "" if card.area == NO_AREA else config.areas.titles[card.area]
    subject = {MISSION: place, ENEMY: card.enemy_type}.get(card.role, card.kind)
    figures: list[tuple[str, int]] = []
    if card.role == MISSION:
        figures = [
            ("enemy" if card.strength == 1 else "enemies", card.strength),
            ("influence", card.influence),
            ("step" if card.steps == 1 else "steps", card.steps),
        ]
    elif card.role == ENEMY:
        figures = [("roll below", card.number)]
    return {
        "name": card.name,
        "copies": card.printed_copies,
        "deck": DECK_IDS[card.deck],
        "role": card.role,
        "subject": subject,
        "text": card.more_text if card.role == ENEMY else card.text,
        "flavour": card.flavour,
        "figures": figures,
    }


def _area(config: Config, area: int) -> JsonObject:
    if area == RECRUITMENT:
        text = "Wake a sleeper. If you have none, put a spare cell to sleep."
    elif area < PROPAGANDA:
        text = f"Draw {config.cards_drawn} cards of this deck, and keep {config.cards_kept}."
    elif area == PROPAGANDA:
        steps = counted(config.propaganda_steps, "step")
        text = (
            f"Roll one d{config.propaganda_spots} for everyone. The cell on that number gains "
            f"{config.propaganda_influence} influence, and the track falls {steps}."
        )
    else:
        text = (
            f"Begin a mission, or reconnoitre: roll below {config.recon_number} "
            f"on a d{config.mission_die} for a marker."
        )
    spots = len(config.spots_of_area[area])
    return {
        "title": config.areas.titles[area],
        "text": text,
        "rule": config.areas.location(area).text if is_location(area) else "",
        "spots": spots,
        "is_numbered": area == PROPAGANDA,
    }
