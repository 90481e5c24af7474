"""A kit's paper, and how large it may be. Each piece takes up to half a megabyte to typeset."""

from backroom.core.errors import SetupError, unknown

PAPERS = {"a4": "a4", "letter": "us-letter"}
MOST_PIECES = 1000
TOO_MANY_PIECES = "That kit is too large to print. The most is {} cards or other pieces."


def check_paper(paper: str) -> None:
    if paper not in PAPERS:
        raise SetupError(unknown("paper", paper, PAPERS))
