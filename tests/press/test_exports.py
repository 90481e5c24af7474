"""Kits for print on demand and for Tabletop Simulator, and kits of only what has changed."""

import csv
import json
from collections import Counter
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname
from zipfile import ZipFile

import pymupdf
import pytest
from PIL import Image, ImageColor

import backroom
from backroom.core.registry import find_game
from tests.press.test_kits import frames, pages_titled, words_of
from tests.support.command import refusal, run
from tests.support.pictures import LIME, pages_showing, picture, shows

HEADER = "name,copies,effect,amount,location,enemy_type,flavour,image\n"
IN_THE_BAND = (700, 110)
pytestmark = pytest.mark.statistics


def printed(out, *flags, game="auxiliary"):
    done = run("print", game, "--out", out, *flags)
    assert done.returncode == 0, done.stderr
    return out


def tactics(folder, *rows):
    folder.mkdir(exist_ok=True)
    (folder / "training.csv").write_text(HEADER + "\n".join(rows), encoding="utf-8")
    (folder / "bird.png").write_bytes(picture())
    return folder


def quantities(folder):
    with (folder / "quantities.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def file_at(url):
    return Path(url2pathname(urlsplit(url).path))


def test_a_printed_mission_has_the_colour_that_the_table_gives_its_location(tmp_path):
    art = json.loads((find_game("auxiliary").folder / "web" / "art.json").read_bytes())
    game, folder = backroom.load("auxiliary"), printed(tmp_path / "kit", "--format", "png")
    faces = {row["name"]: folder / row["face"] for row in quantities(folder)}
    colours = [ImageColor.getrgb(art["colours"][f"location-{place}"]) for place in range(4)]
    for location, colour in zip(game.reference()["locations"], colours, strict=True):
        card = next(it for it in game.content["intelligence"] if it["location"] == location)
        assert Image.open(faces[card["name"]]).convert("RGB").getpixel(IN_THE_BAND) == colour


def test_pngs_are_poker_size_with_bleed_and_their_quantities_add_up(tmp_path):
    cards = tactics(tmp_path / "cards", "=Bird/1,4,shrug_off,,,,,bird", "Bird 1,2,shrug_off,,,,,")
    folder = printed(tmp_path / "kit", "--format", "png", "--cards", cards)
    rows, game = quantities(folder), backroom.load("auxiliary", cards=cards)
    counts = Counter()
    for row in rows:
        counts[row["group"]] += int(row["quantity"])
        for file in filter(None, (row["face"], row["back"])):
            with Image.open(folder / file) as image:
                assert (image.mode, round(image.info["dpi"][0])) == ("RGB", int(row["dpi"]))
                if row["group"].endswith(" cards"):
                    assert image.size == (825, 1125)
                    bleed = [image.crop(it) for it in [(0, 0, 825, 70), (0, 0, 70, 1125)]]
                    assert [len(it.getcolors()) for it in bleed] == [1, 1]
    for deck in ("procurement", "intelligence", "training", "enemy", "crackdown"):
        assert counts[f"{deck.title()} cards"] == sum(it["copies"] for it in game.content[deck])
    with_picture, plain = (it for it in rows if it["group"] == "Training cards")
    assert (with_picture["name"], with_picture["back"]) == ("'=Bird/1", plain["back"])
    assert [shows((folder / it["face"]).read_bytes()) for it in (with_picture, plain)] == [
        True,
        False,
    ]
    assert "already has files" in refusal("print", "auxiliary", "--format", "png", "--out", folder)


def test_deck_sheets_and_the_saved_object_agree_with_the_formats_documentation(tmp_path):
    rows = [f"Tactic {n},1,shrug_off,,,,,{'bird' * (n == 70)}" for n in range(72)]
    cards = tactics(tmp_path / "my cards", *rows)
    folder = printed(tmp_path / "the kit", "--format", "tts", "--cards", cards)
    objects = json.loads((folder / "auxiliary.json").read_bytes())["ObjectStates"]
    kinds = Counter(it["Name"] for it in objects)
    assert kinds == {"DeckCustom": 5, "Custom_Tile": 6, "Bag": 2, "Die_6": 1, "Die_20": 1}
    assert len({(it["Transform"]["posX"], it["Transform"]["posZ"]) for it in objects}) == len(
        objects
    )
    with_picture = []
    for deck in (it for it in objects if it["Name"] == "DeckCustom"):
        assert deck["DeckIDs"] == [card["CardID"] for card in deck["ContainedObjects"]]
        for card in deck["ContainedObjects"]:
            number, place = divmod(card["CardID"], 100)
            sheet = deck["CustomDeck"][str(number)]
            columns, rows = sheet["NumWidth"], sheet["NumHeight"]
            assert (2 <= columns <= 10, 2 <= rows <= 7, place < columns * rows - 1) == (True,) * 3
            with Image.open(file_at(sheet["FaceURL"])) as image:
                assert (image.mode, max(image.size) <= 4096) == ("RGB", True)
                if card["Nickname"] in ("Tactic 69", "Tactic 70", "Tactic 71"):
                    row, column = divmod(place, columns)
                    x, y = (column + 0.5) * image.width / columns, (row + 0.6) * image.height / rows
                    with_picture.append(image.getpixel((x, y))[1] < 30)
            assert file_at(sheet["BackURL"]).is_file()
    assert with_picture == [False, True, False]


@pytest.mark.parametrize(
    ("game", "bag"), [("smugglers", "Contraband"), ("miles", "Scene Point tokens")]
)
def test_the_other_games_boards_and_tokens_are_there_at_the_address_that_is_given(
    tmp_path, game, bag
):
    address = "https://club.example/kit"
    files = ZipFile(printed(tmp_path / "kit.zip", "--format", "tts", "--url", address, game=game))
    objects = json.loads(files.read(f"{game}.json"))["ObjectStates"]
    [tokens] = [it["ContainedObjects"] for it in objects if it["Nickname"] == bag]
    assert {it["CustomImage"]["CustomTile"]["Type"] for it in tokens} == {2}
    for tile in [*tokens, *(it for it in objects if it["Name"] == "Custom_Tile")]:
        name = tile["CustomImage"]["ImageURL"].removeprefix(f"{address}/")
        assert max(Image.open(files.open(name)).size) <= 4096


def test_a_kit_can_hold_only_what_has_changed(tmp_path):
    same = "Same,3,shrug_off,,,,,"
    old = tactics(
        tmp_path / "old",
        same,
        "More,1,roll_again,,,,,",
        "Gone,2,lower,2,,,,",
        "Bird,1,lower,1,,,,bird",
    )
    new = tactics(tmp_path / "new", same, "More,3,roll_again,,,,,", "Bird,1,lower,1,,,,bird")
    (new / "bird.png").write_bytes(picture(LIME))
    flags = ["--cards", new, "--since", old]
    pdf = printed(tmp_path / "kit.pdf", *flags, "--set", "end_bonus=9").read_bytes()
    document = pymupdf.open(stream=pdf)
    [cards], text = pages_titled(document, "Cards"), words_of(document)
    assert (len(frames(cards)), "Same" in text, len(pages_showing(pdf, LIME))) == (3, False, 1)
    assert (
        "of the same name • Training cards: 1 of Bird Take out • Training cards: 2 of Gone "
        "Add • Training cards: 2 of More"
    ) in text
    saved = printed(tmp_path / "saved", "--format", "tts", *flags)
    assert "2 of Gone" in (saved / "about.txt").read_text(encoding="utf-8")
    assert ("gains 9 influence" in text, "Setting up" in text) == (True, False)
    changed = quantities(printed(tmp_path / "kit", "--format", "png", *flags))
    assert [(it["name"], it["quantity"]) for it in changed] == [("More", "2"), ("Bird", "1")]
    told = refusal("print", "auxiliary", "--since", "default", "--out", tmp_path / "none.pdf")
    assert "Nothing that is printed has changed" in told


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        (["--format", "jpeg"], "format"),
        (["--format", "png", "--out", "kit.pdf"], "a folder or a .zip file"),
        (["--format", "tts", "--out", "kit.zip"], "Say with --url"),
        (["--url", "https://club.example/"], "goes with --format tts"),
        (["--since", "revized"], "Did you mean 'revised'?"),
    ],
)
def test_flags_that_make_no_sense_are_refused_and_nothing_is_written(
    tmp_path, monkeypatch, flags, reason
):
    monkeypatch.chdir(tmp_path)
    assert reason in refusal("print", "auxiliary", *flags)
    assert list(tmp_path.iterdir()) == []
