"""Seeded sheets for The Auxiliary Units, drawn from its whole vocabulary with little sense."""

import random
from copy import deepcopy

import backroom
from backroom.core.content import keyword
from backroom.core.registry import find_game
from backroom.loading.library import examine
from backroom.sheets.draft import Draft

DEFINITION = find_game("auxiliary")
COLUMNS = {
    sheet.name: {column.name: column for column in sheet.columns} for sheet in DEFINITION.sheets
}
PLACES = ["Airport", "The Docks", "St Pancras", "Café Zürich", "Old Kent Road", "constructor"]
TYPES = ["patrols", "police", "armour", "sentries"]
SENTENCES_TRIED = 420
POWERS_TRIED = 80
"""More sentences for factions alone, since several moments are theirs only."""


def choices(sheet, column):
    return COLUMNS[sheet][column].choices


def _locations(dice):
    return [
        {
            "name": name,
            "spots": dice.randint(0, 4),
            "picture": dice.choice(choices("locations", "picture")),
        }
        for name in dice.sample(PLACES, dice.randint(2, 6))
    ]


def _factions(dice, players):
    colours = dice.sample(choices("factions", "colour"), dice.randint(players, 5))
    return [
        {"name": f"{colour} league", "colour": colour, "cells": dice.choice([0, 5, 8])}
        | {part: dice.randint(0, 2) for part in ("active", "sleepers", "influence")}
        for colour in colours
    ]


def _decks(dice, places):
    def card(name, effect="custom", **more):
        return {"name": name, "copies": dice.randint(1, 3), "effect": effect, **more}

    missions = [
        card(f"Mission {number}", "mission", location=place, strength=dice.randint(1, 3))
        | {"needs": dice.choice(["", "", "tool"]), "influence": 4, "steps": dice.randint(0, 2)}
        for number, place in enumerate(places * 2)
    ]
    return {
        "procurement": [card(f"Item {it}", kind="tool") for it in range(4)]
        + [card(f"Windfall {it}", influence=dice.randint(0, 1)) for it in range(3)],
        "intelligence": missions + [card(f"Rumour {it}", steps=it % 2) for it in range(3)],
        "training": [card(f"Tactic {it}") for it in range(6)],
        "enemy": deepcopy(dice.sample(backroom.load("auxiliary").content["enemy"], 5)),
        "crackdown": [card(f"Crackdown {it}") for it in range(4)],
    }


def _sentence(dice, owners, places):
    def sometimes(share, values):
        return dice.choice(values) if dice.random() < share else ""

    condition = sometimes(0.25, choices("effects", "if"))
    return {
        "belongs_to": dice.choice(owners),
        "when": sometimes(0.5, choices("effects", "when")),
        "only_at": sometimes(0.1, places),
        "against": sometimes(0.1, TYPES),
        "if": condition,
        "at_least": condition and sometimes(0.5, [1, 2, 3]),
        "below": condition and sometimes(0.3, [1, 2, 4]),
        "whom": sometimes(0.4, choices("effects", "whom")),
        "does": dice.choice(choices("effects", "does")),
        "amount": sometimes(0.7, [1, 1, 2, 3, 30]),
        "for_each": sometimes(0.25, choices("effects", "for_each")),
        "area": sometimes(0.35, [*choices("effects", "area"), *places]),
    }


def random_version(seed):
    """The players, the options and the sheets. Most of the sentences make no sense."""
    dice = random.Random(seed)
    players = dice.randint(2, 4)
    locations, factions = _locations(dice), _factions(dice, players)
    places = [keyword(row["name"]) for row in locations]
    sheets = _decks(dice, places) | {"factions": factions, "locations": locations}
    owners = [row["name"] for rows in (*sheets.values(), factions, factions) for row in rows]
    sheets["effects"] = [_sentence(dice, owners, places) for _ in range(SENTENCES_TRIED)]
    sheets["track"] = [{"players": players, "length": 7, "red_lines": "6 5 3"}]
    options = {
        "starting_cells": dice.randint(1, 3),
        "cards_kept": dice.choice([1, 1, 2]),
        "one_location": dice.choice(["on", "off"]),
        "abandoned_mission": dice.choice(["discarded", "kept"]),
        "cards_per_mission": dice.choice(["no_limit", 1, 2]),
    }
    names = [row["name"] for row in factions]
    sheets["effects"] += [_sentence(dice, names, places) for _ in range(POWERS_TRIED)]
    return players, options, sheets


def examined(players, options, sheets):
    return examine(DEFINITION, players, None, Draft.of_rows(sheets, DEFINITION.sheets), options)


def playable_version(seed):
    """The game that is left when each sentence that is refused has been deleted, and the faults."""
    players, options, sheets = random_version(seed)
    faults = []
    while (found := examined(players, options, sheets)).faults:
        faults += found.faults
        refused = {fault.row for fault in found.faults if fault.sheet == "effects" and fault.row}
        assert refused, found.faults
        sheets["effects"] = [it for at, it in enumerate(sheets["effects"], 1) if at not in refused]
    return found.game, faults
