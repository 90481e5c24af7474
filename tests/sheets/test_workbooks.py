"""Workbooks: exporting, reading them however they were saved, and their faults."""

import datetime
import json
import shutil
import subprocess
import zipfile

import openpyxl
import pytest
import xlsxwriter

import backroom
from backroom import BackroomError
from backroom.core.registry import find_game
from backroom.sheets.export import as_csv, as_workbook
from backroom.sheets.reading import read_content
from tests.support.command import refusal, run, run_json
from tests.support.games import GAMES

HEADER = ["name", "copies", "effect", "amount", "location", "enemy_type", "flavour"]
ROWS = [["Café", 2, "lower", 4, "airport", None, "Two lines"], ["Retry", 2, "roll_again"]]
RISKY = ["=1+1", "+44 20", "-dash", "@home", "'=quoted", "'Tis déjà “vu”", 'Say "no" , twice; then']
SHEETS = find_game("auxiliary").sheets


@pytest.fixture(scope="module")
def save_again(tmp_path_factory):
    """As LibreOffice saves them, into a folder of their own."""
    if shutil.which("soffice") is None:
        pytest.skip("LibreOffice is not installed")
    profile = tmp_path_factory.mktemp("profile").as_uri()

    def convert(files, kind):
        folder = tmp_path_factory.mktemp(kind)
        command = [
            "soffice",
            f"-env:UserInstallation={profile}",
            "--headless",
            "--convert-to",
            kind,
        ]
        subprocess.run([*command, "--outdir", folder, *files], check=True, capture_output=True)
        return [folder / file.with_suffix(f".{kind}").name for file in files]

    return convert


def workbook(file, rows, tab="training", merged=()):
    book = openpyxl.Workbook()
    book.active.title = tab
    for row in rows:
        book.active.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    book.save(file)
    return file


def risky_content():
    content = backroom.load("auxiliary").content
    for row, text in zip(content["training"], RISKY, strict=False):
        row |= {"name": text, "flavour": text}
    return content


@pytest.mark.parametrize("name", ["cards.xlsx", "cards"])
@pytest.mark.parametrize("game", GAMES)
def test_what_is_exported_is_read_back_exactly_and_never_written_over(tmp_path, game, name):
    run("cards", "export", game, tmp_path / name)
    checked = run("cards", "check", game, tmp_path / name, "--json")
    assert (json.loads(checked.stdout), checked.stderr) == (backroom.load(game).content, "")
    assert "--overwrite" in refusal("cards", "export", game, tmp_path / name)


@pytest.mark.parametrize("kind", ["xlsx", "ods", "xls"])
def test_and_again_after_libreoffice_has_saved_it(tmp_path, save_again, kind):
    contents = {game: backroom.load(game).content for game in GAMES} | {
        "auxiliary": risky_content()
    }
    for game, content in contents.items():
        (tmp_path / f"{game}.xlsx").write_bytes(as_workbook(find_game(game), content))
    for file in save_again(sorted(tmp_path.iterdir()), kind):
        assert read_content(file, find_game(file.stem).sheets) == contents[file.stem]


def test_exported_text_never_becomes_a_formula(tmp_path, save_again):
    content, [training] = risky_content(), [sheet for sheet in SHEETS if sheet.name == "training"]
    content["training"] = content["training"][: len(RISKY)]
    (tmp_path / "training.csv").write_bytes(as_csv(training, content["training"]))
    (tmp_path / "all.xlsx").write_bytes(as_workbook(find_game("auxiliary"), content))
    [opened] = save_again([tmp_path / "training.csv"], "xlsx")
    for file in (opened, tmp_path / "all.xlsx"):
        kinds = {
            cell.data_type for page in openpyxl.load_workbook(file) for row in page for cell in row
        }
        assert "f" not in kinds
    for file in (opened, tmp_path / "all.xlsx", tmp_path / "training.csv"):
        assert read_content(file, SHEETS)["training"] == content["training"]


def drop_down_choices(book, formula):
    if formula.startswith('"'):
        return formula.strip('"').split(",")
    name, _, cells = formula.partition("!")
    return [cell.value for [cell] in book[name][cells]]


def test_the_workbook_has_drop_down_lists_and_explains_every_column_and_effect(tmp_path):
    run("cards", "export", "auxiliary", tmp_path / "cards.xlsx")
    book = openpyxl.load_workbook(tmp_path / "cards.xlsx")
    content = backroom.load("auxiliary").content
    guide = {cell for row in book["guide"].values for cell in row}
    for sheet in SHEETS:
        rules = book[sheet.name].data_validations.dataValidation
        lists = [drop_down_choices(book, it.formula1) for it in rules if it.type == "list"]
        for column in sheet.columns:
            assert {column.name, column.help} <= guide
            choices = column.choices_in(content)
            assert not choices or list(choices) in lists
            assert column.name != "effect" or set(column.choices) <= guide


def test_an_untidy_workbook_reads_like_a_clean_one_in_every_format(tmp_path, save_again):
    untidy = [
        ["Tactics, third draft"],
        [],
        [
            None,
            " Copies",
            "NAME",
            "Effect",
            "notes",
            "Enemy\nType",
            "Location",
            "amount",
            "Flavour",
        ],
        [
            None,
            2.0,
            " Café ",
            "Lower",
            "too good?",
            None,
            "Airport",
            "=0.1*3*40/3",
            "Two\nlines",
            "stray",
        ],
        [None, None, "Retry", "roll again", "=1/0", '=""'],
    ]
    file = workbook(tmp_path / "untidy.xlsx", untidy, "Sheet1", merged=["A1:F1", "B4:B5"])
    clean = read_content(workbook(tmp_path / "clean.xlsx", [HEADER, *ROWS]), SHEETS)
    for kind in ("xlsx", "ods", "xls"):
        assert read_content(*save_again([file], kind), SHEETS) == clean


@pytest.mark.parametrize("kind", ["xlsx", "ods", "xls"])
def test_an_error_or_a_date_is_named_and_never_read_as_empty(tmp_path, save_again, kind):
    rows = [HEADER, ["Retry", 1, "roll_again", "=1/0", None, None, datetime.date(2020, 10, 5)]]
    [file] = save_again([workbook(tmp_path / "cards.xlsx", rows)], kind)
    with pytest.raises(BackroomError) as refused:
        read_content(file, SHEETS)
    error, date = str(refused.value).splitlines()
    assert error.startswith(f"cards.{kind}, sheet training, row 2, column amount: This cell shows")
    assert "column flavour: The spreadsheet has made this a date" in date


def with_a_far_date(file, days, number_format):
    """In a column of notes, where its value does not matter."""
    with xlsxwriter.Workbook(file) as book:
        page = book.add_worksheet("training")
        page.write_row(0, 0, [*HEADER, "notes"])
        page.write_row(1, 0, ROWS[1])
        page.write(1, len(HEADER), days, book.add_format({"num_format": number_format}))
    return file


def test_a_date_after_the_year_9999_is_read(tmp_path):
    file = with_a_far_date(tmp_path / "cards.xlsx", 3_000_000, "yyyy-mm-dd")
    assert [card["name"] for card in read_content(file, SHEETS)["training"]] == ["Retry"]


@pytest.mark.parametrize(("days", "number_format"), [(1e12, "[h]:mm:ss"), (-1e20, "yyyy-mm-dd")])
def test_a_time_that_the_reader_fails_on_is_refused_in_words(tmp_path, days, number_format):
    file = with_a_far_date(tmp_path / "cards.xlsx", days, number_format)
    assert "cards.xlsx: This is damaged" in refusal("cards", "check", "auxiliary", file)


def test_a_formula_with_no_saved_value_is_named(tmp_path):
    file = workbook(tmp_path / "cards.xlsx", [HEADER, ["Retry", 1, "roll_again", "=1+1"]])
    assert "row 2, column amount: This formula has no saved value" in refusal(
        "cards", "check", "auxiliary", file
    )


def rewritten(file, change):
    with zipfile.ZipFile(file) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    with zipfile.ZipFile(file, "w") as archive:
        for name, text in parts.items():
            archive.writestr(name, change(text))
    return file


def test_a_workbook_in_excels_strict_format_is_read_with_its_merged_cells(tmp_path):
    usual = "schemas.openxmlformats.org/spreadsheetml/2006"
    strict = "purl.oclc.org/ooxml/spreadsheetml"
    file = workbook(tmp_path / "cards.xlsx", [HEADER, *ROWS], merged=["B2:B3"])
    cards = read_content(rewritten(file, lambda text: text.replace(usual, strict)), SHEETS)
    assert [card["copies"] for card in cards["training"]] == [2, 2]


def test_a_workbook_that_declares_a_document_type_is_refused(tmp_path):
    file = workbook(tmp_path / "cards.xlsx", [HEADER, *ROWS])
    rewritten(file, lambda text: text.replace("<worksheet", "<!DOCTYPE a><worksheet"))
    with pytest.raises(BackroomError, match="damaged"):
        read_content(file, SHEETS)


def test_faults_of_cells_and_of_rules_come_at_once_with_the_files_own_rows(tmp_path):
    rows = [
        ["Title"],
        HEADER,
        ["A", 1, "lowr", 1],
        [],
        ["B", 1, "lower"],
        ["B", "x", "shrug_off"],
        ["B", 1, "shrug_off"],
    ]
    lines = run(
        "cards", "check", "auxiliary", workbook(tmp_path / "a.xlsx", rows)
    ).stderr.splitlines()
    assert [line.split(": ")[1].removeprefix("a.xlsx, sheet training, ") for line in lines] == [
        "row 3, column effect",
        "row 5, column amount",
        "row 6, column copies",
        "row 7, column name",
    ]


def test_content_that_cannot_work_is_warned_of_and_can_still_be_played(tmp_path):
    header = "name,copies,effect,location,strength,needs,amount,influence,steps,flavour"
    (tmp_path / "draft.tsv").write_text(
        f"{header}\nRaid,1,mission,airport,1,wepon,,4,1,".replace(",", "\t")
    )
    checked = run("cards", "check", "auxiliary", tmp_path / "draft.tsv")
    assert checked.returncode == 0
    assert "draft.tsv, row 2, column needs: Raid can never begin" in checked.stderr
    assert "Did you mean 'weapon'?" in checked.stderr
    assert (
        run_json("sim", "auxiliary", "--cards", tmp_path / "draft.tsv", "--games", 1)["games"] == 1
    )


def test_no_sheet_is_dropped_without_a_word(tmp_path):
    file = workbook(tmp_path / "cards.xlsx", [HEADER, *ROWS])
    book = openpyxl.load_workbook(file)
    book.create_sheet("Ideas").append(["More tanks"])
    book.save(file)
    assert "sheet Ideas: It is passed over" in run("cards", "check", "auxiliary", file).stderr
    book.copy_worksheet(book["training"]).title = "tactics"
    book.save(file)
    assert "sheet tactics: Did you mean 'training'?" in refusal("cards", "check", "auxiliary", file)


def test_an_older_encoding_and_an_overruled_map_are_warned_of(tmp_path):
    (tmp_path / "training.csv").write_bytes(
        f"{','.join(HEADER)}\nCafé,1,shrug_off".encode("mac_roman")
    )
    assert "If 'CafŽ' is wrong" in run("cards", "check", "auxiliary", tmp_path).stderr
    run("cards", "export", "smugglers", tmp_path / "docks")
    checked = run("cards", "check", "smugglers", tmp_path / "docks", "--set", "map=the_ropewalk")
    assert "The option map does not change your own docks sheet" in checked.stderr


def test_a_million_blank_rows_are_harmless_and_what_is_too_large_is_refused(tmp_path):
    for name, is_filled in (("blank.xlsx", False), ("far.xlsx", True)):
        with xlsxwriter.Workbook(tmp_path / name) as book:
            page = book.add_worksheet("training")
            for number, row in enumerate([HEADER, *ROWS]):
                page.write_row(number, 0, row)
            page.write(
                1_000_000, 16_000, "x" if is_filled else None, book.add_format({"bold": True})
            )
    assert len(read_content(tmp_path / "blank.xlsx", SHEETS)["training"]) == 2
    with zipfile.ZipFile(
        tmp_path / "bomb.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as bomb:
        bomb.writestr("xl/workbook.xml", bytes(101_000_000))
    (tmp_path / "large.csv").write_bytes(bytes(20_000_001))
    (tmp_path / "cut.xlsx").write_bytes((tmp_path / "blank.xlsx").read_bytes()[:900])
    workbook(tmp_path / "long.xlsx", [HEADER, *[ROWS[0]] * 501])
    reasons = {
        "far.xlsx": "at most 2,000,000 cells",
        "bomb.xlsx": "unpack to at most 100 MB",
        "large.csv": "at most 20 MB",
        "cut.xlsx": "damaged",
        "long.xlsx": "at most 500 rows",
    }
    for name, reason in reasons.items():
        with pytest.raises(BackroomError, match=reason):
            read_content(tmp_path / name, SHEETS)
