"""The stock is a designer's data, and sheets from before there was one still work."""

import csv
from pathlib import Path

import pytest

import backroom
from backroom.core.game import game_from_setup
from backroom.lab.job import Job
from tests.support.bot_stories import STOCK, Reading, bot_story
from tests.support.command import run

OLD_PROMPTS = Path(__file__).parents[3] / "fixtures" / "cards-1-miles"


def written(folder, name, rows):
    file = folder / f"{name}.csv"
    with file.open("w", encoding="utf-8", newline="") as opened:
        writer = csv.DictWriter(opened, STOCK[name][0])
        writer.writeheader()
        writer.writerows(rows)
    return file


def test_an_old_prompts_sheet_gives_whole_scenes():
    assert all(scene.script() for scene in bot_story(3, 0, cards=OLD_PROMPTS).scenes)


def test_a_game_that_was_stored_with_only_prompts_gets_the_games_own_stock():
    setup = backroom.load("miles", 3).setup()
    old = game_from_setup(setup | {"rules_version": 1, "content": {"prompts": STOCK["prompts"]}})
    story = Reading(Job(old, ["heuristic"], 1).play_recorded(0))
    assert all(scene.script() and scene.after_results[-1] for scene in story.scenes)
    assert list(old.setup()["content"]) == ["prompts"]


def test_a_designers_own_goals_and_places_are_used_and_answered_with_a_warning(tmp_path):
    rows = [row for row in STOCK["prompts"] if row["kind"] not in ("goal", "place")]
    rows += [{"kind": "goal", "text": f"to tap telephone {number}."} for number in range(20)]
    rows += [{"kind": "place", "text": f"platform {number}"} for number in range(20)]
    file = written(tmp_path, "prompts", rows)
    story = bot_story(3, 0, cards=file)
    own = [it for it in story.scenes if it.setting["where"].startswith("platform")]
    assert own
    assert len({it.setting["goal"] for it in own}) == len(own)
    for scene in own:
        [(outcome, seat), *_] = scene.after_results[-1]
        assert seat == scene.winner
        assert scene.setting["goal"][:-1] in outcome
        assert scene.stakes[0][:-1] in outcome
    assert not any(it["prize"] in " ".join(story.passages) for it in STOCK["affairs"])
    assert "put together from these" in run("cards", "check", "miles", file).stderr


def test_a_designers_affair_and_scenes_replace_ours(tmp_path):
    affair = {"prize": "the recipe", "witness": "the cook", "rumour": "Hm.", "news": "It is gone."}
    written(tmp_path, "affairs", [affair])
    written(tmp_path, "scenes", [STOCK["scenes"][0] | {"goal": "to taste {prize}."}])
    first, second, *_ = bot_story(3, 0, cards=tmp_path).scenes
    assert first.setting["goal"] == "to taste the recipe."
    assert second.script() is None
    assert second.after_results[-1]


def test_bots_play_on_with_no_lines_and_no_scenes(tmp_path):
    written(tmp_path, "lines", [])
    written(tmp_path, "scenes", [])
    for players in (2, 4):
        assert bot_story(players, 0, cards=tmp_path).passages == []


@pytest.mark.parametrize(
    ("sheet", "change", "fault"),
    [
        ("scenes", {"what": "{rival} waits."}, "column what: {rival} cannot be filled in here."),
        ("scenes", {"won": "{Hero} wins."}, "column won: {Hero} cannot be filled in here."),
        ("scenes", {"attributes": "stelth; fitness"}, "Did you mean 'stealth'?"),
        ("scenes", {"attributes": "stealth; Stealth"}, "two or more different Attributes"),
        ("scenes", {"thread": "finale"}, "column fits: Name the agenda"),
        ("scenes", {"fits": "sell"}, "column fits: Leave this empty"),
        ("agendas", {"aim": "to beat {holder}"}, "column aim: {holder} cannot"),
        ("lines", {"attributes": "charm"}, "column attributes: Unknown Attribute 'charm'."),
    ],
)
def test_a_fault_in_the_stock_names_its_cell(tmp_path, sheet, change, fault):
    file = written(tmp_path, sheet, [STOCK[sheet][0] | change])
    with pytest.raises(backroom.BackroomError) as refused:
        backroom.load("miles", cards=file)
    assert f"{sheet}.csv, row 2" in str(refused.value)
    assert fault in str(refused.value)


def test_a_scene_for_an_unknown_agenda_or_status_is_warned_of(tmp_path):
    changes = [{"thread": "agenda", "fits": "sel"}, {"statuses": "injurd"}]
    file = written(tmp_path, "scenes", [STOCK["scenes"][0] | change for change in changes])
    warnings = run("cards", "check", "miles", file).stderr
    assert "Did you mean 'sell'?" in warnings
    assert "Did you mean 'injured'?" in warnings
    assert run("cards", "check", "miles", OLD_PROMPTS).stderr == ""
