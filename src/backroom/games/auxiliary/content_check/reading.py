"""Reads all the sheets together."""

import csv
from functools import cache
from importlib.resources import files

from backroom.core.content import Content, Row, fault_at, keyword, raise_faults
from backroom.core.errors import quote
from backroom.core.presentation import PictureIndex
from backroom.core.threads import let_other_threads_run

from ..sheets import SHEETS
from ..state.cards import Card
from ..state.design import Design
from ..state.sentences import Holder
from .cards import add_reward, read_cards
from .sentences import add_sentence
from .setting import read_areas, read_factions, read_track
from .texts import write_text


def read_design(content: Content, players: int) -> Design:
    """Raises `ContentError`, with a line for each fault."""
    faults: list[str] = []
    areas = read_areas(_rows(content, "locations"), faults)
    factions = read_factions(_rows(content, "factions"), players, faults)
    cards = read_cards(content, areas, faults)
    track = read_track(content["track"], players, faults)
    design = Design(cards, factions, areas, track, PictureIndex(content))
    _read_effects(_rows(content, "effects"), design, faults)
    raise_faults(faults)
    for card in cards:
        add_reward(card, areas)
    for holder in design.holders:
        let_other_threads_run()
        write_text(holder, areas)
    return design


def _rows(content: Content, name: str) -> list[Row]:
    """A table that was stored without this sheet gets the game's own."""
    return content[name] if name in content else own_rows(name)


@cache
def own_rows(name: str) -> list[Row]:
    [sheet] = [it for it in SHEETS if it.name == name]
    text = (files("backroom.games.auxiliary") / "content" / f"{name}.csv").read_text("utf-8")
    return sheet.check(dict(enumerate(csv.DictReader(text.splitlines()))), name)


def _read_effects(rows: list[Row], design: Design, faults: list[str]) -> None:
    by_name: dict[str, list[Holder]] = {}
    for holder in design.holders:
        by_name.setdefault(keyword(holder.name), []).append(holder)
    for place, row in enumerate(rows):
        let_other_threads_run()
        name = str(row["belongs_to"])
        alike = by_name.get(keyword(name), [])
        owners = [holder for holder in alike if holder.name == name] or alike
        if len({holder.sheet for holder in owners}) > 1:
            sheets = " and ".join(list(dict.fromkeys([holder.sheet for holder in owners]))[:2])
            problem = f"{quote(name)} is a name in both {sheets}. Rename one of them."
            faults.append(fault_at("effects", place, "belongs_to", problem))
        elif len(owners) > 1 or not owners or _is_never_played(owners[0]):
            design.strays.append((place, name))
        else:
            problems = add_sentence(owners[0], row, design.areas, place)
            faults += [fault_at("effects", place, column, it) for column, it in problems]


def _is_never_played(holder: Holder) -> bool:
    return isinstance(holder, Card) and (holder.is_only_words or holder.is_off_the_board)
