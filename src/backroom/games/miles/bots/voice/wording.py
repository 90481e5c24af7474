"""Puts stock lines together into a passage."""

from ...state.board import Board
from ...state.memory import PastScene, recalled
from ...state.organizations import Character
from ...state.story.blanks import Facts, told
from ...state.story.stock import Line


def said(line: Line | None, facts: Facts) -> str:
    return "" if line is None else told(line.text, facts)


def passage(sentences: list[str]) -> str:
    return " ".join([sentence for sentence in sentences if sentence])


def traits_of(character: Character) -> str:
    return " and ".join([word[:1].lower() + word[1:] for word in character.descriptors])


def scenes_so_far(board: Board) -> list[PastScene]:
    """The scene in hand is the last."""
    return [*board.past, recalled(board.scene)]
