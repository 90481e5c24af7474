"""Sets up a position in a few lines, with plain test cards and dice that follow a script."""

import csv
import shutil
from pathlib import Path

import pytest

import backroom
from backroom.games.auxiliary.sheets import SHEETS
from backroom.games.auxiliary.state.names import DECK_IDS, OPERATION_IDS
from backroom.testing import ScriptedChance
from tests.support.games import under_rules

TEST_CARDS = Path(__file__).parent / "cards"


class Table:
    """`seats` gives, for the first seats, what differs from the start: cells, hand, markers…"""

    def __init__(self, *seats, players=2, track=None, cards=TEST_CARDS, version=None, **options):
        game = backroom.load("auxiliary", players, cards=cards, **options)
        self.game = under_rules(version or game.rules_version, game)
        self.names = list(self.game.reference()["cards"])
        self.script = ScriptedChance(self.game, factions=range(players))
        saved = self.game.new(chance=self.script).save()
        position = saved["position"]
        position["track"] = track or position["track"]
        for faction, changes in zip(position["factions"], seats, strict=False):
            self._arrange(position, faction, dict(changes))
        self.state = self.game.restore(saved).fork(self.script)
        self.events = []

    def _arrange(self, position, faction, changes):
        for name in changes.pop("hand", []):
            index = self.names.index(name)
            next(deck for deck in position["decks"] if index in deck["pile"])["pile"].remove(index)
            faction["hand"].append(index)
        for location, count in changes.pop("markers", {}).items():
            areas = [*OPERATION_IDS, *self.game.reference()["locations"]]
            faction["markers"][areas.index(location)] = count
        cells = faction["ready"] + faction["sleepers"] + faction["spare"]
        faction.update(changes)
        faction["spare"] = cells - faction["ready"] - faction["sleepers"]

    @property
    def asked(self):
        return self.state.to_act()[0]

    def choices(self):
        return [action.id for action in self.state.actions(self.asked)]

    def choose(self, *action_ids, **results):
        """Take actions for whoever is asked. They must use up exactly these dice and draws."""
        for stream, values in results.items():
            if stream in DECK_IDS:
                names = [f"Enemy {value}" if stream == "enemy" else value for value in values]
                results[stream] = [self.names.index(name) for name in names]
        self.script.queue(**results)
        for action_id in action_ids:
            self.events += self.state.apply(self.asked, action_id).events
        assert self.script.unused() == {}
        return self

    def place(self, *spots):
        return self.choose(*(f"place:{spot}" for spot in spots))

    def pass_turn(self):
        """Place the remaining cells on Propaganda, and decline everything to the turn's end."""
        turn = self.view()["turn"]
        while not self.state.is_over and self.view()["turn"] == turn:
            self.choose(
                next(id for id in self.choices() if id.startswith(("place:propa", "decline")))
            )
        return self

    def refusal(self, action_id):
        before = self.state.save()
        with pytest.raises(backroom.IllegalAction) as refused:
            self.state.apply(self.asked, action_id)
        assert self.state.save() == before
        return str(refused.value)

    def view(self, seat=None):
        return self.state.view(seat)

    def faction(self, seat=0):
        return self.view()["factions"][seat]

    def cells(self, seat=0):
        """Active cells in hand, sleepers and spare tokens."""
        return tuple(self.faction(seat)[place] for place in ("ready", "sleepers", "spare"))

    def hand(self, seat=0):
        return self.view(seat)["hand"]

    def scores(self):
        return [faction["influence"] for faction in self.view()["factions"]]

    def track(self):
        return self.view()["track"]["space"]

    def discards(self, deck, seat=None):
        return self.view(seat)["decks"][deck]["seen_discards"]

    def happened(self, kind):
        return [event.data for event in self.events if event.kind == kind]

    def enemies_faced(self):
        """The number to beat, for each roll."""
        return [roll["mission"]["number"] for roll in self.happened("mission_roll")]


def at_the_airport(hand=(), *, cells=1, rival=None, markers=None, own=None, **more):
    """Seat 0 is about to act at the Airport. Seat 1 waits at the Internment Camp."""
    mine = {"hand": hand, "ready": cells, "markers": markers or {}, **(own or {})}
    table = Table(mine, rival or {}, **more)
    return table.place("airport", "internment_camp", *["airport"] * (cells - 1))


def edited_cards(folder, sheet, old, new):
    """The test cards, with one change."""
    cards = shutil.copytree(TEST_CARDS, folder / "cards")
    file = cards / f"{sheet}.csv"
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))
    return cards


def with_sheets(folder, **sheets):
    """The test cards, with these rows added to a deck or in place of any other sheet."""
    cards = shutil.copytree(TEST_CARDS, folder / "cards", dirs_exist_ok=True)
    for sheet in SHEETS:
        if sheet.name in sheets:
            file = cards / f"{sheet.name}.csv"
            lines = file.read_text().splitlines() if sheet.name in DECK_IDS else []
            with file.open("w", newline="", encoding="utf-8") as opened:
                writer = csv.DictWriter(opened, [column.name for column in sheet.columns])
                writer.writeheader()
                writer.writerows([*csv.DictReader(lines), *sheets[sheet.name]])
    return cards


def says(belongs_to, does, amount="", condition="", **parts):
    """A row of the effects sheet."""
    return {"belongs_to": belongs_to, "does": does, "amount": amount, "if": condition, **parts}


def custom(name, **columns):
    return {"name": name, "copies": 2, "effect": "custom", **columns}
