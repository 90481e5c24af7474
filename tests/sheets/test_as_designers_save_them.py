"""Files with what spreadsheet programs and people add to them."""

import csv
import shutil
from zipfile import ZipFile

import openpyxl
import pytest

import backroom
from tests.support.command import refusal, run, run_json

HEADER = ["name", "copies", "number", "enemy_type", "flavour"]
ENEMIES = [["Sentry", 3, 15, "sentries", "He is cold."], ["Tank", 2, 9, "armour", ""]]


def as_csv(folder, rows=ENEMIES, name="enemy.csv", header=HEADER):
    folder.mkdir(exist_ok=True)
    with (folder / name).open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header, *rows])
    return folder


def workbook(**tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in tabs.items():
        tab = book.create_sheet(title)
        for row in rows:
            tab.append(row)
    return book


def warnings_of(path, game="auxiliary", *flags):
    done = run("cards", "check", game, path, *flags)
    assert done.returncode == 0, done.stderr
    return done.stderr


def read(path, game="auxiliary"):
    return run_json("cards", "check", game, path)


@pytest.fixture
def clean(tmp_path):
    return read(as_csv(tmp_path / "clean"))


@pytest.mark.parametrize(
    "name",
    [
        "My cards - enemy.csv",
        "enemy-Table 1.csv",
        "cards(enemy).csv",
        "enemy (2).csv",
        "Copy of enemy.csv",
        "enemy copy.csv",
        "cards.xlsx - Enemy.csv",
    ],
)
def test_a_file_is_known_whatever_was_added_to_its_name(tmp_path, clean, name):
    assert read(as_csv(tmp_path / "saved", name=name)) == clean


@pytest.mark.parametrize(
    ("name", "is_doubted"),
    [
        ("enemy - OLD", True),
        ("enemy (old)", True),
        ("enemy - Tabelle 1", False),
        ("a - enemy", False),
    ],
)
def test_words_after_a_sheets_name_are_warned_of(tmp_path, name, is_doubted):
    workbook(**{name: [HEADER, *ENEMIES]}).save(tmp_path / "cards.xlsx")
    for path in (tmp_path / "cards.xlsx", as_csv(tmp_path / "saved", name=f"{name}.csv")):
        assert ("It is read as the enemy sheet." in warnings_of(path)) == is_doubted


def test_a_workbook_that_numbers_exported_reads_like_a_clean_one(tmp_path, clean):
    summary = [["This document was exported from Numbers."], ["Numbers Sheet Name", "Table Name"]]
    tabs = {"Export Summary": summary, "enemy - Table 1": [["Table 1"], HEADER, *ENEMIES]}
    workbook(**tabs).save(tmp_path / "cards.xlsx")
    assert read(tmp_path / "cards.xlsx") == clean


@pytest.mark.parametrize("row", [["Total", 5], ["", 5], ["Vehicles"], ["Sum:", 5, 24]], ids=str)
def test_a_row_that_is_plainly_no_card_is_passed_over_by_name(tmp_path, clean, row):
    folder = as_csv(tmp_path / "saved", [*ENEMIES, [], row])
    assert read(folder) == clean
    assert f"row 5: '{row[0] or row[1]}" in warnings_of(folder)


@pytest.mark.parametrize(
    "row", [["Dog", 2, 3], ["Count von Stahl", 2, 3], ["Total War", 2], ["Sentry"]], ids=str
)
def test_a_card_that_is_only_unfinished_is_still_a_fault(tmp_path, row):
    done = run("cards", "check", "auxiliary", as_csv(tmp_path, [*ENEMIES, row]))
    assert "Error: enemy.csv, row 4, column enemy_type" in done.stderr


def test_docks_with_decimal_commas_read_like_the_clean_map(tmp_path):
    docks = backroom.load("smugglers").content["docks"]
    with (tmp_path / "docks.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, ["kind", "name", "points"], delimiter=";")
        writer.writeheader()
        writer.writerows(row | {"points": row["points"].replace(".", ",")} for row in docks)
    assert "," in (tmp_path / "docks.csv").read_text(encoding="utf-8")
    assert read(tmp_path, "smugglers") == {"docks": docks}


@pytest.mark.parametrize("word", ["Qty", "quantity", "Count"])
def test_a_column_of_quantities_is_asked_about(tmp_path, word):
    folder = as_csv(tmp_path, header=["name", word, *HEADER[2:]])
    assert f"Is '{word.lower()}' meant to be it?" in refusal("cards", "check", "auxiliary", folder)


def test_whatever_is_hidden_is_warned_of_whether_it_is_used_or_not(tmp_path, clean):
    book = workbook(enemy=[HEADER, *ENEMIES], old_enemies=[HEADER, ENEMIES[0]])
    book["old_enemies"].sheet_state = "hidden"
    book["enemy"].row_dimensions[3].hidden = True
    book["enemy"].column_dimensions["B"].hidden = True
    book.save(tmp_path / "cards.xlsx")
    warned = warnings_of(tmp_path / "cards.xlsx")
    assert read(tmp_path / "cards.xlsx") == clean
    assert "old_enemies: This tab is hidden, and is passed over." in warned
    assert "rows are hidden, but read all the same: 3." in warned
    assert "columns are hidden, but read all the same: copies." in warned
    book["old_enemies"].sheet_state, book["enemy"].sheet_state = "visible", "hidden"
    book["old_enemies"].delete_rows(1)
    book.active = 1
    book.save(tmp_path / "cards.xlsx")
    assert "enemy: This tab is hidden, but read all" in warnings_of(tmp_path / "cards.xlsx")


def test_a_formula_that_was_kept_as_text_is_warned_of(tmp_path):
    book = workbook(enemy=[HEADER, *ENEMIES])
    book["enemy"]["E2"] = '=A2&" again"'
    book["enemy"]["E2"].data_type = "s"
    book.save(tmp_path / "cards.xlsx")
    assert "row 2, column flavour: This looks like a formula" in warnings_of(
        tmp_path / "cards.xlsx"
    )


def test_two_names_that_differ_only_in_case_are_warned_of(tmp_path):
    folder = as_csv(tmp_path, [*ENEMIES, ["SENTRY", 1, 15, "sentries", ""]])
    assert "row 4, column name: 'Sentry' is almost the same name" in warnings_of(folder)


def test_a_file_of_numbers_says_to_export_it_whatever_it_is_called(tmp_path):
    with ZipFile(tmp_path / "cards.numbers", "w") as archive:
        archive.writestr("Index/Document.iwa", b"")
    shutil.copy(tmp_path / "cards.numbers", tmp_path / "renamed.xlsx")
    for name in ("cards.numbers", "renamed.xlsx"):
        assert "File, Export To, Excel" in refusal("cards", "check", "auxiliary", tmp_path / name)


def test_a_sheet_like_none_of_ours_is_answered_with_the_list_of_sheets(tmp_path):
    folder = as_csv(tmp_path, [["Monday", "rain"]], "weather.csv", ["day", "outlook"])
    told = refusal("cards", "check", "auxiliary", folder)
    assert "procurement, intelligence, training, enemy, crackdown" in told
    assert "Did you mean" not in told


def test_prompts_with_only_a_header_say_what_is_missing(tmp_path):
    header = list(backroom.load("miles").content["prompts"][0])
    told = refusal("cards", "check", "miles", as_csv(tmp_path, [], "prompts.csv", header))
    assert "at least one row of every kind, and has none of these: organization" in told


def test_a_width_that_ones_own_docks_overrule_is_explained_and_kept_out_of_the_rules(tmp_path):
    docks = backroom.load("smugglers").content["docks"]
    folder = as_csv(tmp_path, [list(it.values()) for it in docks], "docks.csv", list(docks[0]))
    warned = warnings_of(folder, "smugglers", "--set", "width_feet=5")
    assert "The option width_feet does not change your own docks sheet" in warned
    rules = run("rules", "smugglers", "--cards", folder, "--set", "width_feet=5").stdout
    assert "which are 3 feet wide" in rules
    assert "| `width_feet` | not used" in rules
