"""The soak's judge excuses a Watch that stood still only when something was in its way."""

import pytest
import shapely

from backroom.core.events import Event
from tests.games.smugglers.stuck_watch import BASES, is_stuck

START, MARKER = (10, 20), (20, 20)
ALLEY = shapely.box(0, 3, 36, 36).difference(shapely.box(5, 19.3, 25, 20.7))
"""Buildings cover all but a straight way from the Watch to its marker, one base wide."""
AHEAD = (10 + BASES, 20)


@pytest.mark.parametrize(
    ("others", "roll", "expected"),
    [
        ({}, 3, True),
        ({"A1": (7, 20)}, 3, True),
        ({"A1": (15, 20)}, 3, True),
        ({"A1": AHEAD}, 3, False),
        ({"W2": AHEAD}, 1, False),
        ({"W2": AHEAD}, 3, True),
    ],
    ids=["alone", "one behind", "one far ahead", "barred", "cannot pass a Watch", "can pass it"],
)
def test_a_watch_that_stood_still_is_stuck_if_it_could_have_moved(others, roll, expected):
    data = {"model": "W1", "roll": roll, "path": [START], "heading_for": 1}
    event = Event("watch_move", [" towards marker 1."], data)
    assert is_stuck(event, {"W1": START, **others}, [MARKER], ALLEY, 36) == expected


def test_in_the_open_a_watch_that_waited_behind_another_is_stuck():
    data = {"model": "W1", "roll": 1, "path": [START], "heading_for": 1}
    event = Event("watch_move", [" towards marker 1."], data)
    assert is_stuck(event, {"W1": START, "W2": AHEAD}, [MARKER], shapely.box(0, 3, 1, 4), 36)
