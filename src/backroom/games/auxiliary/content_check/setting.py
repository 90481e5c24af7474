"""Reads the locations, the factions and the track. Each reader adds its faults to `faults`."""

from typing import Final

from backroom.core.content import Row, fault_at, keyword
from backroom.core.errors import quote
from backroom.core.options import whole_number

from ..state.cards import words_in
from ..state.names import COLOURS, DECK_IDS, FEWEST_LOCATIONS, MOST_LOCATIONS, OPERATION_IDS
from ..state.sentences import Holder
from ..state.setting import Areas, FactionSheet, Location, Track
from .cards import fault_of

LONGEST_NAME: Final = 24
"""Of a faction or a location, which must fit on a phone."""


def read_areas(rows: list[Row], faults: list[str]) -> Areas:
    if not FEWEST_LOCATIONS <= len(rows) <= MOST_LOCATIONS:
        allowed = f"The board has {FEWEST_LOCATIONS} to {MOST_LOCATIONS} locations"
        if len(rows) > MOST_LOCATIONS:
            faults.append(fault_at("locations", MOST_LOCATIONS, "name", f"{allowed}, and no more."))
        else:
            faults.append(f"locations: {allowed}, not {len(rows)}.")
    locations = [Location(place, row) for place, row in enumerate(rows)]
    _check_names(list(locations), faults)
    for location in locations:
        if location.id in OPERATION_IDS + DECK_IDS:
            faults.append(fault_of(location, "name", "Another part of the board has this name."))
        elif ":" in location.id or not location.id:
            faults.append(fault_of(location, "name", "Give it a name in words, with no colon."))
    return Areas(locations)


def read_factions(rows: list[Row], players: int, faults: list[str]) -> list[FactionSheet]:
    factions = [FactionSheet(place, row) for place, row in enumerate(rows)]
    _check_names(list(factions), faults)
    for faction in factions:
        if faction.colour in [earlier.colour for earlier in factions[: faction.place]]:
            problem = f"Another faction is {COLOURS[faction.colour]}."
            faults.append(fault_of(faction, "colour", problem))
        if 0 < faction.cells < faction.active + faction.sleepers:
            problem = "It cannot start with more cells active and asleep than it owns."
            faults.append(fault_of(faction, "cells", problem))
    if len(factions) < players:
        faults.append(f"factions: There are too few for {players} players.")
    return factions


def _check_names(holders: list[Holder], faults: list[str]) -> None:
    names: set[str] = set()
    for holder in holders:
        if keyword(holder.name) in names:
            faults.append(fault_of(holder, "name", f"Another {holder.role} has this name."))
        if len(holder.name) > LONGEST_NAME:
            problem = f"This name may have at most {LONGEST_NAME} characters."
            faults.append(fault_of(holder, "name", problem))
        names.add(keyword(holder.name))


def read_track(rows: list[Row], players: int, faults: list[str]) -> Track:
    """The track for this many players."""
    tracks: dict[int, Track] = {}
    for place, row in enumerate(rows):
        count = int(row["players"])
        track = Track(int(row["length"]), [])
        if count in tracks:
            faults.append(
                fault_at("track", place, "players", f"Another row is for {count} players.")
            )
        tracks[count] = track
        for word in words_in(row["red_lines"]):
            line = whole_number(word.removesuffix(".0"))
            if line is not None and 0 < line < track.length and line not in track.red_lines:
                track.red_lines.append(line)
            else:
                problem = (
                    f"Give different whole numbers from 1 to {track.length - 1}, not {quote(word)}."
                )
                faults.append(fault_at("track", place, "red_lines", problem))
        track.red_lines.sort(reverse=True)
    if players not in tracks:
        faults.append(f"track: There is no row for {players} players.")
    return tracks.get(players, Track(1, []))
