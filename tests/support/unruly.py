"""Players who do all that a table allows, at random: side inputs, words and paths of their own,
undo and resignation. They know only what a seat is shown."""

import os
from collections import Counter
from contextlib import suppress

from backroom import IllegalAction
from backroom.core.history import RESIGN, UNDO
from backroom.games.miles.state.config import SUPPORTING_SPREAD

AT_LEAST = int(os.environ.get("UNRULY_GAMES", "0"))
SEED = os.environ.get("UNRULY_SEED", "0")
BRIEF = {
    "auxiliary": {"max_turns": 5, "starting_cells": 2, "cards_kept": 2},
    "miles": {"end_condition": 3},
    "smugglers": {"max_turns": 1, "crew": 3, "initiative_counters": 1},
}
"""Options for games that are short, but have room for every side input."""

_MOST_GAMES_TO_USE_EVERYTHING = 30
_WORDS = [
    "Rain on the window",
    "the old ferry.",
    "<b>bold</b> & *starred* #1 [a](b) `c` $x$ \\ {d} %s",
    "Émigré « d'Artois »",
    "港の灯 🕯",
    "?",
    "a",
    "a very long name that goes on and on until the form has no room left for more",
]
_PASSAGES = [*_WORDS, "One line.\n\n# And another", "She waits. " * 100]
_MAY_BE_BLANK = ("contest", "setting")
_CHANCE_OF_A_NEW_ASIDE = 0.5
"""Of a side input that has not yet been used at this step of the game."""
_CHANCE_OF_AN_ASIDE = 0.1
_CHANCE_OF_UNDO = 0.15
_CHANCE_OF_OWN_VALUE = 0.4
_CHANCE_OF_AGREEING = 0.3
"""A proposal that everyone agrees to ends the game."""
_MOST_MOVES = 5000


def _reworded(value, dice):
    """The same form with other words in it, and with each distance or place a little off."""
    if isinstance(value, dict):
        fixed = ("port", "give_to")
        return {key: it if key in fixed else _reworded(it, dice) for key, it in value.items()}
    if isinstance(value, list):
        return [_reworded(it, dice) for it in value]
    if isinstance(value, float):
        return round(value + dice.uniform(-0.3, 0.3), 2) if dice.random() < 0.5 else value
    return dice.choice([value, dice.choice(_WORDS)]) if isinstance(value, str) else value


def _own_value(action, dice):
    value = _reworded(action["value"], dice)
    if action["fills"] == "sheet":  # so that there is room to add a character later
        del value["characters"][dice.randint(1, 2) :]
    elif action["fills"] in _MAY_BE_BLANK and dice.random() < 0.3:
        return "" if isinstance(value, str) else {"port": value["port"]}
    return value


def _own_sheet(view, dice):
    sheet = view["organizations"][view["seat"]]
    words = ("name", "title", "descriptors")
    written = {
        "name": sheet["name"],
        "assets": [{"name": it["name"], "port": it["port"]} for it in sheet["assets"]],
        "characters": [{key: it[key] for key in words} for it in sheet["characters"]],
    }
    return _reworded(written, dice)


def _new_character(_view, dice):
    attributes = dice.sample(SUPPORTING_SPREAD, len(SUPPORTING_SPREAD))
    name, title, *descriptors = dice.choices(_WORDS, k=4)
    return {"name": name, "title": title, "descriptors": descriptors, "attributes": attributes}


def _confirmed(_view, _dice):
    return True


SIDE_INPUTS = {
    "auxiliary": {},
    "miles": {
        "narrate": lambda _, dice: dice.choice(_PASSAGES),
        "say": lambda _, dice: dice.choice(_PASSAGES),
        "reword": _own_sheet,
        "add_character": _new_character,
        "step_in": lambda view, dice: dice.choice(view["ways_to_step_in"])["id"],
        "object": lambda view, dice: dice.choice(view["claims"])["id"],
        "pause": _confirmed,
        "go_on": _confirmed,
        "propose_ending": _confirmed,
    },
    "smugglers": {"concede": _confirmed},
}
"""How to make up a value for each. A side input that is offered and not listed is a `KeyError`."""


class AtState:
    """Seats that play on a `State`."""

    def __init__(self, state, players):
        self.state = state
        self.people = range(players)

    def awaited(self):
        """Nobody, once the game is over."""
        return self.state.to_act()

    def resigned(self):
        return self.state.resigned()

    def view(self, seat):
        return self.state.view(seat)

    def actions(self, seat):
        return [action.to_json() for action in self.state.actions(seat)]

    def side_inputs(self, seat):
        return [free.id for free in self.state.side_inputs(seat)]

    def can_undo(self, seat):
        return self.state.move_to_undo(seat) is not None

    def send(self, seat, action, value=None):
        """Whether it was done. A refusal by the rules raises `IllegalAction`."""
        self.state.apply(seat, action, value)
        return True


class AtTable:
    """Seats that play over HTTP. The server's bots play the others, and any that resign."""

    def __init__(self, table):
        self.table = table
        self.people = list(table.tokens)
        self._seen = {}

    def awaited(self):
        def people_in(seen):
            waiting = {asked["seat"] for asked in seen["waiting_for"]}
            return sorted(waiting & set(self.people) - set(seen["resigned"]))

        first, *others = self.people
        while True:
            latest = self.table.wait_until(lambda seen: seen["outcome"] or people_in(seen), first)
            self._seen = {first: latest} | {seat: self.table.read(seat) for seat in others}
            if all(seen["moves"] == latest["moves"] for seen in self._seen.values()):
                return people_in(latest)

    def resigned(self):
        return self._seen[self.people[0]]["resigned"]

    def view(self, seat):
        return self._seen[seat]["view"]

    def actions(self, seat):
        return self.decision(seat)["actions"]

    def decision(self, seat):
        return self._seen[seat]["decision"]

    def side_inputs(self, seat):
        return [free["id"] for free in self._seen[seat]["side_inputs"]]

    def can_undo(self, seat):
        return self._seen[seat]["undo"] is not None

    def send(self, seat, action, value=None):
        """It is not done if a bot has meanwhile moved the game on."""
        seen = self._seen[seat]
        if action == UNDO:
            reply = self.table.post("/undo", seat, move=seen["undo"])
        elif action == RESIGN:
            reply = self.table.post("/resign", seat)
        else:
            reply = self.table.send(
                seat, (self.decision(seat) or {}).get("id"), action, value=value
            )
        assert reply.status_code in (200, 400, 409), reply.text
        if reply.status_code != 200 and self.table.read()["moves"] == seen["moves"]:
            raise IllegalAction(reply.json()["detail"])
        return reply.status_code == 200


class UnrulyPlayers:
    """They play one game after another. `done` counts each side input, undo and resignation."""

    def __init__(self, name, dice, agrees=True):
        """Unless it `agrees` to some proposals, a game goes on to its natural end."""
        self._side_inputs = SIDE_INPUTS.get(name, {})
        self._dice = dice
        self._tried = set()
        self._agrees = agrees
        self._lengths = []
        self.done = Counter()

    def unused(self):
        return {*self._side_inputs, UNDO, RESIGN} - set(self.done)

    def moves(self, seats):
        """Play to the end, and yield after each move. In every second game one or two resign."""
        dice, lengths = self._dice, self._lengths
        resign_at = dice.choices(range(lengths[-1]), k=2) if len(lengths) % 2 else []
        for move in range(_MOST_MOVES):
            awaited = seats.awaited()
            if not awaited:
                lengths.append(move)
                return
            playing = [seat for seat in seats.people if seat not in seats.resigned()]
            undoers = [seat for seat in playing if seats.can_undo(seat)]
            if move in resign_at:
                self._do(seats, dice.choice(playing), RESIGN)
            elif undoers and dice.random() < _CHANCE_OF_UNDO:
                self._do(seats, undoers[0], UNDO)
            elif aside := self._aside(seats, playing):
                self._do(seats, *aside)
            else:
                self._answer(seats, dice.choice(awaited))
            yield
        raise AssertionError("The game does not end.")

    def _do(self, seats, seat, action, value=None):
        if seats.send(seat, action, value):
            self.done[action] += 1

    def _aside(self, seats, playing):
        dice = self._dice
        offered = [(seat, free) for seat in playing for free in seats.side_inputs(seat)]
        if not offered:
            return None
        step = seats.view(playing[0])["step"]
        new = [(seat, free) for seat, free in offered if (step, free) not in self._tried]
        if dice.random() >= (_CHANCE_OF_A_NEW_ASIDE if new else _CHANCE_OF_AN_ASIDE):
            return None
        among = new or offered
        [(seat, free)] = dice.choices(among, [1 / (1 + self.done[free]) for _, free in among])
        self._tried.add((step, free))
        return seat, free, self._side_inputs[free](seats.view(seat), dice)

    def _answer(self, seats, seat):
        dice, actions = self._dice, seats.actions(seat)
        if not self._agrees or dice.random() >= _CHANCE_OF_AGREEING:
            actions = [action for action in actions if action["id"] != "agree"]
        action = dice.choice(actions)
        if "fills" in action and dice.random() < _CHANCE_OF_OWN_VALUE:
            with suppress(IllegalAction):  # such as a path that now crosses a wall
                seats.send(seat, action["fills"], _own_value(action, dice))
                return
        seats.send(seat, action["id"])


def new_state(game, dice):
    """A very brief game can be over before anyone has moved."""
    while (state := game.new(seed=dice.getrandbits(32))).is_over:
        pass
    return state


def until_all_is_used(players):
    """Yield for each game to play. It fails if a side input, undo or resigning stays unused."""
    for number in range(max(AT_LEAST, _MOST_GAMES_TO_USE_EVERYTHING)):
        if number >= AT_LEAST and not players.unused():
            return
        yield number
    assert players.unused() == set()
