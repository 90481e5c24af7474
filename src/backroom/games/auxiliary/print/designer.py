"""Warnings about cards, help with their effects, and the print kit's pieces."""

from collections import Counter
from collections.abc import Iterator

from backroom.core.content import Row
from backroom.core.data import JsonObject
from backroom.core.errors import unknown
from backroom.core.hooks.designer import Designer, EffectHelp
from backroom.core.wording import counted

from ..content_check.cards import ROLE_BY_DECK, card_fault, effect_of
from ..rules.effects.catalogue import INFLUENCE_EFFECTS
from ..sheets import SHEETS
from ..state.board import Board
from ..state.cards import ENEMY, INFLUENCE, MISSION, Card
from ..state.config import Config
from ..state.names import (
    AREA_TITLES,
    CRACKDOWN_DECK,
    DECK_IDS,
    FACTION_NAMES,
    FIRST_LOCATION,
    NO_AREA,
    PROPAGANDA,
    RECRUITMENT,
)

_MARKERS_PER_LOCATION = 10
_EXAMPLE: Row = {"amount": 2, "location": "airport", "strength": 2, "influence": 3}


class AuxiliaryDesigner(Designer[Board]):
    def warnings(self, world: Board) -> list[str]:
        config = world.config
        cards = [card for card in config.cards if card.copies]
        found = [*_unmet_needs(cards), *_idle_aids(cards), *_odd_enemies(cards, config)]
        for deck, name in enumerate(DECK_IDS):
            if not config.full_decks[deck] and (deck != CRACKDOWN_DECK or config.track.red_lines):
                found.append(f"{name}: The deck has no cards.")
        if not config.propaganda_steps and not any(card.steps for card in cards):
            found.append("track: Nothing lowers the track, so no game can end.")
        return found

    def effects(self) -> list[EffectHelp]:
        helps: dict[str, EffectHelp] = {}
        for deck, sheet in enumerate(SHEETS[: len(DECK_IDS)]):
            for name in [
                it for column in sheet.columns if column.name == "effect" for it in column.choices
            ]:
                decks = f"{helps[name].sheets}, {sheet.name}" if name in helps else sheet.name
                helps[name] = _help_for(name, deck, decks)
        return list(helps.values())

    def kit_size(self, world: Board, view: JsonObject | None) -> int:
        return sum(card.copies for card in world.config.cards)

    def kit(self, world: Board, view: JsonObject | None) -> JsonObject:
        config = world.config
        return {
            "cards": [_face(card) for card in config.cards if card.copies],
            "areas": [_area(config, area) for area in range(len(AREA_TITLES))],
            "locations": list(AREA_TITLES[FIRST_LOCATION:]),
            "track": {"length": config.track.length, "red_lines": config.track.red_lines},
            "factions": list(FACTION_NAMES[: config.players]),
            "markers_per_location": _MARKERS_PER_LOCATION,
        }


def _unmet_needs(cards: list[Card]) -> Iterator[str]:
    kinds = Counter(card.kind for card in cards if card.kind for _ in range(card.copies))
    for card in cards:
        for kind, count in Counter(card.needs).items():
            if kind not in kinds:
                hint = unknown("kind of item", kind, sorted(kinds))
                problem = f"can never begin, as no card provides what it needs. {hint}"
                yield card_fault(card, "needs", f"{card.name} {problem}")
            elif count > kinds[kind]:
                have = counted(kinds[kind], "such item")
                problem = f"can never begin: it needs {count}, and the deck has {have}."
                yield card_fault(card, "needs", f"{card.name} {problem}")


def _idle_aids(cards: list[Card]) -> Iterator[str]:
    types = sorted({card.enemy_type for card in cards if card.role == ENEMY})
    places = {card.area for card in cards if card.role == MISSION}
    for card in cards:
        if card.enemy_type and card.enemy_type not in types:
            problem = unknown("enemy type", card.enemy_type, types)
            yield card_fault(card, "enemy_type", f"{card.name} can never be played. {problem}")
        if card.deck != CRACKDOWN_DECK and card.area not in (NO_AREA, *places):
            yield card_fault(card, "location", f"{card.name} is of no use, as no mission is there.")


def _odd_enemies(cards: list[Card], config: Config) -> Iterator[str]:
    for card in cards:
        if card.number > config.mission_die:
            yield card_fault(
                card, "number", f"Every roll of a d{config.mission_die} beats {card.name}."
            )


def _help_for(name: str, deck: int, decks: str) -> EffectHelp:
    role = INFLUENCE if name in INFLUENCE_EFFECTS else ROLE_BY_DECK[deck]
    bare: Row = {"name": name, "copies": 1, "flavour": "", "effect": name}
    effect = effect_of(Card(0, deck, 0, role, bare))
    values = _EXAMPLE | {"area": "airport" if "airport" in effect.AREAS else effect.AREAS[-1]}
    card = Card(0, deck, 0, role, bare | {column: values[column] for column in effect.REQUIRES})
    optional = [f"({', '.join(effect.ALLOWS)})"] if effect.ALLOWS else []
    return EffectHelp(
        name, decks, ", ".join([*effect.REQUIRES, *optional]), effect.text(card).strip()
    )


def _face(card: Card) -> JsonObject:
    place = "" if card.area == NO_AREA else AREA_TITLES[card.area]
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
        "copies": card.copies,
        "deck": DECK_IDS[card.deck],
        "role": card.role,
        "subject": subject,
        "text": "" if card.role == ENEMY else card.text,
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
        "title": AREA_TITLES[area],
        "text": text,
        "spots": spots,
        "is_numbered": area == PROPAGANDA,
    }
