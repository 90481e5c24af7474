"""The example game, installed as a package of its own; and what an author can get wrong."""

import json
import os
import re
import subprocess
import sys

import pytest

import backroom
from backroom.authoring import Action, Rules, define
from backroom.core.game import Game
from backroom.core.registry import find_game
from backroom.testing import ConformanceError, check_game
from examples.dead_drop.dead_drop import GAME, DeadDrop
from tests.support.command import json_of, run_process
from tests.support.games import GAMES
from tests.support.server import ServerProcess, eventually


def define_as(rules):
    return define(rules, name="x", title="X", summary="", credit="", options=GAME.options)


def game_of(rules):
    return Game(define_as(rules), 2, {}, {})


@pytest.mark.parametrize("players", [2, 4])
def test_it_conforms(players):
    check_game(Game(GAME, players, {}, {}), games=4)


class DrawsInPlay(DeadDrop):
    def leave_a_dossier(self):
        """In another world that card may be in a hand, and so not there to be drawn."""
        self.at_the_drop += self.draw(self.deck)
        self.tell(f"The drop is worth {self.at_the_drop}.")


def test_check_game_passes_a_game_that_draws_during_play():
    check_game(Game(define_as(DrawsInPlay), 2, {"rounds": 9}, {}), games=6)


def test_search_plays_it_well_and_its_games_replay(with_dead_drop, tmp_path):
    record = tmp_path / "game.json"
    flags = ["--bots", "search:60,random", "--games", 100, "--record", record]
    assert (
        json_of(run_process("sim", "dead_drop", *flags, "--json", **with_dead_drop))[
            "win_share_by_bot"
        ]["random"]
        < 0.4
    )
    assert "All 12 moves replay exactly." in run_process("replay", record, **with_dead_drop).stdout


def test_the_lab_and_the_press_take_it(with_dead_drop, tmp_path):
    page, kit = tmp_path / "report.html", tmp_path / "kit.pdf"
    for command in (["report", "--out", page, "--games", 60], ["print", "--out", kit]):
        done = run_process(command[0], "dead_drop", *command[1:], **with_dead_drop)
        assert done.returncode == 0, done.stderr
    assert "only the rulebook, and is no kit" in done.stdout
    for words in ("Dead Drop", "Final scores", "Send your 9"):
        assert words in page.read_text(encoding="utf-8")
    assert kit.read_bytes().startswith(b"%PDF")
    compared = run_process(
        "compare", "dead_drop", "--vary", "rounds=3,6", "--games", 20, **with_dead_drop
    )
    assert "decisions: rises from 6" in compared.stdout
    assert (
        "has no sheets"
        in run_process("cards", "export", "dead_drop", tmp_path, **with_dead_drop).stderr
    )


def test_the_adapters_take_it(with_dead_drop):
    program = """
import backroom, pettingzoo.test, pyspiel
pettingzoo.test.api_test(backroom.adapters.pettingzoo.env("dead_drop"), 30)
backroom.adapters.openspiel
pyspiel.random_sim_test(pyspiel.load_game("backroom_dead_drop"), 3, True, False)
"""
    subprocess.run([sys.executable, "-c", program], env=os.environ | with_dead_drop, check=True)


class ShowsHands(DeadDrop):
    def player_as_seen(self, seat, is_own):
        return super().player_as_seen(seat, True)


class TellsTheBid(DeadDrop):
    def apply(self, seat, action_id):
        self.tell(seat, f" sends {action_id}.")
        super().apply(seat, action_id)


class TellsTheDeck(DeadDrop):
    def apply(self, seat, action_id):
        self.tell(f"The deck adds up to {sum(self.deck)}.")
        super().apply(seat, str(min(self.hands[seat])))

    def actions(self, seat):
        return [Action("send", "Send your lowest")]


class HidesNothing(DeadDrop):
    redeal = Rules.redeal


class HidesNoDice(HidesNothing):
    def deal_hand(self, seat):
        return [self.roll(6, seen_by=seat) for _ in range(3)]

    def actions(self, seat):
        return [Action(action.id, action.label) for action in super().actions(seat)]


class NeverEnds(DeadDrop):
    def apply(self, seat, action_id):
        pass


@pytest.mark.parametrize(
    ("rules", "problem"),
    [
        (
            ShowsHands,
            r"changes view\['players'\]\[0\]\['hand'\].* comes from the attribute `hands`",
        ),
        (TellsTheDeck, "in the events of .* comes from the attribute `deck`"),
        (TellsTheBid, r"in the events of .*“Seat \d sends \d"),
        (HidesNothing, "never hides"),
        (HidesNoDice, "never hides"),
        (NeverEnds, "has not ended"),
    ],
)
def test_check_game_finds_an_authors_leak(rules, problem):
    with pytest.raises(ConformanceError, match=problem):
        check_game(game_of(rules))


@pytest.mark.parametrize(
    ("methods", "problem"),
    [
        ({"leave_a_dossier": lambda self: setattr(self, "seen", {1})}, "seen holds a set"),
        ({"leave_a_dossier": lambda self: setattr(self, "owed", {0: 1})}, "keys that are not text"),
        ({"leave_a_dossier": lambda self: self.tell("It is worth", 6)}, "must be a seat"),
        ({"leave_a_dossier": lambda self: self.draw([])}, "empty pile"),
        ({"leave_a_dossier": lambda self: setattr(self, "up", self.deck)}, "kept somewhere else"),
        ({"task": lambda self, seat: self.tsak}, "no attribute 'tsak' (test_own_game.py, line"),
        ({"actions": lambda self, seat: []}, "needs at least one action"),
        ({"view": Rules.view, "task": Rules.task}, "still needs these methods: task, view"),
        ({"__init__": lambda self: None}, "must set up in begin()"),
    ],
)
def test_an_authors_mistake_is_named(methods, problem):
    def begin():
        state = game_of(type("Mistaken", (DeadDrop,), methods)).new(seed=1)
        json.dumps(state.save())
        state.decision(0)

    with pytest.raises(backroom.BackroomError, match=re.escape(problem)):
        begin()


FAULTY = """
from dead_drop import GAME as USUAL, DeadDrop
from backroom.authoring import define

class Typo(DeadDrop):
    def meet_at_the_drop(self):
        self.tell(self.hnads)

GAME = define(Typo, name="typo", title="T", summary="", credit="", min_players=3, max_players=4,
              options=USUAL.options)
"""
ENTRY_POINTS = """[backroom.games]
typo = faulty:GAME
missing = no_such_module:GAME
misnamed = faulty:GAME
undefined = faulty:Typo
miles = faulty:GAME
"""


@pytest.fixture
def with_faulty_games(with_dead_drop, tmp_path):
    (tmp_path / "faulty.py").write_text(FAULTY)
    (about := tmp_path / "faulty-1.dist-info").mkdir()
    (about / "METADATA").write_text("Name: faulty\nVersion: 1\n")
    (about / "entry_points.txt").write_text(ENTRY_POINTS)
    return {"PYTHONPATH": f"{tmp_path}{os.pathsep}{with_dead_drop['PYTHONPATH']}"}


def test_a_fault_in_a_game_is_one_line_with_its_place_and_a_record(with_faulty_games):
    said = run_process("sim", "typo", "--games", 1, **with_faulty_games).stderr.splitlines()[-1]
    assert re.match(r"Error: DeadDrop.apply\(2, .*'hnads' \(faulty.py, line 7\). .*\.json", said)


def test_faulty_games_stop_no_other_and_a_table_says_so(with_faulty_games, tmp_path):
    with ServerProcess(
        f"sqlite:///{tmp_path}/tables.db", env=os.environ | with_faulty_games
    ) as server:
        titles = [game["title"] for game in server.http.get("/api/games").json()]
        working = {name: find_game(name).title for name in GAMES}
        working |= {"dead_drop": "Dead Drop", "typo": "T"}
        assert titles == [working[name] for name in sorted(working)]
        for problem in ("Two games are named", "No module", "must agree", "`backroom.authoring"):
            assert problem in server.errors()
        bots = server.open_table(["random"] * 3, "typo", pace="instant")
        [note] = eventually(lambda: bots.read(notes=0)["notes"])
        assert "rules have a fault" in note["words"][0]
        assert "faulty.py, line 7" in server.errors()
        table = server.open_table(["random", "random", "human"], "typo")
        table.wait_until(lambda table: table["moves"] == 2)
        decision = table.read(2)["decision"]
        reply = table.send(2, decision["id"], decision["actions"][0]["id"])
        assert (reply.status_code, "hnads" in reply.text) == (500, False)
