"""A finished story as a short book: Markdown, a page that needs nothing else, or a PDF."""

from .markdown import as_markdown
from .page import as_html
from .typeset import AS_PDF

__all__ = ["AS_PDF", "as_html", "as_markdown"]
