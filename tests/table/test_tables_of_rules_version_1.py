"""Live tables that Backroom 1.0 stored, each stopped where version 2 of its rules would differ.

`tables-0003-rules-1.json` has each person's token, and what that release offered them there.
"""

import json
import lzma
import random
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.afterwards import (
    check_finished_table,
    check_parts_of_a_review,
    check_whole_review,
)
from tests.support.server import Server, Table
from tests.support.unruly import AtTable, UnrulyPlayers

FIXTURES = Path(__file__).parents[1] / "fixtures"
TABLES = json.loads((FIXTURES / "tables-0003-rules-1.json").read_bytes())
ENDS_ONLY_BY_CONCEDING = "smugglers with a Spotted smuggler who cannot enter"
REVIEWED_IN_FULL = (
    "auxiliary between two keeps",
    "miles between scenes",
    "smugglers in the middle of talking",
)
ONLY_IN_VERSION_2 = {"go_ahead", "no_trouble", "stay_spotted"}


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    file = tmp_path_factory.mktemp("old") / "tables.db"
    dump = lzma.decompress((FIXTURES / "tables-0003-rules-1.sql.xz").read_bytes())
    with closing(sqlite3.connect(file)) as database:
        database.executescript(dump.decode())
    with Server(f"sqlite:///{file}") as server:
        yield server


def offered(seen):
    """Suggested values may improve, so a free input stands for the actions that fill it."""
    decision = seen["decision"] or {"actions": [], "inputs": []}
    actions = [action for action in decision["actions"] if "fills" not in action]
    return [each["id"] for each in actions + decision["inputs"] + seen["side_inputs"]]


@pytest.mark.statistics
@pytest.mark.parametrize("title", TABLES)
def test_it_plays_to_its_end_under_version_1_and_is_replayed_reviewed_and_exported(upgraded, title):
    table, dice = Table(upgraded, TABLES[title]["id"]), random.Random(title)
    for seat, stored in TABLES[title]["seats"].items():
        table.tokens[int(seat)] = stored["token"]
        assert offered(table.read(int(seat))) == stored["offered"]

    players = UnrulyPlayers(table.read()["game"], dice, agrees=title == ENDS_ONLY_BY_CONCEDING)
    list(players.moves(AtTable(table)))
    assert table.read(notes=0)["notes"] == [], "No bot has failed."

    record = check_finished_table(table, dice)
    assert record["rules_version"] == 1
    assert not ONLY_IN_VERSION_2 & {entry["action"] for entry in record["history"]}
    if title in REVIEWED_IN_FULL:
        check_whole_review(table, record)
    else:
        check_parts_of_a_review(record, 2, dice)
