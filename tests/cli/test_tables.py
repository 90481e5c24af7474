"""`backroom tables`: listing, deleting and expiring, beside a running server."""

import io
import sys
from dataclasses import replace

import pytest

from backroom.table.storage.database import opened, revision_of
from backroom.table.storage.schema import packs, seats
from backroom.table.storage.store import Store
from tests.support.command import refusal, run
from tests.support.deleting import (
    execute,
    finished,
    host_deletes,
    is_deleted,
    listed,
    make_older,
    rematch_of,
    seated,
)
from tests.support.server import Server, Table


class Terminal(io.StringIO):
    """Someone who answers, after doing something else meanwhile."""

    def __init__(self, answer, meanwhile=lambda: None):
        super().__init__(f"{answer}\n")
        self._meanwhile = meanwhile

    def isatty(self):
        return True

    def readline(self, *size):
        self._meanwhile()
        return super().readline(*size)


@pytest.fixture
def club(tmp_path):
    with Server(f"sqlite:///{tmp_path}/tables.db") as server:
        yield server


def one_of_each(server):
    over = finished(seated(server))
    upload = server.http.post("/api/records", json=over.request("GET", "/record").json())
    return {
        "finished": over,
        "uploaded": Table(server, upload.json()["id"]),
        "lobby": rematch_of(over),
        "playing": seated(server, ["Cy"], ["human", "heuristic"], game="smugglers"),
    }


def test_the_list_tells_each_table_apart_and_holds_no_secret(database):
    with Server(database) as server:
        tables = one_of_each(server)
    make_older(tables["lobby"], 8)
    found = listed(database)
    assert {it["state"]: it["id"] for it in found.values()} == {
        state: table.id for state, table in tables.items()
    }
    over = found[tables["finished"].id]
    assert set(over) == {"id", "game", "state", "players", "moves", "last_activity", "bytes"}
    assert (over["game"], over["players"], over["moves"]) == ("auxiliary", ["Ann", "Bob"], 1)
    assert 100 < over["bytes"] < 20_000
    for flags, states in {
        "--state lobby --state uploaded": {"lobby", "uploaded"},
        "--game smugglers": {"playing"},
        "--player cY": {"playing"},
        "--older-than 1w": {"lobby"},
        "--older-than 9d": set(),
    }.items():
        assert {it["state"] for it in listed(database, *flags.split()).values()} == states
    heading, longest_idle, *_, total = run("tables", "list", "--db", database).stdout.splitlines()
    assert heading.split()[:3] == ["id", "game", "state"]
    assert longest_idle.split()[:3] == [tables["lobby"].id, "auxiliary", "lobby"]
    assert total.startswith("4 tables, ")


def test_names_cannot_give_orders_to_the_terminal(club):
    table = seated(club, ["\u202eevil", "Zoë"])
    execute(club.database, seats.update().where(seats.c.seat == 1).values(name="Zoë\x1b[2J\n"))
    printed = run("tables", "list", "--db", club.database).stdout
    assert printed.splitlines()[1].endswith("  \\u202eevil, Zoë\\x1b[2J\\n")
    assert listed(club.database)[table.id]["players"][0] == "\u202eevil"


@pytest.mark.parametrize(
    "damage",
    [
        packs.update().values(data=b"damaged"),
        "UPDATE states SET position = NULL",
        "UPDATE states SET attendance = '{\"lobby\": 1}'",
        "UPDATE tables SET setup = '{'",
        "UPDATE notes SET note = '{'",
        "UPDATE seats SET name = CAST(x'ff' AS TEXT)",
        "UPDATE contents SET data = x'00'",
    ],
    ids=["moves", "position", "attendance", "setup", "notes", "name", "cards"],
)
def test_a_damaged_table_is_listed_does_not_expire_and_can_be_deleted(club, damage):
    damaged = finished(seated(club))
    damaged.post("/chat", 0, text="Hello")
    execute(club.database, damage)
    sound = seated(club, game="miles")
    run("tables", "expire", "--older-than", "0d", "--yes", "--db", club.database)
    states = {table_id: it["state"] for table_id, it in listed(club.database).items()}
    assert states == {damaged.id: "damaged", sound.id: "playing"}
    host_deletes(damaged)
    assert list(listed(club.database)) == [sound.id]


def test_delete_takes_ids_prefixes_and_links_and_checks_them_all_first(club):
    by_id, by_prefix, by_link, kept = (seated(club) for _ in range(4))
    with opened(club.database) as engine:
        twin = kept.id[:8] + "0" * 16
        Store(engine).create(replace(Store(engine).load(kept.id), id=twin))
    link = f"https://club.example/games/tables/{by_link.id}#seat={by_link.tokens[0]}"
    command = ["tables", "delete", "--yes", "--db", club.database, by_id.id]
    for wrong, reason in {
        "": "is too short",
        kept.id[:7]: "is too short",
        kept.id[:8]: "2 tables' ids begin with",
        "0123456789#seat=secret": "There is no table '0123456789'.",
    }.items():
        assert reason in refusal(*command, wrong)
    assert len(listed(club.database)) == 5
    done = run(*command, by_prefix.id[:8], link, by_id.id)
    assert done.stdout.endswith("Deleted 3 tables.\n")
    assert set(listed(club.database)) == {kept.id, twin}


@pytest.mark.parametrize("command", ["delete", "expire"])
def test_nothing_goes_unless_the_host_says_yes(club, monkeypatch, command):
    table = finished(seated(club))
    chosen = [table.id] if command == "delete" else ["--older-than", "0h"]
    words = ["tables", command, *chosen, "--db", club.database]
    monkeypatch.setattr(sys, "stdin", io.StringIO("y\n"))
    assert "no terminal" in refusal(*words)
    assert table.id in run(*words, "--dry-run", "--yes").stdout
    for answer in ("n", ""):
        monkeypatch.setattr(sys, "stdin", Terminal(answer))
        assert run(*words).stdout.endswith("Nothing was deleted.\n")
    assert not is_deleted(table)
    monkeypatch.setattr(sys, "stdin", Terminal("y"))
    assert table.id in run(*words).stdout
    assert is_deleted(table)


def test_expire_spares_recent_tables_games_in_play_and_one_that_moves(database, monkeypatch):
    with Server(database) as server:
        old, recent, woken = one_of_each(server), finished(seated(server)), finished(seated(server))
        old["playing"].wait_until(lambda seen: seen["decision"], 0)
        for table, days in [*((it, 91) for it in (*old.values(), woken)), (recent, 89)]:
            make_older(table, days)
        make_older(old["lobby"], 1)  # it goes first, which changes the table that it follows
        command = ["tables", "expire", "--older-than", "90d", "--db", database]
        monkeypatch.setattr(sys, "stdin", Terminal("y", lambda: woken.post("/chat", 0, text="Hi")))
        assert f"Passed over {woken.id}" in run(*command).stdout
        assert set(listed(database)) == {recent.id, woken.id, old["playing"].id}
        assert run(*command, "--unfinished", "--yes").returncode == 0
        assert set(listed(database)) == {recent.id, woken.id}


@pytest.mark.parametrize("age", ["90", "3m", "-1d", "1.5y", "9" * 400 + "d"], ids=lambda it: it[:5])
def test_an_age_needs_a_whole_number_and_a_unit(tmp_path, age):
    assert "must be like" in refusal("tables", "expire", f"--older-than={age}", "--db", tmp_path)


def test_no_command_makes_or_migrates_a_database(tmp_path):
    file = tmp_path / "tables.db"
    assert "There is no database" in refusal("tables", "list", "--db", file)
    with opened(str(file), "0005"):
        pass
    for command in (["list"], ["delete", "0" * 8], ["expire", "--older-than", "1d"]):
        assert "older Backroom" in refusal("tables", *command, "--db", file)
    with opened(str(file), None) as engine, engine.connect() as connection:
        assert revision_of(connection) == "0005"


def test_a_misspelt_game_is_not_taken_for_one_with_no_tables(tmp_path):
    file = tmp_path / "tables.db"
    with opened(str(file)):
        pass
    assert "miles" in refusal("tables", "list", "--game", "Miles", "--db", file)
    assert run("tables", "list", "--game", "miles", "--db", file).stdout == "No tables.\n"


def test_finding_nothing_is_not_taken_for_an_empty_database(club):
    make_older(seated(club), 8)
    shown = run("tables", "list", "--player", "Zoe", "--db", club.database).stdout
    assert shown == "No match among 1 table.\n"
    shown = run("tables", "expire", "--older-than", "1w", "--db", club.database).stdout
    assert shown.splitlines() == [
        "No table has expired after 1w.",
        "Sparing 1 idle game still in play. See --unfinished.",
    ]


def test_several_games_can_be_listed_at_once(club):
    _, *wanted = (seated(club, game=game).id for game in ("auxiliary", "miles", "smugglers"))
    assert set(listed(club.database, "--game", "miles", "--game", "smugglers")) == set(wanted)


def test_a_wrong_state_is_refused_in_plain_words(tmp_path):
    said = refusal("tables", "list", "--state", "over", "--db", tmp_path / "tables.db")
    assert "'--state': 'over' is not one of" in said


@pytest.mark.parametrize("group", ["tables", "cards"])
def test_a_group_with_no_command_shows_its_help(group):
    shown = run(group).stdout
    assert "Commands:\n" in shown
    assert shown == run(group, "--help").stdout
