"""20.6 Miles for a browser: plain positions, crowded ones with long names, and its forms."""

import random

import backroom
from backroom.core.events import Event
from tests.support.games import under_rules
from tests.support.server import stored_table

LONG_STAKES = "who is aboard when the last boat pulls away, and who is left on the quay."
MOST_STORIES = 50
INTERRUPTED = {"answer_objection": "insist", "judge_objection": "allow", "agree_to_end": "play_on"}


def _plainest(ids):
    """A pass, unless there are words to give; or else the first."""
    return "pass" if "pass" in ids and "ready:0" not in ids else ids[0]


def play_to(game, step):
    """Everyone passes if they may, and else takes the first action. Seat 0 frames against 1."""
    state = game.new(seed=1)
    while state.view(None)["step"] != step:
        seat = state.to_act()[0]
        state.apply(seat, _plainest([action.id for action in state.actions(seat)]))
    return state


def table_at(server, step, players=3, pace="instant", rules_version=None, **options):
    game = backroom.load("miles", players, **options)
    if rules_version is not None:
        game = under_rules(rules_version, game)
    return stored_table(server, game, play_to(game, step), ["human"] * players, pace)


def asked(table):
    """The first seat that the table waits for."""
    return table.read()["waiting_for"][0]["seat"]


def play_on_to(table, step):
    """As `play_to` does, at a live table. It makes one move at least."""
    while True:
        seat = asked(table)
        table.play(seat, _plainest([it["id"] for it in table.read(seat)["decision"]["actions"]]))
        if table.read()["view"]["step"] == step:
            return table


def told(table, kind):
    return [event["words"][-1] for event in table.read(after=-1)["events"] if event["kind"] == kind]


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def field(page, name):
    return page.locator("dialog").get_by_label(name, exact=True)


def _with_long_names(sheet):
    sheet["name"] += " of the Two Shores and the Waters between"
    for character in sheet["characters"]:
        character["name"] += " de la Tour-Maubourg"
    return sheet


def _play(state, seat, dice):
    actions, step = state.actions(seat), state.view(seat)["step"]
    action = dice.choice(actions)
    if step in INTERRUPTED:
        state.apply(seat, INTERRUPTED[step])
    elif action.fills == "sheet":
        state.apply(seat, "sheet", _with_long_names(action.value))
    elif action.fills == "contest":
        state.apply(seat, "contest", LONG_STAKES)
    else:
        state.apply(seat, action)


def _interrupt(state, seat, dice):
    offered = {free.id for free in state.side_inputs(seat)}
    chosen = dice.choice(["narrate", "object", "pause", "propose_ending", *[None] * 4])
    if chosen == "narrate":
        state.apply(seat, chosen, "The lamp gutters, and somebody on the stair stops climbing.")
    elif chosen == "object" and chosen in offered:
        state.apply(seat, chosen, state.view(seat)["claims"][0]["id"])
    elif chosen in offered:
        state.apply(seat, chosen, True)


def _crowding(state, seat):
    scene = state.view(seat)["scene"] or {"parts": []}
    actions = state.actions(seat)
    words = sum(len(action.detail.get("note", "")) for action in actions)
    return len(actions), sum(bool(part["present"]) for part in scene["parts"]), words


def first_position(players, is_wanted):
    """A game, a state and its asked seat, from random stories with long names."""
    game = backroom.load("miles", players)
    for seed in range(MOST_STORIES):
        state, dice = game.new(seed=seed), random.Random(seed)
        while not state.is_over:
            seat = state.to_act()[0]
            if is_wanted(state.view(seat), state.actions(seat)):
                return game, state, seat
            _play(state, seat, dice)
    raise AssertionError("No story came to such a position.")


def crowded_positions(players, seeds):
    """The game; and by step, the state and the seat at which there was most to show."""
    game = backroom.load("miles", players)
    most, found = {}, {}
    for seed in seeds:
        state, dice = game.new(seed=seed), random.Random(seed)
        while not state.is_over:
            seat = state.to_act()[0]
            step, crowding = state.view(seat)["step"], _crowding(state, seat)
            if crowding > most.get(step, ()):
                most[step], found[step] = crowding, (state.clone(), seat)
            _play(state, seat, dice)
            if not state.is_over:
                _interrupt(state, dice.randrange(players), dice)
    return game, found


def passage(number):
    """As long as a passage may be. Some of its characters take several bytes."""
    return f"Passage {number}. {'La marée monte — à Douvres. ' * 150}"[:3999] + "."


def long_story(server, passages, secret=""):
    """A table in its first scene, at which the seats have narrated in turn.

    With each passage, seat 0 alone is told the `secret`.
    """
    game = backroom.load("miles", 3)
    state = play_to(game, "play_scene")
    for number in range(passages):
        entry = state.apply(number % 3, "narrate", passage(number))
        if secret:
            entry.events.append(Event("whisper", [secret], {}, audience=[0]))
    return stored_table(server, game, state, ["human"] * 3)
