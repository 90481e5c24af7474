"""Cards' pictures, from a designer's folder."""

import io

import pytest
from PIL import Image

from backroom import BackroomError
from backroom.sheets.pictures import as_kept
from tests.support.command import run, run_json
from tests.support.pictures import MAGENTA, picture, shows

HEADER = "name,copies,number,enemy_type,flavour,image\n"
TURNED_A_QUARTER = {0x0112: 6}


def checked(folder, cell):
    (folder / "enemy.csv").write_text(f"{HEADER}Dog,3,15,patrols,,{cell}\n", encoding="utf-8")
    done = run("cards", "check", "auxiliary", folder)
    assert done.returncode == 0
    return done.stderr


@pytest.mark.parametrize(
    "cell", ["art/dog.png", "art\\dog.png", "dog.png", "Dog", "C:\\My art\\DOG.PNG"]
)
def test_a_picture_is_found_however_its_name_is_typed(tmp_path, cell):
    (tmp_path / "art").mkdir()
    (tmp_path / "art" / "dog.png").write_bytes(picture())
    assert "picture" not in checked(tmp_path, cell)


@pytest.mark.parametrize("cell", ["ask about a drawing", "#REF!", "x" * 400, "../outside.png"])
def test_a_missing_picture_is_only_a_warning_and_the_cards_play_as_without_it(tmp_path, cell):
    (tmp_path / "outside.png").write_bytes(picture())
    (folder := tmp_path / "cards").mkdir()
    warned = checked(folder, cell)
    assert cell.startswith("#") or "row 2, column image: There is no picture named" in warned
    assert run_json("cards", "check", "auxiliary", folder)["enemy"][0]["name"] == "Dog"


def test_a_file_that_is_no_picture_is_left_out_with_the_reason(tmp_path):
    (tmp_path / "dog.svg").write_text("<svg xmlns='http://www.w3.org/2000/svg'><script/></svg>")
    assert "is not a PNG, JPEG, WebP or GIF picture" in checked(tmp_path, "dog.svg")


@pytest.mark.parametrize("form", ["PNG", "JPEG", "WEBP", "GIF"])
def test_nothing_but_its_pixels_is_kept(form):
    kept = as_kept(picture(form=form) + b"<script>alert(1)</script>")
    assert (shows(kept), b"script" in kept) == (True, False)


def test_a_photograph_is_turned_upright_and_made_small_and_a_cut_out_stays_see_through():
    exif = Image.Exif()
    exif.update(TURNED_A_QUARTER)
    kept = Image.open(io.BytesIO(as_kept(picture(size=(4000, 2000), form="JPEG", exif=exif))))
    assert (kept.size, dict(kept.getexif())) == ((500, 1000), {})
    assert Image.open(io.BytesIO(as_kept(picture((*MAGENTA, 0))))).getpixel((0, 0))[3] == 0


def test_the_limits_are_named():
    with pytest.raises(BackroomError, match="at most 10 MB"):
        as_kept(picture() + bytes(10_000_000))
    wide = io.BytesIO()
    Image.new("1", (8000, 5001)).save(wide, "PNG")
    with pytest.raises(BackroomError, match="at most 40 million pixels"):
        as_kept(wide.getvalue())
    with pytest.raises(BackroomError, match="damaged"):
        as_kept(picture()[:100])
