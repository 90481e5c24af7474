"""Sets up a story in a few lines. Everyone's sheets are alike unless a test says otherwise."""

import pytest

import backroom
from backroom.testing import ScriptedChance
from tests.support.games import under_rules

NORTH, EAST, SOUTH, WEST = range(4)
HEADS, TAILS = 1, 2
LEADER = [1, 3, 1, 1, 4, 2]
HELPER = [3, 1, 0, 2, 1, 1]
STEALTH_AND_NETWORK = "attributes:stealth+network"


def character(name, attributes):
    return {
        "name": name,
        "title": "agent",
        "descriptors": ["Sly", "Tall"],
        "attributes": attributes,
    }


LATECOMER = character("Late", HELPER)


def sheet(seat, leader=LEADER, helpers=2):
    return {
        "name": f"Organization {seat}",
        "assets": [{"name": "the docks", "port": "dover"}, {"name": "the post", "port": "both"}],
        "characters": [character(f"Leader {seat}", leader)]
        + [character(f"Helper {seat}.{number}", HELPER) for number in range(1, helpers + 1)],
    }


class Table:
    """A game that waits for its sheets."""

    def __init__(self, players=4, rules_version=None, **options):
        self.game = backroom.load("miles", players, **options)
        if rules_version is not None:
            self.game = under_rules(rules_version, self.game)
        self.script = ScriptedChance(self.game, prompts=[1])
        self.state = self.game.new(chance=self.script)
        self.events = []

    def do(self, seat, *action_ids, value=None, **results):
        self.script.queue(**results)
        for action_id in action_ids:
            self.events += self.state.apply(seat, action_id, value).events
        assert self.script.unused() == {}
        return self

    def everyone(self, action_id):
        """All who are asked at this step, at once or in turn."""
        step = self.step
        while self.step == step:
            self.do(self.asked[0], action_id)
        return self

    def refusal(self, seat, action_id, value=None):
        before = self.state.save()
        with pytest.raises(backroom.IllegalAction) as refused:
            self.state.apply(seat, action_id, value)
        assert self.state.save() == before
        return str(refused.value)

    @property
    def asked(self):
        return self.state.to_act()

    @property
    def step(self):
        return self.view()["step"]

    def view(self, seat=None):
        return self.state.view(seat)

    def choices(self, seat):
        return [action.id for action in self.state.actions(seat)]

    def asides(self, seat):
        return [free.id for free in self.state.side_inputs(seat)]

    def character(self, seat, index=0):
        return self.view()["organizations"][seat]["characters"][index]

    def points(self):
        return [part["points"] for part in self.view()["scene"]["parts"]]

    def victories(self):
        return [each["victories"] for each in self.view()["organizations"]]

    def tagged(self, seat):
        return [asset["tagged"] for asset in self.view()["organizations"][seat]["assets"]]

    def debts(self):
        sizes = ("small", "big")
        return sorted(
            (it["debtor"], it["creditor"], sizes[it["is_big"]]) for it in self.view()["debts"]
        )

    def frame(self, target="target:1", own=0, calls=(), sent=None):
        """Up to the point where the scene is played, on Stealth and Network."""
        [framer] = self.asked
        if self.step == "choose_target":
            self.do(framer, target)
        self.do(framer, f"character:{own}").do(framer, "setting", value={"port": "dover"})
        self.do(framer, *(f"call:{call}" for call in calls))
        if self.step == "call_in_debts":
            self.do(framer, "pass")
        while self.step == "send_character":
            seat = self.asked[0]
            self.do(seat, f"character:{(sent or {}).get(seat, 0)}")
        return self.do(framer, STEALTH_AND_NETWORK)

    def contest(self, sides=None, caller=NORTH, **results):
        """Those with a side who are not yet in the scene join it with their Leader."""
        self.do(caller, "contest", value="the papers")
        for seat in sides or {}:
            if not self.view()["scene"]["parts"][seat]["present"]:
                self.do(seat, "character:0")
        self.script.queue(**results)
        for step, action in [
            ("last_chance", "pass"),
            ("choose_side", ""),
            ("reveal_side", "reveal"),
        ]:
            while self.step == step:
                seat = self.asked[0]
                self.events += self.state.apply(seat, action or f"side:{sides[seat]}").events
        assert self.script.unused() == {}
        return self

    def reward(self, status=None):
        """The winner gives this Status, and raises the first Attribute that it can."""
        [winner] = self.asked
        self.do(winner, "status", value=status) if status else self.do(winner, "pass")
        return self.do(winner, self.choices(winner)[0]) if self.step == "raise_attribute" else self

    def go_on(self):
        """Everyone is ready for what follows the scene, if that is being asked."""
        return self.everyone("go_ahead") if self.step == "between_scenes" else self

    def finish(self, status=None):
        """The winner's reward, and then whatever follows the scene."""
        return self.reward(status).go_on()


def doubt(table, seat, kind):
    """The seat objects to the one claim whose id begins with `kind`."""
    [claim] = [each["id"] for each in table.view(seat)["claims"] if each["id"].startswith(kind)]
    return table.do(seat, "object", value=claim)


def story(players=4, *, debts=(), leaders=None, statuses=None, victories=None, played=0, **options):
    """North is about to frame a scene. `statuses` is by seat and character."""
    table = Table(players, **options)
    saved = table.state.save()
    position = saved["position"]
    for seat in range(players):
        written = sheet(seat, (leaders or {}).get(seat, LEADER))
        written["victories"] = (victories or {}).get(seat, 0)
        for asset in written["assets"]:
            asset["tagged"] = False
        for index, each in enumerate(written["characters"]):
            each["statuses"] = (statuses or {}).get((seat, index), [])
        position["organizations"][seat] = written
    position["debts"] = [
        {"debtor": debtor, "creditor": creditor, "is_big": size == "big", "reason": "Old times."}
        for debtor, creditor, size in debts
    ]
    position |= {"step": "choose_target", "asked": [NORTH], "scenes_played": played}
    position["scene"]["framer"] = NORTH
    table.state = table.game.restore(saved).fork(table.script)
    return table
