"""From `backroom new` to a served game that is being edited, with nothing installed."""

import json
import re
import signal
import subprocess
import sys
from pathlib import Path

import httpx
import openpyxl
import pymupdf
import pytest

from tests.support.command import json_of, run_process
from tests.support.own_games import EXAMPLES
from tests.support.pictures import pages_showing, picture, shows
from tests.support.server import ServerProcess, eventually

BAZAAR = Path(__file__).parent / "bazaar"


@pytest.fixture
def new_game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run_process("new", "Pigeon Post").returncode == 0
    return Path("Pigeon Post")


def edit(file, old, new):
    text = file.read_text(encoding="utf-8")
    assert old in text
    file.write_text(text.replace(old, new), encoding="utf-8")


def error_of(*arguments):
    done = run_process(*arguments)
    assert done.returncode != 0
    assert "Traceback" not in done.stderr
    return done.stderr


def test_a_new_game_passes_its_own_test_and_is_played_on_workers(new_game):
    subprocess.run([sys.executable, "-m", "pytest", "-q", new_game], check=True)
    assert (
        "No faults in 1 game with 4 players." in run_process("test", new_game, "--games", 1).stdout
    )
    flags = ["--games", 200, "--bots", "heuristic,random", "--workers", 2, "--json"]
    assert json_of(run_process("sim", new_game, *flags))["win_share_by_bot"].keys() == {
        "heuristic",
        "random",
    }
    assert "# Pigeon Post" in run_process("rules", "./Pigeon Post/").stdout


def test_new_spoils_no_work_and_takes_no_name_that_cannot_be_used(new_game):
    (new_game / "game.py").write_text("mine")
    assert "may hold your work" in error_of("new", new_game)
    assert (new_game / "game.py").read_text() == "mine"
    assert "already a game named 'miles'" in error_of("new", "Miles")
    assert "begins with a letter" in error_of("new", "7 wonders")
    for name in ("pile", "none"):  # which would be the names of classes
        assert run_process("new", name).returncode == 0
        assert run_process("sim", name, "--games", 2).returncode == 0


@pytest.mark.parametrize(
    ("file", "old", "new", "problem"),
    [
        (
            "game.py",
            "def begin(self) -> None:",
            "def begin(self)",
            r"SyntaxError.*game.py, line 27",
        ),
        ("game.py", "= Pile()", "= Plie()", r"'Plie' is not defined \(game.py, line 22\)"),
        (
            "game.py",
            'corner="strength"',
            'corner="might"',
            r"Unknown column 'might'.*game.py, line",
        ),
        ("game.py", "GAME =", "game =", "must end with GAME = define"),
        ("game.py", '"pigeon_post"', '"miles"', "already a game named 'miles'"),
        ("content/cards.csv", "Fox,5,3", "Fox,5,lots", "cards.csv, row 4, column strength"),
        ("content/cards.csv", "Fox", "Cat", "row 4, column name: There is already a card named"),
        ("content/cards.csv", "count", "Quantity", "'count' is missing. Is 'quantity' meant"),
        ("game.py", '"pigeon_post"', '"Pigeon Post?"', "only letters, digits"),
        ("rules.md", "hand_size", "hands", "rules.md cannot be filled in: 'hands' is undefined"),
    ],
)
def test_a_game_that_cannot_be_loaded_says_where(new_game, file, old, new, problem):
    edit(new_game / file, old, new)
    assert re.search(problem, error_of("test", new_game))


def test_its_test_warns_of_the_sheet_and_is_found_from_inside_its_folder(new_game, monkeypatch):
    edit(new_game / "content/cards.csv", 'worth nothing.",', 'worth {price}.",bear.png')
    monkeypatch.chdir(new_game.rename("pigeon_post"))
    said = run_process("test", "pigeon_post", "--games", 1).stderr
    assert "cards.csv, row 6, column text: {price} names no column" in said
    assert "no picture named 'bear.png'" in said


@pytest.mark.parametrize(
    "command", [["sim"], ["sim", "--bots", "best:0"], ["report", "--games", 20], ["test"]]
)
def test_an_error_in_the_rules_names_the_line_and_gives_a_record(new_game, command):
    edit(new_game / "game.py", "[card.strength", "[card.price")
    said = error_of(command[0], new_game, *command[1:])
    assert re.search(r"PigeonPost.play\(1, .*'price' \(game.py, line 46\)", said)
    record = re.search(r"\S+\.json", said)[0]
    assert "All 1 moves replay" in run_process("replay", record, "--folder", new_game).stdout
    assert "--folder" in error_of("replay", record)


def test_a_served_game_is_reloaded_and_outlasts_a_mistake(new_game):
    def reference():
        try:
            return server.open_table(game="pigeon_post").request("GET", "/reference").json()
        except httpx.TransportError:
            return None

    with ServerProcess("sqlite:///Pigeon Post/tables.db", new_game, "--reload") as server:
        table = server.open_table(game="pigeon_post")
        edit(new_game / "game.py", "= Pile()", "= Plie()")
        eventually(lambda: "'Plie' is not defined (game.py, line 22)" in server.errors())
        table.play(0, table.read(0)["decision"]["actions"][0]["id"])

        edit(new_game / "game.py", "[card.strength", "[card.price")
        edit(new_game / "game.py", 'title="Pigeon Post"', 'title="Doves"')
        edit(new_game / "game.py", "= Plie()", "= Pile()")
        eventually(lambda: (reference() or {}).get("title") == "Doves")
        decision = table.read(1)["decision"]
        reply = table.send(1, decision["id"], decision["actions"][0]["id"])
        assert (reply.status_code, "price" in reply.text) == (500, False)
        assert re.search(r"\(game.py, line 46\). The game before that is in ", server.errors())

        edit(new_game / "game.py", "    hands =", "    box = Pile()\n    hands =")
        eventually(lambda: "box" in json.dumps(reference()))
        assert "begun with other pieces" in table.request("GET").text
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(60) == 0


def test_its_cards_go_out_to_a_workbook_and_come_back(new_game):
    assert run_process("cards", "export", new_game, "mine.xlsx").returncode == 0
    book = openpyxl.load_workbook("mine.xlsx")
    assert [it.value for it in book["cards"][1]][:4] == ["name", "count", "strength", "prize"]
    book["cards"]["B2"], book["cards"]["B3"] = 0, None
    book["rulebook"].append(["premise", None, "The *forest* is hungry."])
    book.save("mine.xlsx")
    cards = json_of(run_process("cards", "check", new_game, "mine.xlsx", "--json"))["cards"]
    assert [card["count"] for card in cards] == [0, 1, 5, 4, 3]
    assert run_process("print", new_game, "--cards", "mine.xlsx").returncode == 0
    text = "".join(page.get_text() for page in pymupdf.open("pigeon_post.pdf"))
    assert ("Mouse" in text, text.count("Cat"), "The *forest* is" in text) == (False, 1, True)


def test_a_version_that_breaks_the_rules_is_warned_of(tmp_path):
    cards = (EXAMPLES / "hearts/content/cards.csv").read_text(encoding="utf-8")
    (tmp_path / "cards.csv").write_text(cards.replace("Two of clubs", "Deuce"), encoding="utf-8")
    said = run_process("cards", "check", EXAMPLES / "hearts", tmp_path).stderr
    assert re.search(r"failed in a trial game.*Unknown card 'Two of clubs'.*game.py, line", said)


def test_a_picture_beside_its_own_sheet_is_at_the_table_and_in_the_kit(new_game):
    (new_game / "content" / "fox.png").write_bytes(picture())
    edit(new_game / "content/cards.csv", "for it.,\nWolf", "for it.,fox.png\nWolf")
    assert run_process("print", new_game, "--out", "kit.pdf").returncode == 0
    assert pages_showing(Path("kit.pdf").read_bytes())
    with ServerProcess("sqlite:///tables.db", new_game) as server:
        content = server.open_table(game="pigeon_post").request("GET", "/reference").json()
        [fox] = [card for card in content["content"]["cards"] if card["image"]]
        assert fox["name"] == "Fox"
        assert shows(server.http.get(f"/api/pictures/{fox['image']}").content)


@pytest.mark.processes
def test_every_kind_of_piece_is_in_the_kit_and_its_exports(tmp_path):
    assert run_process("print", BAZAAR, "--out", tmp_path / "kit.pdf").returncode == 0
    text = " ".join(" ".join(it.get_text() for it in pymupdf.open(tmp_path / "kit.pdf")).split())
    for words in ("21 goods", "<b>Salt</b>", "Blessing", "Dyers' Lane", "Seat 2", "20 coins"):
        assert words in text
    for form in ("png", "tts"):
        flags = ["--format", form, "--preset", "dear", "--out", tmp_path / form]
        assert run_process("print", BAZAAR, *flags).returncode == 0
    assert re.search(r"Rough wool.*20", (tmp_path / "png/quantities.csv").read_text())
