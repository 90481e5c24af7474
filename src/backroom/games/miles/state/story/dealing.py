"""Deals stock lines like cards, so that none comes twice in a story.

The position holds no narration. What has been said is worked out again by dealing a line for each
earlier occasion, in order. Each occasion is given as its subject, such as an Asset's name.
"""

from ..board import Board
from ..config import ATTRIBUTES
from .stock import Line


def _shuffled(board: Board, kind: str) -> list[Line]:
    lines = board.config.stock.lines.get(kind, [])
    first = board.prompt_seed % len(lines) if lines else 0
    return lines[first:] + lines[:first]


def _take(deck: list[Line], subject: str, any_will_do: bool) -> Line | None:
    """One that suits the subject, or else one that is for any subject."""
    for line in deck:
        if line.suits(subject):
            deck.remove(line)
            return line
    for line in deck:
        if any_will_do or not line.fits:
            deck.remove(line)
            return line
    return None


def line_for(board: Board, kind: str, subjects: list[str]) -> Line | None:
    """For the last of these occasions. None if those that would do are spent."""
    deck = _shuffled(board, kind)
    line: Line | None = None
    for subject in subjects:
        line = _take(deck, subject.lower(), False)
    return line


def line_for_attributes(board: Board, kind: str, pairs: list[list[int]]) -> Line | None:
    """For the last of these occasions. Any line will do at need, and a spent deck is reused."""
    deck: list[Line] = []
    line: Line | None = None
    for pair in pairs:
        deck = deck or _shuffled(board, kind)
        line = _take(deck, " ".join([ATTRIBUTES[at] for at in pair]), True)
    return line


def nth_line(board: Board, kind: str, count: int) -> Line | None:
    """After `count` earlier ones. None if they are spent."""
    deck = _shuffled(board, kind)
    return deck[count] if count < len(deck) else None


def needed_line(board: Board, kind: str, count: int) -> Line | None:
    """For what must be said, even if the lines have to come round again."""
    deck = _shuffled(board, kind)
    return deck[count % len(deck)] if deck else None


def rally_for(board: Board, contest: int) -> Line | None:
    """With two players, what this Contest of the scene is about."""
    pairs = [scene.attributes for scene in board.past for _ in scene.stakes]
    return line_for_attributes(board, "rally", pairs + [board.scene.attributes] * (contest + 1))
