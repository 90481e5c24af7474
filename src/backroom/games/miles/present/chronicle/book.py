"""The chronicle as plain text in parts, which each of its three forms lays out in its own way."""

from dataclasses import dataclass, field
from enum import StrEnum


class Kind(StrEnum):
    HEADING = "heading"
    PASSAGE = "passage"
    """Prose that a player wrote."""
    AIM = "aim"
    """A goal, or stakes."""
    ENTRY = "entry"
    """One of a list, such as a character in the cast."""
    DEED = "deed"
    """What the chronicle itself tells."""
    BETRAYAL = "betrayal"
    NOTE = "note"
    """Like a deed, but it stands alone: who is in a scene, what came of it, or a resignation."""


@dataclass(eq=False)
class Block:
    """A paragraph. `label` leads into it, and `signature` names the player who wrote it."""

    kind: Kind
    text: str
    signature: str = ""
    label: str = ""


@dataclass
class Chapter:
    """`folded` is shown only to a reader who asks, under `folded_title`."""

    title: str
    number: str = ""
    """Such as "Scene 2"."""
    dateline: str = ""
    blocks: list[Block] = field(default_factory=list)
    folded: list[Block] = field(default_factory=list)
    folded_title: str = "Bookkeeping"


@dataclass
class Book:
    title: str
    subtitle: str
    organizations: list[str]
    byline: str
    chapters: list[Chapter]
    closing: list[Block]
    is_unfolded: bool

    def chapters_to_print(self) -> list[Chapter]:
        """For a form in which nothing can be unfolded."""
        if self.is_unfolded:
            return self.chapters
        return [
            Chapter(it.title, it.number, it.dateline, it.blocks)
            for it in self.chapters
            if it.blocks
        ]
