"""A preview that is aimed at a piece plans the obvious thing, and says what that is."""

import random
import re
from collections import Counter

import pytest

import backroom
from tests.games.smugglers.present.promises import positions
from tests.games.smugglers.scripted import BANK, BASES, Table, acting

EMPTY, FULL = {"contraband": 0}, {"contraband": 2}
LOOSE = {"loose_contraband": [[12.0, 27.0]]}


def aim(table, target, way="move", **more):
    return table.state.preview(0, way, {"target": target, **more})


def confirm(table, answer, way="move"):
    table.do(answer.get("input", way), answer["value"])
    return table.do(answer["followed_by"]) if "followed_by" in answer else table


def carried(table, *names):
    return [table.model(name)["contraband"] for name in names]


@pytest.mark.parametrize("seed", range(21))
def test_a_path_that_ends_anywhere_on_a_friend_touches_it(seed):
    dice = random.Random(seed)
    friend = (10 + dice.uniform(-4, 4), 30 - dice.uniform(1.5, 4))
    place = [each + dice.uniform(-0.8, 0.8) for each in friend]
    table = acting(others={"A2": friend})
    answer = table.state.preview(0, "move", {"through": [place]})
    assert answer["friends_touched"] == ["A2"]
    assert carried(table.do("move", answer["value"] | {"give_to": ["A2"]}), "A1", "A2") == [0, 2]


def test_pointing_at_a_friend_hands_over_unless_that_is_declined():
    table = acting(others={"A2": (12, 27)})
    assert "hands" not in aim(table, "A2", give_to=[])["summary"]
    answer = aim(table, "A2")
    assert answer["summary"].startswith("2.4 in, hands 1 to A2,")
    assert carried(confirm(table, answer), "A1", "A2") == [0, 2]


def test_a_smuggler_can_enter_and_hand_over_to_a_friend_in_a_crowd():
    table = Table({"A2": (10, 33), "A3": (10, 33 + BASES)}).activate("A1")
    assert carried(confirm(table, aim(table, "A2")), "A1", "A2", "A3") == [0, 2, 1]


def test_pointing_at_a_token_picks_it_up():
    table = acting(board=LOOSE)
    answer = aim(table, "contraband:1")
    assert answer["summary"].startswith("2.7 in, picks up 1,")
    assert carried(confirm(table, answer), "A1") == [2]


def test_pointing_at_the_coracle_stashes_the_goods_and_throws_them_aboard():
    table = acting((18, 9))
    answer = aim(table, "coracle:1")
    assert answer["summary"].startswith("5.4 in, throws aboard, delivers 1,")
    assert confirm(table, answer).view()["delivered"] == [1, 0]


def test_pointing_at_a_coracle_by_the_bank_delivers_all_that_is_carried():
    table = acting({"at": (18, 9), **FULL}, board={"coracles": [[[18.0, BANK - 1.378], False]]})
    answer = aim(table, "coracle:1")
    assert answer["summary"] == "5.4 in, delivers 2, wins the game"
    assert confirm(table, answer).state.outcome().winners == [0]


def test_an_engaged_carrier_who_points_at_the_coracle_throws_from_where_it_stands():
    table = acting((18, BANK + 1), {"B1": (18, BANK + 1 + BASES)})
    answer = aim(table, "coracle:1", "cautious")
    assert answer["length"] == 0
    assert confirm(table, answer).view()["delivered"] == [1, 0]


def test_a_stash_that_is_aimed_at_a_friend_throws_to_it():
    table = acting(others={"A2": (10, 21)})
    answer = aim(table, "A2", "stash")
    assert answer["summary"].startswith("6.0 in, throws 1 to A2,")
    assert carried(confirm(table, answer), "A1", "A2") == [0, 2]


@pytest.mark.parametrize(
    ("table", "target", "words"),
    [
        (lambda: acting(others={"A2": (10, 21)}), "A2", "stops 1.8 in short of A2"),
        (lambda: acting(others={"A2": {"at": (12, 27), **FULL}}), "A2", "A2 can carry no more"),
        (
            lambda: acting({"at": (10, 30), **EMPTY}, {"A2": (12, 27)}),
            "A2",
            "nothing to hand to A2",
        ),
        (
            lambda: acting({"at": (10, 30), **FULL}, board=LOOSE),
            "contraband:1",
            "can carry no more",
        ),
        (lambda: acting((18, 15)), "coracle:1", "too far to deliver"),
        (lambda: acting({"at": (18, 9), **EMPTY}), "coracle:1", "nothing to deliver"),
        (lambda: acting((18, 9), coracle_start="beached"), "coracle:1", "the Coracle is beached"),
        (lambda: acting(others={"W1": (10, 21)}), "W1", "stops 1.8 in short of W1"),
    ],
)
def test_a_plan_that_cannot_do_the_obvious_thing_says_why(table, target, words):
    table = table()
    answer = aim(table, target)
    assert f"in, {words}," in answer["summary"]
    assert {event.kind for event in confirm(table, answer).events[-2:]} == {"move", "counter"}


def test_a_throw_is_aimed_at_a_friend_or_the_coracle_or_says_why_not():
    others = {"A2": (20, 6), "A3": (18, 12), "A4": {"at": (16, 6), **FULL}, "B1": (18, 7)}
    table = acting((18, BANK + 1), others).do("stash", [])
    assert aim(table, "A2", "throw")["action"] == "throw:A2"
    assert aim(table, "coracle:1", "throw")["action"] == "throw:coracle:1"
    assert [aim(table, name, "throw")["problem"] for name in ("A3", "A4", "B1")] == [
        "A throw reaches 3 inches from the base.",
        "A4 can carry no more.",
        "Contraband is thrown only to a friend.",
    ]


@pytest.mark.parametrize("target", ["A2", "coracle:2", "contraband:1", 3, None, ["A1"]])
def test_a_target_that_is_not_on_the_table_is_refused(target):
    with pytest.raises(backroom.IllegalAction, match="A target is a model on the table"):
        aim(acting(), target)


def test_a_slowed_smuggler_enters_beside_a_friend_who_is_where_it_points():
    table = Table({"A1": {"spotted": True}, "A2": (10, 35.4)}, spotted_move=1).activate("A1")
    table.do("move", table.state.preview(0, "move", {"through": [[10, 30]]})["value"])
    assert table.model("A1")["at"] == pytest.approx([8.75, 36 - BASES / 2])


DEEDS = {"hands": "hand_over", "picks up": "pick_up", "delivers": "deliver"}


def check_pointing(state, dice, done):
    """At a few of the pieces on the table, each with any way of moving."""
    seat = state.to_act()[0]
    view = state.view(seat)
    ways = [free.id for free in state.decision(seat).inputs if free.kind == "path"]
    targets = [it["name"] for it in view["smugglers"] + view["watch"] if it["at"]]
    targets += ["coracle:1"] * 3 + [f"contraband:{it + 1}" for it in range(len(view["contraband"]))]
    for target in dice.sample(targets, 3) if ways else []:
        way = dice.choice([ways[0], *ways])
        answer = state.preview(seat, way, {"target": target})
        if "problem" in answer:
            assert answer["problem"] == "The step must end clear of every Watch."
            continue
        after = state.clone()
        events = list(after.apply(seat, answer.get("input", way), answer["value"]).events)
        if "followed_by" in answer:
            events += after.apply(seat, answer["followed_by"]).events
        for words, kind in DEEDS.items():
            promised = sum(map(int, re.findall(rf"{words} (\d)", answer["summary"])))
            assert promised == sum(event.kind == kind for event in events), answer["summary"]
            done[words] += promised


@pytest.mark.statistics
def test_in_seeded_games_a_plan_at_any_piece_is_legal_and_does_what_its_summary_says():
    dice, done = random.Random(1), Counter()
    for number in (2, 4):
        for _, state in positions(number):
            check_pointing(state, dice, done)
    assert all(done[words] > 0 for words in DEEDS)


def test_a_move_that_goes_nowhere_says_what_blocks_it():
    def towards(place, table, way="move"):
        return table.state.preview(0, way, {"through": [place]})["summary"]

    in_file = {"W1": (10, 20 - BASES), **{f"A{it + 1}": (10, 20 + it * BASES) for it in (1, 2)}}
    hemmed_in = acting((10, 20), in_file)
    assert towards([10, 26], hemmed_in, "cautious").startswith("blocked by A2 and A3,")
    assert towards([10, 20 - BASES], hemmed_in, "cautious").startswith("blocked by W1,")
    assert towards([10, 20], hemmed_in, "cautious").startswith("changes nothing,")
    assert towards([10, 1], acting((10, BANK))).startswith("no ground to stand on there,")
