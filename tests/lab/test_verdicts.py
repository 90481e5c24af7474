"""Things are planted for `report`, which must find them and tell the rules' faults from a bot's."""

import json
import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

import polars as pl
import pytest

import backroom
from backroom.core.hooks.study import Alarm, Kind, Sample, Topic
from backroom.lab.budget import Budget
from backroom.lab.job import Job
from backroom.lab.readings import sections_of
from backroom.lab.runners import Runner
from backroom.lab.runs import Run
from backroom.lab.signs import Verdict, signs_in
from backroom.lab.survey import Survey
from backroom.lab.tally import FALSE_ALARMS
from backroom.lab.verdicts import try_again
from tests.support.command import json_of, refusal, run_process
from tests.support.small_games import WAGER, game_of, installed_in

pytestmark = [pytest.mark.processes, pytest.mark.statistics]

PACKAGE = Path(backroom.__file__).parent
NEW_EFFECTS = """
from ..track import change_influence
from .effect import UNUSED, Effect

class Sabotage(Effect):
    NAME = "trial_sabotage"
    AMOUNT = UNUSED

    def text(self, say):
        return "every rival loses 15 influence"

    def act(self, play, seat, sentence, amount):
        for rival in play.board.turn_order():
            if rival != seat:
                change_influence(play.board, rival, -15)

class Windfall(Effect):
    NAME = "trial_windfall"
    AMOUNT = UNUSED

    def text(self, say):
        return "gain 15 influence"

    def act(self, play, seat, sentence, amount):
        change_influence(play.board, seat, 15)
"""
HOW_OFTEN_KEPT = """
import json, sys
import backroom
from backroom.lab.budget import Budget
from backroom.lab.job import Job
from backroom.lab.readings import sections_of, values_in
from backroom.lab.runners import Runner
from backroom.lab.survey import Survey

job = Job(backroom.load("auxiliary", cards=sys.argv[1]), [sys.argv[2]], seed=1).taught()
run = Survey(job).runs[0]
run.advance(150, Budget(150), Runner())
print(json.dumps(values_in(sections_of([run]))["Choices: Keep a card"]))
"""


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    return installed_in(tmp_path_factory.mktemp("small_games"))


def report(folder, environment, *flags):
    done = run_process("report", *flags, "--out", folder / "page.html", "--json", **environment)
    return json_of(done)["bots"], (folder / "page.html").read_text("utf-8")


def about(bots, topic):
    return [it for it in bots["findings"] if it["topic"].startswith(topic)]


def test_kuhn_pokers_report_gives_the_first_seats_true_value(small, tmp_path):
    bots, _ = report(tmp_path, small, "kuhn", "--games", 20_000)
    low, high = bots["intervals"]["Seats with 2 players"]["the first seat"]
    assert low < -1 / 18 < high < 0
    assert (bots["played_by"], about(bots, "Seats")) == (["best:0"], [])


def test_a_flaw_of_the_rules_holds_and_has_its_cause_and_its_smallest_cure(small, tmp_path):
    bots, page = report(tmp_path, small, "dash", "--set", "head_start=3", "--games", 3000)
    [finding] = bots["findings"]
    assert (finding["label"], finding["verdict"]) == ("the first seat", "holds")
    assert [it["topic"] for it in finding["other_signs"]] == ["Runaway leaders"]
    assert "starts with a score of 3.00, against 0.00" in finding["cause"]
    assert (finding["cure"]["options"], finding["cure"]["mends"]) == ({"head_start": 0}, True)
    assert page.index("Change head_start from 3 to 0") < page.index("The plots")


def test_a_seat_bias_that_only_a_bots_habit_causes_does_not_hold(small, tmp_path):
    flags = ["--bots", "tests.support.small_games:Timid", "--games", 500]
    bots, page = report(tmp_path, small, "dash", *flags)
    [finding] = about(bots, "Seats")
    assert (finding["label"], finding["verdict"]) == ("the first seat", "depends_on_player")
    assert finding["cure"] is None
    assert page.index("These depend on the player") < page.index("the first seat is too strong")


def test_too_few_games_leave_a_finding_unconfirmed(small, tmp_path):
    bots, page = report(tmp_path, small, "dash", "--set", "head_start=5", "--games", 14)
    assert [it["verdict"] for it in about(bots, "Seats")] == ["unconfirmed"]
    assert "raise --games" in page


def test_a_strong_effect_that_nobody_described_is_found_and_played(tmp_path):
    """Windfall is always strong. Sabotage is strong only once the rivals have something to lose."""
    shutil.copytree(PACKAGE, tmp_path / "copy" / "backroom")
    game = tmp_path / "copy/backroom/games/auxiliary"
    (game / "rules/effects/trial.py").write_text(NEW_EFFECTS)
    cards = tmp_path / "cards"
    cards.mkdir()
    deck = (game / "content/procurement.csv").read_text("utf-8")
    rows = "Sabotage,3,,custom,,,,,,\nWindfall,1,,custom,,,,,,\n"
    header = (game / "content/effects.csv").read_text("utf-8")
    sentences = "Sabotage,,,,,,,,trial_sabotage,,,\nWindfall,,,,,,,,trial_windfall,,,\n"
    (cards / "effects.csv").write_text(header + sentences, "utf-8")
    (cards / "procurement.csv").write_text(deck + rows, "utf-8")
    environment = {"PYTHONPATH": str(tmp_path / "copy")}

    bots, _ = report(tmp_path, environment, "auxiliary", "--cards", cards, "--games", 600)
    [strong] = [it for it in about(bots, "Worth of each card") if "too strong" in it["sentence"]]
    assert (strong["label"], strong["verdict"]) == ("Windfall", "holds")
    [passed_over] = about(bots, "Cards that the bots pass over")
    assert (passed_over["label"], passed_over["verdict"]) == ("Sabotage", "depends_on_player")

    flags = ["auxiliary", "--vary", f"cards=default,{cards}", "--games", 400, "--json"]
    compared = json_of(run_process("compare", *flags, **environment))
    figures = {it["figure"]: it for it in compared["variants"][0]["figures"]}
    assert (compared["bots"], figures["winner_influence"]["verdict"]) == (["best:0"], "changed")

    kept = {}
    for name in ("heuristic", "best:0"):
        flags = ["-c", HOW_OFTEN_KEPT, cards, name]
        done = subprocess.run(
            [sys.executable, "-P", *flags],
            env=os.environ | environment,
            capture_output=True,
            check=True,
        )
        kept[name] = json.loads(done.stdout)
    assert kept["heuristic"]["Sabotage"] < 0.05 < 0.2 < kept["best:0"]["Sabotage"]
    assert kept["heuristic"]["Windfall"] < 0.05 < 0.8 < kept["best:0"]["Windfall"]


COIN = Topic("Coin", "", Kind.SHARE, "", (Alarm("{label}: {value}", 9, above=0.5),))


def toss(job, number):
    """The first bots pass the limit by far, and the stronger player lies exactly on it."""
    dice = random.Random(f"{job.seed} {number}")
    chance = 0.9 if job.bots == ["random"] else 0.5
    return [Sample(COIN, label, dice.random() < chance) for label in ("one", "other")]


def test_looking_again_and_again_keeps_false_verdicts_within_the_stated_rate():
    trials, false, budget = 200, 0, Budget(games=1000)
    for seed in range(trials):
        survey = Survey(Job(game_of(WAGER), ["random"], seed))
        survey.runs = [Run("", survey.job, toss)]
        survey.runs[0].advance(20, budget, Runner())
        signs = signs_in(sections_of(survey.runs), survey.job.study)
        try_again(signs, survey, budget, Runner())
        assert signs
        false += any(sign.verdict is Verdict.HOLDS for sign in signs)
    assert false <= trials * FALSE_ALARMS


SCORE = Topic("Score", "", Kind.MEAN, "", (Alarm("{label}: {value}", 9, above=0.2),))


def fair_but_lopsided(job, number):
    is_ruined = random.Random(f"{job.seed} {number}").random() < 0.01
    return [Sample(SCORE, "a seat", -99 if is_ruined else 1)]


def test_a_rare_huge_loss_is_waited_for_before_a_lead_in_score_is_said_to_hold():
    signs, budget = [], Budget(games=4000)
    for seed in range(40):
        survey = Survey(Job(game_of(WAGER), ["random"], seed))
        survey.runs = [Run("", survey.job, fair_but_lopsided)]
        survey.runs[0].advance(50, budget, Runner())
        signs += (found := signs_in(sections_of(survey.runs), survey.job.study))
        try_again(found, survey, budget, Runner())
    assert len(signs) > 15
    assert sum(sign.verdict is Verdict.HOLDS for sign in signs) <= 40 * FALSE_ALARMS


def test_new_flavour_on_a_card_changes_nothing_for_bots_that_learn(tmp_path):
    deck = pl.read_csv(PACKAGE / "games/auxiliary/content/procurement.csv", infer_schema=False)
    deck.with_columns(flavour=pl.lit("Other words.")).write_csv(tmp_path / "procurement.csv")
    flags = ["auxiliary", "--vary", f"cards=default,{tmp_path}", "--games", 20, "--json"]
    compared = json_of(run_process("compare", *flags))
    assert compared["bots"] == ["best:0"]
    assert {it["verdict"] for it in compared["variants"][0]["figures"]} == {"identical"}


def test_a_report_does_not_take_the_place_of_a_spreadsheet(tmp_path):
    (kept := tmp_path / "games.csv").write_text("a,b\n")
    assert "is not a report" in refusal("report", "miles", "--games", 2, "--out", kept)
    assert kept.read_text() == "a,b\n"
