"""Games that are written with `backroom.authoring`, made without being installed."""

from dataclasses import replace
from pathlib import Path

from backroom.authoring import define
from backroom.core.game import Game
from backroom.core.game_folders import game_in
from backroom.loading.library import prepare

EXAMPLES = Path(__file__).parents[2] / "examples"


def example(name, players, **options):
    return prepare(game_in(EXAMPLES / name), players, None, {}, options)


def game_of(rules, content=None, players=2, **more):
    """`content` has the rows of its sheets."""
    about = {"name": "x", "title": "X", "summary": "", "credit": "", "max_players": 4}
    return Game(replace(define(rules, **about, **more), folder=None), players, {}, content or {})


def rows(**counts):
    return [{"name": name, "count": count} for name, count in counts.items()]


def names(pile):
    """Of a pile in a view. An unseen card is None."""
    return [card["name"] for card in pile]
