"""The parts of a game that are not cards: its areas and locations, its factions and its track."""

from backroom.core.content import Row, keyword

from .names import COLOURS, FIRST_LOCATION, OPERATION_IDS, PICTURES, is_location
from .sentences import Holder
from .vocabulary import FACTION, LOCATION


class Location(Holder):
    def __init__(self, place: int, row: Row) -> None:
        super().__init__("locations", place, LOCATION, row)
        self.id = keyword(self.name)
        self.spots = int(row["spots"])
        """0 leaves it to the option."""
        self.picture = str(row["picture"]) or (self.id if self.id in PICTURES else PICTURES[-1])


class Areas:
    """The five operations and then the locations, in the order in which they are resolved."""

    def __init__(self, locations: list[Location]) -> None:
        self.locations = locations
        self.ids = [*OPERATION_IDS, *[location.id for location in locations]]
        self.titles = [name.title() for name in OPERATION_IDS] + [it.name for it in locations]

    def location(self, area: int) -> Location:
        return self.locations[area - FIRST_LOCATION]

    def in_words(self, area: int) -> str:
        """The area's name as it stands in a sentence."""
        return with_article(self.titles[area]) if is_location(area) else self.titles[area]


class FactionSheet(Holder):
    """A faction as it is designed. Its sentences are its power, and a 0 leaves it to the option."""

    def __init__(self, place: int, row: Row) -> None:
        super().__init__("factions", place, FACTION, row)
        self.colour = COLOURS.index(str(row["colour"]))
        self.cells = int(row["cells"])
        self.active = int(row["active"])
        self.sleepers = int(row["sleepers"])
        self.influence = int(row["influence"])

    def is_plain(self) -> bool:
        return not (self.sentences or self.cells or self.active or self.sleepers or self.influence)


class Track:
    """The destabilization track. The red line `n` lies between the spaces `n + 1` and `n`."""

    def __init__(self, length: int, red_lines: list[int]) -> None:
        self.length = length
        self.red_lines = red_lines


def with_article(name: str) -> str:
    """ "the Airport", whether or not the designer wrote "The"."""
    return "the " + (name[len("the ") :] if name.lower().startswith("the ") else name)
