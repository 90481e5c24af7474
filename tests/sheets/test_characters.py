"""Control characters and halves of characters: refused as they come in, but not once stored."""

import io
import json
import random

import openpyxl
import pytest
import xlsxwriter

import backroom
from backroom.core.definition import Preset
from backroom.core.registry import find_game
from backroom.loading.presets import write_preset
from backroom.sheets.export import as_csv
from backroom.table.storage.database import opened
from backroom.table.storage.schema import versions
from tests.support.command import refusal, run
from tests.support.games import GAMES
from tests.support.server import Server, Table

NUL, HALF = "\0", "\ud800"
WORKSHOP = "/api/workshop/auxiliary"
A_PASSAGE = {"part": "premise", "heading": "", "text": "It is 1941."}


def tactics(character):
    rows = backroom.load("auxiliary").content["training"]
    rows[1]["name"] = f"Re{character}try"
    return {"training": rows}


def preset_file(folder, character):
    file = folder / "mine.json"
    write_preset(file, "auxiliary", Preset("mine", "Mine", "", {}, content=tactics(character)))
    return file


@pytest.mark.parametrize("character", [NUL, "\x1b", "\x7f", "\x9b"])
@pytest.mark.parametrize("game", GAMES)
def test_a_control_character_in_any_sheet_is_named_with_its_cell(tmp_path, game, character):
    content, expected = backroom.load(game, preset="revised").content, []
    for sheet in find_game(game).sheets:
        column = sheet.columns[0].name
        first = content[sheet.name][0] if sheet.name in content else A_PASSAGE
        rows = [first | {column: f"a{character}b"}]
        (tmp_path / f"{sheet.name}.csv").write_bytes(as_csv(sheet, rows))
        expected.append(
            f"Error: {sheet.name}.csv, row 2, column {column}: {f'a{character}b'!r} has an "
            f"invisible control character, U+{ord(character):04X}. Type the cell again."
        )
    assert sorted(run("cards", "check", game, tmp_path).stderr.splitlines()) == sorted(expected)


def test_a_nul_in_a_workbook_is_named_with_its_cell(tmp_path):
    rows = tactics(NUL)["training"]
    with xlsxwriter.Workbook(tmp_path / "cards.xlsx") as book:
        page = book.add_worksheet("training")
        for number, cells in enumerate([rows[0].keys(), *(row.values() for row in rows)]):
            page.write_row(number, 0, cells)
    line = refusal("cards", "check", "auxiliary", tmp_path / "cards.xlsx")
    assert "sheet training, row 3, column name: 'Re\\x00try' has an invisible control" in line


@pytest.mark.parametrize("command", ["sim auxiliary", "print auxiliary", "serve --port 0"])
def test_half_a_character_in_a_preset_is_named_with_its_cell(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    line = refusal(*command.split(), "--preset", preset_file(tmp_path, HALF))
    assert "mine.json, sheet training, row 2, column name: 'Re\\ud800try' has half of a" in line


def test_a_preset_with_a_nul_opens_with_a_warning_and_its_record_replays(tmp_path):
    record, preset = tmp_path / "game.json", preset_file(tmp_path, NUL)
    done = run("sim", "auxiliary", "--games", 1, "--preset", preset, "--record", record)
    assert done.returncode == 0
    assert done.stderr.startswith(f"Warning: {preset}, sheet training, row 2, column name: ")
    assert json.loads(record.read_text())["content"]["training"] == tactics(NUL)["training"]
    assert run("replay", record).stdout.endswith("moves replay exactly.\n")


@pytest.mark.processes
def test_the_workshop_saves_no_such_version_but_one_that_it_has_still_plays(database):
    old = {"id": "old", "game": "auxiliary", "name": "Old", "options": {}, "saved_at": 0}
    with opened(database) as engine, engine.begin() as connection:
        connection.execute(versions.insert().values(**old, content=tactics(NUL + HALF)))
    with Server(database) as server:
        for character, words in [(NUL, "invisible control character"), (HALF, "half of a")]:
            reply = server.http.post(
                f"{WORKSHOP}/versions",
                content=json.dumps({"name": "New", "content": tactics(character)}),
                headers={"Content-Type": "application/json"},
            )
            assert reply.status_code == 400
            assert "training, row 2, column name" in reply.text
            assert words in reply.text

        version = f"{WORKSHOP}/versions/old"
        assert server.http.get(version).json()["content"] == tactics(NUL + HALF)
        book = openpyxl.load_workbook(io.BytesIO(server.http.get(f"{version}/workbook").content))
        assert book["training"]["A3"].value.endswith("?try")
        table = server.http.post(f"{version}/tables", json={"seats": ["human"] * 2}).json()["id"]
        Table(server, table).seat_everyone(["human"] * 2).play_on(random.Random(1), moves=4)
    with Server(database) as server:
        assert server.http.get(f"/api/tables/{table}").status_code == 200
