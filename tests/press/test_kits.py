"""Print kits, measured in the PDF itself."""

import json
import shutil
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import pymupdf
import pytest

import backroom
from backroom import BackroomError
from backroom.core.game import Game
from backroom.core.hooks.designer import Designer
from backroom.core.registry import find_game
from backroom.press.kit import Printing, make_kit
from tests.support.command import refusal, run
from tests.support.games import GAMES, played_by

POINTS_PER_MM = 72 / 25.4
PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}
HEADER = "name,copies,effect,amount,location,enemy_type,flavour\n"
FONT = Path("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")
RULINGS = {
    "auxiliary": ({"starting_sleepers": 1}, "1 active and 1 asleep"),
    "miles": ({"target_points": 4}, "the Target has 4 more"),
    "smugglers": ({"spotted_move": 2}, "never moves more than 2"),
}


def kit(game, **printing):
    return pymupdf.open(stream=make_kit(game, Printing(**printing)))


def words_of(pages):
    return " ".join(" ".join(page.get_text() for page in pages).replace("\u200b", "").split())


def pages_titled(document, title):
    return [
        page for page in document if any(line == title for line in page.get_text().splitlines())
    ]


def millimetres(rectangle):
    return [each / POINTS_PER_MM for each in rectangle]


def cuts(page):
    """Where the marks say to cut, across and down; and the marks themselves."""
    drawn = [millimetres(each["rect"]) for each in page.get_drawings() if len(each["items"]) == 1]
    marks = [it for it in drawn if abs(it[2] - it[0] + it[3] - it[1] - 3) < 0.01]
    across = sorted({round(left, 2) for left, _, right, _ in marks if right - left < 0.01})
    down = sorted({round(top, 2) for _, top, _, bottom in marks if bottom - top < 0.01})
    return across, down, marks


def frames(page):
    """The middle of each card."""
    drawn = [millimetres(each["rect"]) for each in page.get_drawings()]
    tall = [it for it in drawn if 81 < it[3] - it[1] < 84]
    return {
        (round((left + right) / 2, 1), round((top + bottom) / 2, 1))
        for left, top, right, bottom in tall
    }


def with_tactics(folder, rows):
    (folder / "training.csv").write_text(HEADER + rows, encoding="utf-8")
    return backroom.load("auxiliary", cards=folder)


@pytest.mark.parametrize("paper", PAPERS)
def test_cards_are_true_size_with_marks_in_the_margins_and_mirrored_backs(tmp_path, paper):
    game = with_tactics(tmp_path, "Retry,2,roll_again,,,,\n")
    document = kit(game, paper=paper)
    width, height = millimetres(document[0].rect)[2:]
    assert (width, height) == pytest.approx(PAPERS[paper], abs=0.05)
    fronts, backs = pages_titled(document, "Cards"), pages_titled(document, "Cards, backs")
    copies = sum(row.get("copies", 0) for rows in game.content.values() for row in rows)
    assert (sum(len(frames(page)) for page in fronts), copies % 3 > 0) == (copies, True)
    for front, back in zip(fronts, backs, strict=True):
        assert (front.number % 2, back.number) == (0, front.number + 1)
        across, down, marks = cuts(front)
        assert [b - a for a, b in pairwise(across)] == pytest.approx([63] * 3, abs=0.02)
        assert [b - a for a, b in pairwise(down)] == pytest.approx([88] * 3, abs=0.02)
        for left, top, right, bottom in marks:
            assert right < across[0] or left > across[-1] or bottom < down[0] or top > down[-1]
            assert min(left, top, width - right, height - bottom) > 3.5, "A printer can reach it."
        mirrored = sorted((width - x, y) for x, y in frames(front))
        assert sum(sorted(frames(back)), ()) == pytest.approx(sum(mirrored, ()), abs=0.11)


def test_each_back_is_that_of_its_own_deck(tmp_path):
    game = with_tactics(tmp_path, "Retry,2,roll_again,,,,\n")
    document, faces = kit(game), game.reference()["cards"]
    [front] = [page for page in pages_titled(document, "Cards") if "Retry" in page.get_text()]
    back = document[front.number + 1]
    decks = set()
    for x, y in frames(front):
        around = pymupdf.Rect(x - 31, y - 44, x + 31, y + 44) * POINTS_PER_MM
        behind = pymupdf.Rect(
            front.rect.width - around.x1, around.y0, front.rect.width - around.x0, around.y1
        )
        face = " ".join(front.get_textbox(around).split())
        [deck] = {card["deck"] for name, card in faces.items() if name in face}
        assert deck.upper() in back.get_textbox(behind)
        decks.add(deck)
    assert len(decks) > 1


@pytest.mark.parametrize("paper", PAPERS)
def test_the_docks_and_the_bases_are_at_true_scale(paper):
    game = backroom.load("smugglers")
    document = kit(game, paper=paper)
    tiles = [page for page in document if page.get_text().count("Print at actual size")]
    across, down, _ = cuts(tiles[0])
    assert (len(tiles), across[1] - across[0], down[1] - down[0]) == pytest.approx(
        (20, 182.88, 228.6), abs=0.02
    )
    assert {page.number % 2 for page in tiles} == {0}, "No tile is on the back of another."
    corners = game.reference()["docks"]["buildings"][0]["corners"]
    left, top = (min(corner[axis] for corner in corners) for axis in (0, 1))
    right = max(x for x, _ in corners)
    column, row = int(left // 7.2), int(top // 9)
    expected = [
        across[0] + (left - 7.2 * column) * 25.4,
        down[0] + (top - 9 * row) * 25.4,
        (right - left) * 25.4,
    ]
    drawn = [millimetres(each["rect"]) for each in tiles[5 * row + column].get_drawings()]
    assert any([it[0], it[1], it[2] - it[0]] == pytest.approx(expected, abs=0.05) for it in drawn)
    [bases] = pages_titled(document, "Bases")
    assert {
        round(millimetres(each["rect"])[2] - millimetres(each["rect"])[0])
        for each in bases.get_drawings()
    } >= {30, 40}


@pytest.mark.parametrize("name", GAMES)
def test_the_rulebook_has_the_chosen_rulings_and_low_ink_uses_less(name):
    options, words = RULINGS.get(name) or ({}, find_game(name).title)
    game = backroom.load(name, 3, **options)
    usual, thrifty = kit(game), kit(game, low_ink=True)
    assert words in words_of(usual)
    assert words_of(thrifty) == words_of(usual)

    def ink(document):
        return sum(255 - shade for page in document for shade in page.get_pixmap(dpi=12).samples)

    assert ink(thrifty) < 0.85 * ink(usual)


def test_a_designers_text_stays_text(tmp_path):
    name, flavour = "#panic() *b* $x$", "] // <a> @b `c` \\ _d_ -- ~"
    assert f"{name} Roll again. {flavour}" in words_of(
        kit(with_tactics(tmp_path, f"{name},1,roll_again,,,,{flavour}\n"))
    )


def test_text_that_does_not_fit_is_reported_and_long_text_that_does_is_whole(tmp_path):
    story = " ".join(["long story"] * 27)
    assert story in words_of(kit(with_tactics(tmp_path, f"Tale,1,roll_again,,,,{story}\n")))
    with pytest.raises(BackroomError, match=r"'WORDY WORDY.*does not fit"):
        kit(with_tactics(tmp_path, f"{'WORDY ' * 45},1,roll_again,,,,\n"))
    [page] = [
        it
        for it in kit(with_tactics(tmp_path, f"{'W' * 14},1,roll_again,,,,\n"))
        if it.search_for("W" * 14)
    ]
    assert page.search_for("W" * 14)[0].width < 57 * POINTS_PER_MM


def test_no_page_of_the_board_is_on_the_back_of_another():
    document = kit(backroom.load("auxiliary"))
    for title in ("Operations", "Special operations", "Scores"):
        page = pages_titled(document, title)[-1]
        its_back = list(document)[page.number + 1 :][:1]
        assert (page.number % 2, words_of(its_back)) == (0, "")


@pytest.mark.fonts
def test_a_character_that_no_font_has_is_named_with_its_card_until_a_font_is_given(tmp_path):
    if not FONT.exists():
        pytest.skip("DejaVu Sans is not installed")
    with_tactics(tmp_path, "Café Ω,1,roll_again,,,,Signed ⵣ\n")
    flags = ["print", "auxiliary", "--cards", tmp_path, "--out", tmp_path / "kit.pdf"]
    assert "'Café Ω': No font has the character 'ⵣ' (U+2D63)" in refusal(*flags)
    assert not (tmp_path / "kit.pdf").exists()
    assert "Did you mean" in refusal(*flags, "--font", "dejavu sand")
    for font in ("DejaVu Sans", FONT):
        assert run(*flags, "--font", font).returncode == 0
        assert "Signed ⵣ" in words_of(pymupdf.open(tmp_path / "kit.pdf"))


def test_the_sheets_of_20_6_miles_can_be_filled_in_from_a_game(tmp_path):
    state = played_by(backroom.load("miles", 3), ["heuristic"] * 3)
    (tmp_path / "game.json").write_text(json.dumps(state.record()))
    run("print", "miles", "--record", tmp_path / "game.json", "--out", tmp_path / "kit.pdf")
    printed, view = words_of(pymupdf.open(tmp_path / "kit.pdf")), state.view()
    wanted = [debt["reason"] for debt in view["debts"]]
    for sheet in view["organizations"]:
        wanted += [each["name"] for each in [sheet, *sheet["assets"], *sheet["characters"]]]
    assert [words for words in wanted if words not in printed] == []


@pytest.mark.parametrize(("paper", "length"), [("letter", 40), ("a4", 48), ("letter", 200)])
def test_a_long_track_is_whole_and_never_on_the_back_of_a_board(tmp_path, paper, length):
    (tmp_path / "track.csv").write_text(f"players,length,red_lines\n2,{length},20\n")
    document = kit(backroom.load("auxiliary", cards=tmp_path), paper=paper)
    boards = [page for page in document if "Print at its actual size" in page.get_text()]
    assert {(page.number % 2, document[page.number + 1].get_text()) for page in boards} == {(0, "")}
    tracks = [page for page in boards if "Destabilization track" in page.get_text()]
    spaces = [
        int(line) for page in tracks for line in page.get_text().split("\n") if line.isdigit()
    ]
    assert spaces == list(range(length, -1, -1))


def test_text_that_runs_from_right_to_left_keeps_its_clauses_in_order(tmp_path):
    first, last = "ראשון", "אחרון"
    document = kit(with_tactics(tmp_path, f'Retry,1,roll_again,,,,"{first} MG, {last}."\n'))
    [page] = [it for it in pages_titled(document, "Cards") if "MG" in it.get_text()]
    letters = {
        letter["c"]: letter["origin"][0]
        for block in page.get_text("rawdict")["blocks"]
        for line in block.get("lines", [])
        for span in line["spans"]
        for letter in span["chars"]
    }
    assert letters["ש"] > page.search_for("MG")[0].x0 > letters["ח"]


def test_the_fullest_boards_print(tmp_path):
    rule = "Whoever comes here must say so. " * 9
    rows = "".join(f"{name},4,,{rule}\n" for name in ("Airport", "A", "B", "C", "D", "E" * 24))
    (tmp_path / "locations.csv").write_text(f"name,spots,picture,wording\n{rows}")
    spots = {f"{it}_spots": 4 for it in ("recruitment", "procurement", "intelligence", "training")}
    document = kit(backroom.load("auxiliary", 3, cards=tmp_path, propaganda_spots=12, **spots))
    board = pages_titled(document, "Special operations")[-1]
    assert words_of([board]).count("Whoever comes here must say so.") == 6 * 9


def test_a_game_may_lay_out_its_whole_kit_itself(tmp_path):
    class OwnLayout(Designer):
        def kit(self, world, view):
            return {"badges": ["Mole", "Courier"]}

    usual = backroom.load("miles")
    shutil.copytree(usual.definition.folder / "content", tmp_path / "content")
    (tmp_path / "print").mkdir()
    (tmp_path / "rules.md").write_text("Frame {{ players }} scenes.")
    (tmp_path / "print" / "kit.typ").write_text(
        '#import "press.typ": *\n#show: kit-document\n#rulebook()\n'
        '#pieces("Badges", kit.badges.map(it => token(25mm, seat-colours.at(0), it)), 30mm, 30mm)'
    )
    definition = replace(usual.definition, folder=tmp_path, designer=OwnLayout())
    words = words_of(kit(Game(definition, 2, usual.options, usual.content)))
    assert ("Frame 2 scenes." in words, "Mole Courier" in words) == (True, True)
