"""Finds the faults in a designer's sheets that no single cell shows."""

from typing import Final

from backroom.core.content import Content, Row, fault_at, raise_faults
from backroom.core.errors import unknown

from .state.config import ATTRIBUTES, KINDS_OF_PROMPT, LONGEST_NAME
from .state.death import means_killed
from .state.story import stock
from .state.story.blanks import BLANKS_OF_LINES, blanks_in
from .state.story.stock import items_in

_LONG_PROMPTS: Final = ("place", "time", "goal", "complication", "stakes", "reason")
_FEWEST_ATTRIBUTES: Final = 2

_IN_ANY_SCENE: Final = ["hero", "us", "them", "prize", "witness", "asset"]
_IN_A_SETTING: Final[dict[str, list[str]]] = {
    stock.OWED: ["reason"],
    stock.OWING: ["reason"],
    stock.SEQUEL: ["old_place", "old_stakes"],
    stock.RESCUE: ["status", "refuge"],
    stock.PRESSURE: ["status", "refuge", "rival"],
}
"""The Target's character is not known when a scene is set, unless the scene is aimed at it."""


def check_content(content: Content, rules_version: int) -> None:
    """Raises `ContentError`, with a line for each fault."""
    faults = _in_prompts(content["prompts"], rules_version)
    faults += [
        f"{name}: There must be a row." for name in ("affairs", "agendas") if not content[name]
    ]
    for place, row in enumerate(content["agendas"]):
        faults += _in_blanks("agendas", place, row, ["aim"], ["prize"])
        faults += _in_blanks("agendas", place, row, ["won"], ["prize", "us"])
        faults += _in_blanks("agendas", place, row, ["lost"], ["prize", "us", "holder"])
    for place, row in enumerate(content["scenes"]):
        faults += _in_scene(place, row)
    for place, row in enumerate(content["lines"]):
        faults += _in_line(place, row)
    raise_faults(faults)


def _in_prompts(rows: list[Row], rules_version: int) -> list[str]:
    faults: list[str] = []
    for place, row in enumerate(rows):
        kind, text = str(row["kind"]), str(row["text"])
        if kind not in _LONG_PROMPTS and len(text) > LONGEST_NAME:
            problem = f"A {kind} may have at most {LONGEST_NAME} characters."
            faults.append(fault_at("prompts", place, "text", problem))
        if kind == "status" and means_killed(text, rules_version):
            problem = "A Status cannot be that a character is killed."
            faults.append(fault_at("prompts", place, "text", problem))
    kinds = {row["kind"] for row in rows}
    return faults + [f"prompts: There is no {it}." for it in KINDS_OF_PROMPT if it not in kinds]


def _in_blanks(
    sheet: str, place: int, row: Row, columns: list[str], allowed: list[str]
) -> list[str]:
    choices = ", ".join([f"{{{name}}}" for name in allowed])
    return [
        fault_at(sheet, place, column, f"{{{blank}}} cannot be filled in here. Use: {choices}.")
        for column in columns
        for blank in blanks_in(str(row[column]))
        if blank not in allowed
    ]


def _in_scene(place: int, row: Row) -> list[str]:
    thread = str(row["thread"])
    at_first = [*_IN_ANY_SCENE, "then", *_IN_A_SETTING.get(thread, [])]
    later = [*_IN_ANY_SCENE, "rival", *(["status"] if "status" in at_first else [])]
    faults = _in_blanks("scenes", place, row, ["where", "when", "what", "goal"], at_first)
    faults += _in_blanks("scenes", place, row, ["stakes", "climax", "won", "lost"], later)
    faults += _in_blanks("scenes", place, row, ["help", "hindrance"], [*later, "helper"])
    names = items_in(row["attributes"])
    problems = [unknown("Attribute", name, ATTRIBUTES) for name in names if name not in ATTRIBUTES]
    if not problems and not _FEWEST_ATTRIBUTES <= len(set(names)) == len(names):
        problems = ["Name two or more different Attributes, joined by ;."]
    faults += [fault_at("scenes", place, "attributes", problem) for problem in problems]
    if thread in (stock.AGENDA, stock.FINALE) and not row["fits"]:
        faults.append(fault_at("scenes", place, "fits", "Name the agenda that this scene serves."))
    elif row["fits"] and thread not in (stock.AGENDA, stock.FINALE, stock.RESCUE, stock.PRESSURE):
        faults.append(fault_at("scenes", place, "fits", f"Leave this empty for a {thread} scene."))
    return faults


def _in_line(place: int, row: Row) -> list[str]:
    kind = str(row["kind"])
    faults = _in_blanks("lines", place, row, ["text", "won", "lost"], BLANKS_OF_LINES[kind])
    for column in ("won", "lost") if kind == "rally" else ():
        if not row[column]:
            faults.append(fault_at("lines", place, column, "A rally must say how it ends."))
    return faults
