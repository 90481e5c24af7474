"""Sheets, introductions, debts and the first Framer."""

import pytest

from tests.games.miles.scripted import HELPER, NORTH, Table, character, sheet, story


def with_sheets(players=3, **options):
    table = Table(players, **options)
    for seat in reversed(range(players)):
        table.do(seat, "sheet", value=sheet(seat, helpers=seat))
    return table


def owing(small, big):
    return {"small": {"to": small, "reason": "A drink."}, "big": {"to": big, "reason": "A life."}}


def test_everyone_fills_in_sheets_at_once_with_up_to_three_supporting_characters():
    assert Table().asked == [0, 1, 2, 3]
    table = with_sheets(4)
    assert [len(each["characters"]) for each in table.view()["organizations"]] == [1, 2, 3, 4]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"characters": [character("A", [4, 4, 1, 1, 1, 1])]}, "must be [4, 3, 2, 1, 1, 1]"),
        ({"characters": [character("A", [4, 3, 2, 1, 1, True])]}, "must be [4, 3, 2, 1, 1, 1]"),
        ({"characters": [character("A", [4, 3, 2, 1, 1, 1])] * 2}, "must be [3, 2, 1, 1, 1, 0]"),
        ({"characters": sheet(0, helpers=4)["characters"]}, "a list of 1 to 4 characters"),
        (
            {"characters": [character("A", [4, 3, 2, 1, 1, 1]) | {"descriptors": ["Sly"]}]},
            "a list of 2 descriptors",
        ),
        ({"assets": [{"name": "a ship", "port": "dover"}]}, "a list of 2 Assets"),
        ({"assets": [{"name": "a ship", "port": "paris"}] * 2}, "Unknown port"),
        ({"name": " "}, "cannot be blank"),
        ({"name": "x" * 81}, "at most 80 characters"),
    ],
)
def test_an_illegal_sheet_is_refused(change, reason):
    assert reason in Table().refusal(0, "sheet", sheet(0) | change)


def test_introductions_go_in_turn_and_then_each_owes_a_small_debt_and_a_big_one():
    table = with_sheets()
    assert [table.asked, table.do(0, "done").asked] == [[0], [1]]
    table.everyone("done")
    assert "A creditor must be one of [1, 2]" in table.refusal(0, "debts", owing(0, 1))
    table.do(0, "debts", value=owing(1, 1)).do(2, "debts", value=owing(0, 1))
    assert table.debts() == [(0, 1, "big"), (0, 1, "small"), (2, 0, "small"), (2, 1, "big")]
    assert table.view()["debts"][0]["reason"] == "A drink."


@pytest.mark.parametrize(("votes", "framer"), [([2, 2, 0], 2), ([2, 1, 0], 0)])
def test_m1_the_first_framer_is_voted_for_and_a_tie_goes_to_the_earliest_seat(votes, framer):
    table = with_sheets().everyone("done")
    for seat in range(3):
        table.do(seat, table.choices(seat)[0])
    for seat, vote in enumerate(votes):
        table.do(seat, f"vote:{vote}")
    assert (table.step, table.asked) == ("choose_target", [framer])


def test_with_two_players_there_are_no_debts():
    assert with_sheets(2).everyone("done").step == "vote_for_framer"


@pytest.mark.parametrize(("condition", "victories"), [("short", 4), ("long", 8), (5, 5), ("7", 7)])
def test_m2_the_end_condition(condition, victories):
    assert Table(end_condition=condition).view()["end_condition"] == victories


def test_a_blank_supporting_character_is_filled_in_between_scenes_only():
    assert "add_character" not in story().frame().asides(2)
    table = story().do(2, "add_character", value=character("Late", HELPER))
    assert table.character(2, 3)["name"] == "Late"
    assert "add_character" not in table.asides(2)


def test_words_stay_editable_and_numbers_do_not():
    table = story(statuses={(0, 0): ["wanted"]}).frame().do(NORTH, "tag:0")
    assert "only by winning" in table.refusal(0, "reword", sheet(0, [4, 3, 2, 1, 1, 1]))
    table.do(0, "reword", value=sheet(0) | {"name": "Renamed"})
    assert table.view()["organizations"][0]["name"] == "Renamed"
    assert (table.character(0)["statuses"], table.tagged(0)) == (["wanted"], [True, False])
