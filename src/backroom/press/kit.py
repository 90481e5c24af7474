"""A game's kit as one PDF, to print at home."""

from backroom.core.data import JsonObject
from backroom.core.game import Game
from backroom.press.printing import Printing
from backroom.press.typesetting import typesetting


def make_kit(game: Game, printing: Printing, view: JsonObject | None = None) -> bytes:
    """Raises `ContentError` for each text that does not fit, or that no font can set."""
    with typesetting(game, printing, view) as typesetter:
        pdf = typesetter.compiler("kit.typ").compile(format="pdf")
    assert isinstance(pdf, bytes)
    return pdf
