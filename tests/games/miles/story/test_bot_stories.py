"""What holds in every story that bots tell."""

import re
from collections import Counter

import pytest

from backroom.games.miles.state.config import ATTRIBUTES
from tests.support.bot_stories import STOCK, bot_story, is_in

REFUGES = {row["text"]: row["fits"] for row in STOCK["prompts"] if row["kind"] == "status"}
DEEDS = [row["text"] for row in STOCK["lines"] if row["kind"] == "help"]
LONG = {"end_condition": "long"}


def check_presence(story, scene):
    for text, _, present in scene.words:
        assert {name for name in story.cast if name in text} <= present, text
    script = scene.script()
    for name, statuses in scene.entrances:
        for status in statuses:
            is_written_for_it = script["fits"] == status and name in scene.setting["what"]
            assert is_written_for_it or scene.setting["where"] in REFUGES[status], (name, status)


def check_belonging(scene):
    script = scene.script()
    assert is_in(script["where"], scene.setting["where"])
    assert is_in(script["goal"], scene.setting["goal"])
    assert all(ATTRIBUTES[at] in script["attributes"] for at in scene.attributes)


def check_answers(story, scene):
    script = scene.script()
    ending = script["won" if scene.winner == scene.framer else "lost"]
    assert any(
        seat == scene.winner and is_in(ending, text) for text, seat in scene.after_results[-1]
    )
    assert is_in(script["stakes"], scene.stakes[0])
    if len(story.sheets) == 2:
        for winner, [(text, _), *_] in zip(scene.winners, scene.after_results, strict=True):
            deeds = script["help" if winner == scene.framer else "hindrance"].split("; ")
            assert any(is_in(deed, text) for deed in deeds + DEEDS), text
            assert story.sheets[winner]["name"][1:] in text


def kinds_in(text):
    return {(row["kind"], row["fits"]) for row in STOCK["lines"] if is_in(row["text"], text)}


def check(story):
    for scene in story.scenes:
        check_presence(story, scene)
        check_belonging(scene)
        check_answers(story, scene)
        assert any(is_in(scene.script()["climax"], text) for text, *_ in scene.words)
    assert len(story.epilogues) == len(story.sheets)
    for text in story.passages:
        assert not re.search(r"[{}]|  |\.\.|“”|(^|\. )[a-z]", text), text


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_only_those_present_act_statuses_are_kept_and_all_stakes_are_answered(players):
    for number in range(2):
        check(bot_story(players, number))


@pytest.mark.statistics
@pytest.mark.parametrize(("players", "stories"), [(2, 80), (3, 80), (4, 100), (5, 40)])
def test_so_it_is_in_300_stories_and_most_of_those_for_four_have_a_betrayal(players, stories):
    betrayed = with_statuses = 0
    for number in range(stories):
        story = bot_story(players, number)
        check(story)
        betrayed += any(scene.traitors for scene in story.scenes)
        with_statuses += any(held for scene in story.scenes for _, held in scene.entrances)
    assert with_statuses > stories / 10
    assert players != 4 or betrayed >= stories / 2


@pytest.mark.statistics
@pytest.mark.parametrize("bot", ["easy", "search:6"])
def test_bots_that_search_or_slip_keep_to_the_story_too(bot):
    for number in range(3):
        check(bot_story(3, number, bot))


@pytest.mark.parametrize("number", range(3))
def test_with_a_victory_for_each_contest_the_goal_is_still_answered_once(number):
    for scene in bot_story(2, number, duel_rewards="per_contest").scenes:
        endings = [scene.script()[column] for column in ("won", "lost")]
        assert not any(kind == "fate" for text, *_ in scene.words for kind, _ in kinds_in(text))
        assert sum(is_in(ending, text) for text, *_ in scene.words for ending in endings) == 1


def cells_used(story):
    """An epilogue may recall a goal, so goals are looked for only in settings."""
    texts = [*story.passages, *(scene.setting["what"] for scene in story.scenes)]
    cells = [row[it] for row in STOCK["scenes"] for it in ("what", "climax", "won", "lost")]
    for row in STOCK["scenes"]:
        cells += [*row["help"].split("; "), *row["hindrance"].split("; ")]
    cells += [row["text"] for row in STOCK["lines"] if row["kind"] not in ("role", "accomplice")]
    used = Counter(cell for cell in set(cells) for text in texts if is_in(cell, text))
    return used + Counter(scene.script()["goal"] for scene in story.scenes)


@pytest.mark.statistics
@pytest.mark.parametrize("number", range(4))
def test_a_long_story_for_five_repeats_no_goal_complication_or_line(number):
    story = bot_story(5, number, **LONG)
    check(story)
    used = cells_used(story)
    assert len(used) > 6 * len(story.scenes)
    assert [cell for cell, count in used.items() if count > 1] == []


def test_an_asset_helps_in_a_way_that_was_written_for_it():
    story = bot_story(4, 0)
    assets = {it["name"].split(" ", 1)[1] for sheet in story.sheets for it in sheet["assets"]}
    told = [
        (row["fits"].split("; "), [name for name in assets if name in text])
        for text in story.passages
        for row in STOCK["lines"]
        if row["kind"] == "asset" and row["fits"] and is_in(row["text"], text)
    ]
    assert len(told) >= len(story.scenes) / 2
    assert all(any(word in name for word in words) for words, [name] in told)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_an_epilogue_recalls_a_real_scene_and_who_really_has_the_prize(players):
    story = bot_story(players, 1)
    about_it = [it for it in story.scenes if re.search("prize|finale", it.script()["thread"])]
    for seat, epilogue in story.epilogues.items():
        own = [it for it in story.scenes if seat in (it.framer, it.target)]
        assert any(it.setting["where"].split(" ", 2)[-1] in epilogue for it in own), epilogue
        column = "won" if seat == about_it[-1].winner else "lost"
        assert any(is_in(agenda[column], epilogue) for agenda in STOCK["agendas"]), epilogue


def test_each_organization_pursues_the_agenda_that_it_announced():
    story = bot_story(5, 0)
    agendas = [
        next(it["name"] for it in STOCK["agendas"] if is_in(it["aim"], introduction))
        for introduction in story.passages[:5]
    ]
    steps = [it for it in story.scenes if it.script()["thread"] in ("agenda", "finale")]
    assert len(set(agendas)) == 5
    assert steps
    assert all(it.script()["fits"] == agendas[it.framer] for it in steps)


def test_the_affair_is_introduced_and_each_new_status_is_told():
    story = bot_story(4, 0)
    assert any(story.passages[0].startswith(row["rumour"]) for row in STOCK["affairs"])
    marked = [scene for scene in story.scenes if scene.status]
    assert marked
    for scene in marked:
        assert ("fate", scene.status) in kinds_in(scene.after_results[-1][-1][0])


def test_epilogues_know_the_traitor_from_the_betrayed():
    stories = (bot_story(3, number) for number in range(50))
    story = next(it for it in stories if sum(len(scene.traitors) for scene in it.scenes) == 1)
    [scene] = [it for it in story.scenes if it.traitors]
    for part, seats in (("traitor", scene.traitors), ("betrayed", [scene.framer])):
        recalling = [
            seat for seat, text in story.epilogues.items() if ("recall", part) in kinds_in(text)
        ]
        assert recalling == seats
