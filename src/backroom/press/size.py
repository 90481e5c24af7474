"""A kit's paper, and how large it may be. Each piece takes up to half a megabyte to typeset."""

from backroom.core.chance import Chance
from backroom.core.errors import SetupError, unknown
from backroom.core.game import Game

PAPERS = {"a4": "a4", "letter": "us-letter"}
MOST_PIECES = 1000
TOO_MANY_PIECES = "That kit is too large to print. The most is {} cards or other pieces."
ONLY_A_RULEBOOK = (
    "It holds only the rulebook, and is no kit: this game declares no cards or other pieces."
)


def has_pieces_to_print(game: Game) -> bool:
    designer, world = game.definition.designer, game.ruleset.position(Chance())
    return bool(designer.components(world, None) or designer.kit(world, None))


def check_paper(paper: str) -> None:
    if paper not in PAPERS:
        raise SetupError(unknown("paper", paper, PAPERS))
