"""The changes that the docs describe, each made to a copy of the source."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import backroom
from tests.games.auxiliary.scripted import edited_cards, says, with_sheets
from tests.support.command import json_of, run_process

pytestmark = pytest.mark.processes

ROOT = Path(__file__).parents[3]
[EXAMPLE] = re.findall(r"```py\n(.*?)```", (ROOT / "docs/effects.md").read_text("utf-8"), re.DOTALL)
HALVE = EXAMPLE.replace("class Halve", "class TrialHalve").replace('"halve"', '"trial_halve"')
"""Renamed, so that these tests still pass for someone who has followed the docs."""
IMPORTS = "from .aids import *\n"
TOAST = """
from backroom.core.decisions import explained
from backroom.core.engine.step import Step

class Toast(Step):
    NAME = "toast"
    TASK = "raise a toast"
    MOVES = {0: "toast"}

    def play(self, board, seat, move):
        pass

    def describe(self, board, seat, move):
        return explained("toast", "Raise a toast")
"""
PLAY_IT = """
import sys
from tests.games.auxiliary.scripted import at_the_airport

table = at_the_airport(["Easy", "Pistol"], cards=sys.argv[1])
table.choose("mission:Easy", enemy=[15], d20=[19])
[halve] = [action for action in table.state.actions(0) if action.id == "play:Pistol"]
assert halve.detail["note"] == "Makes it 10: you get past."
assert table.choose("play:Pistol").happened("lowered")[0]["mission"]["roll"] == 10
assert table.game.reference()["cards"]["Pistol"]["text"] == "Halve a roll, rounding up."
"""


class Copy:
    def __init__(self, folder):
        self.folder = folder
        shutil.copytree(ROOT / "src/backroom", folder / "backroom")

    def edit(self, file, change):
        path = self.folder / "backroom/games/auxiliary" / file
        before = path.read_text("utf-8") if path.exists() else ""
        assert change(before) != before
        path.write_text(change(before), "utf-8")

    def run(self, *arguments):
        return run_process(*arguments, PYTHONPATH=str(self.folder))


@pytest.fixture
def copy(tmp_path):
    return Copy(tmp_path)


@pytest.mark.parametrize("file", ["rules/effects/aids.py", "rules/effects/new_module.py"])
def test_one_class_makes_an_effect_that_is_checked_offered_and_played(copy, tmp_path, file):
    cards = edited_cards(tmp_path, "procurement", "4,weapon,lower,3", "40,weapon,custom,")
    effects = with_sheets(tmp_path / "more", effects=[says("Pistol", "trial_halve")])
    shutil.copy(effects / "effects.csv", cards)
    assert "Unknown effect 'trial_halve'" in copy.run("cards", "check", "auxiliary", cards).stderr
    copy.edit(file, lambda source: (source or IMPORTS) + HALVE)
    assert copy.run("cards", "check", "auxiliary", cards).returncode == 0

    flags = ["--cards", cards, "--bots", "heuristic", "--games", 5, "--workers", 1, "--json"]
    assert json_of(copy.run("sim", "auxiliary", *flags))["games"] == 5
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(copy.folder), str(ROOT)])}
    subprocess.run([sys.executable, "-c", PLAY_IT, cards], env=environment, check=True)


@pytest.mark.parametrize(
    ("effect", "lack"),
    [
        (HALVE.replace("def pips", "def value"), "Halve, in .*aids, lacks `pips`"),
        (HALVE.replace("Lowering", "RollAid"), "lacks `act`, `preview` and `chance_past`"),
        (HALVE.replace("def text", "def words"), "lacks `text`"),
    ],
    ids=["worth", "action", "text"],
)
def test_an_incomplete_effect_fails_at_once_and_says_what_it_lacks(copy, effect, lack):
    copy.edit("rules/effects/aids.py", lambda source: source + effect)
    done = copy.run("cards", "check", "auxiliary", Path(__file__).parent / "cards")
    assert done.returncode != 0
    assert re.search(lack, done.stderr)
    assert "Traceback" not in done.stderr


def test_one_class_makes_a_step_even_in_a_chapter_that_had_none(copy, tmp_path):
    asking = "    board.ask(Toast.NAME, 0)\n    narration.turn_began(board)\n"
    copy.edit("rules/turn.py", lambda it: it.replace("    narration.turn_began(board)\n", asking))
    copy.edit("rules/turn.py", lambda source: source + TOAST)
    record = tmp_path / "record.json"
    assert copy.run("sim", "auxiliary", "--games", 1, "--record", record).returncode == 0
    assert '"toast"' in record.read_text("utf-8")
    assert "replay exactly" in copy.run("replay", record).stdout


def test_a_corrected_rule_leaves_old_records_replaying(copy, tmp_path):
    def play(name):
        flags = ["--bots", "heuristic", "--games", 1, "--record", tmp_path / name, "--json"]
        return json_of(copy.run("sim", "auxiliary", *flags))["digest"], tmp_path / name

    old_digest, old_record = play("old.json")
    now = backroom.load("auxiliary").definition.rules_version
    corrected = f"board.config.end_bonus + (1 if board.config.rules_version > {now} else 0)"
    copy.edit("rules/track.py", lambda source: source.replace("board.config.end_bonus", corrected))
    copy.edit("definition.py", lambda it: it.replace(f"_version={now}", f"_version={now + 1}"))
    new_digest, new_record = play("new.json")
    assert new_digest != old_digest
    for record in (old_record, new_record):
        assert "replay exactly" in copy.run("replay", record).stdout
