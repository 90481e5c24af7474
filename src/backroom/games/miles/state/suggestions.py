"""Words from the prompts. Each game walks every list from a place of its own, so little repeats."""

from typing import Final

from mypy_extensions import i64

from backroom.core.generator import Generator, seeded

from .board import Board
from .config import LEADER_SPREAD, PORTS, SUPPORTING_SPREAD, Prompt
from .moves import SUGGESTIONS
from .organizations import LEADER, Asset, Character, Organization

_CONTESTS_IN_A_SCENE: Final = 5
_STRIDE: Final = 7919
"""A prime larger than any list, so that a walk meets every prompt before it repeats one."""


def prompt(board: Board, kind: str, number: i64) -> Prompt:
    prompts = board.config.prompts[kind]
    start: i64 = board.prompt_seed // len(kind)
    return prompts[(start + number * _STRIDE) % len(prompts)]


def for_scene(board: Board, kind: str, suggestion: int) -> Prompt:
    contest = board.scenes_played * _CONTESTS_IN_A_SCENE + len(board.scene.contests)
    return prompt(board, kind, contest * len(SUGGESTIONS) + suggestion)


def suggested_stakes(board: Board, caller: int) -> str:
    return for_scene(board, "stakes", 0).text


def suggested_status(board: Board, suggestion: int) -> str:
    return for_scene(board, "status", suggestion).text


def _shuffled(spread: list[int], generator: Generator) -> list[int]:
    left = spread.copy()
    return [generator.take(left) for _ in spread]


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
        title = prompt(board, "alias", number) if place == LEADER else prompt(board, "role", person)
        descriptors = [prompt(board, "descriptor", 2 * person + second).text for second in (0, 1)]
        spread = _shuffled(LEADER_SPREAD if place == LEADER else SUPPORTING_SPREAD, generator)
        sheet.characters.append(
            Character(prompt(board, "name", person).text, title.text, descriptors, spread)
        )
    return sheet


def suggested_setting(board: Board, suggestion: int) -> dict[str, str]:
    """If someone who must appear has a Status that the prompts know, the place fits it."""
    place = for_scene(board, "place", suggestion)
    where, port = place.text, place.port
    for seat in (board.scene.framer, board.scene.target):
        if board.scene.parts[seat].present:
            statuses = board.active_character(seat).statuses
            for status in board.config.prompts["status"]:
                if status.fits and status.text in statuses:
                    places = status.fits.split(";")
                    where = places[(board.scenes_played + suggestion) % len(places)].strip()
                    port = PORTS[board.scenes_played % 2] if port == "both" else port
    return {
        "port": port,
        "where": where,
        "when": for_scene(board, "time", suggestion).text,
        "what": for_scene(board, "complication", suggestion).text,
        "goal": for_scene(board, "goal", suggestion).text,
    }
