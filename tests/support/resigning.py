"""Games in which the seat that the rules crown has resigned."""

import secrets
from functools import cache

import backroom
from backroom.core.replay import game_of_record
from backroom.table.seating import Seat, hashed
from backroom.table.settings import Settings
from backroom.table.setups import Setup
from backroom.table.storage.database import open_database
from backroom.table.storage.store import Store
from backroom.table.storage.stored import StoredTable
from tests.support.games import played_by
from tests.support.server import Table

SHORT = {
    "auxiliary": {"preset": "short"},
    "miles": {"end_condition": 2},
    "smugglers": {"deliveries": 1, "crew": 3},
}
RESIGNS_AFTER = 8


def with_a_resignation(game, played, seed, seat):
    """The same moves and dice, but for one seat's resigning."""
    state = game.new(seed=seed)
    for entry in played.history()[1:]:
        state.apply(entry.seat, entry.action, entry.value)
        if entry.number == RESIGNS_AFTER:
            state.resign(seat)
    return state


@cache
def won_by_a_resigned_seat(name):
    """Three play. Gives the game, its last state, and the seat that resigned."""
    game = backroom.load(name, players=3, **SHORT[name])
    games = ((seed, played_by(game, ["heuristic"] * 3, seed)) for seed in range(20))
    seed, played = next(each for each in games if len(each[1].outcome().winners) == 1)
    [seat] = played.outcome().winners
    return game, with_a_resignation(game, played, seed, seat), seat


def table_of(server, record, *, is_upload=False):
    """The record's moves are stored just as they are written. We hold every seat's token."""
    state = backroom.replay(record)
    tokens = {seat: secrets.token_urlsafe() for seat in range(record["players"])}
    stored = StoredTable(
        secrets.token_hex(12),
        Setup.of(game_of_record(record)),
        Settings(),
        [Seat("human", f"Player {seat + 1}", hashed(token)) for seat, token in tokens.items()],
        record["history"],
        {"moves_made": state.moves_made} if is_upload else state.save(),
        outcome=record["outcome"],
        is_upload=is_upload,
    )
    engine = open_database(server.database, revision=None)
    Store(engine).create(stored)
    engine.dispose()
    table = Table(server, stored.id)
    table.tokens = tokens
    return table


def seats_named(words):
    return [word for word in words if isinstance(word, int)]
