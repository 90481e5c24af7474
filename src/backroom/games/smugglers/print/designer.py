"""Warnings about profiles, and the print kit's pieces."""

from backroom.core.content import fault_at
from backroom.core.data import JsonObject
from backroom.core.hooks.designer import Designer

from ..geometry.shapes import MILLIMETRES_PER_INCH
from ..geometry.sizes import MEDIUM, SMALL, TINY
from ..state.board import Board
from ..state.config import Config, Profile


class SmugglersDesigner(Designer[Board]):
    def warnings(self, world: Board) -> list[str]:
        config = world.config
        problem = f"No force of {config.points} points can afford"
        return [
            fault_at("profiles", place, "points", f"{problem} {profile.name}.")
            for place, profile in enumerate(config.profiles)
            if profile.points > config.points
        ]

    def kit_size(self, world: Board, view: JsonObject | None) -> int:
        """The crews' bases. The options and the map's own limits bound the rest."""
        config = world.config
        return config.players * sum(_most_in_a_force(config, it) for it in config.profiles)

    def kit(self, world: Board, view: JsonObject | None) -> JsonObject:
        config = world.config
        docks = config.docks
        crew = [_profile(profile, _most_in_a_force(config, profile)) for profile in config.profiles]
        largest_crew = max(each["count"] for each in crew)
        return {
            "docks": docks.to_json(),
            "markers": [marker.to_json() for marker in docks.markers],
            "moorings": [mooring.to_json() for mooring in docks.moorings(config.coracles)],
            "profiles": crew,
            "watch": _profile(config.watch_profile, len(docks.markers) // 2),
            "deliveries": config.deliveries,
            "is_by_points": config.is_by_points,
            "smugglers": largest_crew * config.players,
            "radii": {"token": TINY, "watch": SMALL, "coracle": MEDIUM},
        }


def _most_in_a_force(config: Config, profile: Profile) -> int:
    return config.points // profile.points if config.is_by_points else config.crew


def _profile(profile: Profile, count: int) -> JsonObject:
    return {
        "name": profile.name,
        "count": count,
        "millimetres": round(2 * profile.radius * MILLIMETRES_PER_INCH),
        "points": profile.points,
        "movement": int(profile.movement),
        "attack": profile.attack,
        "support": profile.support,
        "toughness": profile.toughness,
        "hook": int(profile.hook),
    }
