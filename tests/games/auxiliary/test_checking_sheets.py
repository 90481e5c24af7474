"""Factions, locations and sentences that cannot work are refused or warned of, by their cells."""

import re
from pathlib import Path

import openpyxl
import pymupdf
import pytest

import backroom
from backroom.loading.rules_page import rules_markdown
from tests.games.auxiliary.scripted import custom, says, with_sheets
from tests.support.command import run, run_json

CROWN = "Crown Loyalists"
TWO_PLACES = [{"name": "Airport"}, {"name": "Internment Camp"}]
WORDS = {"name": "Truce", "copies": 9, "effect": "words_only", "wording": "Swap hands."}


def check(folder, *flags, **sheets):
    return run("cards", "check", "auxiliary", with_sheets(folder, **sheets), *flags)


@pytest.mark.parametrize(
    ("sentence", "column", "reason"),
    [
        (says(CROWN, "lose_sleepers", 1, when="turn_begins", whom="everyone"), "if", "never end"),
        (says(CROWN, "sleep_a_cell", when="turn_begins"), "if", "never end"),
        (says("Pistol", "take_cards", 1, area="procurement"), "does", "never end"),
        (says(CROWN, "close", when="always", area="propaganda"), "when", "only at: red_line"),
        (says(CROWN, "roll_again"), "does", "never apply"),
        (says("Raid", "lower_track", 1), "does", "never apply"),
        (says(CROWN, "gain_influence", 1), "when", "only at: game_begins"),
        (says("Cash", "recruit", "", "sleepers", at_least=3, below=3), "below", "never apply"),
        (says("Cash", "gain_influence", 1, for_each="wounded_cells"), "for_each", "never apply"),
        (says("Cash", "gain_influence", 1, only_at="airport"), "only_at", "at a location"),
        (says("Cash", "gain_influence", 1, against="police"), "against", "no use"),
        (says("Cash", "gain_influence", 1, at_least=2), "if", "what the condition counts"),
        (says("Cash", "gain_influence"), "amount", "needs a value"),
        (says("Cash", "recruit", 2), "amount", "no use"),
        (says("Cash", "take_markers", 1), "area", "needs a location"),
        (says("Cash", "take_markers", 1, area="airprot"), "area", "Did you mean 'airport'"),
        (says("Cash", "discard", 1, area="airport"), "area", "procurement, intelligence or"),
        (says("Raid", "gain_influence", 1, whom="you"), "whom", "only: everyone"),
        (says("Lookout", "lower_roll", 1, when="roll_fails"), "when", "one moment"),
        (says("Cash", "gain_influense", 1), "does", "Did you mean 'gain_influence'"),
    ],
)
def test_a_sentence_is_refused_by_its_cell(tmp_path, sentence, column, reason):
    done = check(tmp_path, effects=[says("Riot", "recruit"), sentence])
    assert done.returncode != 0
    assert re.search(f"effects.csv, row 3, column {column}: .*{reason}", done.stderr)


@pytest.mark.parametrize(
    ("sentence", "column", "reason"),
    [
        (says("Nobody", "recruit"), "belongs_to", "No card, faction or location is named"),
        (says("Cash", "recruit", "", "active_cells", at_least=6), "if", "6 or more active cells"),
        (says("Pistol", "lower_roll", 1, against="dragons"), "against", "Unknown enemy type"),
        (says("Pistol", "lower_roll", 1, only_at="weapons_factory"), "only_at", "No mission"),
        (says("Weapons Factory", "more_enemies", 1), "belongs_to", "No mission"),
        (says("Easy", "recruit", "", "completed_missions", below=1), "below", "at least 1"),
        (says("Easy", "recruit", "", "enemies_passed", at_least=3), "if", "3 or more enemies"),
        (says("Airport", "recruit", "", "markers", when="reconnoitred", below=1), "below", "By"),
        (says("Cash", "recruit", "", "factions_ahead", whom="rivals_behind", below=1), "below", ""),
        (says(CROWN, "discard", 1, when="game_begins", area="training"), "when", "Nobody has"),
        (says(CROWN, "sweep", when="recruited", area="recruitment"), "area", "has acted by then"),
        (says("Camp", "sweep", area="airport"), "area", "has acted by then"),
        (says(CROWN, "recruit", "", "completed_missions", when="game_begins"), "if", "No faction"),
    ],
)
def test_a_sentence_that_never_applies_is_warned_of_by_its_cell(tmp_path, sentence, column, reason):
    done = check(tmp_path, effects=[sentence])
    assert done.returncode == 0
    assert re.search(f"row 2, column {column}: It never applies.*{reason}", done.stderr)


@pytest.mark.parametrize(
    ("owners", "condition", "warning"),
    [
        ([], "", "Nothing lowers the track"),
        ([CROWN], "", "row 2, column does: A game might never end"),
        (["Airport"], "sleepers", "row 2, column does: A game might never end"),
        (["Airport"], "", None),
        ([CROWN, "Free Press", "Old Guard"], "", None),
    ],
)
def test_a_game_that_might_never_end_is_warned_of(tmp_path, owners, condition, warning):
    effects = [says(it, "lower_track", 1, condition, when="reconnoitred") for it in owners]
    cards = with_sheets(tmp_path, effects=effects)
    for sheet in ("procurement", "intelligence"):
        file = cards / f"{sheet}.csv"
        file.write_text(re.sub(r"(?m),\d+,$", ",,", file.read_text()))
    done = run("cards", "check", "auxiliary", cards, "--set", "propaganda_steps=0")
    assert warning in done.stderr if warning else " end" not in done.stderr


def test_a_presets_sentences_on_an_older_deck_are_warned_of():
    older = Path(__file__).parents[2] / "fixtures" / "cards-1-auxiliary" / "training.csv"
    warnings = run("cards", "check", "auxiliary", older, "--preset", "revised").stderr
    assert "training.csv, row 3, column name: The preset's effects sheet adds" in warnings
    assert run("cards", "check", "auxiliary", older).stderr == ""


@pytest.mark.parametrize(
    ("sheet", "rows", "fault"),
    [
        ("locations", TWO_PLACES[:1], "2 to 6 locations, not 1"),
        ("locations", [{"name": f"No. {it}"} for it in range(7)], "row 8, column name"),
        ("locations", [*TWO_PLACES, {"name": "AIRPORT"}], "row 4, column name: Another location"),
        ("locations", [*TWO_PLACES, {"name": "Training"}], "row 4, column name: Another part"),
        ("locations", [*TWO_PLACES, {"name": "Dock: east"}], "row 4, column name: .* colon"),
        ("factions", [{"name": it, "colour": "red"} for it in "AB"], "row 3, column colour"),
        ("factions", [{"name": "A", "colour": "red", "cells": 1, "active": 2}], "column cells"),
        ("factions", [{"name": "A", "colour": "red"}], "too few for 2 players"),
        ("training", [custom("X", effect="words_only")], "column wording: Write what it says"),
    ],
)
def test_a_faulty_faction_location_or_card_is_refused(tmp_path, sheet, rows, fault):
    done = check(tmp_path, **{sheet: rows})
    assert done.returncode != 0
    assert re.search(f"{sheet}.csv.*{fault}", done.stderr)


def test_a_name_that_two_rows_share_is_a_fault_only_once_a_sentence_uses_it(tmp_path):
    namesake = [custom("Airport", effect="lower", amount=1)]
    assert check(tmp_path, training=namesake).returncode == 0
    done = check(tmp_path, training=namesake, effects=[says("Airport", "lower_roll", 1)])
    assert "is a name in both training and locations" in done.stderr


def test_one_faulty_location_does_not_make_a_fault_of_each_of_its_cards(tmp_path):
    locations = [*TWO_PLACES, {"name": "Docks", "spots": "many"}]
    mission = custom("Sink It", effect="mission", location="docks", strength=1)
    done = check(tmp_path, locations=locations, intelligence=[mission])
    assert "column spots" in done.stderr
    assert "intelligence.csv" not in done.stderr


def test_with_two_locations_the_others_cards_are_left_out_and_named(tmp_path):
    (tmp_path / "locations.csv").write_text("name,spots,picture\nAirport,,\nInternment Camp,,\n")
    done = run("sim", "auxiliary", "--cards", tmp_path, "--games", 2, "--bots", "heuristic")
    assert re.search("no Weapons Factory, so these are left out: .*Call the Strike", done.stderr)
    assert re.search("unfinished games +0", done.stdout)


def test_a_wording_is_printed_and_one_that_has_gone_stale_is_warned_of(tmp_path):
    card = custom("Haul", wording="Pocket two bags of loot.")
    sheets = {"procurement": [card], "effects": [says("Haul", "gain_influence", 2)]}
    assert "wording" not in check(tmp_path, **sheets).stderr
    game = backroom.load("auxiliary", cards=tmp_path / "cards")
    assert game.reference()["cards"]["Haul"]["text"] == "Pocket two bags of loot."
    sheets["effects"][0]["amount"] = 5
    assert "What is played is: Gain 5 influence." in check(tmp_path, **sheets).stderr


def test_what_is_only_words_is_printed_and_the_table_and_the_lab_say_that_they_leave_it_out(
    tmp_path,
):
    locations = [TWO_PLACES[0] | {"wording": "Whisper *here*."}, TWO_PLACES[1]]
    cards = with_sheets(tmp_path, training=[WORDS], locations=locations)
    left_out = "Left out, as only words: Truce and the rule of Airport."
    game = backroom.load("auxiliary", cards=cards)
    state = game.new(seed=1)
    assert (state.components()["Truce"], state.view()["decks"]["training"]["cards"]) == (0, 6)
    assert left_out in [event.sentence(["A", "B"]) for event in state.history()[0].events]
    assert left_out in rules_markdown(game)
    assert r"Whisper \*here\*. (On paper only.)" in rules_markdown(game)
    flags = ["auxiliary", "--cards", cards]
    assert "Truce: This card is only words" in run("sim", *flags, "--games", 1).stderr
    run("print", *flags, "--out", tmp_path / "kit.pdf")
    printed = "".join(page.get_text() for page in pymupdf.open(tmp_path / "kit.pdf"))
    assert (printed.count("Swap hands."), printed.count("Whisper *here*.")) == (9, 2)


@pytest.mark.statistics
def test_a_report_says_what_it_leaves_out(tmp_path):
    cards, page = with_sheets(tmp_path, training=[WORDS]), tmp_path / "report.html"
    run("report", "auxiliary", "--cards", cards, "--games", 4, "--workers", 1, "--out", page)
    assert "Left out, as only words: Truce." in page.read_text("utf-8")


@pytest.mark.parametrize("path", ["cards.xlsx", "cards"])
def test_the_revised_edition_is_exported_and_read_back_with_no_warning(tmp_path, path):
    run("cards", "export", "auxiliary", tmp_path / path, "--preset", "revised")
    flags = ["cards", "check", "auxiliary", tmp_path / path, "--preset", "revised"]
    assert run_json(*flags) == backroom.load("auxiliary", preset="revised").content
    assert run(*flags).stderr == ""


def test_an_older_workbooks_tab_of_notes_named_factions_is_still_passed_over(tmp_path):
    run("cards", "export", "auxiliary", tmp_path / "cards.xlsx")
    book = openpyxl.load_workbook(tmp_path / "cards.xlsx")
    del book["factions"]
    book.create_sheet("Factions").append(["Name", "Ideas for later"])
    book.save(tmp_path / "cards.xlsx")
    done = run("cards", "check", "auxiliary", tmp_path / "cards.xlsx")
    assert (done.returncode, "passed over as notes" in done.stderr) == (0, True)
