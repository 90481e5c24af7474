"""Suggested sheets, stakes and Statuses. Each game walks the prompts from a place of its own."""

from typing import Final

from mypy_extensions import i64

from backroom.core.generator import Generator, seeded
from backroom.core.history import is_struck

from .board import Board
from .config import LEADER_SPREAD, LONGEST_LINE, SUPPORTING_SPREAD, Prompt
from .moves import SUGGESTIONS
from .organizations import LEADER, Asset, Character, Organization
from .phrases import as_phrase, cut_to
from .story.blanks import filled
from .story.dealing import Occasion, line_for, rally_for
from .story.facts import scene_facts, speakers_facts

_ROLES_APART: Final = 7
"""More than a cast, so that a role which stands in for another is not a comrade's."""
_STRIDE: Final = 7919
"""A prime larger than any list, so that a walk meets every prompt before it repeats one."""


def prompt(board: Board, kind: str, number: i64) -> Prompt:
    prompts = board.config.prompts[kind]
    start: i64 = board.prompt_seed // len(kind)
    return prompts[(start + number * _STRIDE) % len(prompts)]


def for_scene(board: Board, kind: str, suggestion: int) -> Prompt:
    """The suggestions walk the list side by side, a step for each scene."""
    apart = max(1, len(board.config.prompts[kind]) // len(SUGGESTIONS))
    return prompt(board, kind, board.scenes_played + suggestion * apart)


def suggested_stakes(board: Board, caller: int) -> str:
    return stakes_for(board, caller, len(board.scene.contests))


def stakes_for(board: Board, caller: int, contest: int) -> str:
    """A scene's first Contest is for its own stakes. With two players, others may reopen them."""
    rally = rally_for(board, caller, contest) if contest else None
    script = board.config.stock.script(board.scene.script)
    if rally is not None:
        stakes = filled(rally.text, speakers_facts(board, caller, board.scene.opponent_of(caller)))
    elif script is not None:
        stakes = filled(script.stakes, scene_facts(board))
    else:
        stakes = _stakes_of_a_typed_goal(board) or for_scene(board, "stakes", contest).text
    return cut_to(stakes, LONGEST_LINE)


def _stakes_of_a_typed_goal(board: Board) -> str:
    """'' if the goal is a prompt. One that is too long to quote whole is not quoted."""
    goal = board.scene.setting.get("goal", "")
    if any(goal == it.text for it in board.config.prompts["goal"]):
        return ""
    facts = scene_facts(board) | {"goal": as_phrase(goal)}
    for subject in ("goal", "") if goal and not is_struck(goal) else ("",):
        line = line_for(board, "stakes", [Occasion(subject)])
        if line is not None and len(filled(line.text, facts)) <= LONGEST_LINE:
            return filled(line.text, facts)
    return ""


def suggested_statuses(board: Board) -> list[str]:
    """One for each suggestion. First those that suit the scene, the least used first."""
    script = board.config.stock.script(board.scene.script)
    suiting = [] if script is None else script.statuses
    statuses = board.config.statuses
    given = [scene.status for scene in board.past]
    ranked = [
        statuses[status]
        for _, _, status in sorted(
            [(given.count(statuses[it]), at, it) for at, it in enumerate(suiting) if it in statuses]
        )
    ]
    for step in range(len(statuses)):
        if len(ranked) >= len(SUGGESTIONS):
            break
        other = prompt(board, "status", board.scenes_played + step).text
        ranked += [] if other in ranked else [other]
    return [ranked[suggestion % len(ranked)] for suggestion in SUGGESTIONS]


def _shuffled(spread: list[int], generator: Generator) -> list[int]:
    left = spread.copy()
    return [generator.take(left) for _ in spread]


def _role(board: Board, name: str, person: int) -> str:
    """One that the lines keep for certain names, such as fishwife, goes to no others."""
    kept = board.config.stock.lines.get("role", [])
    for step in range(len(board.config.prompts["role"])):
        role = prompt(board, "role", person + step * _ROLES_APART).text
        if all(line.suits(name.lower()) for line in kept if line.text == role):
            break
    return role


def suggested_sheet(board: Board, seat: int, suggestion: int) -> Organization:
    """No two seats are offered the same name while the prompts last."""
    config = board.config
    generator = seeded(board.prompt_seed, f"sheet {seat} {suggestion}")
    number = seat * len(SUGGESTIONS) + suggestion
    cast = 1 + config.supporting_characters
    sheet = Organization(prompt(board, "organization", number).text, [], [])
    for place in range(config.assets):
        asset = prompt(board, "asset", number * config.assets + place)
        sheet.assets.append(Asset(asset.text, asset.port))
    for place in range(cast):
        person = number * cast + place
        name = prompt(board, "name", person).text
        title = (
            prompt(board, "alias", number).text if place == LEADER else _role(board, name, person)
        )
        descriptors = [prompt(board, "descriptor", 2 * person + second).text for second in (0, 1)]
        spread = _shuffled(LEADER_SPREAD if place == LEADER else SUPPORTING_SPREAD, generator)
        sheet.characters.append(Character(name, title, descriptors, spread))
    return sheet
