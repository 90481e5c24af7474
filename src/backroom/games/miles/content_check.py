"""Finds what is wrong with a designer's sheets, beyond what each column checks."""

from typing import Final

from backroom.core.content import Content, Row, fault_at, raise_faults
from backroom.core.errors import unknown

from .state.config import ATTRIBUTES, KINDS_OF_PROMPT, LONGEST_NAME, Config
from .state.death import means_killed
from .state.story import stock
from .state.story.blanks import BLANKS_OF_LINES, blanks_in
from .state.story.stock import words_in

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
        faults += _in_blanks("lines", place, row, ["text"], BLANKS_OF_LINES[str(row["kind"])])
        faults += _in_attributes("lines", place, row)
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
    if missing := [kind for kind in KINDS_OF_PROMPT if kind not in kinds]:
        needs = "It needs at least one row of every kind"
        faults.append(f"prompts: {needs}, and has none of these: {', '.join(missing)}.")
    return faults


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


def _in_attributes(sheet: str, place: int, row: Row) -> list[str]:
    return [
        fault_at(sheet, place, "attributes", unknown("Attribute", name, ATTRIBUTES))
        for name in words_in(row["attributes"])
        if name not in ATTRIBUTES
    ]


def _in_scene(place: int, row: Row) -> list[str]:
    thread = str(row["thread"])
    at_first = [*_IN_ANY_SCENE, "then", *_IN_A_SETTING.get(thread, [])]
    later = [*_IN_ANY_SCENE, "rival", *(["status"] if "status" in at_first else [])]
    faults = _in_blanks("scenes", place, row, ["where", "when", "what", "goal"], at_first)
    faults += _in_blanks("scenes", place, row, ["stakes", "climax", "won", "lost"], later)
    faults += _in_blanks("scenes", place, row, ["help", "hindrance"], [*later, "helper"])
    faults += _in_attributes("scenes", place, row)
    names = words_in(row["attributes"])
    if not _FEWEST_ATTRIBUTES <= len(set(names)) == len(names):
        problem = "Name two or more different Attributes, joined by ;."
        faults.append(fault_at("scenes", place, "attributes", problem))
    if thread in (stock.AGENDA, stock.FINALE) and not row["fits"]:
        faults.append(fault_at("scenes", place, "fits", "Name the agenda that this scene serves."))
    elif row["fits"] and thread not in (stock.AGENDA, stock.FINALE, stock.RESCUE, stock.PRESSURE):
        faults.append(fault_at("scenes", place, "fits", f"Leave this empty for a {thread} scene."))
    return faults


def warnings_about_stock(config: Config) -> list[str]:
    """About rows that can never be used."""
    if config.stock.prompts_come_first:
        return [
            "prompts: It has places, goals, complications or stakes of your own, so scenes are put "
            "together from these and there is no plot. For whole scenes, change the scenes sheet."
        ]
    agendas = [agenda.name for agenda in config.stock.agendas]
    statuses = list(config.statuses)
    first_rows: dict[str, str] = {}
    for script in config.stock.scripts:
        problems = [
            ("statuses", unknown("Status", it, statuses))
            for it in script.statuses
            if it not in statuses
        ]
        if script.thread in (stock.AGENDA, stock.FINALE) and script.fits not in agendas:
            problems.append(("fits", unknown("agenda", script.fits, agendas)))
        for column, problem in problems:
            first_rows.setdefault(problem, fault_at("scenes", script.number, column, problem))
    return list(first_rows.values())
