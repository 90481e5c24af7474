"""Sets up a position in a few lines, on an open yard with one building in its middle.

The building covers 16 to 20 across and 18 to 22 down. The Coracle starts at 18 across.
"""

from pathlib import Path

import pytest

import backroom
from backroom.core.game import game_from_setup
from backroom.games.smugglers.geometry.sizes import SMALL
from backroom.testing import ScriptedChance

YARD = Path(__file__).parent / "yard"
BASES = 2 * SMALL
"""Between the centres of two small bases that touch."""
BANK = 3 + SMALL
"""The `y` of a small base at the water's edge."""
COMBAT = -1
UP, DOWN = 2, 1


def load(players=2, version=None, **options):
    """The game under a version of the rules, or under the newest."""
    game = backroom.load("smugglers", players, **options)
    return game if version is None else game_from_setup(game.setup() | {"rules_version": version})


def name_of(model):
    """Of a model in a saved position."""
    return f"{'ABCDEFW'[model['seat']]}{model['number']}"


class Table:
    """Seat 0's counter has just been drawn.

    `models` gives places, or changes with `at` among them, by name. A Watch that is not named is
    left out of the game unless `whole_watch`, and a smuggler that is not named is off the table.
    """

    def __init__(
        self, models=None, *, players=2, whole_watch=False, board=None, version=None, **options
    ):
        self.game = load(players, version, **{"cards": YARD, **options})
        self.script = ScriptedChance(self.game, bag=[0])
        saved = self.game.new(chance=self.script).save()
        position = saved["position"]
        models = models or {}
        kept = []
        for model in position["models"]:
            name = name_of(model)
            changes = models.get(name, {})
            model.update(changes if isinstance(changes, dict) else {"at": changes})
            model["at"] = model["at"] and [float(number) for number in model["at"]]
            if whole_watch or name in models or name[0] != "W":
                kept.append(model)
        position.update(models=kept, **board or {})
        self.state = self.game.restore(saved).fork(self.script)
        self.events = []

    @property
    def asked(self):
        return self.state.to_act()[0]

    def choices(self):
        return [action.id for action in self.state.actions(self.asked)]

    def inputs(self):
        return [free.id for free in self.state.decision(self.asked).inputs]

    def do(self, action_id, value=None, seat=None, **results):
        """It must use up exactly these results. Further counters drawn are seat 1's."""
        self.script.queue(**results)
        self.script.queue(bag=[1])
        self.events += self.state.apply(
            self.asked if seat is None else seat, action_id, value
        ).events
        assert self.script.unused() in ({}, {"bag": [1]})
        self.script.forget()
        return self

    def activate(self, *names):
        for name in names:
            self.do(f"activate:{name}")
        return self.do("pass") if self.view()["step"] == "name_friend" else self

    def combat(self, **results):
        """Let the counter go, and draw a Combat Counter."""
        return self.do("pass", bag=[COMBAT], **results)

    def refusal(self, action_id, value=None):
        before = self.state.save()
        with pytest.raises(backroom.IllegalAction) as refused:
            self.state.apply(self.asked, action_id, value)
        assert self.state.save() == before
        return str(refused.value)

    def view(self, seat=None):
        return self.state.view(seat)

    def model(self, name):
        view = self.view()
        return next(model for model in view["smugglers"] + view["watch"] if model["name"] == name)

    def is_at(self, name, x, y):
        return self.model(name)["at"] == pytest.approx([x, y], abs=2e-3)

    def happened(self, kind):
        return [event.data for event in self.events if event.kind == kind]


def acting(at=(10, 30), others=None, **more):
    """A1 has been activated alone."""
    return Table({"A1": at, **(others or {})}, **more).activate("A1")
