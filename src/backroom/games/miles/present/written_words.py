"""The words on the sheets and in the scenes, each of which a player may have struck."""

from typing import Final

from backroom.core.history import Entry
from backroom.core.hooks.written import Written

from ..state.organizations import LEADER

_OF_A_SCENE: Final[dict[str, dict[str, str]]] = {
    "setting": {"where": "Where", "when": "When", "what": "What is happening", "goal": "Goal"},
    "contest": {"": "Stakes"},
    "status": {"": "Status"},
}
"""For each free input, what its fields are called."""


def written_words(history: list[Entry]) -> list[Written]:
    pieces: list[Written] = []
    cast_sizes: dict[int, int] = {}
    scene = 0
    for entry in history:
        seat = entry.seat
        if entry.action in ("sheet", "reword"):
            pieces += _on_a_sheet(entry)
            cast_sizes[seat] = len(entry.value["characters"])
        elif entry.action == "add_character":
            pieces += _of_a_character(entry, "", cast_sizes[seat])
            cast_sizes[seat] += 1
        elif entry.action == "debts":
            for size in ("small", "big"):
                what = f"Reason for a {size} debt"
                pieces.append(Written(entry, f"{size}.reason", what, f"{seat} {size} debt"))
        for field, name in _OF_A_SCENE.get(entry.action, {}).items():
            what = f"{name}, scene {scene}"
            pieces.append(Written(entry, field, what, f"{seat} {what}"))
        for event in entry.events:
            if event.kind == "turn":
                scene = event.data["scene"]
    return pieces


def _on_a_sheet(entry: Entry) -> list[Written]:
    pieces = [Written(entry, "name", "Organization", f"{entry.seat} name")]
    for place in range(len(entry.value["assets"])):
        field = f"assets.{place}.name"
        pieces.append(Written(entry, field, "Asset", f"{entry.seat} {field}"))
    for place in range(len(entry.value["characters"])):
        pieces += _of_a_character(entry, f"characters.{place}.", place)
    return pieces


def _of_a_character(entry: Entry, path: str, place: int) -> list[Written]:
    whose = "Leader's" if place == LEADER else "Supporting character's"
    names = {
        "name": "name",
        "title": "alias" if place == LEADER else "role",
        "descriptors.0": "descriptor",
        "descriptors.1": "descriptor",
    }
    return [
        Written(entry, path + field, f"{whose} {name}", f"{entry.seat} character {place} {field}")
        for field, name in names.items()
    ]
