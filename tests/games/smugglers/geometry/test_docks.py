"""Maps: ours, the generator's, and a designer's own file."""

import pytest

import backroom
from backroom import BackroomError
from tests.games.smugglers.scripted import YARD

GOOD = (YARD / "docks.csv").read_text()
WALLED_YARD = (
    "house,,0 8; 6 8; 6 9; 0 9\nhouse,,0 13; 6 13; 6 14; 0 14\nhouse,,5 9; 6 9; 6 13; 5 13\n"
)


def docks(**options):
    return backroom.load("smugglers", **options).reference()["docks"]


@pytest.mark.parametrize("name", ["eel_quay", "the_ropewalk", "customs_yard"])
@pytest.mark.parametrize("coracles", [1, 2, 3])
def test_our_maps_meet_the_set_up_rules_and_are_crowded(name, coracles):
    assert len(docks(map=name, coracles=coracles)["buildings"]) >= 18


@pytest.mark.parametrize("feet", [3, 4, 5, 6])
def test_the_generator_makes_a_different_lawful_map_for_each_seed(feet):
    maps = [docks(map="generated", width_feet=feet, map_seed=seed) for seed in (1, 2, 3, 1)]
    assert maps[0] == maps[3] != maps[1] != maps[2]
    assert all(each["width"] == 12 * feet and len(each["buildings"]) >= 4 * feet for each in maps)


def test_a_record_holds_its_map():
    record = backroom.load("smugglers", map="generated", map_seed=5).new(seed=1).record()
    record["options"]["map_seed"] = 6
    assert backroom.replay(record).record()["content"] == record["content"]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (GOOD.replace("36 36", "40 36"), "must give the size"),
        (GOOD.replace("36 36", "48 36"), "needs 8 markers"),
        (GOOD.replace("marker,6", "marker,5"), "named 1 to 6"),
        (GOOD.replace("9 20", "9 twenty"), "Give points as in"),
        (GOOD.replace("9 20", "2 20"), "Markers 1 and 2 are 14.0 inches apart"),
        (GOOD.replace("22.5 12", "21 10").replace("27 20", "27 19"), "marker 3 starts 8.3 inches"),
        (GOOD + "house,Hut,8 19; 10 19; 9 22\n", "cannot stand on marker 1"),
        (GOOD + "house,Pier,4 1; 6 1; 6 6; 4 6\n", "'Pier' stands in the river"),
        (GOOD + "house,Barn,33 30; 38 30; 38 33\n", "'Barn' is not wholly on the table"),
        (GOOD + "house,Knot,1 30; 4 33; 4 30; 1 33\n", "'Knot' cross"),
        (GOOD + "house,Line,1 30; 2 30; 3 30\n", "'Line' cross or lie"),
        (GOOD + "house,Post,1 30; 2 30\n", "at least 3 corners"),
        (GOOD + "house,,16 3; 20 3; 20 5; 16 5\n", "bank facing a Coracle"),
        (GOOD + WALLED_YARD, "cannot be reached"),
        (GOOD + "house,,0 31; 30 31; 30 33; 0 33\n", "favours its right half"),
    ],
    ids=range(15),
)
def test_a_bad_map_is_refused_with_the_rule_that_it_breaks(tmp_path, text, reason):
    (tmp_path / "docks.csv").write_text(text)
    with pytest.raises(BackroomError, match=reason):
        backroom.load("smugglers", cards=tmp_path)


def test_a_map_must_let_every_profile_through(tmp_path):
    wall = "house,,0 32; 17.35 32; 17.35 33; 0 33\nhouse,,18.65 32; 36 32; 36 33; 18.65 33\n"
    (tmp_path / "docks.csv").write_text(GOOD + wall)
    assert docks(cards=tmp_path)["name"] == "Test Yard"
    with pytest.raises(BackroomError, match="'Bargehand' is too wide"):
        docks(cards=tmp_path, preset="larger_forces")
