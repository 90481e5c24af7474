"""The chronicle as one HTML page, with no script and nothing to fetch."""

from html import escape
from pathlib import Path

from backroom.core.definition import Story

from .binding import book_of
from .book import Block, Book, Chapter, Kind

_HERE = Path(__file__).parent
_FEWEST_CHAPTERS_TO_LIST = 5


def as_html(story: Story) -> str:
    book = book_of(story)
    style, chart = ((_HERE / it).read_text(encoding="utf-8") for it in ("page.css", "chart.svg"))
    parts = [
        '<!doctype html><html lang="en"><head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{book.title}: a chronicle</title><style>\n{style}</style></head><body>",
        f"<header><h1>{book.title}</h1>{_element('p', 'subtitle', book.subtitle)}{chart}",
        *(_element("p", "organization", name) for name in book.organizations),
        f"{_element('p', 'byline', book.byline)}</header>",
        *_contents(book),
        "<main>",
        *(_chapter(it, at, book.is_unfolded) for at, it in enumerate(book.chapters)),
        f"</main><footer><h2>The end</h2>{_blocks(book.closing)}</footer></body></html>",
    ]
    return "\n".join(parts) + "\n"


def _element(tag: str, class_name: str, text: str) -> str:
    return f'<{tag} class="{class_name}" dir="auto">{escape(text)}</{tag}>' if text else ""


def _contents(book: Book) -> list[str]:
    links = [
        f'<a href="#chapter-{at}">{_title(chapter)}</a>'
        for at, chapter in enumerate(book.chapters)
        if chapter.blocks
    ]
    is_long = len(links) >= _FEWEST_CHAPTERS_TO_LIST
    return ['<nav aria-label="Contents">', *links, "</nav>"] if is_long else []


def _title(chapter: Chapter) -> str:
    return f"{_element('span', 'number', chapter.number)} {_element('span', 'name', chapter.title)}"


def _chapter(chapter: Chapter, place: int, is_unfolded: bool) -> str:
    title = chapter.folded_title if chapter.blocks else chapter.title
    folded = (
        f"<details{' open' if is_unfolded else ''}><summary>{escape(title)}</summary>\n"
        f"{_blocks(chapter.folded)}</details>"
    )
    if not chapter.blocks:
        return folded
    return (
        f'<section id="chapter-{place}"><h2>{_title(chapter)}</h2>\n'
        f"{_element('p', 'dateline', chapter.dateline)}\n{_blocks(chapter.blocks)}\n"
        f"{folded if chapter.folded else ''}</section>"
    )


def _blocks(blocks: list[Block]) -> str:
    return "\n".join(map(_block, blocks))


def _block(block: Block) -> str:
    if block.kind == Kind.HEADING:
        return _element("h3", block.kind, block.text)
    label, signature = (
        _element("span", "label", block.label),
        _element("span", "signature", block.signature),
    )
    inside = " ".join(filter(None, [label, escape(block.text), signature]))
    return f'<p class="{block.kind}" dir="auto">{inside}</p>'
