"""The options and content of one game, in the form in which the rules read them."""

from typing import Final

from backroom.core.errors import SetupError
from backroom.core.options import Options

from . import vocabulary as words
from .cards import Card
from .design import Design
from .names import DECK_IDS, HAND_DECKS, PROPAGANDA
from .setting import Areas, FactionSheet

TWO_PLAYERS = 2
NO_LIMIT: Final = 1_000_000


class Config:
    """Shared by every position of a game, and never changed. `options.py` explains each number."""

    def __init__(self, players: int, options: Options, design: Design, rules_version: int) -> None:
        self.players = players
        self.rules_version = rules_version
        self.design = design
        self.cards = cards = design.cards
        self.cards_to_hold = [card for card in cards if card.deck in HAND_DECKS]
        self.track = design.track
        self.areas = design.areas
        self.area_count = len(design.areas.ids)
        self.factions = design.factions
        self.factions_differ = not all(faction.is_plain() for faction in design.factions)
        self.sentences = design.sentences()
        for index, sentence in enumerate(self.sentences):
            sentence.index = index
        self.has_standing_modifiers = any(it.when == words.ALWAYS for it in self.sentences)
        self.has_triggers = any(
            sentence.when != words.ALWAYS
            for holder in design.holders
            for sentence in holder.sentences
            if holder.role in (words.FACTION, words.LOCATION, words.MISSION, words.ENEMY)
        )
        """Whether any sentence is set off by what a cell does, and not by playing a card."""
        self.full_decks = [_full_deck(cards, deck) for deck in range(len(DECK_IDS))]

        self.one_location = options["one_location"] == "on"
        self.best_of_two = options["joint_mission"] == "best_of_two"
        self.wounded_victor_recovers = options["wounded_victor"] == "recovers"
        self.prerequisites_consumed = options["prerequisites"] == "consumed"
        self.abandoned_mission_is_kept = options["abandoned_mission"] == "kept"
        self.random_start_player = options["start_player"] == "random"
        limit = options["cards_per_mission"]
        self.cards_per_mission: int = limit if isinstance(limit, int) else NO_LIMIT
        self.recon_value = int(options["recon_value"])
        self.max_turns = int(options["max_turns"])
        self.cells = int(options["cells"])
        self.starting_cells = int(options["starting_cells"])
        self.starting_sleepers = int(options["starting_sleepers"])
        self.head_start = int(options["head_start"])
        self.propaganda_spots = int(options["propaganda_spots"])
        self.cards_drawn = int(options["cards_drawn"])
        self.cards_kept = int(options["cards_kept"])
        self.propaganda_influence = int(options["propaganda_influence"])
        self.propaganda_steps = int(options["propaganda_steps"])
        self.mission_die = int(options["mission_die"])
        self.recon_number = int(options["recon_number"])
        self.end_bonus = int(options["end_bonus"])
        if self.starting_cells > self.cells:
            raise SetupError(
                f"Option starting_cells ({self.starting_cells}) cannot be more than "
                f"cells ({self.cells})."
            )

        # Spots are numbered across the whole board, area after area.
        self.area_of_spot: list[int] = []
        self.spots_of_area: list[list[int]] = []
        for area, count in enumerate(_spot_counts(players, options, design.areas)):
            first = len(self.area_of_spot)
            self.spots_of_area.append(list(range(first, first + count)))
            self.area_of_spot.extend([area] * count)
        self.first_spots = [spots[0] for spots in self.spots_of_area] + [len(self.area_of_spot)]
        """An area's spots run from its first up to the next area's first."""

    def cells_of(self, faction: FactionSheet) -> tuple[int, int, int]:
        """Those that it starts with active, asleep and spare."""
        cells = faction.cells or max(self.cells, (faction.active or 1) + faction.sleepers)
        active = min(faction.active or self.starting_cells, cells)
        sleepers = min(faction.sleepers or self.starting_sleepers, cells - active)
        return active, sleepers, cells - active - sleepers

    def propaganda_number(self, spot: int) -> int:
        """The face of the die that a Propaganda spot waits for."""
        return spot - self.spots_of_area[PROPAGANDA][0] + 1

    def spot_names(self) -> dict[int, str]:
        return {
            spot: f"{self.areas.ids[area]} {number}"
            for area, spots in enumerate(self.spots_of_area)
            for number, spot in enumerate(spots, 1)
        }

    def card_named(self, name: str) -> Card | None:
        for card in self.cards:
            if card.name == name:
                return card
        return None


def _full_deck(cards: list[Card], deck: int) -> list[int]:
    return [card.index for card in cards if card.deck == deck for _ in range(card.copies)]


def _spot_counts(players: int, options: Options, areas: Areas) -> list[int]:
    recruitment = int(options["recruitment_spots"])
    intelligence = int(options["intelligence_spots"])
    if players == TWO_PLAYERS:
        recruitment = min(recruitment, int(options["two_player_spots"]))
        intelligence = min(intelligence, int(options["two_player_spots"]))
    operations = [
        recruitment,
        int(options["procurement_spots"]),
        intelligence,
        int(options["training_spots"]),
        int(options["propaganda_spots"]),
    ]
    return operations + [it.spots or int(options["location_spots"]) for it in areas.locations]
