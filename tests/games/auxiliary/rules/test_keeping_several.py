"""Ruling A24: a crackdown that falls due between two keeps, under each version of the rules."""

import pytest

import backroom
from backroom.loading.rules_page import rules_markdown
from backroom.testing import check_game
from tests.games.auxiliary.scripted import Table, edited_cards
from tests.support.games import under_rules

DRAWN = ["Riot", "Pistol", "Cash"]


def drawing(*seats, drawn=DRAWN, track=11, cards_kept=2, **more):
    """Seat 0 has drawn at Procurement. Keeping the Riot takes the track down a step."""
    table = Table(*seats, track=track, cards_kept=cards_kept, **more)
    return table.place("procurement", "airport").choose("draw", procurement=drawn)


def searched_between_keeps():
    """Seat 1 must discard, while seat 0 has a card still to keep."""
    return drawing({}, {"hand": ["Pass", "Radio"]}).choose("keep:Riot", crackdown=["Search"])


def test_a_crackdown_is_played_before_the_second_keep():
    table = drawing().choose("keep:Riot", crackdown=["Close Airport"])
    assert table.cells(1) == (1, 0, 4)
    assert (table.asked, table.choices()) == (0, ["keep:Pistol", "keep:Cash"])
    assert table.choose("keep:Pistol").hand() == ["Pistol"]
    assert (table.discards("procurement", 0), table.view()["turn"]) == (["Cash", "Riot"], 2)


def test_under_version_1_it_waits_for_the_second_keep():
    table = drawing(version=1).choose("keep:Riot")
    assert (table.asked, table.choices()) == (0, ["keep:Pistol", "keep:Cash"])
    assert table.choose("keep:Cash", crackdown=["Close Airport"]).cells(1) == (1, 0, 4)


def test_a_search_cannot_take_the_card_that_is_kept_after_it():
    table = drawing().choose("keep:Riot", "keep:Pistol", crackdown=["Search"])
    assert (table.hand(), table.view()["area"]) == (["Pistol"], "airport")


def test_under_version_1_a_search_takes_that_card():
    table = drawing(version=1).choose("keep:Riot", "keep:Pistol", crackdown=["Search"])
    assert table.choices() == ["discard:Pistol"]


def test_a_search_can_take_the_card_that_was_kept_before_it():
    table = drawing(cards_kept=3).choose("keep:Pistol", "keep:Riot", crackdown=["Search"])
    assert table.choices() == ["discard:Pistol"]
    assert table.choose("discard:Pistol").choices() == ["keep:Cash"]


def test_a_crackdown_is_played_even_if_the_second_keep_ends_the_game(tmp_path):
    cards = edited_cards(tmp_path, "track", "2,20,10 5", "2,20,1")
    table = drawing({"missions_completed": 1}, drawn=["Riot", "Riot", "Cash"], track=2, cards=cards)
    table.choose("keep:Riot", "keep:Riot", crackdown=["Reprisal"])
    assert table.state.outcome().scores == [5, 0]


def test_a_first_keep_that_ends_the_game_is_the_last():
    table = drawing(track=1).choose("keep:Riot")
    assert (table.state.outcome().scores, table.view(0)["drawn"]) == ([5, 0], [])


def test_a_rival_who_must_comply_does_not_see_the_drawn_cards():
    table = searched_between_keeps()
    assert (table.asked, table.choices()) == (1, ["discard:Pass", "discard:Radio"])
    seen = [table.view(seat)["drawn"] for seat in (0, 1, None)]
    assert seen == [["Pistol", "Cash"], [None, None], [None, None]]

    def imagined_by(seat):
        return {tuple(table.state.resample(seat, seed).view(0)["drawn"]) for seed in range(10)}

    assert imagined_by(0) == {("Pistol", "Cash")}
    assert len(imagined_by(1)) > 1


def test_the_keep_goes_back_to_whoever_drew_even_after_a_restart():
    table = searched_between_keeps()
    table.state = table.game.restore(table.state.save())
    table.choose("discard:Pass")
    assert (table.asked, table.choices()) == (0, ["keep:Pistol", "keep:Cash"])


@pytest.mark.parametrize(("version", "words"), [(1, "waits until"), (2, "is played at once")])
def test_each_table_has_its_own_ruling_on_the_rules_page(version, words):
    assert f"the crackdown {words}" in rules_markdown(Table(version=version).game)


@pytest.mark.statistics
@pytest.mark.parametrize("version", [1, 2])
def test_conformance_when_most_keeps_bring_a_crackdown(tmp_path, version):
    cards = edited_cards(tmp_path, "procurement", "Riot,2", "Riot,20")
    (cards / "track.csv").write_text("players,length,red_lines\n3,10,9 8 7 6 5 4 3 2 1\n")
    (cards / "crackdown.csv").write_text(
        "name,copies,effect,amount,area,flavour\n"
        "Search,1,confiscate,1,procurement,\nRaid,1,raid,2,,\n"
    )
    options = {"cards_kept": 3, "cards_drawn": 5, "starting_cells": 3, "procurement_spots": 3}
    game = backroom.load("auxiliary", 3, cards=cards, **options)
    assert check_game(under_rules(version, game)) is None
