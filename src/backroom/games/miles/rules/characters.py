"""What an Organization sheet and its characters must hold."""

from typing import Any

from backroom.core.engine.inputs import InField, read_choice, read_fields, read_list, read_text
from backroom.core.errors import IllegalAction

from ..state.config import ATTRIBUTES, LEADER_SPREAD, LONGEST_NAME, PORTS, SUPPORTING_SPREAD, Config
from ..state.organizations import LEADER, Asset, Character, Organization

DESCRIPTORS = 2


def read_port(value: Any) -> str:
    return read_choice(value, "port", list(PORTS))


def _read_descriptors(value: Any, name: str) -> list[str]:
    descriptors: list[str] = []
    for at, word in enumerate(
        read_list(value, f"descriptors for {name}", DESCRIPTORS, DESCRIPTORS)
    ):
        with InField(at):
            descriptors.append(read_text(word, f"{name}: A descriptor", LONGEST_NAME))
    return descriptors


def _read_attributes(value: Any, name: str, is_leader: bool) -> list[int]:
    spread = LEADER_SPREAD if is_leader else SUPPORTING_SPREAD
    given = read_list(value, f"Attributes for {name}", len(ATTRIBUTES), len(ATTRIBUTES))
    if not all(type(number) is int for number in given) or sorted(given) != sorted(spread):
        raise IllegalAction(f"{name}'s Attributes must be {spread}, in any order.")
    return list(given)


def read_character(value: Any, is_leader: bool, attributes: list[int] | None = None) -> Character:
    """`attributes` are those that it has already, when only its words may change."""
    fields = read_fields(value, "A character", ["name", "title", "descriptors", "attributes"])
    with InField("name"):
        who = "Leader" if is_leader else "Supporting character"
        name = read_text(fields.get("name"), f"{who}: A character's name", LONGEST_NAME)
    with InField("title"):
        what = f"{name}: An alias" if is_leader else f"{name}: A supporting character's role"
        title = read_text(fields.get("title", ""), what, LONGEST_NAME, may_be_blank=is_leader)
    with InField("descriptors"):
        descriptors = _read_descriptors(fields.get("descriptors"), name)
    with InField("attributes"):
        if attributes is None:
            attributes = _read_attributes(fields.get("attributes"), name, is_leader)
        elif fields.get("attributes", attributes) != attributes:
            raise IllegalAction(f"{name}: Attributes change only by winning a scene.")
    return Character(name, title, descriptors, attributes)


def _read_asset(value: Any) -> Asset:
    fields = read_fields(value, "An Asset", ["name", "port"])
    with InField("name"):
        name = read_text(fields.get("name"), "An Asset", LONGEST_NAME)
    with InField("port"):
        port = read_port(fields.get("port"))
    return Asset(name, port)


def _read_assets(value: Any, config: Config) -> list[Asset]:
    assets: list[Asset] = []
    for at, each in enumerate(read_list(value, "Assets", config.assets, config.assets)):
        with InField(at):
            assets.append(_read_asset(each))
    return assets


def _read_cast(value: Any, config: Config, current: Organization | None) -> list[Character]:
    fewest = 1 if current is None else len(current.characters)
    most = 1 + config.supporting_characters if current is None else fewest
    cast: list[Character] = []
    for place, each in enumerate(read_list(value, "characters, the Leader first", fewest, most)):
        attributes = None if current is None else current.characters[place].attributes
        with InField(place):
            cast.append(read_character(each, place == LEADER, attributes))
    return cast


def read_sheet(value: Any, config: Config, current: Organization | None = None) -> Organization:
    """A new sheet; or the `current` one with other words, and all else as it was."""
    fields = read_fields(value, "A sheet", ["name", "assets", "characters"])
    with InField("name"):
        name = read_text(fields.get("name"), "An Organization's name", LONGEST_NAME)
    with InField("assets"):
        assets = _read_assets(fields.get("assets"), config)
    with InField("characters"):
        sheet = Organization(name, assets, _read_cast(fields.get("characters"), config, current))
    if current is not None:
        sheet.victories = current.victories
        for new_asset, old_asset in zip(sheet.assets, current.assets, strict=True):
            new_asset.tagged = old_asset.tagged
        for new, old in zip(sheet.characters, current.characters, strict=True):
            new.statuses = old.statuses
    return sheet
