"""People use every side input, undo and resign at a real server, beside a bot.

They ask for hints too, and strike what has been written. `tests/games/test_unruly_games.py`
plays many more such games without a server.
"""

import random

import pytest

import backroom
from tests.support.afterwards import (
    check_finished_table,
    check_parts_of_a_review,
    check_whole_review,
)
from tests.support.games import GAMES, rules_versions, under_rules
from tests.support.server import Server, stored_table
from tests.support.unruly import BRIEF, SEED, AtTable, UnrulyPlayers, new_state, until_all_is_used

SEATS = ["human", "human", "heuristic"]
CHANCE_OF_A_HINT = 0.002
CHANCE_OF_A_STRIKE = 0.04


@pytest.fixture(scope="module")
def lenient_server(tmp_path_factory):
    """These players are far quicker than people."""
    database = f"sqlite:///{tmp_path_factory.mktemp('unruly')}/tables.db"
    with Server(database, "--limit", "requests_per_minute=1000000") as server:
        yield server


def check_hint(seats):
    """Gives whether there was a decision to ask about, which a bot may take away."""
    for seat in seats.awaited()[:1]:
        decision = seats.decision(seat)
        reply = seats.table.post("/hints", seat, decision=decision["id"])
        if reply.status_code != 409:
            assert reply.status_code == 200, reply.text
            assert reply.json()["reason"]
            return True
    return False


def strike_something(table, dice):
    writings = table.request("GET", "/writings", 0).json()["writings"]
    reply = table.post("/strikes", 0, **dice.choice(writings)["target"]) if writings else None
    assert reply is None or reply.status_code == 200, reply.text


@pytest.mark.statistics
@pytest.mark.parametrize(
    ("name", "version"), [(name, version) for name in GAMES for version in rules_versions(name)]
)
def test_an_unruly_table_is_hinted_replayed_reviewed_and_exported(lenient_server, name, version):
    dice = random.Random(f"{SEED} {name} {version}")
    game = under_rules(version, backroom.load(name, len(SEATS), **BRIEF.get(name, {})))
    players, hints = UnrulyPlayers(name, dice), 0
    for _ in until_all_is_used(players):
        table = stored_table(lenient_server, game, new_state(game, dice), SEATS)
        seats = AtTable(table)
        for _ in players.moves(seats):
            if hints == 0 or dice.random() < CHANCE_OF_A_HINT:
                hints += check_hint(seats)
            if dice.random() < CHANCE_OF_A_STRIKE:
                strike_something(table, dice)
        assert lenient_server.errors() == "", "No bot has failed."
        record = check_finished_table(table, dice)
        check_parts_of_a_review(record, 1, dice)
    assert hints > 0
    if version == game.definition.rules_version:
        check_whole_review(table, record)
