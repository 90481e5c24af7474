"""The chronicle as Markdown, which reads well as plain text too."""

import re

from backroom.core.definition import Story

from .binding import book_of
from .book import Block, Chapter, Kind

_SIGNS = re.compile(r"([\\`*_\[\]<>#|~&$]|^[-+=:])")
_NUMBER_OF_A_LIST = re.compile(r"^(\d+)([.)])(?=\s|$)")
_OPENINGS = {Kind.DEED: "> ", Kind.NOTE: "> ", Kind.BETRAYAL: "> **Betrayal.** "}


def as_markdown(story: Story) -> str:
    book = book_of(story)
    about = f"{book.subtitle}. {book.byline}."
    paragraphs = [f"# {book.title}", _line(about)]
    for chapter in book.chapters_to_print():
        paragraphs += _chapter(chapter)
    paragraphs += ["## The end", *map(_paragraph, book.closing)]
    return "\n\n".join(paragraphs) + "\n"


def _chapter(chapter: Chapter) -> list[str]:
    paragraphs = [f"## {_line(': '.join(filter(None, [chapter.number, chapter.title])))}"]
    if chapter.dateline:
        paragraphs.append(f"**{_line(chapter.dateline)}**")
    paragraphs += map(_paragraph, chapter.blocks)
    if chapter.blocks and chapter.folded:
        paragraphs.append(f"### {chapter.folded_title}")
    return [*paragraphs, *map(_paragraph, chapter.folded)]


def _paragraph(block: Block) -> str:
    if block.kind == Kind.HEADING:
        return f"### {_line(block.text)}"
    label = f"**{_line(block.label)}** " if block.label else ""
    signature = f" — {_line(block.signature)}" if block.signature else ""
    text = _lines(block.text) if block.kind == Kind.PASSAGE else _line(block.text)
    return f"{_OPENINGS.get(block.kind, '')}{label}{text}{signature}"


def _lines(text: str) -> str:
    """A writer's paragraphs and line breaks are kept."""
    paragraphs = re.split(r"\n\s*\n", text)
    return "\n\n".join("  \n".join(map(_line, it.splitlines())) for it in paragraphs)


def _line(text: str) -> str:
    return _NUMBER_OF_A_LIST.sub(r"\1\\\2", _SIGNS.sub(r"\\\1", " ".join(text.split())))
