"""Deals stock lines like cards, so that none comes twice in a story.

The position holds no narration. What has been said is worked out again by dealing a line for each
earlier occasion, in order.
"""

from backroom.core.generator import seeded

from ..board import Board
from .stock import Line


class Occasion:
    """`subject` is what a line should fit, such as an Asset. `attributes` are the scene's."""

    def __init__(self, subject: str, attributes: list[int] | None = None) -> None:
        self.subject = subject.lower()
        self.attributes = attributes or []


def _shuffled(board: Board, kind: str) -> list[Line]:
    """In the same order throughout a game."""
    lines = board.config.stock.lines.get(kind, []).copy()
    generator = seeded(board.prompt_seed, kind)
    return [generator.take(lines) for _ in range(len(lines))]


def _take(deck: list[Line], occasion: Occasion) -> Line | None:
    """Those written for the subject come first, but only in a scene that they suit."""
    for_any = [line for line in deck if not line.fits]
    lines = [line for line in deck if line.suits(occasion.subject)] + for_any
    in_place = [it for it in lines if not it.attributes or it.calls_for(occasion.attributes)]
    choices = in_place or for_any
    if not choices:
        return None
    deck.remove(choices[0])
    return choices[0]


def line_for(board: Board, kind: str, occasions: list[Occasion]) -> Line | None:
    """For the last of these occasions. None if those that would do are spent."""
    deck = _shuffled(board, kind)
    line: Line | None = None
    for occasion in occasions:
        line = _take(deck, occasion)
    return line


def line_for_attributes(board: Board, kind: str, pairs: list[list[int]]) -> Line | None:
    """For the last of these occasions, each given as its Attributes. A spent deck is used again."""
    size = max(1, len(board.config.stock.lines.get(kind, [])))
    since_reshuffle = pairs[(len(pairs) - 1) // size * size :]
    return line_for(board, kind, [Occasion("", pair) for pair in since_reshuffle])


def nth_line(board: Board, kind: str, count: int) -> Line | None:
    """After `count` earlier ones. None if they are spent."""
    deck = _shuffled(board, kind)
    return deck[count] if count < len(deck) else None


def needed_line(board: Board, kind: str, count: int) -> Line | None:
    """For what must be said, even if the lines have to come round again."""
    deck = _shuffled(board, kind)
    return deck[count % len(deck)] if deck else None


def rally_for(board: Board, caller: int, contest: int) -> Line | None:
    """With two players, the stakes of a Contest that follows another in the same scene."""
    standing = "ahead" if board.scene.contests[contest - 1][-1] == caller else "behind"
    lines = [line for line in _shuffled(board, "rally") if line.suits(standing)]
    count = sum([len(scene.stakes[1:]) for scene in board.past]) + contest
    return lines[count % len(lines)] if lines else None
