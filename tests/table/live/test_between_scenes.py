"""Bots at a table of 20.6 Miles leave a person all the time that they want between scenes."""

from backroom.table.live.bot_seats import beats_to_think
from tests.games.miles.scripted import EAST, LATECOMER, NORTH, SOUTH, story
from tests.support.server import stored_table


def after_a_scene():
    """East has beaten North, and frames next."""
    return story(3, played=2).frame().contest().reward("captive")


def waits_for_north_alone(table):
    return [asked["seat"] for asked in table["waiting_for"]] == [NORTH]


def test_bots_wait_for_a_person_who_pauses_adds_a_character_and_objects(server):
    position, seats = after_a_scene(), ["human", "heuristic", "heuristic"]
    saved = position.state.save() | {"moves_made": 0}
    table = stored_table(server, position.game, position.game.new(seed=1), seats, saved=saved)
    [claim] = table.wait_until(waits_for_north_alone, NORTH)["view"]["claims"]
    for action, value in [("pause", True), ("add_character", LATECOMER), ("object", claim["id"])]:
        assert table.send(NORTH, None, action, value=value).status_code == 200
    view = table.wait_until(waits_for_north_alone)["view"]
    cast = view["organizations"][NORTH]["characters"]
    assert (view["step"], cast[-1]["name"]) == ("pause", "Late")
    assert "captive" not in cast[0]["statuses"]
    table.play(NORTH, "resume")
    assert table.wait_until(waits_for_north_alone)["view"]["step"] == "between_scenes"
    table.play(NORTH, "go_ahead")
    assert table.wait_until(lambda table: table["view"]["scene"]["framer"] == EAST)


def test_a_bot_takes_no_time_over_being_ready():
    table = after_a_scene()
    assert beats_to_think(table.state, SOUTH) == 0
    assert beats_to_think(table.go_on().state, EAST) == 1
