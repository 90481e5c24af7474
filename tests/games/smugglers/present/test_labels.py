"""What a suggestion's label promises is what happens, and nothing that matters is left out."""

from collections import Counter

import pytest

from tests.games.smugglers.present.aftermath import Docks
from tests.games.smugglers.present.promises import SETUPS, check_game, check_suggestions
from tests.games.smugglers.scripted import BANK, BASES, DOWN, UP, Table, acting, load

TALK_ENDINGS = ("held", "released", "no_trouble")
EMPTY = {"contraband": 0}
AT_THE_BANK = {"coracles": [[[18.0, BANK - 1.378], False]]}


def test_every_suggestion_at_the_start_of_a_game_does_what_its_label_says():
    checked = Counter()
    assert check_game(len(SETUPS), checked, most_moves=50) == []
    assert checked["suggestions on the map"] > 100


@pytest.mark.statistics
@pytest.mark.parametrize("number", range(len(SETUPS)))
def test_every_suggestion_in_a_seeded_game_does_what_its_label_says(number):
    checked = Counter()
    assert check_game(number, checked, most_moves=160) == []
    assert checked["suggestions on the map"] > 200


def labels(table):
    """They are also held against what they do."""
    assert check_suggestions(table.state.resample(0), Docks(table.game), Counter()) == []
    return {action.id: action.label for action in table.state.actions(table.asked)}


HAND_OVER, FETCH, RUN = "ready:8", "ready:7", "ready:0"


def test_the_direct_move_gives_its_distance_and_its_risk():
    label = labels(acting((18, 15), {"W1": (18, 24)}))[RUN]
    assert label == "Move towards the Coracle: 6.0 in, out of sight, 0% to be spotted"


def test_a_hand_over_names_the_friend():
    label = labels(acting(others={"A2": (10, 26)}))[HAND_OVER]
    assert label.startswith("Move to hand Contraband to A2: 2.8 in, hands 1 to A2,")


def test_a_hand_over_to_a_touching_friend_is_not_called_a_move():
    label = labels(acting(others={"A2": (10 + BASES, 30)}))[HAND_OVER]
    assert label.startswith("Hand Contraband to A2: hands 1 to A2,")


def test_a_hand_over_that_a_building_puts_out_of_reach_says_how_short_it_falls():
    label = labels(acting((15, 20), {"A2": (21, 20)}))[HAND_OVER]
    assert label.startswith("Move towards A2: 6.0 in, stops 2.1 in short of A2,")
    assert "hand" not in label


def test_a_hand_over_goes_round_a_friend_who_stands_in_the_way():
    full = {"at": (10, 26 + BASES), "contraband": 2}
    assert "hands 1 to A2" in labels(acting(others={"A2": (10, 26), "A3": full}))[HAND_OVER]


def test_contraband_that_is_out_of_reach_is_not_promised():
    near, far = ({"loose_contraband": [[10.0, down]]} for down in (25.0, 20.0))
    assert labels(acting(board=near))[FETCH].startswith("Move to pick up Contraband: 4.1 in")
    assert "6.0 in, stops 3.1 in short of the Contraband" in labels(acting(board=far))[FETCH]


def test_a_move_that_goes_nowhere_says_that_it_changes_nothing():
    table = acting((18, BANK))
    assert labels(table)[RUN].startswith("Move on the spot: changes nothing,")
    assert [it.id for it in table.state.actions(0) if it.detail.get("is_idle")] == [RUN]


def test_a_whistle_says_when_it_would_win_the_game_for_a_rival():
    rival = {"B1": (18, BANK)}
    table = acting((18, BANK + 2), rival, board={"delivered": [0, 1]})
    result = "the Coracle moves 1.4 in, B1 delivers 1, B1's crew wins the game"
    assert labels(table)["whistle:1"] == f"Whistle: {result}"


def test_a_haul_says_whose_action_it_uses_up():
    crew = {"A1": {"at": (18, BANK), **EMPTY}, "A2": (18, BANK + BASES)}
    table = Table(crew, board=AT_THE_BANK).activate("A1", "A2")
    assert (
        "6.0 in, the Coracle moves 6.0 in, uses up A2's action" in labels(table)["ready:haul:left"]
    )


def test_a_throw_says_when_it_delivers_or_wins():
    docker = {"A2": {"at": (18, BANK), **EMPTY}}
    table = acting((19, BANK + 1.2), docker, board=AT_THE_BANK | {"delivered": [1, 0]})
    throws = labels(table.do("stash", []))
    assert throws["throw:coracle:1"] == "Throw it into the Coracle: delivers 1, wins the game"
    assert throws["throw:A2"] == "Throw it to A2: A2 delivers 1, wins the game"


def released(watch_at, spotted=False, **options):
    """A1 has talked its way clear of W1."""
    smuggler = {"at": (18, 12), "no_trouble": True, "spotted": spotted}
    table = Table({"A1": smuggler, "W1": watch_at}, **options).combat()
    return table.do("talk:W1:0", stones=[2, 2, 2, 1, 1])


def test_a_step_away_from_a_watch_who_bars_the_way_is_a_whole_step():
    steps = labels(released((18, 12 - BASES)))
    assert steps["ready:1"].startswith("Step away from the Watch: 1.0 in, breaks away from W1")
    assert ": 1.0 in, breaks away from W1" in steps["ready:0"]
    assert "towards the Coracle" not in steps["ready:0"]


def test_a_step_away_is_no_longer_than_a_spotted_smuggler_may_move():
    steps = labels(released((18, 12 + BASES), True, release_move=3, spotted_move=1))
    assert steps["ready:0"].startswith("Step away towards the Coracle: 1.0 in")


@pytest.mark.parametrize("version", [1, 2])
def test_an_engaged_smuggler_is_offered_what_its_rules_version_allows(version):
    table = acting((18, BANK), {"B1": (18 + BASES, BANK)}, version=version)
    headings = {label.partition(":")[0] for label in labels(table).values()}
    standing_still = {"Stash the Goods on the spot", "Make Some Noise on the spot", "Whistle"}
    assert headings & standing_still == (standing_still if version == 2 else set())


def test_a_slowed_smuggler_is_offered_a_way_in_beside_the_friends_who_are_in_its_way():
    table = Table({f"A{it}": {"spotted": True} for it in range(1, 5)}, spotted_move=1)
    table.do("activate:A1").do("activate:A2+A3+A4")
    for _ in range(4):
        assert labels(table)[RUN].startswith("Move towards the Coracle, entering midway: 1.2 in")
        table.do(RUN)
    assert all(table.model(f"A{it}")["at"] for it in range(1, 5))


def test_a_force_that_brings_too_little_contraband_is_told_so():
    state = load(preset="larger_forces").new(seed=0)

    def note_after_enlisting(seat):
        state.apply(seat, "enlist:Riverfolk Crew")
        return next(it for it in state.actions(seat) if it.id == "pass").detail.get("note", "")

    first, second, third = (note_after_enlisting(0) for _ in range(3))
    assert first.endswith("each model brings 1 Contraband, so you have 1, and need up to 3.")
    assert (second.endswith("you have 2, and need up to 3."), third) == (True, "")
    state.apply(0, "pass")
    assert note_after_enlisting(1).endswith("you have 1, and need 2.")
    state.apply(1, "pass")
    assert state.view()["deliveries_needed"] == 2


@pytest.mark.parametrize(
    ("stones", "ending"),
    [
        ([UP] * 5, "is held, because the Watch landed a blow, whatever blows it landed itself."),
        ([DOWN] * 3 + [UP] * 2, "is held, because the Watch landed a blow."),
        ([DOWN] * 5, "is let go, because the Watch landed no blow."),
        ([UP] * 3 + [DOWN] * 2, "no blow, and earns No Trouble by landing one itself."),
    ],
)
def test_the_log_of_a_talk_says_why_it_ended_so(stones, ending):
    table = Table({"A1": {"at": (18, 12), "no_trouble": True}, "W1": (18, 12 + BASES)}).combat()
    table.do("talk:W1:3", stones=stones)
    result = next(it for it in reversed(table.events) if it.kind in TALK_ENDINGS)
    assert result.words[-1].endswith(ending)


def test_an_entering_move_says_where_it_enters():
    entries = labels(Table().activate("A1"))
    assert entries[RUN].startswith("Move towards the Coracle, entering midway: ")
    assert entries["ready:5"].startswith("Move up the left side, entering left: ")


def test_a_chance_of_one_in_eight_is_rounded_up_as_on_the_page():
    table = Table({"A1": {"at": (18, 12), "no_trouble": True}, "W1": (18, 12 + BASES)}).combat()
    mixes = [it.detail for it in table.do("pass").state.actions(0)]
    notes = [it["note"] for it in mixes if it["chance_to_remove"] == 1 / 8]
    assert notes == ["to survive; 13% to remove W1"]
