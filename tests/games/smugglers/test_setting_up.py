"""Choosing the rules, the forces and the table, and the rules page that comes of them."""

import itertools
import re

import pytest

import backroom
from backroom.core.definition import Preset
from backroom.loading.library import find_preset
from backroom.loading.rules_page import rules_html, rules_markdown
from tests.games.smugglers.scripted import load
from tests.support.games import reference_markdown

LARGER_FORCES = ["Riverfolk Crew", "Wharf Runner", "Stevedore", "Bargehand"]


def profiles_of(game):
    return [profile["name"] for profile in game.reference()["profiles"]]


@pytest.mark.parametrize(
    "names", list(itertools.permutations(["revised", "larger_forces", "wide_table"]))
)
def test_rules_forces_and_width_go_together_in_any_order(names):
    game = load(preset="+".join(names))
    assert (game.options["spotted_move"], game.options["points"]) == (3, 60)
    assert (profiles_of(game), game.reference()["docks"]["width"]) == (LARGER_FORCES, 60)


def test_each_preset_alone_changes_only_its_own_part():
    wide, larger = load(preset="wide_table"), load(preset="larger_forces")
    assert (profiles_of(wide), wide.reference()["docks"]["width"]) == (["Riverfolk Crew"], 60)
    assert (profiles_of(larger), larger.reference()["docks"]["width"]) == (LARGER_FORCES, 36)


@pytest.mark.parametrize("name", ["eel_quay", "the_ropewalk", "customs_yard", "generated"])
def test_larger_forces_play_on_every_map(name):
    game = load(preset="larger_forces", map=name)
    assert (profiles_of(game), game.content["docks"]) == (
        LARGER_FORCES,
        load(map=name).content["docks"],
    )


@pytest.mark.parametrize(
    ("names", "reason"),
    [
        ("default+revised", "The presets 'default' and 'revised' cannot go together."),
        ("wide_table+wide_table", "cannot go together"),
        ("revised+wide_tabel", "Did you mean 'wide_table'"),
        ("revised+", "preset ''"),
        ("+revised", "preset ''"),
        ("", "preset ''"),
    ],
)
def test_presets_that_cannot_be_joined_are_refused(names, reason):
    with pytest.raises(backroom.BackroomError, match=re.escape(reason)):
        load(preset=names)


def test_a_hosts_own_preset_joins_the_others_even_with_a_plus_in_its_name():
    own = Preset("revised+2", "Mine", "", {"hide_move": 7})
    joined = find_preset(load().definition, "revised+2+larger_forces", [own])
    assert joined.options == {"hide_move": 7, "points": 60}


def test_the_rules_page_lists_every_profile_in_play():
    page = rules_markdown(load(preset="larger_forces", abilities="on", watch_toughness=3))
    assert re.findall(r"^\| \*\*(.+)\*\*", page, re.MULTILINE) == [*LARGER_FORCES, "City Watch"]
    assert (
        "Movement 5, Attack 4, Support 1, Toughness 3+, Hook 3. A medium base; 18 points." in page
    )
    assert "**City Watch** | Movement d6, Attack 3, Support 1, Toughness 3+." in page
    assert "Bargehand" not in rules_markdown(load())


def test_a_profiles_name_stays_text_on_the_rules_page(tmp_path):
    name = r"*A* | <b>[B](c)</b> &amp; `D` \ {{ 1 }}"
    heading = "name,points,movement,attack,support,toughness,size,hook"
    (tmp_path / "profiles.csv").write_text(f"{heading}\n{name},10,6,2,1,5,small,\n")
    shown = r"*A* | &lt;b&gt;[B](c)&lt;/b&gt; &amp;amp; `D` \ {{ 1 }}"
    assert f"<td><strong>{shown}</strong></td>" in rules_html(load(cards=tmp_path))


@pytest.mark.parametrize(
    "setup",
    [{}, {"crew": 7}, {"points": 50}, {"deliveries": 1}, {"preset": "larger_forces"}],
    ids=str,
)
def test_the_rules_page_gives_the_deliveries_that_the_game_asks_for(setup):
    game = load(**setup)
    assert f"put **{game.new(1).view(0)['deliveries_needed']} Contraband**" in rules_markdown(game)


def test_a_record_of_version_1_does_not_gain_an_option_of_version_2():
    assert "engaged_actions" in load().new(1).record()["options"]
    assert "engaged_actions" not in load(version=1).new(1).record()["options"]


@pytest.mark.parametrize("page", [rules_markdown, reference_markdown])
def test_each_version_has_its_own_rules_page_and_reference(page):
    corrections = {
        rules_markdown: ["turn it down", "Standing still, it", "comes up to a model", "S28"],
        reference_markdown: ["if you want it", "without moving", "Spotted smuggler first"],
    }[page]
    new, old = page(load()), page(load(version=1))
    assert [words for words in corrections if words in new] == corrections
    assert [words for words in [*corrections, "engaged_actions"] if words in old] == []
    assert corrections[1] not in page(load(engaged_actions="cautious_only"))
