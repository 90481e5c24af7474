"""The chronicle as data for `book.typ`."""

from dataclasses import asdict, replace
from pathlib import Path

from backroom.core.data import JsonObject
from backroom.core.definition import Story, Typeset

from .binding import book_of


def _as_data(story: Story) -> JsonObject:
    book = book_of(story)
    return asdict(replace(book, chapters=book.chapters_to_print()))


AS_PDF = Typeset(Path(__file__).parent / "book.typ", _as_data)
