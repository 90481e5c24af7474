"""What is asked of the press."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from backroom.core.game import Game
from backroom.press.size import MOST_PIECES, check_paper


class EarlierVersion(NamedTuple):
    game: Game
    name: str


@dataclass(frozen=True)
class Printing:
    """`version` is the version's name, and `pictures` are its cards', by id."""

    paper: str = "a4"
    low_ink: bool = False
    font: str | None = None
    most_pieces: int = MOST_PIECES
    version: str = ""
    pictures: Mapping[str, bytes] = field(default_factory=dict)
    has_appendix: bool = False
    since: EarlierVersion | None = None
    """With this, the kit holds only what has changed."""

    def __post_init__(self) -> None:
        check_paper(self.paper)
