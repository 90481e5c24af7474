"""The areas of the board, the decks, the dice and the colours."""

from typing import Final

# Areas, in the order in which they are resolved.
NO_AREA: Final = -1
RECRUITMENT: Final = 0
PROCUREMENT: Final = 1
INTELLIGENCE: Final = 2
TRAINING: Final = 3
PROPAGANDA: Final = 4
FIRST_LOCATION: Final = 5

OPERATION_IDS: Final[tuple[str, ...]] = (
    "recruitment",
    "procurement",
    "intelligence",
    "training",
    "propaganda",
)
AREA_OF_DECKS: Final[dict[int, str]] = {
    area: OPERATION_IDS[area] for area in (PROCUREMENT, INTELLIGENCE, TRAINING)
}
RULEBOOK_LOCATIONS: Final[tuple[str, ...]] = (
    "airport",
    "internment_camp",
    "weapons_factory",
    "government_centre",
)
FEWEST_LOCATIONS: Final = 2
MOST_LOCATIONS: Final = 6
MOST_CELLS_AT_A_LOCATION: Final = 2
"""Of one faction."""
PICTURES: Final[tuple[str, ...]] = (*RULEBOOK_LOCATIONS, "docks", "station", "street")
"""The board's drawings of locations. The last is for one that names none."""

# Streams of chance. A deck's number is also its stream's.
PROCUREMENT_DECK: Final = 0
INTELLIGENCE_DECK: Final = 1
TRAINING_DECK: Final = 2
ENEMY_DECK: Final = 3
CRACKDOWN_DECK: Final = 4
D6: Final = 5
D20: Final = 6
FACTION_DEAL: Final = 7
START_PLAYER_ROLL: Final = 8

DECK_IDS: Final[tuple[str, ...]] = ("procurement", "intelligence", "training", "enemy", "crackdown")
HAND_DECKS: Final[tuple[int, ...]] = (PROCUREMENT_DECK, INTELLIGENCE_DECK, TRAINING_DECK)
STREAMS: Final[tuple[str, ...]] = (*DECK_IDS, "d6", "d20", "factions", "start_player")

COLOURS: Final[tuple[str, ...]] = (
    "red",
    "blue",
    "green",
    "purple",
    "orange",
    "teal",
    "pink",
    "black",
)


def is_location(area: int) -> bool:
    """Whether the area is on the special operations side."""
    return area >= FIRST_LOCATION


def deck_of(area: int) -> int:
    """The deck that Procurement, Intelligence or Training draws from."""
    return area - PROCUREMENT + PROCUREMENT_DECK
