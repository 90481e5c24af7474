"""What a designer may add that changes no rule: pictures, and their own words in the rulebook."""

import re
from collections.abc import Sequence
from typing import Final

from backroom.core.content import IMAGE, PICTURES, Column, Content, Row, Sheet, keyword

TITLE: Final = "title"
CREDIT: Final = "credit"
CHAPTERS: Final[tuple[str, ...]] = ("premise", "components", "setup", "turn", "end")
PICTURE_ID: Final = r"[0-9a-f]{64}"
_LONGEST_PASSAGE: Final = 2000

RULEBOOK: Final = Sheet(
    "rulebook",
    "Your own title, credit and passages for the rulebook. Each line is a paragraph.",
    [
        Column(
            "part",
            "The title, a credit, or the chapter that the passage goes in.",
            required=True,
            choices=(TITLE, CREDIT, *CHAPTERS),
        ),
        Column(
            "heading", "A heading above the passage, if it needs one. A title has none.", longest=80
        ),
        Column(
            "text",
            "Your words, which are added to the usual ones. A title replaces the usual one.",
            required=True,
            longest=_LONGEST_PASSAGE,
            has_paragraphs=True,
        ),
    ],
    added_later=True,
    is_for_show=True,
)


def passages_in(content: Content, part: str) -> list[Row]:
    return [row for row in content.get(RULEBOOK.name, []) if row["part"] == part]


def own_title(content: Content) -> str:
    """'' if the designer has given none."""
    titles = passages_in(content, TITLE)
    return str(titles[-1]["text"]).replace("\n", " ") if titles else ""


def file_key(name: str) -> str:
    """A file's name however it was typed, and without its folder or its ending."""
    last = name.replace("\\", "/").rpartition("/")[2]
    return keyword(re.sub(r"(?i)\.(png|jpe?g|webp|gif)$", "", last))


class PictureIndex:
    """Finds the picture that a row's `image` cell names."""

    def __init__(self, content: Content) -> None:
        rows = [it for it in content.get(PICTURES.name, []) if _is_an_id(str(it["id"]))]
        self._by_name = {str(row["name"]): str(row["id"]) for row in rows}
        self._by_key = {file_key(name): id for name, id in self._by_name.items()}

    def id_of(self, cell: str) -> str:
        """'' if there is no such picture."""
        return cell and (self._by_name.get(cell) or self._by_key.get(file_key(cell), ""))

    def ids(self) -> set[str]:
        return set(self._by_name.values())


def _is_an_id(text: str) -> bool:
    return re.fullmatch(PICTURE_ID, text) is not None


def as_played(sheets: Sequence[Sheet], content: Content) -> Content:
    """Without what is only for show, so that two versions which play alike are equal."""
    for_show = [sheet.name for sheet in (*sheets, PICTURES) if sheet.is_for_show]
    with_pictures = [sheet.name for sheet in sheets if IMAGE in sheet.columns]
    return {
        name: [_without_picture(row) for row in rows] if name in with_pictures else rows
        for name, rows in content.items()
        if name not in for_show
    }


def _without_picture(row: Row) -> Row:
    return {column: cell for column, cell in row.items() if column != IMAGE.name}
