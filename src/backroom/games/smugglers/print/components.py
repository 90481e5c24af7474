"""The docks, bases and markers of the kit. `components.typ` draws them."""

from collections.abc import Iterator

from backroom.core.data import JsonObject
from backroom.core.hooks.designer import PAGE_SIZE, Component

from ..geometry.ground import DEPTH
from ..geometry.shapes import MILLIMETRES_PER_INCH
from ..geometry.sizes import MEDIUM, TINY
from ..state.config import Config, Profile
from ..state.pieces import CREW_LETTERS
from . import drawings

_SMALL_PIECES_PAGE = "Markers, counters and stones"
_MARKERS = {
    "Spotted": "spotted",
    "Hidden": "badge",
    "Nonchalant Walk": "oran",
    "No Trouble": "no-trouble",
}
"""With their colours."""
_SIDES = 2


def most_in_a_force(config: Config, profile: Profile) -> int:
    return config.points // profile.points if config.is_by_points else config.crew


def components_of(config: Config) -> list[Component]:
    return [*_docks(config), *_bases(config), *_small_pieces(config)]


def _across(radius: float) -> tuple[float, float]:
    width = float(round(2 * radius * MILLIMETRES_PER_INCH))
    return width, width


def _docks(config: Config) -> Iterator[Component]:
    docks = config.docks.to_json() | {
        "markers": [marker.to_json() for marker in config.docks.markers],
        "in_colour": drawings.docks_of(config, in_colour=True),
        "in_outline": drawings.docks_of(config, in_colour=False),
    }
    size = (config.ground.width * MILLIMETRES_PER_INCH, DEPTH * MILLIMETRES_PER_INCH)
    group = "The docks, in tiles to be joined"
    yield Component("The docks", group, "board", size, docks | {"draw": "docks"})
    group = "Plan of the docks, for building them from scenery instead"
    yield Component("Plan of the docks", group, "sheet", PAGE_SIZE, docks | {"draw": "plan"})


def _bases(config: Config) -> Iterator[Component]:
    def base(name: str, group: str, radius: float, face: JsonObject, count: int = 1) -> Component:
        face = {"draw": "base", "name": "", "tag": ""} | face
        return Component(name, group, "token", _across(radius), face, None, count, "Bases")

    for seat in range(config.players):
        look = {"figure": drawings.smuggler(seat), "colour": f"crew-{seat}"}
        for profile in config.profiles:
            named = {"name": profile.name} if len(config.profiles) > 1 else {}
            for number in range(1, most_in_a_force(config, profile) + 1):
                tag, group = f"{CREW_LETTERS[seat]}{number}", f"Bases of {profile.name}"
                face = look | named | {"tag": tag}
                yield base(f"{profile.name} {tag}", group, profile.radius, face)
    for number in range(1, len(config.docks.markers) // 2 + 1):
        face = {"figure": drawings.watch(), "colour": "watch", "tag": f"W{number}"}
        yield base(f"Watch W{number}", "Bases of the City Watch", config.watch_profile.radius, face)
    group = "Coracle" if config.coracles == 1 else "Coracles"
    face = {"draw": "coracle", "figure": drawings.coracle(), "colour": "water"}
    yield base("Coracle", group, MEDIUM, face, config.coracles)


def _small_pieces(config: Config) -> Iterator[Component]:
    def piece(
        name: str, group: str, count: int, face: JsonObject, back: JsonObject | None = None
    ) -> Component:
        faces = ({"draw": "words"} | it for it in (face, back or face))
        front, behind = faces
        size = _across(TINY)
        return Component(name, group, "token", size, front, behind, count, _SMALL_PIECES_PAGE)

    smugglers = config.players * max(most_in_a_force(config, it) for it in config.profiles)
    crate = {"draw": "contraband", "figure": drawings.crate(), "colour": "crates"}
    yield piece("Contraband", "Contraband", smugglers * config.starting_contraband, crate)
    for number in range(1, len(config.docks.markers) + 1):
        face = {"draw": "patrol", "number": number, "colour": "watch"}
        yield piece(f"Patrol Marker {number}", "Patrol Markers", 1, face)
    for name, colour in _MARKERS.items():
        yield piece(name, f"{name} markers", smugglers, {"words": name, "colour": colour})
    for seat in range(config.players):
        letter = CREW_LETTERS[seat]
        face = {"words": letter, "colour": f"crew-{seat}"}
        yield piece(f"Counter {letter}", "Initiative Counters", config.initiative_counters, face)
    combat = {"draw": "combat", "colour": "badge"}
    yield piece("Combat Counter", "Combat Counters", config.combat_counters, combat)
    for name in ("Erac", "Oran"):
        stone = {"draw": "stone", "name": name, "colour": name.lower()}
        faces = stone | {"succeeds": True}, stone | {"succeeds": False}
        yield piece(name, f"{name} stones", _SIDES * config.largest_cast(), *faces)
