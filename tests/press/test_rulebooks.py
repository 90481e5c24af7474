"""The rulebooks, as a stranger reads them."""

import json
import re
from html import unescape

import pytest

import backroom
from backroom.core.registry import find_game
from backroom.loading.rules_page import Rulebook, rules_html
from tests.press.test_kits import kit, words_of
from tests.support.command import run

VERSIONS = [
    (name, preset.name, players)
    for name in ("auxiliary", "miles", "smugglers")
    for preset in find_game(name).presets
    for players in (2, 4)
]
FOR_DESIGNERS = re.compile(
    r"`|\b[a-z]+_[a-z_]+\b|\b[AMSC]\d\d\b|\([AMSC]\d\)|(?i:\bruling|simulat|\bbots?\b|\boptions?\b)"
)
RULEBOOK = "part,heading,text\n"


@pytest.mark.parametrize(("name", "preset", "players"), VERSIONS)
def test_each_has_its_parts_in_order_and_nothing_that_is_for_designers(name, preset, players):
    book = Rulebook(backroom.load(name, players, preset=preset))
    text = book.for_players()
    chapters = [it.replace("A scene", "A turn") for it in re.findall(r"(?m)^## (.+)", text)]
    assert chapters == ["Components", "Setting up", "A turn", "The end", "Player aid", "Credit"]
    assert FOR_DESIGNERS.findall(text) == []
    assert text.count("> **Example:") == {"auxiliary": 2, "miles": 1, "smugglers": 4}[name]
    steps = re.findall(r"(?m)^\d\. ", text.partition("## Setting up")[2].partition("\n##")[0])
    assert 3 <= book.diagram.count('fill="#f0c050"') <= len(steps), "Its numbers are steps."
    assert "## Rulings" in book.appendix()


def test_the_components_are_counted_from_the_version():
    game = backroom.load("auxiliary", 3, preset="revised")
    text = Rulebook(game).chapters()
    for deck in ("procurement", "intelligence", "training", "enemy", "crackdown"):
        copies = sum(row["copies"] for row in game.content[deck])
        assert f"| {copies} | {deck.title()} cards |" in text
    track = game.new(1).view()["track"]["length"]
    assert f"on space {track} of" in text


@pytest.mark.parametrize("dice", [1, 4])
def test_an_example_follows_the_versions_numbers(dice):
    text = Rulebook(backroom.load("smugglers", spotting_dice=dice)).chapters()
    rolled, total = re.search(r"The roll is (.+), a total of (\d+)", text).groups()
    faces = list(map(int, re.findall(r"\d", rolled)))
    assert (len(faces), sum(faces)) == (dice + 1, int(total))
    assert ("so it is Spotted" in text) == (sum(faces) >= 7)


@pytest.mark.parametrize("name", ["auxiliary", "miles", "smugglers"])
def test_every_option_at_either_end_of_its_range_gives_a_rulebook(name):
    made = 0
    for option in find_game(name).options:
        for value in [*option.choices, *([option.low, option.high] if option.high else [])]:
            if option.name.startswith(("map", "width", "coracles")):
                continue
            try:
                game = backroom.load(name, 3, **{option.name: value})
            except backroom.BackroomError:
                continue
            assert (
                FOR_DESIGNERS.findall(
                    Rulebook(game, has_examples=name == "smugglers").for_players()
                )
                == []
            )
            made += 1
    assert made > 20


@pytest.mark.parametrize("name", ["auxiliary", "miles", "smugglers"])
def test_the_tables_panel_and_the_kit_have_the_same_text_and_the_aid_is_one_page(name):
    game = backroom.load(name, 3)
    panel, _, appendix = rules_html(game).partition("<details>")
    document = kit(game)
    printed = re.sub(r"\W", "", words_of(document))
    paragraphs = re.findall(r'<p dir="auto">(.*?)</p>', panel, re.DOTALL)
    plain = [re.sub(r"\W", "", unescape(re.sub(r"<.*?>", "", it))) for it in paragraphs]
    assert len(plain) > 15
    assert [it for it in plain if it[:30] not in printed and it[-30:] not in printed] == []
    assert ("<svg" in panel, "Rulings" in appendix, "Rulings" in printed) == (True, True, False)
    assert "Rulings" in words_of(kit(game, has_appendix=True))
    [aid] = [page for page in document if page.get_text().lstrip().count("Player aid\n")]
    assert document[aid.number + 1].get_text() == ""
    assert Rulebook(game).aid().split()[-1].strip("|") in aid.get_text()


def test_a_short_example_is_all_on_one_page():
    game = backroom.load("smugglers", 2)
    pages = [re.sub(r"\W", "", page.get_text()) for page in kit(game)]
    boxes = re.findall(r"<blockquote.*?</blockquote>", rules_html(game), re.DOTALL)
    examples = [re.sub(r"\W", "", unescape(re.sub(r"<.*?>", "", it))) for it in boxes]
    assert len(examples) == 4
    assert [it for it in examples if not any(it in page for page in pages)] == []


def test_a_designers_title_credit_and_passages_are_in_it_as_text(tmp_path):
    odd = "# 1. <img src=x> **not bold** ![x](diagram) {{ 7 * 7 }}"
    rows = [
        "title,,Pigeon *Post*",
        "credit,,By the Tuesday club.",
        f"setup,House rule,{odd}",
        "end,,- Shake hands.",
    ]
    (tmp_path / "rulebook.csv").write_text(RULEBOOK + "\n".join(rows), encoding="utf-8")
    game = backroom.load("auxiliary", cards=tmp_path)
    page, printed = rules_html(game), words_of(kit(game))
    assert ("<img" in page, page.count("<figure")) == (False, 1)
    for text in (unescape(page), printed):
        places = [
            text.index(it) for it in ("Pigeon *Post*", "Setting up", "House rule", odd, "A turn")
        ]
        assert places == sorted(places)
        assert text.index("- Shake hands.") < text.index("By the Tuesday club.")
        assert "northofreality" in text, "The first designer keeps their credit."


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_example_of_a_mission_goes_on_to_its_reward(players):
    text = Rulebook(backroom.load("auxiliary", players)).chapters()
    [ending] = [line for line in text.splitlines() if "completes the mission" in line]
    assert "influence and now has" in ending


def test_under_a_designers_title_the_edition_is_named_in_the_credit(tmp_path):
    (tmp_path / "rulebook.csv").write_text(f"{RULEBOOK}title,,Pigeon Post", encoding="utf-8")
    book = Rulebook(backroom.load("miles", preset="revised", cards=tmp_path), has_examples=False)
    assert ("**Revised.**" in book.chapters(), "**Revised.**" in book.credit()) == (False, True)


@pytest.mark.parametrize(("players", "preset"), [(3, "default"), (4, "default"), (5, "revised")])
def test_the_example_of_a_scene_accounts_for_every_point(players, preset):
    text = Rulebook(backroom.load("miles", players, preset=preset)).chapters()
    example = " ".join(re.findall(r"(?m)^> - (.+)", text))
    sums = re.findall(r"\w+ (\d) and \w+ (\d), so ([\w ]+) \w+ (\d+) Scene Points?(.*?)\.", example)
    assert len(sums) >= 3
    for one, other, _, total, extras in sums:
        assert sum(map(int, [one, other, *re.findall(r"\d+", extras)])) == int(total)
    held = {who: total for _, _, who, total, _ in sums}
    for who, total in re.findall(r"(The [\w ]+) tags an Asset.*?That makes (\d+)", example):
        held[who.replace("The", "the")] = total
    given = re.findall(r"The (\w+ player) gives (\d+)", example.partition("in secret")[2])
    assert given
    assert [held[f"the {who}"] for who, _ in given] == [points for _, points in given]


@pytest.mark.parametrize("crew", [3, 7])
def test_the_diagram_of_the_docks_has_as_many_smugglers_as_the_text(crew):
    book = Rulebook(backroom.load("smugglers", crew=crew), has_examples=False)
    art = json.loads((find_game("smugglers").folder / "web" / "art.json").read_bytes())
    assert f"takes {crew} smugglers" in book.chapters()
    assert book.diagram.count(f'color="{art["colours"]["crew-0"]}"') == crew


def test_each_line_of_a_passage_is_a_paragraph_and_a_titles_heading_is_questioned(tmp_path):
    rows = 'title,Unseen,"Pigeon\nPost"\nsetup,,"First  line\r\n\r\n- one\n- two"\n'
    (tmp_path / "rulebook.csv").write_bytes((RULEBOOK + rows).encode())
    page = rules_html(backroom.load("auxiliary", cards=tmp_path))
    paragraphs = re.findall(r'<p dir="auto">(.*?)</p>', page)
    start = paragraphs.index("First line")
    assert paragraphs[start : start + 3] == ["First line", "- one", "- two"]
    assert "Pigeon Post</h1>" in page
    assert "A title has no heading" in run("cards", "check", "auxiliary", tmp_path).stderr
