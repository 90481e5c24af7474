"""The bots and the guide know of No Trouble, and of acting while engaged."""

import pytest

from backroom.bots import find_bot
from backroom.core.generator import seeded
from backroom.core.state import ask_bot, bare_position
from backroom.games.smugglers.present.tutorial.advice import advise
from tests.games.smugglers.scripted import BANK, BASES, Table, acting

CHARMING = [2, 2, 2, 1, 1]


def by_the_bot(table):
    bot = find_bot(table.game.definition, "heuristic")(seeded(1, "bot"))
    return ask_bot(table.state, bot, table.asked)


def by_the_guide(table):
    board = bare_position(table.state)
    return board.describe(table.asked, advise(board, table.asked, lambda moves: moves[0]).move)


def having_charmed(contraband, others):
    """No Trouble spares them a check, so that no dice are needed."""
    marked = {"spotted": True, "no_trouble": True}
    models = {"A1": {"at": (10, 30), "contraband": contraband, **marked}, "W1": (10 + BASES, 30)}
    models |= {name: {"at": at, **marked} for name, at in others.items()}
    table = Table(models).combat().do("talk:W1:1", stones=CHARMING)
    return table if contraband else table.do("keep")


@pytest.mark.parametrize("choose", [by_the_bot, by_the_guide])
def test_a_carrier_takes_no_trouble(choose):
    table = having_charmed(1, {"A2": (6, 26)})
    assert table.view()["talker"] == "A1"
    assert choose(table).id == "no_trouble"


def test_an_empty_handed_bot_stays_spotted_only_to_shield_a_runner():
    assert by_the_bot(having_charmed(0, {"A2": (6, 26)})).id == "stay_spotted"
    assert by_the_bot(having_charmed(0, {"A2": (30, 6)})).id == "no_trouble"


@pytest.mark.parametrize("choose", [by_the_bot, by_the_guide])
def test_an_engaged_carrier_in_range_of_the_coracle_stashes_on_the_spot(choose):
    table = acting((18, BANK + 1), {"W1": (18, BANK + 1 + BASES)})
    assert choose(table).label.startswith("Stash the Goods on the spot: ")
