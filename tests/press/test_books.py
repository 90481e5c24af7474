"""The typeset chronicle, measured in the PDF itself, and `backroom replay --export`."""

import json
from pathlib import Path

import pymupdf
import pytest

import backroom
from backroom.runtime import extras
from tests.games.miles.scripted import EAST, NORTH, sheet
from tests.support.chronicles import (
    betrayed,
    exported,
    framed,
    resigned,
    text_of_pdf,
    told,
)
from tests.support.command import refusal, run, run_json

A5 = (148, 210)
POINTS_PER_MM = 72 / 25.4
UNPRINTABLE_EDGE_MM = 4
IN_NO_FONT = "\U000f0a0b"
FIXTURES = Path(__file__).parents[1] / "fixtures"


def book_of(table, names=None):
    story = told(table.state, with_bookkeeping=True)
    story.names[:] = names or story.names
    return pymupdf.open(stream=exported(table.game, story, "pdf"))


@pytest.fixture
def record(tmp_path):
    table = resigned(betrayed().do(NORTH, "narrate", value=f"A sign: {IN_NO_FONT}."))
    file = tmp_path / "game.json"
    file.write_text(json.dumps(table.state.record() | {"names": ["Host", 7]}))
    return file


def test_the_book_has_a_title_page_true_contents_and_numbered_a5_pages():
    book = book_of(framed(betrayed(), "target:2", where="a barn"))
    title, contents, *pages = book
    assert {tuple(round(it / POINTS_PER_MM) for it in page.rect[2:]) for page in book} == {A5}
    assert "Told by Host, Friend and Player 3" in title.get_text()
    assert [it.get_text().split()[-1] for it in pages] == [str(it.number + 1) for it in pages]
    [(_, _, number)] = [it for it in book.get_toc() if it[1] == "A barn"]
    assert f"A barn\n{number}\n" in contents.get_text()


def test_the_longest_words_and_names_stay_on_the_page():
    table = betrayed().do(NORTH, "reword", value=sheet(NORTH) | {"name": "W" * 80})
    framed(table, "target:2", where="W" * 70, when="W" * 300, goal="W" * 300)
    table.do(NORTH, "narrate", value="W" * 4000).do(EAST, "narrate", value="a\n" * 200)
    edge = UNPRINTABLE_EDGE_MM * POINTS_PER_MM
    for page in book_of(table, ["W" * 40, "Player 2 (2)", "Bot"]):
        words = page.get_text("words", clip=pymupdf.INFINITE_RECT())
        printable = pymupdf.Rect(edge, edge, page.rect.width - edge, page.rect.height - edge)
        assert all(printable.contains(it[:4]) for it in words)


def test_quotation_marks_are_curled():
    table = betrayed().do(NORTH, "narrate", value='"It\'s late," she says.')
    assert "“It’s late,” she says." in "".join(page.get_text() for page in book_of(table))


def test_a_record_is_exported_in_each_form_without_a_server(record, tmp_path):
    files = [tmp_path / name for name in ("story.md", "story.html", "story.PDF")]
    flags = [word for file in files for word in ("--export", file)]
    assert run_json("replay", record, *flags) == {"files": list(map(str, files))}
    markdown, page, pdf = (file.read_bytes() for file in files)
    for text in (markdown.decode(), page.decode(), text_of_pdf(pdf)):
        assert "Told by Host, Player 2 and Player 3" in text
        assert "The lantern is lit." in text
    assert b"Back shortly" not in markdown
    assert run("replay", record, "--export", files[0], "--bookkeeping").returncode == 0
    assert "Back shortly" in files[0].read_text(encoding="utf-8")


def test_a_character_that_no_font_has_is_printed_as_its_number_and_reported(record, tmp_path):
    done = run("replay", record, "--export", tmp_path / "story.pdf")
    assert (done.returncode, "(U+F0A0B)" in done.stderr, "--font" in done.stderr) == (0, True, True)
    text = text_of_pdf((tmp_path / "story.pdf").read_bytes())
    assert "A sign: [U+F0A0B]." in text
    assert "Some characters are in none of the fonts" in text


@pytest.mark.fonts
def test_the_computers_fonts_stand_in_for_characters_that_the_usual_one_lacks():
    text = "".join(page.get_text() for page in book_of(betrayed().do(NORTH, "narrate", value="ⵣ")))
    assert ("ⵣ" in text, "U+" in text) == (True, False)


def test_what_cannot_be_exported_is_refused_and_nothing_is_written(record, tmp_path, monkeypatch):
    unfinished = tmp_path / "unfinished.json"
    unfinished.write_text(json.dumps(backroom.load("miles").new(seed=1).record()))
    export = ["--export", tmp_path / "story.md"]
    pdf = [record, *export, "--export", tmp_path / "story.pdf"]
    for arguments, reason in [
        ([record, *export, "--export", tmp_path / "story.doc"], "one of: .md, .html, .pdf"),
        ([record, *export, "--export", tmp_path / "no" / "story.md"], "Cannot write"),
        ([unfinished, *export], "is not over yet"),
        ([FIXTURES / "record-1-smugglers.json", *export], "has nothing to export"),
        ([record, "--bookkeeping"], "go with --export"),
        ([*pdf, "--font", "libertinus serf"], "Did you mean"),
    ]:
        assert reason in refusal("replay", *arguments)
    monkeypatch.setattr(extras, "find_spec", lambda _: None)
    assert "A PDF needs an extra" in refusal("replay", *pdf)
    assert sorted(tmp_path.iterdir()) == [record, unfinished]
