"""What a designer gets from a game's pieces: a kit, and a warning if the rules fail with it."""

import math
import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from backroom.authoring._card_game.faces import PALETTE, in_words
from backroom.authoring._card_game.position import CardPosition
from backroom.authoring._pieces.card import Cards
from backroom.authoring._rules import STREAMS
from backroom.core.chance import seeded_chance
from backroom.core.content import fault_at
from backroom.core.data import NOBODY, JsonObject
from backroom.core.errors import RulesFault
from backroom.core.generator import seeded
from backroom.core.hooks.designer import CARD_SIZE, Component, Designer, Supply
from backroom.core.threads import let_other_threads_run

_TOKEN_SIZE = (32.0, 32.0)
_COUNTER_SIZE = (20.0, 20.0)
_SPACE_FOR_A_CARD = (67.0, 92.0)
_SPACE_FOR_PAWNS = (30.0, 36.0)
_SPACE_ON_A_TRACK = (18.0, 18.0)
_HEADING = 12.0
_COLUMNS_OF_A_TRACK = 10
_LONGEST_PRINTED_TRACK = 120
_GAMES_TRIED = 3
_MOVES_TRIED = 300


class CardDesigner(Designer[CardPosition]):
    template = Path(__file__).with_name("components.typ")

    def warnings(self, world: CardPosition) -> list[str]:
        try:
            for seed in range(_GAMES_TRIED):
                _play_at_random(world._ruleset.position(seeded_chance(seed, STREAMS)), seed)
        except RulesFault as fault:
            sheet = next(iter(world.layout.sheets), "options")
            problem = "The rules failed in a trial game, through this sheet or by themselves."
            return [f"{sheet}: {problem} {fault}"]
        return list(_unknown_blanks(world.layout.cards))

    def kit_size(self, world: CardPosition, view: JsonObject | None) -> int:
        return sum(each.count for each in self.components(world, view))

    def components(self, world: CardPosition, view: JsonObject | None) -> list[Component]:
        reference, players = world._ruleset.reference(), world.layout.players
        cards = [_card(face, reference["backs"]) for face in reference["cards"] if face["count"]]
        return cards + [each for it in reference["pieces"] for each in _printed(it, players)]

    def supplies(self, world: CardPosition) -> list[Supply]:
        pieces, players = world._ruleset.reference()["pieces"], world.layout.players
        markers = sum(players if it["is_per_seat"] else 1 for it in filter(_has_a_board, pieces))
        is_written = [
            it["kind"] in ("sealed", "track", "marker") and not _has_a_board(it) for it in pieces
        ]
        supplies = [Supply("coins or cubes, to mark the tracks", markers, "coin")] * bool(markers)
        return supplies + [Supply("pencils, with paper", players)] * any(is_written)


def _unknown_blanks(cards: Cards) -> Iterator[str]:
    for sheet, own in groupby(cards.by_face, lambda card: card.sheet):
        for place, card in enumerate(own):
            for blank in re.findall(r"\{[\w ]+\}", card.text):
                problem = f"{blank} names no column, so it is shown as it stands."
                yield fault_at(sheet, place, "text", problem)


def _play_at_random(world: CardPosition, seed: int) -> None:
    generator = seeded(seed, "trial")
    world.begin()
    for _ in range(_MOVES_TRIED):
        let_other_threads_run()
        seat = world.next_seat()
        if seat == NOBODY:
            return
        world.play(seat, generator.take(world.moves(seat)))


def _card(face: JsonObject, backs: JsonObject) -> Component:
    look = {"form": "card"} | {name: it for name, it in face.items() if name != "count"}
    back = {"form": "back"} | backs[face["sheet"]]
    name, group, count = face["name"], back["title"].lower(), face["count"]
    if face["is_token"]:
        return Component(name, group, "token", _TOKEN_SIZE, look, back, count, back["title"])
    return Component(name, group, "card", CARD_SIZE, look, back, count)


def _has_a_board(piece: JsonObject) -> bool:
    return piece["kind"] == "track" and 0 < (piece["high"] or 0) <= _LONGEST_PRINTED_TRACK


def _printed(piece: JsonObject, players: int) -> Iterator[Component]:
    title = in_words(piece["title"])
    if _has_a_board(piece):
        numbers = [str(number) for number in range(piece["high"] + 1)]
        yield _board(title, "track", numbers, _COLUMNS_OF_A_TRACK, _SPACE_ON_A_TRACK, 1)
    elif piece["kind"] == "tokens":
        yield _counter(title, piece["title"], PALETTE[len(title) % len(PALETTE)], piece["count"])
    elif piece["kind"] == "spaces":
        size = _SPACE_FOR_PAWNS if piece["has_pawns"] else _SPACE_FOR_A_CARD
        count = players if piece["is_per_seat"] else 1
        yield _board(title, "board", piece["spaces"], piece["columns"], size, count)
        for seat in range(players if piece["has_pawns"] else 0):
            yield _counter(f"Seat {seat + 1}", "pawns", PALETTE[seat % len(PALETTE)], count)


def _counter(name: str, group: str, colour: str, count: int) -> Component:
    face = {"form": "counter", "name": name, "colour": colour}
    return Component(name, group, "token", _COUNTER_SIZE, face, None, count, "Counters")


def _board(
    title: str, noun: str, spaces: list[str], columns: int, space: tuple[float, float], count: int
) -> Component:
    columns = min(columns, len(spaces))
    size = (columns * space[0], _HEADING + math.ceil(len(spaces) / columns) * space[1])
    face = {"form": "board", "name": title, "spaces": spaces, "columns": columns, "space": space}
    return Component(title, f"{title.lower()} {noun}", "board", size, face, None, count)
