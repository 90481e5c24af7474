"""Who can be in a scene, and which Attributes suit it."""

from typing import Final

from mypy_extensions import i64

from backroom.core.data import NOBODY

from ..board import Board
from ..config import ATTRIBUTES
from ..organizations import LEADER, Character
from .stock import PRESSURE, RESCUE, items_in

_NO_MARGIN: Final = -100


def free_characters(board: Board, seat: int) -> list[Character]:
    """Those with no Status."""
    return [each for each in board.organizations[seat].characters if not each.statuses]


def subject_of_scene(board: Board) -> tuple[int, int]:
    """The seat and character whose Status the setting must fit, or `NOBODY` for both."""
    scene = board.scene
    if scene.is_aimed:
        return scene.target, scene.parts[scene.target].present[0]
    if board.active_character(scene.framer).statuses:
        return scene.framer, scene.parts[scene.framer].present[0]
    return (NOBODY, NOBODY) if free_characters(board, scene.target) else (scene.target, LEADER)


def is_in_trouble(board: Board, script: int, is_framer: bool) -> bool:
    """Whether a scene of this script is about the Status of its Framer's or Target's character."""
    return board.config.stock.thread_of(script) == (RESCUE if is_framer else PRESSURE)


def places_for(board: Board, status: str) -> list[str]:
    """Where the prompts say that a character with this Status can appear."""
    for prompt in board.config.prompts["status"]:
        if prompt.text.lower() == status.lower():
            return items_in(prompt.fits)
    return []


def may_appear(board: Board, seat: int, character: int) -> bool:
    """With a Status, only in a scene that is written for that character or set where it fits."""
    who = board.organizations[seat].characters[character]
    if not who.statuses:
        return True
    scene = board.scene
    if board.config.stock.script(scene.script) is not None:
        is_pressed = seat == scene.target and is_in_trouble(board, scene.script, False)
        return is_pressed and (seat, character) == subject_of_scene(board)
    where = scene.setting.get("where", "").lower()
    for status in who.statuses:
        fitting = [status.lower(), *[place.lower() for place in places_for(board, status)]]
        if any(place in where for place in fitting):
            return True
    return False


def suiting_attributes(board: Board) -> list[int]:
    """All of them, if the scene has no script."""
    script = board.config.stock.script(board.scene.script)
    return list(range(len(ATTRIBUTES))) if script is None else script.attributes


def lead_over(own: Character, other: Character, attributes: list[int]) -> int:
    """With the two of these Attributes that favour `own` most."""
    best: i64 = _NO_MARGIN
    second: i64 = _NO_MARGIN
    ours, theirs = own.attributes, other.attributes
    for at in attributes:
        margin = i64(ours[at]) - i64(theirs[at])
        if margin > best:
            best, second = margin, best
        elif margin > second:
            second = margin
    return best + second


def possible_rivals(board: Board) -> list[Character]:
    """The Target's character in the scene, or else those that it is likely to send."""
    target = board.scene.target
    if board.scene.parts[target].present:
        return [board.active_character(target)]
    return free_characters(board, target) or board.organizations[target].characters


def best_lead(board: Board, rivals: list[Character], attributes: list[int]) -> int:
    """The Framer's, over whichever of these the Target does best to send."""
    hero = board.active_character(board.scene.framer)
    least = lead_over(hero, rivals[0], attributes)
    for place in range(1, len(rivals)):
        least = min(least, lead_over(hero, rivals[place], attributes))
    return least
