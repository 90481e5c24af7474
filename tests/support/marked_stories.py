"""Seeded stories of 20.6 Miles in which each field that a person types holds a word of its own."""

import json
import random
import re

import backroom
from backroom.bots import find_bot
from backroom.core.game import game_from_setup
from backroom.core.generator import seeded
from backroom.core.state import ask_bot, bots_remark

MARKER = re.compile(r"zq[a-z]{2}x", re.IGNORECASE)
NOT_TYPED = ("port", "attributes", "to")
LONG_PLACE = "at the far end of the longest and the least frequented of all the quays in the town"


def markers_in(anything):
    text = anything if isinstance(anything, str) else json.dumps(anything)
    return {found.lower() for found in MARKER.findall(text)}


class MarkedStory:
    """The last seat is a bot, who talks. The people also reword, undo, object and narrate."""

    def __init__(self, players, rules_version, seed, end_condition=1):
        game = backroom.load("miles", players, end_condition=end_condition, supporting_characters=1)
        self.game = game_from_setup(game.setup() | {"rules_version": rules_version})
        self.seats = ["human"] * (players - 1) + ["heuristic"]
        self.state = self.game.new(seed=seed)
        self.markers = []
        self._dice = random.Random(seed)
        self._bot = find_bot(game.definition, "heuristic")(seeded(seed, "bot"))

    def play(self, until=lambda view: False):
        while not self.state.is_over and not until(self.state.view(None)):
            seat = self._dice.choice(self.state.to_act())
            if self.seats[seat] == "human":
                self._answer(seat)
                self._speak_out_of_turn(seat)
            else:
                self._remark(seat, None)
                self._remark(seat, self.state.apply(seat, ask_bot(self.state, self._bot, seat)))
        return self

    def _remark(self, seat, after):
        if remark := bots_remark(self.state, seat, after):
            self.state.apply(seat, *remark)

    def _marked(self, value, key=""):
        if key in NOT_TYPED:
            return value
        if isinstance(value, dict):
            return {name: self._marked(part, name) for name, part in value.items()}
        if isinstance(value, list):
            return [self._marked(part) for part in value]
        first, second = (chr(ord("a") + place) for place in divmod(len(self.markers), 26))
        marker = f"zq{first}{second}x"
        self.markers.append(marker)
        forms = [marker, marker.title(), f"A {marker} of note.", f"the Old {marker.title()}"]
        if key == "where":
            forms += [
                f"In a {marker}",
                f"a {marker}, {LONG_PLACE}",
                f"Under an {marker} {LONG_PLACE}",
            ]
        return self._dice.choice(forms)

    def _answer(self, seat):
        state, dice = self.state, self._dice
        action = dice.choice(state.actions(seat))
        if not action.fills or (action.fills != "sheet" and dice.random() < 0.2):
            state.apply(seat, action)
            return
        value = action.value
        if action.fills == "sheet" and seat == 0:
            value = value | {"characters": value["characters"][:1]}
        state.apply(seat, action.fills, self._marked(value))
        if action.fills != "sheet" and state.move_to_undo(seat) and dice.random() < 0.3:
            state.undo(seat)

    def _speak_out_of_turn(self, seat):
        state, dice = self.state, self._dice
        offered = {free.id for free in state.side_inputs(seat)}
        chosen = dice.choice(["narrate", "say", "reword", "object", *[None] * 12])
        if "add_character" in offered:
            helper = {"name": "", "title": "", "descriptors": ["", ""]}
            state.apply(
                seat, "add_character", self._marked(helper | {"attributes": [3, 2, 1, 1, 1, 0]})
            )
        elif chosen == "reword" and chosen in offered:
            state.apply(seat, chosen, self._reworded(state.view(seat)["organizations"][seat]))
        elif chosen == "object" and chosen in offered:
            state.apply(seat, chosen, dice.choice(state.view(seat)["claims"])["id"])
        elif chosen in offered:
            state.apply(seat, chosen, self._marked(""))

    def _reworded(self, sheet):
        characters = [
            {key: each[key] for key in ("name", "title", "descriptors")}
            for each in sheet["characters"]
        ]
        self._dice.choice(characters)["name"] = self._marked("")
        assets = [{"name": each["name"], "port": each["port"]} for each in sheet["assets"]]
        return {"name": sheet["name"], "assets": assets, "characters": characters}
