"""A refusal leads to the faulty field, and names the character that it belongs to."""

import pickle
from functools import reduce
from operator import getitem

import pytest

import backroom
from backroom.core.errors import IllegalAction
from tests.support.miles_stories import play_to


def refusal_of(step, path, faulty):
    """Of the first ready-made value, with one part of it replaced."""
    state = play_to(backroom.load("miles", 3), step)
    action = state.actions(0)[0]
    reduce(getitem, path[:-1], action.value)[path[-1]] = faulty
    with pytest.raises(IllegalAction) as caught:
        state.apply(0, action.fills, action.value)
    return caught.value, action.value


@pytest.mark.parametrize("place", range(4))
@pytest.mark.parametrize(
    ("path", "faulty"),
    [
        (["title"], "x" * 81),
        (["descriptors"], ["tall"]),
        (["descriptors", 0], " "),
        (["descriptors", 1], "a\x07b"),
        (["attributes"], [4] * 6),
    ],
)
def test_a_refusal_names_the_character_and_its_field(place, path, faulty):
    refusal, sheet = refusal_of("make_sheets", ["characters", place, *path], faulty)
    assert refusal.field == ["characters", place, *path]
    assert sheet["characters"][place]["name"] in str(refusal)


@pytest.mark.parametrize(
    ("step", "path"),
    [
        ("make_sheets", ["name"]),
        ("make_sheets", ["assets"]),
        ("make_sheets", ["assets", 1, "name"]),
        ("make_sheets", ["assets", 0, "port"]),
        ("make_sheets", ["characters", 2, "name"]),
        ("owe_debts", ["big", "reason"]),
        ("owe_debts", ["small", "to"]),
        ("set_scene", ["port"]),
        ("set_scene", ["goal"]),
    ],
)
def test_a_refusal_leads_to_the_part_of_the_value_that_is_at_fault(step, path):
    refusal, _ = refusal_of(step, path, 7)
    assert refusal.field == path
    assert pickle.loads(pickle.dumps(refusal)).field == path


def test_a_refusal_of_a_whole_move_names_no_field():
    with pytest.raises(IllegalAction) as caught:
        backroom.load("miles", 3).new(seed=1).apply(0, "sheet", "a sheet")
    assert caught.value.field == []
