"""Suggestions and bots build on what has happened, and on what people have typed."""

import pytest

import backroom
from backroom.core.state import bots_remark
from tests.games.miles.scripted import EAST, NORTH, SOUTH, STEALTH_AND_NETWORK, sheet, story
from tests.support.bot_stories import STOCK, Reading, bot_plays, is_in, usual_game

TYPED = {
    "port": "calais",
    "where": "The Blue Anchor",
    "when": "Midnight",
    "what": "rain",
    "goal": "To steal the tide tables",
}


def suggestions(table, target, own=0):
    [framer] = table.asked
    table.do(framer, f"target:{target}").do(framer, f"character:{own}")
    return table.state.actions(framer)


def notes(actions):
    return [action.detail["note"] for action in actions]


def play(table, target, setting=None, sides=None, calls=()):
    """The first suggestion, unless a setting is typed. The Target wins unless it is outnumbered."""
    [framer] = table.asked
    offered = suggestions(table, target)
    table.do(framer, "setting", value=setting or offered[0].value)
    table.do(framer, *(f"call:{call}" for call in calls))
    if table.step == "call_in_debts":
        table.do(framer, "pass")
    if table.step == "send_character":
        table.everyone("character:0")
    table.do(framer, STEALTH_AND_NETWORK)
    table.contest(sides, caller=framer)
    return table.finish()


def test_the_first_framer_is_offered_three_different_openings_of_one_affair():
    offered = suggestions(story(3), EAST)
    assert len({it.value["goal"] for it in offered}) == 3
    assert len({it.value["what"].split(". ")[0] for it in offered}) == 1
    assert all(
        "Leader 0" in it.value["what"] and "Organization 1" in it.value["what"] for it in offered
    )


def test_tables_open_in_different_ways():
    game, openings = usual_game(3), set()
    for seed in range(12):
        state = game.new(seed=seed)
        while state.view(None)["step"] != "set_scene":
            state.apply(state.to_act()[0], state.actions(state.to_act()[0])[0])
        openings.add(state.actions(state.to_act()[0])[0].value["goal"])
    assert len(openings) >= 9


def test_the_prize_goes_to_the_winner_and_the_next_scenes_follow_it():
    table = play(story(3), SOUTH)
    assert table.victories() == [0, 0, 1]
    assert notes(suggestions(table, SOUTH))[0].startswith("They have the ")


def test_a_defeat_a_debt_and_a_betrayal_each_give_a_scene():
    debts = [(EAST, NORTH, "big"), (EAST, SOUTH, "small")]
    table = play(
        story(3, debts=debts, end_condition=9), SOUTH, sides={EAST: "target"}, calls=["1:big"]
    )
    table.do(EAST, "accrue").go_on()
    play(play(table, SOUTH), EAST)
    before = table.state.clone()
    offered = suggestions(table, EAST)
    assert notes(offered)[0].startswith("They betrayed you ")
    table.state = before
    assert any(note.startswith("They beat you ") for note in notes(suggestions(table, SOUTH)))
    quiet = play(story(3, debts=[(NORTH, EAST, "small")]), SOUTH)
    [owed] = [it for it in suggestions(quiet, NORTH) if it.detail["note"] == "They owe you a debt."]
    assert "“Old times.”" in owed.value["what"]


def test_a_typed_scene_gets_a_sequel_in_its_own_place_and_words():
    sequel = suggestions(play(story(3), EAST, TYPED), NORTH)[0].value
    assert (sequel["port"], sequel["where"]) == ("calais", "The Blue Anchor")
    assert "“the papers”" in sequel["what"]


@pytest.mark.parametrize(
    ("status", "where"),
    [("Captive", ("cellar", "bilge", "attic", "icehouse")), ("Turned into a newt", ("newt",))],
)
def test_a_character_with_a_status_is_offered_only_rescues_where_it_can_be(status, where):
    offered = suggestions(story(3, statuses={(NORTH, 1): [status]}), EAST, own=1)
    assert len({action.label for action in offered}) == 3
    for action in offered:
        assert action.detail["note"].startswith("Helper 0.1 is ")
        assert any(word in action.value["where"] for word in where)


@pytest.mark.parametrize(
    ("changed", "is_kept"),
    [(["when"], True), (["where", "goal"], True), (["what"], True), (["what", "where"], False)],
)
def test_a_suggestion_that_is_changed_a_little_keeps_its_script_and_its_part_in_the_plot(
    changed, is_kept
):
    table = story(3)
    setting = suggestions(table, EAST)[0].value
    table.do(NORTH, "setting", value=setting | {name: TYPED[name] for name in changed})
    table.do(EAST, "character:0")
    assert any("suits" in action.detail for action in table.state.actions(NORTH)) == is_kept
    _, told = bots_remark(table.do(NORTH, STEALTH_AND_NETWORK).contest().state, EAST)
    assert ("to steal the tide tables" in told) == ("goal" in changed)
    offered = notes(suggestions(table.finish(), NORTH))
    assert not is_kept or not any(note.startswith("Nobody has") for note in offered)


def test_a_typed_scene_about_the_prize_gives_it_to_the_winner():
    prize = notes(suggestions(story(3), EAST))[0].split(" has ")[1].split(" yet")[0]
    table = play(story(3), SOUTH, TYPED | {"goal": f"Grab {prize}!"})
    assert f"They have {prize}, and you want it." in notes(suggestions(table, SOUTH))


def test_a_new_name_changes_nobodys_agenda():
    table = story(3)
    renamed = story(3).do(NORTH, "reword", value=sheet(NORTH) | {"name": "The Alien Office"})
    assert notes(suggestions(renamed, EAST)) == notes(suggestions(table, EAST))


@pytest.mark.parametrize(
    ("status", "told"),
    [
        ("Exiled to Elba", "is Exiled to Elba"),
        ("Broken arm", "is “Broken arm”"),
        ("On the run.", "is on the run"),
    ],
)
def test_a_typed_status_is_quoted_if_it_would_not_follow_is(status, told):
    offered = suggestions(story(3, statuses={(NORTH, 1): [status]}), EAST, own=1)
    assert offered[0].value["where"].endswith(told)


@pytest.mark.parametrize(("side", "winner"), [("framer", NORTH), ("target", EAST)])
def test_a_winning_bot_answers_a_typed_goal_and_typed_stakes(side, winner):
    table = story(3)
    suggestions(table, EAST)
    table.do(NORTH, "setting", value=TYPED).do(EAST, "character:0").do(NORTH, STEALTH_AND_NETWORK)
    _, told = bots_remark(table.contest({SOUTH: side}).state, winner)
    assert "to steal the tide tables" in told
    assert "“the papers”" in told
    kinds = [row["kind"] for row in STOCK["lines"] if is_in(row["text"], told)]
    assert kinds == ["won" if winner == NORTH else "lost", "answer"]


@pytest.mark.parametrize(
    ("goal", "stakes"),
    [
        ("Steal the keys", "whether Leader 0 succeeds in the aim: Steal the keys."),
        ("", "who comes off best, Leader 0 or Leader 1."),
        ("x" * 300, "who comes off best, Leader 0 or Leader 1."),
    ],
)
def test_the_suggested_stakes_of_a_typed_scene_are_its_own(goal, stakes):
    table = story(3)
    suggestions(table, EAST)
    table.do(NORTH, "setting", value=TYPED | {"goal": goal}).do(EAST, "character:0")
    assert table.do(NORTH, STEALTH_AND_NETWORK).state.actions(EAST)[0].value == stakes


@pytest.mark.parametrize(
    ("where", "recalled"),
    [
        ("Back room", "at “Back room”"),
        ("My uncle's vineyard.", "at my uncle's vineyard"),
        ("Dover Castle", "at Dover Castle"),
        ("In a hayloft", "in the hayloft"),
    ],
)
def test_a_typed_place_is_recalled_so_that_it_reads(where, recalled):
    table = play(story(3), SOUTH, TYPED | {"where": where})
    assert f"It follows from the scene {recalled}." in notes(suggestions(table, SOUTH))


@pytest.mark.parametrize("caller", [NORTH, EAST])
def test_whoever_calls_the_contest_the_other_side_tells_the_climax_once(caller):
    table, other = story(3), EAST - caller
    table.do(NORTH, "setting", value=suggestions(table, EAST)[0].value).do(EAST, "character:0")
    table.do(NORTH, STEALTH_AND_NETWORK).do(caller, "ready:0")
    assert bots_remark(table.state, SOUTH) is None
    _, told = bots_remark(table.state, other)
    assert any(is_in(row["climax"], told) for row in STOCK["scenes"])
    assert bots_remark(table.do(other, "tag:0").state, other) is None


def test_a_bot_does_not_tell_the_outcome_again_when_its_status_is_taken_back():
    table = story(3).frame().contest()
    assert bots_remark(table.state, EAST)
    table.do(EAST, "status", value="hexed")
    table.do(NORTH, "object", value=table.view(NORTH)["claims"][0]["id"]).do(EAST, "withdraw")
    assert table.step == "give_status"
    assert bots_remark(table.state, EAST) is None


def test_a_name_that_ends_in_a_full_stop_is_not_given_a_second():
    table, written = story(3), sheet(EAST)
    written["characters"][0]["name"] = "Mister X."
    suggestions(table.do(EAST, "reword", value=written), EAST)
    table.do(NORTH, "setting", value={"port": "dover"}).do(EAST, "character:0")
    [call, *_] = table.do(NORTH, STEALTH_AND_NETWORK).state.actions(NORTH)
    assert call.value.endswith("or Mister X.")


def person_plays(state, words):
    """Seat 0 types everything that can be typed."""
    inputs = [free.id for free in state.decision(0).inputs]
    action = state.actions(0)[0]
    if "sheet" in inputs:
        written = sheet(0) | {"name": words("Organization")[:80]}
        for place, character in enumerate(written["characters"]):
            character["name"] = words(f"Name{place}")[:80]
        written["assets"][0]["name"] = words("Asset")[:80]
        state.apply(0, "sheet", written)
    elif "setting" in inputs:
        state.apply(0, "setting", {key: words(key) for key in TYPED} | {"port": "dover"})
    elif "status" in inputs:
        state.apply(0, "status", words(f"status{state.moves_made}")[:80])
    else:
        state.apply(0, action)


def story_with_a_person(seed, words):
    game = backroom.load("miles", 3, end_condition=5, status_ending="after_two_rounds")
    state = game.new(seed=seed)
    while not state.is_over:
        seat = state.to_act()[0]
        bot_plays(game, state, seat) if seat else person_plays(state, words)
    return Reading(state)


def test_bots_take_up_a_persons_names_places_and_goals():
    told = story_with_a_person(1, lambda what: f"Typed {what}")
    by_bots = " ".join(text for it in told.scenes for text, seat, _ in it.words if seat)
    assert all(f"Typed {what}" in by_bots for what in ("Organization", "Name", "where"))


@pytest.mark.parametrize("filler", ["{hero} {0} }{", "x" * 300, "ب" * 70])
def test_no_typed_words_can_stop_a_bot_or_make_a_suggestion_too_long(filler):
    assert story_with_a_person(2, lambda what: f"{what} {filler}"[:300]).epilogues
