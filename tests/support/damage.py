"""Ways to damage one stored table, as a failing disk might."""

import sqlite3
import subprocess
import sys
from contextlib import closing

import sqlalchemy as sa

from backroom.table.storage.database import opened
from backroom.table.storage.schema import contents, packs, states, tables

PAGE_BYTES = 4096
_ZERO = "import sys; f = open(sys.argv[1], 'r+b'); f.seek(int(sys.argv[2])); f.write(bytes(4096))"


def _flip_a_byte(database, column, condition):
    """In two transactions, since in SQLite one that has read cannot wait for the server's write."""
    with opened(str(database)) as engine:
        with engine.begin() as connection:
            data = bytearray(connection.scalar(sa.select(column).where(condition)))
        data[len(data) // 2] ^= 0xFF
        with engine.begin() as connection:
            connection.execute(column.table.update().where(condition).values({column: bytes(data)}))


def damage_a_move(database, table_id):
    """The set-up, which a table with many moves does not read in order to play."""
    _flip_a_byte(database, packs.c.data, (packs.c.table_id == table_id) & (packs.c.first_move == 0))


def damage_the_position(database, table_id):
    _flip_a_byte(database, states.c.position, states.c.table_id == table_id)


def damage_the_cards(database, table_id):
    its_cards = sa.select(tables.c.content_id).where(tables.c.id == table_id).scalar_subquery()
    _flip_a_byte(database, contents.c.data, contents.c.id == its_cards)


def damaging_text(part, column, old, new):
    """In SQLite only, since PostgreSQL takes no text that is not valid."""

    def damage(file, table_id):
        key = "id" if part == "tables" else "table_id"
        update = f"UPDATE {part} SET {column} = replace({column}, ?, ?) WHERE {key} = ?"
        with closing(sqlite3.connect(file)) as database, database:
            assert database.execute(update, [old, new, table_id]).rowcount

    return damage


DAMAGE = {
    "move": damage_a_move,
    "position": damage_the_position,
    "cards": damage_the_cards,
    "seat": damaging_text("seats", "name", "P", b"\xff"),
    "note": damaging_text("notes", "note", "{", "\0"),
    "note's key": damaging_text("notes", "note", "words", "wOrds"),
    "attendance": damaging_text("states", "attendance", "{", "?"),
    "outcome": damaging_text("states", "outcome", "null", "nu1l"),
    "set-up": damaging_text("tables", "setup", "{", b"\xff"),
    "date": damaging_text("tables", "created_at", "-", "?"),
}


def zero_page(file, number):
    """In another process, because closing the file would drop this one's locks on it."""
    subprocess.run([sys.executable, "-c", _ZERO, file, str(number * PAGE_BYTES)], check=True)


def misspell_in_index(file, name, key):
    """Of a stopped server's file. The page stays well formed, and no longer leads to that row."""
    data = bytearray(file.read_bytes())
    data[data.index(key.encode(), root_page_of(file, name) * PAGE_BYTES) + len(key) - 1] ^= 0x80
    file.write_bytes(data)


def page_holding(file, text):
    """Of a stopped server's file."""
    return file.read_bytes().rindex(text.encode()) // PAGE_BYTES


def root_page_of(file, name):
    with closing(sqlite3.connect(file)) as database:
        [(number,)] = database.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [name])
    return number - 1
