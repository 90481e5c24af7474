"""Games whose cards, prompts or map are as large as their sheets allow."""

import math
import random
from itertools import cycle, islice

import backroom
from backroom.core.content import LONGEST_TEXT, MOST_ROWS
from backroom.core.everyday_words import everyday_words
from backroom.core.game import game_from_setup

BUILDINGS = 100
CORNERS_EACH = 6
BUILDING_RADIUS = 0.45
BUILDINGS_APART = 3.6
CLEAR_OF_MARKERS = 2.0
WIDTH_FEET = 6
FIRST_DRY_INCH = 7


def prose(dice, length, words):
    """It compresses no better than real prose."""
    return " ".join(dice.choices(words, k=length // 2))[:length].strip()


def words_of(name):
    return sorted(word for word in everyday_words(backroom.load(name).content) if word.isalpha())


def largest_deck_game(players):
    """The Auxiliary Units, with the most rows and copies in each deck, and the longest texts."""
    game, dice, words = backroom.load("auxiliary", players), random.Random(1), words_of("miles")
    setup = game.setup()
    for sheet in game.definition.sheets:
        columns = {column.name: column for column in sheet.columns}
        if "copies" in columns:
            rows = islice(cycle(setup["content"][sheet.name]), MOST_ROWS)
            texts = [name for name in ("text", "flavour") if name in columns]
            setup["content"][sheet.name] = [
                row
                | {"name": f"{row['name']} {number}", "copies": columns["copies"].high}
                | {name: prose(dice, LONGEST_TEXT, words) for name in texts}
                if number >= len(game.content[sheet.name])
                else row
                for number, row in enumerate(rows)
            ]
    return game_from_setup(setup)


def largest_map_game(players):
    """Smugglers on the widest table, with the most buildings and corners."""
    setup = backroom.load("smugglers", players, map="generated", width_feet=WIDTH_FEET).setup()
    rows = [row for row in setup["content"]["docks"] if row["kind"] in ("table", "marker")]
    width, depth = map(float, rows[0]["points"].split())
    markers = [tuple(map(float, row["points"].split())) for row in rows[1:]]
    places = [
        (width / 2 + side * (column + 0.5) * BUILDINGS_APART, y)
        for column in range(int(width / 2 / BUILDINGS_APART))
        for y in (FIRST_DRY_INCH + row * BUILDINGS_APART for row in range(int(depth)))
        for side in (-1, 1)
        if y < depth - BUILDINGS_APART
    ]
    free = [it for it in places if min(math.dist(it, each) for each in markers) > CLEAR_OF_MARKERS]
    rows += [{"kind": "crates", "name": "", "points": _outline(*it)} for it in free[:BUILDINGS]]
    setup["content"]["docks"] = rows
    return game_from_setup(setup)


def _outline(x, y):
    turns = [math.tau * corner / CORNERS_EACH for corner in range(CORNERS_EACH)]
    return "; ".join(
        f"{x + BUILDING_RADIUS * math.cos(it):.2f} {y + BUILDING_RADIUS * math.sin(it):.2f}"
        for it in turns
    )


def game_with_cards(count):
    """The Auxiliary Units with so many cards in all, nearly all of them different."""
    setup = largest_deck_game(2).setup()
    decks = [rows for rows in setup["content"].values() if "copies" in rows[0]]
    for rows in decks:
        rows[:] = [row | {"copies": 1} for row in rows[: count // len(decks)]]
    return game_from_setup(setup)
