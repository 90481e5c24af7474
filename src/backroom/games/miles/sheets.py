"""The sheets that suggestions and bots draw on. No rule depends on what they say."""

import csv
from functools import cache
from importlib.resources import files
from typing import Final

from backroom.core.content import Column, Content, Row, Sheet

from .state.config import KINDS_OF_PROMPT, PORTS
from .state.story.blanks import BLANKS_OF_LINES
from .state.story.stock import THREADS

_PROMPTS: Final = Sheet(
    "prompts",
    "Period material for suggestions and for the bots.",
    [
        Column("kind", "What it suggests.", required=True, choices=KINDS_OF_PROMPT),
        Column("text", "The suggestion.", required=True),
        Column("port", "Where an Asset or a place is.", choices=PORTS),
        Column("fits", "For a Status, places where it lets a character appear, joined by ;."),
    ],
)
_AFFAIRS: Final = Sheet(
    "affairs",
    "What a story is about. Each game takes one, and a long game goes on to the next.",
    [
        Column("prize", "A paper or book that everyone wants: the secret treaty.", required=True),
        Column("witness", "The one person who can read it: the interpreter.", required=True),
        Column("rumour", "A sentence about it, for the first introduction.", required=True),
        Column("news", "A sentence about both, to open the first scene.", required=True),
    ],
    added_later=True,
)
_AGENDAS: Final = Sheet(
    "agendas",
    "What an Organization may want with the prize.",
    [
        Column("name", "One word, by which scenes refer to it.", required=True),
        Column("aim", "What they want: to sell {prize}.", required=True),
        Column("won", "For their epilogue, if they end with the prize.", required=True),
        Column("lost", "For their epilogue, if {holder} does.", required=True),
    ],
    added_later=True,
)
_SCENES: Final = Sheet(
    "scenes",
    "Whole scenes. {hero} acts for the Framer, {us}, and {rival} for the Target, {them}.",
    [
        Column("thread", "What it follows from.", required=True, choices=THREADS),
        Column("fits", "Its agenda; or for a rescue or pressure, its Status if it needs one."),
        Column("port", "If empty, that of the scene that it follows from.", choices=PORTS),
        Column("where", "The place: on the quay.", required=True),
        Column("when", "The time: at dusk.", required=True),
        Column("what", "Why it comes now, and the complication.", required=True),
        Column("goal", "What the Framer wants: to steal {prize}.", required=True),
        Column("stakes", "What the Contest decides: who leaves with it.", required=True),
        Column("attributes", "Two or more Attributes that suit it, joined by ;.", required=True),
        Column("climax", "What happens as the Contest is called.", required=True),
        Column("help", "What {helper} does for the Framer; then a second helper.", required=True),
        Column("hindrance", "What {helper} does for the Target; then a second.", required=True),
        Column("won", "What comes of the goal and the stakes if the Framer wins.", required=True),
        Column("lost", "What comes of them if the Target wins.", required=True),
        Column("statuses", "Statuses that would suit the loser, joined by ;."),
    ],
    added_later=True,
)
_LINES: Final = Sheet(
    "lines",
    "What bots say in any scene.",
    [
        Column("kind", "The occasion.", required=True, choices=tuple(BLANKS_OF_LINES)),
        Column("fits", "The Assets, Statuses or names that it suits, joined by ;."),
        Column("attributes", "If it suits only some scenes, their Attributes, joined by ;."),
        Column("text", "The line. For a rally, the stakes.", required=True),
    ],
    added_later=True,
)
SHEETS: Final = (_PROMPTS, _AFFAIRS, _AGENDAS, _SCENES, _LINES)
_PARTS_OF_A_SCENE: Final = ("place", "goal", "complication", "stakes")


@cache
def _own_rows(name: str) -> list[Row]:
    text = (files("backroom.games.miles") / "content" / f"{name}.csv").read_text(encoding="utf-8")
    return [dict(row) for row in csv.DictReader(text.splitlines())]


def with_own_stock(content: Content) -> Content:
    """A table that was stored without some of the sheets gets the game's own."""
    return {
        sheet.name: content[sheet.name] if sheet.name in content else _own_rows(sheet.name)
        for sheet in SHEETS
    }


def do_prompts_come_first(content: Content) -> bool:
    """A designer who has written parts of scenes, and no whole ones, expects to see them used."""
    usual = {row["text"] for row in _own_rows("prompts")}
    parts = [row for row in content["prompts"] if row["kind"] in _PARTS_OF_A_SCENE]
    has_new_parts = any(row["text"] not in usual for row in parts)
    return has_new_parts and content["scenes"] == _own_rows("scenes")
