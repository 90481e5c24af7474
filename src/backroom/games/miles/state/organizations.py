"""Organization and Characters sheets, and the debts between Organizations."""

from typing import Final

from backroom.core.data import JsonObject

LEADER: Final = 0
"""The Leader is the first of an Organization's characters."""
_MARKS: Final = " .,;:!?…-–—*_()'\"‘’“”"  # noqa: RUF001


class Character:
    """`title` is a Leader's alias, or a supporting character's role."""

    def __init__(
        self, name: str, title: str, descriptors: list[str], attributes: list[int]
    ) -> None:
        self.name = name
        self.title = title
        self.descriptors = descriptors
        self.attributes = attributes
        self.statuses: list[str] = []

    def clone(self) -> "Character":
        twin = Character(self.name, self.title, self.descriptors.copy(), self.attributes.copy())
        twin.statuses = self.statuses.copy()
        return twin

    def as_written(self) -> JsonObject:
        """What a player fills in."""
        return {
            "name": self.name,
            "title": self.title,
            "descriptors": list(self.descriptors),
            "attributes": list(self.attributes),
        }


class Asset:
    def __init__(self, name: str, port: str, tagged: bool = False) -> None:
        self.name = name
        self.port = port
        self.tagged = tagged


class Organization:
    """One whose sheet has not been handed in has no characters."""

    def __init__(self, name: str, assets: list[Asset], characters: list[Character]) -> None:
        self.name = name
        self.assets = assets
        self.characters = characters
        self.victories = 0

    def clone(self) -> "Organization":
        assets = [Asset(asset.name, asset.port, asset.tagged) for asset in self.assets]
        twin = Organization(self.name, assets, [character.clone() for character in self.characters])
        twin.victories = self.victories
        return twin

    def as_written(self) -> JsonObject:
        return {
            "name": self.name,
            "assets": [{"name": asset.name, "port": asset.port} for asset in self.assets],
            "characters": [character.as_written() for character in self.characters],
        }

    def to_json(self) -> JsonObject:
        sheet = self.as_written()
        for written, asset in zip(sheet["assets"], self.assets, strict=True):
            written["tagged"] = asset.tagged
        for written, character in zip(sheet["characters"], self.characters, strict=True):
            written["statuses"] = list(character.statuses)
        return {**sheet, "victories": self.victories}


class Debt:
    """It never changes."""

    def __init__(self, debtor: int, creditor: int, is_big: bool, reason: str) -> None:
        self.debtor = debtor
        self.creditor = creditor
        self.is_big = is_big
        self.reason = reason

    def to_json(self) -> JsonObject:
        return {
            "debtor": self.debtor,
            "creditor": self.creditor,
            "is_big": self.is_big,
            "reason": self.reason,
        }


def bare_status(status: str) -> str:
    """What two Statuses are compared by: the words, without capitals or the marks around them."""
    return " ".join(status.casefold().split()).strip(_MARKS) or status


def size_of(is_big: bool) -> str:
    return "big" if is_big else "small"
