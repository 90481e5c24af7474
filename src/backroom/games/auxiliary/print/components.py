"""The cards, tokens and boards of the kit. `components.typ` draws them."""

from collections.abc import Iterator

from backroom.core.data import JsonObject
from backroom.core.hooks.designer import CARD_SIZE, PAGE_SIZE, Component
from backroom.core.wording import counted

from ..present.view import reference_for
from ..state.config import Config
from ..state.names import FIRST_LOCATION, PROPAGANDA, RECRUITMENT

_TOKEN_SIZE = (19.0, 19.0)
_TOKENS_PAGE = "Cells and markers"
_MARKERS_PER_LOCATION = 10
_SPACES_IN_A_ROW = 8
_ROWS_ON_A_BOARD = 9
_HEIGHT_OF_A_ROW = 24.0
_HEIGHT_ROUND_THE_ROWS = 30.0
_PRINTED_ON_A_CARD = (
    *("name", "role", "text", "more_text", "flavour", "image", "kind", "enemy_type", "number"),
    *("location", "picture", "colour", "strength", "needs", "influence", "steps"),
)


def components_of(config: Config) -> list[Component]:
    reference = reference_for(config)
    return [
        *_boards(config, reference),
        *_cards(config, reference),
        *_factions(config, reference),
        *_markers(config, reference),
    ]


def _cards(config: Config, reference: JsonObject) -> Iterator[Component]:
    for card in config.cards:
        whole = reference["cards"][card.name]
        face = {"draw": "card"} | {it: whole[it] for it in _PRINTED_ON_A_CARD if it in whole}
        group, back = f"{whole['deck'].title()} cards", {"draw": "back", "deck": whole["deck"]}
        if card.printed_copies:
            yield Component(card.name, group, "card", CARD_SIZE, face, back, card.printed_copies)


def has_faction_cards(config: Config) -> bool:
    """Of factions that are all alike, the players need only one each, and no cards."""
    return config.factions_differ or any(it.wording or it.image for it in config.factions)


def _factions(config: Config, reference: JsonObject) -> Iterator[Component]:
    have_cards = has_faction_cards(config)
    needed = config.factions if have_cards else config.factions[: config.players]
    for sheet in needed if have_cards else []:
        face = {"draw": "faction"} | reference["factions"][sheet.name]
        back = {"draw": "back", "deck": "faction"}
        yield Component(sheet.name, "Faction cards", "card", CARD_SIZE, face, back)
    for sheet in needed:
        cell = {"draw": "cell", "colour": sheet.colour}
        faces = cell | {"is_wounded": False}, cell | {"is_wounded": True}
        count, group = sum(config.cells_of(sheet)), f"Cell tokens, in {len(needed)} colours"
        yield Component(sheet.name, group, "token", _TOKEN_SIZE, *faces, count, _TOKENS_PAGE)


def _markers(config: Config, reference: JsonObject) -> Iterator[Component]:
    group = f"Reconnaissance markers, {_MARKERS_PER_LOCATION} for each location"
    for it in reference["locations"].values():
        look = {"icon": it["picture"], "colour": f"location-{it['colour']}"}
        face = {"draw": "reconnaissance", "words": f"\N{MINUS SIGN}{config.recon_value}"} | look
        yield Component(
            it["name"], group, "token", _TOKEN_SIZE, face, face, _MARKERS_PER_LOCATION, _TOKENS_PAGE
        )
    for name, words, icon, colour in [
        ("Start player marker", "Start", "mission", "influence"),
        ("Track marker", "Track", "steps", "crackdown"),
    ]:
        face = {"draw": "marker", "words": words, "icon": icon, "colour": colour}
        yield Component(name, name, "token", _TOKEN_SIZE, face, face, 1, _TOKENS_PAGE)


def _boards(config: Config, reference: JsonObject) -> Iterator[Component]:
    areas = [_operation(config, area) for area in range(FIRST_LOCATION)]
    face: JsonObject = {"draw": "operations", "areas": areas}
    yield Component("Operations", "Operations board", "board", PAGE_SIZE, face)
    words = (
        f"Begin a mission, or reconnoitre: roll below {config.recon_number} "
        f"on a d{config.mission_die} for a marker."
    )
    face = {"draw": "locations", "text": words, "locations": list(reference["locations"].values())}
    yield Component("Special operations", "Special operations board", "board", PAGE_SIZE, face)
    yield from _track(config)
    face = {"draw": "scores", "players": config.players}
    yield Component("Scores", "Score sheet", "sheet", PAGE_SIZE, face)


def _operation(config: Config, area: int) -> JsonObject:
    if area == RECRUITMENT:
        text = "Wake a sleeper. If you have none, put a spare cell to sleep."
    elif area == PROPAGANDA:
        steps = counted(config.propaganda_steps, "step")
        text = (
            f"Roll one d{config.propaganda_spots} for everyone. The cell on that number gains "
            f"{config.propaganda_influence} influence, and the track falls {steps}."
        )
    else:
        kept = min(config.cards_kept, config.cards_drawn)
        text = f"Draw {counted(config.cards_drawn, 'card')} of this deck, and keep {kept}."
    return {"id": config.areas.ids[area], "text": text, "spots": len(config.spots_of_area[area])}


def _track(config: Config) -> Iterator[Component]:
    """A long one takes several boards."""
    spaces, most = range(config.track.length, -1, -1), _SPACES_IN_A_ROW * _ROWS_ON_A_BOARD
    parts = [spaces[first : first + most] for first in range(0, len(spaces), most)]
    for number, part in enumerate(parts, start=1):
        name = "Destabilization track" + f", part {number}" * (len(parts) > 1)
        face = {
            "draw": "track",
            "name": name,
            "players": config.players,
            "columns": _SPACES_IN_A_ROW,
            "spaces": list(part),
            "red_lines": [line for line in config.track.red_lines if line in part],
        }
        height = len(part[::_SPACES_IN_A_ROW]) * _HEIGHT_OF_A_ROW + _HEIGHT_ROUND_THE_ROWS
        group = "Destabilization track" if len(parts) == 1 else "Parts of the destabilization track"
        yield Component(name, group, "board", (PAGE_SIZE[0], height), face)
