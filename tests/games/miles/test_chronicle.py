"""What the chronicle holds, and where."""

import itertools
import json
import random
import re
from pathlib import Path

import pymupdf
import pytest

import backroom
from backroom.core.definition import Story
from backroom.core.events import Event
from backroom.core.game import game_from_setup
from backroom.core.history import STRUCK, standing_entries
from tests.games.miles.scripted import EAST, HELPER, NORTH, SOUTH, character, sheet
from tests.support.chronicles import (
    FORMS,
    ORGANIZATIONS,
    PLAYERS,
    begun,
    betrayed,
    exported,
    framed,
    on_show,
    page_of,
    resigned,
    told,
)

OLD_RECORD = Path(__file__).parents[2] / "fixtures" / "record-1-miles.json"
ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"]
both_versions = pytest.mark.parametrize("version", [1, 2])


def chapters(table, with_bookkeeping=False):
    """The Markdown's paragraphs, by the heading that they stand under."""
    page = page_of(exported(table.game, told(table.state, with_bookkeeping), "md"), "md")
    found = {}
    for element in page.select("h1, h2, h3, p"):
        if element.name == "h2":
            found[element.text] = paragraphs = []
        elif found:
            paragraphs.append(element.text)
    return found


def objection_upheld(table, seat, kind):
    [claim] = [it["id"] for it in table.view(seat)["claims"] if it["id"].startswith(kind)]
    table.do(seat, "object", value=claim)
    return table.do(table.asked[0], "withdraw")


@both_versions
def test_a_scene_is_a_chapter_with_its_company_goal_stakes_and_what_came_of_them(version):
    assert chapters(betrayed(rules_version=version))["Scene 1: The quay"] == [
        "Dover, before dawn",
        "Leader 0 for the Riding Officers, against Leader 1 for La Maison Grise. "
        "Called in on a big debt: Leader 2 for the Lamplighters.",
        "A boat comes in.",
        "The goal: to seize the cargo.",
        "The lantern is lit.",
        "At stake: the papers. — Host",
        "Betrayal. Leader 2 turns double agent, and goes over to Leader 1.",
        "The stakes go to Leader 1, with the help of Leader 2. Leader 0 fails to seize the cargo. "
        "Leader 0 is now in irons. — Friend",
    ]


def test_the_cast_has_aliases_roles_descriptors_and_assets_and_the_prologue_has_the_debts():
    book = chapters(begun().do(EAST, "narrate", value="We keep a hat shop."))
    assert book["The cast"][:6] == [
        "The Riding Officers",
        "Played by Host.",
        "Leader 0, the Leader, alias agent. Sly and Tall.",
        "Helper 0.1, agent. Sly and Tall.",
        "Helper 0.2, agent. Sly and Tall.",
        "Assets: the docks (Dover) and the post (both ports).",
    ]
    assert book["Prologue"][:4] == [
        "We keep a hat shop. — Friend",
        "Old debts",
        "The Riding Officers owed La Maison Grise a small debt. A loan to seat 0.",
        "The Riding Officers owed La Maison Grise a big debt. A rescue of seat 0. — Host",
    ]


@pytest.mark.parametrize("form", FORMS)
def test_the_bookkeeping_and_the_table_talk_are_shown_only_when_asked_for(form):
    table = betrayed()
    plain, whole = (on_show(table.game, told(table.state, it), form) for it in (False, True))
    for line in (
        "Fitness 1, Stealth 3",
        "Friend names the Riding Officers as the most openly known.",
        "The scene turns on Stealth and Network.",
        "An Asset is tagged for La Maison Grise: the docks.",
        "4 Scene Points from the Lamplighters to La Maison Grise.",
        "Leader 1 gains 1 in Stealth.",
        "Now owed: a small debt from La Maison Grise to the Lamplighters.",
        "Back shortly",
    ):
        assert (line in plain, line in whole) == (False, True), line
    assert all("The lantern is lit." in text for text in (plain, whole))


def test_the_page_has_its_bookkeeping_folded_and_fetches_nothing():
    table = betrayed()
    page = page_of(exported(table.game, told(table.state), "html"), "html")
    assert "Back shortly" in " ".join(it.text for it in page.select("details:not([open])"))
    assert page.select("script, link, [src], [href]:not([href^='#'])") == []
    assert "url(" not in page.style.text


def test_the_winner_tells_the_outcome_first_and_the_summing_up_does_not_repeat_the_goal():
    table = framed(begun()).contest().do(EAST, "narrate", value="The cargo is safe.")
    assert chapters(table)["Scene 1: The quay"][-2:] == [
        "The cargo is safe. — Friend",
        "The stakes go to Leader 1. The goal is lost.",
    ]


@both_versions
@pytest.mark.parametrize("rewards", ["per_scene", "per_contest"])
def test_each_contest_of_two_players_has_its_own_stakes_and_winner(version, rewards):
    table = framed(begun(2, rules_version=version, duel_rewards=rewards))
    for caller, stakes, bids in [
        (EAST, "the key", (2, 1)),
        (NORTH, "the door", (2, 1)),
        (EAST, "the dog", (0, 3)),
    ]:
        table.do(caller, "contest", value=stakes).everyone("pass")
        table.do(NORTH, f"bid:{bids[0]}").do(EAST, f"bid:{bids[1]}")
        if table.step == "give_status":
            table.reward()
        while table.step == "play_scene" and "ready:0" not in table.choices(table.asked[0]):
            table.do(table.asked[0], "pass")
    assert chapters(table)["Scene 1: The quay"][-4:] == [
        "At stake: the key. — Friend",
        "At stake: the door. — Host",
        "At stake: the dog. — Friend",
        "Of the Contests, Leader 1 takes the third, and Leader 0 the first and second. "
        "Leader 0 manages to seize the cargo.",
    ]


def test_a_scene_that_was_only_spoken_has_no_empty_lines():
    table = framed(begun(), port="both", where="", when="", what="", goal="")
    table.do(NORTH, "contest", value="").everyone("pass")
    assert chapters(table.finish())["Scene 1: The Strait"] == [
        "Leader 0 for the Riding Officers, against Leader 1 for La Maison Grise.",
        "The Contest goes to Leader 1.",
    ]


@pytest.mark.parametrize(("side", "is_lifted"), [("framer", False), ("target", True)])
def test_a_status_follows_its_character_until_it_is_lifted(side, is_lifted):
    table = framed(betrayed(), "aim:0:0").contest({SOUTH: side}, EAST).reward()
    _, company, *_, summing_up = chapters(table)["Scene 2: The quay"]
    assert "against Leader 0 (in irons) for the Riding Officers" in company
    assert summing_up.endswith("Leader 0 is no longer in irons.") == is_lifted


def test_a_place_too_long_for_a_title_stands_under_it():
    where = "a cellar " + "under a cellar " * 5 + "by the sea."
    dateline = chapters(framed(begun(), where=where, when="At noon."))["Scene 1: Dover"][0]
    assert dateline == f"A{where[1:-1]}, at noon"


@both_versions
def test_a_scene_that_is_framed_anew_is_one_chapter_and_its_first_words_are_kept_apart(version):
    table = framed(betrayed(rules_version=version), "aim:0:0", where="a ballroom")
    objection_upheld(table.do(EAST, "narrate", value="The band strikes up."), NORTH, "appearance")
    book = chapters(framed(table, "target:2", where="a barn"))
    assert [title for title in book if "Scene 2" in title] == ["Scene 2: A barn"]
    assert "Leader 0" not in " ".join(book["Scene 2: A barn"])
    assert book["False starts"][1] == "Scene 2: A ballroom"
    assert "The band strikes up. — Friend" in book["False starts"]


@both_versions
def test_a_status_that_is_taken_back_goes_to_the_bookkeeping(version):
    table = framed(begun(rules_version=version)).contest().do(EAST, "status", value="bald")
    objection_upheld(table, NORTH, "status").do(EAST, "status", value="soaked")
    plain, whole = (" ".join(chapters(table, it)["Scene 1: The quay"]) for it in (False, True))
    assert ("bald" in plain, "Leader 0 is now soaked." in plain) == (False, True)
    assert "Taken back: Leader 0 is now bald. — Friend" in whole


def test_a_status_that_was_narrated_before_it_was_taken_back_is_corrected():
    table = framed(begun()).contest().do(EAST, "status", value="bald")
    objection_upheld(table.do(EAST, "narrate", value="Snip."), NORTH, "status")
    assert chapters(table)["Scene 1: The quay"][-2:] == [
        "Snip. — Friend",
        "The stakes go to Leader 1. The goal is lost. "
        "The table thinks again: Leader 0 is not bald after all.",
    ]


def test_the_last_wording_of_a_name_is_used_and_an_earlier_one_is_explained_if_it_is_met():
    table = betrayed().do(NORTH, "narrate", value="Leader 0 plans an escape.")
    reworded = sheet(NORTH) | {"name": "The Revenue Men"}
    reworded["characters"][0]["name"] = "The Captain"
    book = chapters(table.do(NORTH, "reword", value=reworded), with_bookkeeping=True)
    assert [it for it in book["The cast"] if it.startswith("Some passages")] == [
        "Some passages have “Leader 0” for “The Captain”."
    ]
    scene = book["Scene 1: The quay"]
    assert scene[1].startswith("The Captain for the Revenue Men, against")
    assert "Host changes “The Riding Officers” to “The Revenue Men”." in scene


@both_versions
def test_what_is_written_between_scenes_closes_the_chapter_before(version):
    table = betrayed(rules_version=version).do(SOUTH, "narrate", value="A week passes.")
    table.do(SOUTH, "add_character", value=character("The Cook", HELPER))
    scene = chapters(framed(table, "target:2"))["Scene 1: The quay"]
    assert {"A week passes. — Player 3", "The Cook joins the Lamplighters."} <= set(scene)


def test_each_epilogue_is_under_its_own_heading_whenever_it_was_sent():
    table = betrayed(end_condition=1)
    framed(table, "target:2").contest(caller=EAST, coin=[1]).finish()
    framed(table, "target:1").contest(caller=SOUTH).finish()
    table.do(SOUTH, "narrate", value="Sent early.").do(NORTH, "narrate", value="Sent in turn.")
    table.do(NORTH, "done").do(NORTH, "narrate", value="Sent late.").everyone("done")
    assert chapters(table)["Epilogues"][1:] == [
        "The Riding Officers",
        "Leader 0 ends the war in irons.",
        "Sent in turn.",
        "Sent late. — Host",
        "La Maison Grise",
        "No epilogue was written down.",
        "The Lamplighters",
        "Sent early. — Player 3",
    ]


def test_a_resignation_leaves_a_scene_as_far_as_it_got():
    table = resigned(framed(begun(2)).do(EAST, "contest", value="the key"))
    book = chapters(table)
    assert book["Scene 1: The quay"][-2:] == [
        "At stake: the key. — Friend",
        "Friend resigns. Host wins.",
    ]
    assert book["The end"] == ["Victories: the Riding Officers 0, La Maison Grise 0 (resigned)."]


def at_the_epilogues(status, before="Rain."):
    """North's Leader ends the war with this Status."""
    table = framed(begun(2, end_condition=1)).do(EAST, "contest", value="the key")
    table.do(NORTH, "narrate", value=before)
    table.everyone("pass").do(EAST, "bid:2").do(NORTH, "bid:0").everyone("pass").finish(status)
    framed(table, target="target:0").do(NORTH, "contest", value="the key")
    return table.everyone("pass").do(EAST, "bid:2").do(NORTH, "bid:1").everyone("pass").finish()


def test_a_struck_status_reads_the_same_everywhere():
    table = at_the_epilogues("[struck 3]")
    table.do(NORTH, "narrate", value="He is “[struck 3]” when the guns stop.").everyone("done")
    text = exported(table.game, told(table.state), "md")
    assert "struck" not in text
    for words in ("is now in trouble.", "ends the war in trouble.", "He is in trouble when"):
        assert words in text


def test_no_page_ends_on_the_note_under_an_epilogues_heading():
    for lines in range(1, 20):
        table = at_the_epilogues("in irons", before="\n\n".join(["Rain."] * lines))
        table.do(NORTH, "narrate", value="Farewell.").everyone("done")
        pages = pymupdf.open(stream=exported(table.game, told(table.state), "pdf"))
        [text] = [it.get_text() for it in pages if "ends the war" in it.get_text()]
        assert "Farewell." in text


def test_struck_words_leave_no_gap():
    table = framed(begun(), where="[struck 1]", what="[struck 2]", goal="[struck 3]")
    table.do(NORTH, "narrate", value=STRUCK).do(NORTH, "say", value=STRUCK)
    table.do(NORTH, "contest", value="[struck 4]").everyone("pass").finish("[struck 5]")
    text = exported(table.game, told(table.state, with_bookkeeping=True), "md")
    assert ("struck" in text, "Leader 0 is now in trouble." in text) == (False, True)


@pytest.mark.parametrize("form", FORMS)
def test_any_text_stays_text(form):
    lines = [
        "# <script>alert('x')</script> *не* _a_ [a](b) ![c](d) `e` &amp; \\",
        '1. #panic("no") $x$ @label // more <b>',
        "2)",
        "---",
        "    - a | b",
        "===",
        "> ~~c~~",
    ]
    text, name = "\n".join(lines), lines[0][:80]
    table = begun().do(NORTH, "reword", value=sheet(NORTH) | {"name": name})
    framed(table, where=name, when=text, what=text, goal=text).do(NORTH, "narrate", value=text)
    table.do(EAST, "say", value=text).do(NORTH, "contest", value=text).everyone("pass").finish(name)
    story = told(table.state, with_bookkeeping=True)
    story.names[NORTH] = "<i>*One*"
    shown = on_show(table.game, story, form)
    assert shown.count(" ".join(text.split())) >= 4
    assert "Played by <i>*One*." in shown
    if form != "pdf":
        page = page_of(exported(table.game, story, form), form)
        assert page.select("script, em, i, b, s, img, code, ol, ul, hr, table, p a") == []


@pytest.mark.parametrize("form", ["md", "html"])
def test_a_story_of_only_events_still_has_their_words(form):
    table = betrayed()
    events = [*table.state.events(), Event("narrate", [EAST, ": ", "Added by a program."])]
    shown = on_show(table.game, Story(PLAYERS[:3], table.view(), events), form)
    for words in ("boat comes in", "the papers", "in irons", "rescue of seat 2", "by a program"):
        assert words in shown


@pytest.mark.parametrize("form", FORMS)
def test_a_record_of_the_first_release_has_a_chronicle(form):
    record = json.loads(OLD_RECORD.read_bytes())
    state = backroom.replay(record)
    shown = on_show(backroom.load("miles"), told(state), form).lower()
    goals = [it.value["goal"] for it in state.history() if it.action == "setting"]
    assert goals
    assert all(" ".join(goal.lower().split()[:3]) in shown for goal in goals)


class CarelessPlayers:
    """They make any move, side inputs and undo among them, and never write the same word twice."""

    def __init__(self, players, version, seed):
        self.dice = random.Random(seed)
        rewards = self.dice.choice(["per_scene", "per_contest"])
        setup = backroom.load("miles", players, end_condition=2, duel_rewards=rewards).setup()
        self.game = game_from_setup(setup | {"rules_version": version})
        self.state = self.game.new(seed=seed)
        self.views = {}
        self._numbers = itertools.count(1000)
        while not self.state.is_over:
            entry = self._move()
            self.views[entry.number] = self.state.view(None)

    def _move(self):
        state, dice = self.state, self.dice
        seat = dice.randrange(self.game.players)
        if state.move_to_undo(seat) is not None and dice.random() < 0.1:
            return state.undo(seat)
        if dice.random() < 0.5:
            aside = dice.choice(state.side_inputs(seat)).id
            if value := self._value_for(aside, seat):
                return state.apply(seat, aside, value)
        seat = dice.choice(state.to_act())
        action = dice.choice(state.actions(seat))
        if action.fills == "sheet":
            return state.apply(seat, "sheet", self._in_own_words(sheet(seat)))
        if action.fills:
            return state.apply(seat, action.fills, self._in_own_words(action.value))
        return state.apply(seat, action)

    def _value_for(self, aside, seat):
        view = self.state.view(seat)
        if aside in ("object", "step_in"):
            return self.dice.choice(view["claims" if aside == "object" else "ways_to_step_in"])[
                "id"
            ]
        if aside == "reword":
            count = len(view["organizations"][seat]["characters"])
            written = self._in_own_words(sheet(seat, helpers=count - 1))
            for each in written["characters"]:
                del each["attributes"]
            return written if self.dice.random() < 0.1 else None
        if aside == "add_character":
            return self._in_own_words(character("", HELPER))
        return self._in_own_words("") if aside in ("narrate", "say") else True

    def _in_own_words(self, value):
        if isinstance(value, dict):
            return {
                key: it if key == "port" else self._in_own_words(it) for key, it in value.items()
            }
        if isinstance(value, list):
            return list(map(self._in_own_words, value))
        return f"W{next(self._numbers)}" if isinstance(value, str) else value


def winners_in(chapter, contests):
    """Of each Contest, as the summing-up has them."""
    if sole := re.search(r"(?:The stakes go|Every Contest goes) to (W\d+)", chapter):
        return [sole[1]] * contests
    loser, lost, winner = re.search(r"(W\d+) takes the ([a-z ,]+), and (W\d+)", chapter).groups()
    return [loser if it in lost else winner for it in ORDINALS[:contests]]


def words_in(value):
    return set(re.findall(r"W\d+", json.dumps(value)))


@both_versions
@pytest.mark.parametrize("players", [2, 3, 5])
@pytest.mark.parametrize("seed", range(3))
def test_no_word_is_lost_however_carelessly_the_story_is_played(players, version, seed):
    played = CarelessPlayers(players, version, seed)
    standing = standing_entries(played.state.history())
    written = words_in([entry.value for entry in standing])
    assert words_in(exported(played.game, told(played.state), "html")) == written
    assert words_in(exported(played.game, told(played.state, True), "md")) == written
    shown = on_show(played.game, told(played.state), "md")
    for entry in standing:
        if entry.action == "narrate":
            _, _, next_signature = shown.partition(entry.value)[2].partition(" — ")
            assert next_signature.startswith(PLAYERS[entry.seat])
        elif entry.action in ("setting", "debts"):
            assert words_in(entry.value) <= words_in(shown)


@both_versions
@pytest.mark.parametrize("players", [2, 3, 5])
@pytest.mark.parametrize("seed", range(3))
def test_each_chapter_has_the_company_and_the_winners_that_the_board_had(players, version, seed):
    played = CarelessPlayers(players, version, seed)
    sheets = played.state.view(None)["organizations"]
    book = [it for title, it in chapters(played).items() if title.startswith("Scene")]
    winners = [[] for _ in book]
    for entry in standing_entries(played.state.history()):
        for event in (it for it in entry.events if it.kind == "result"):
            view = played.views[entry.number]
            present = [
                [sheets[seat]["characters"][at]["name"] for at in part["present"]]
                for seat, part in enumerate(view["scene"]["parts"])
            ]
            company = words_in(book[view["scenes_played"]][1])
            cast = {it["name"] for each in sheets for it in each["characters"]}
            assert company & cast == words_in(present)
            winners[view["scenes_played"]].append(present[event.data["winner"]][0])
    assert [
        winners_in(" ".join(it), len(won)) for it, won in zip(book, winners, strict=True)
    ] == winners


def test_no_organization_is_the_subject_of_a_verb_in_the_present():
    table = framed(betrayed(), "aim:0:0").do(EAST, "tag:1")
    objection_upheld(table, NORTH, "asset").contest({SOUTH: "framer"}, EAST).finish()
    text = on_show(table.game, told(resigned(table).state, with_bookkeeping=True), "md")
    names = "|".join(name.removeprefix("The ") for name in ORGANIZATIONS)
    assert set(re.findall(rf"(?:{names}) ([a-z]+)", text)) == {"owed", "a", "as", "to", "and"}
