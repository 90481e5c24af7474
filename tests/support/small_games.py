"""Small games whose right play is known, written with `backroom.authoring`."""

import os
from pathlib import Path

from backroom.authoring import Action, Option, Outcome, Rules, define
from backroom.core.game import Game


class Poker(Rules):
    """Two players ante a chip and bet on one hidden card. A score is the chips won or lost."""

    DECK = ()
    RAISES = ()
    """The size of a raise in each round. A shared card comes before the second."""
    MOST_RAISES = 0

    def begin(self):
        self.deck = list(self.DECK)
        self.hands = [[self.draw(self.deck, seen_by=seat)] for seat in range(2)]
        self.shared = []
        self.stakes = [1, 1]
        self.rounds = [[]]
        self.winners = None

    def to_act(self):
        return [] if self.winners else [len(self.rounds[-1]) % 2]

    def task(self, seat):
        return "bet"

    def actions(self, seat):
        names = ["fold"] * (self.stakes[seat] < max(self.stakes)) + ["call"]
        names += ["raise"] * (self.rounds[-1].count("raise") < self.MOST_RAISES)
        return [Action(name, name.title()) for name in names]

    def apply(self, seat, action_id):
        self.rounds[-1].append(action_id)
        if action_id == "fold":
            self.winners = [1 - seat]
            return
        raised = self.RAISES[len(self.rounds) - 1] if action_id == "raise" else 0
        self.stakes[seat] = max(self.stakes) + raised
        if action_id == "call" and len(self.rounds[-1]) > 1:
            self.end_the_round()

    def end_the_round(self):
        if len(self.rounds) < len(self.RAISES):
            self.shared.append(self.draw(self.deck))
            self.rounds.append([])
            return
        strengths = [(hand == self.shared, hand) for hand in self.hands]
        self.winners = [seat for seat in range(2) if strengths[seat] == max(strengths)]

    def view(self, seat):
        hand = None if seat is None else self.hands[seat]
        return {"hand": hand, "shared": self.shared, "rounds": self.rounds}

    def redeal(self, seat, dealer):
        dealer.shuffle_together(self.deck, *[self.hands[it] for it in range(2) if it != seat])

    def outcome(self):
        if not self.winners:
            return None
        pot = 0 if len(self.winners) == 2 else self.stakes[1 - self.winners[0]]
        scores = [pot if seat in self.winners else -pot for seat in range(2)]
        return Outcome(self.winners, scores, "The hand is over.")


class Kuhn(Poker):
    DECK, RAISES, MOST_RAISES = (0, 1, 2), (1,), 1


class Leduc(Poker):
    DECK, RAISES, MOST_RAISES = (0, 0, 1, 1, 2, 2), (2, 4), 2


class Pennies(Rules):
    """Both choose in secret, and the first seat wants a match. Two heads pay it 2, and tails 1.

    Each should choose heads 2 times in 5.
    """

    def begin(self):
        self.faces = [None, None]

    def to_act(self):
        return [seat for seat in range(2) if self.faces[seat] is None]

    def task(self, seat):
        return "choose a face"

    def actions(self, seat):
        return [Action(face, face.title(), secret=True) for face in ("heads", "tails")]

    def apply(self, seat, action_id):
        self.faces[seat] = action_id

    def view(self, seat):
        return {
            "chosen": [face if at == seat else bool(face) for at, face in enumerate(self.faces)]
        }

    def redeal(self, seat, dealer):
        for other in range(2):
            if other != seat and self.faces[other]:
                self.faces[other] = dealer.choose(["heads", "tails"])

    def outcome(self):
        if self.to_act():
            return None
        won = {("heads", "heads"): 2, ("tails", "tails"): 1}.get(tuple(self.faces), -1)
        return Outcome([int(won < 0)], [won, -won], "Both are shown.")


class Wager(Rules):
    """The first seat takes a sure point, or a throw that wins 10 a third of the time or loses 1."""

    def begin(self):
        self.won = None

    def to_act(self):
        return [0] if self.won is None else []

    def task(self, seat):
        return "settle or throw"

    def actions(self, seat):
        return [Action("settle", "Settle"), Action("throw", "Throw")]

    def apply(self, seat, action_id):
        self.won = 1 if action_id == "settle" else 10 if self.roll(3) == 1 else -1

    def view(self, seat):
        return {}

    def outcome(self):
        if self.won is None:
            return None
        return Outcome([int(self.won < 0)], [self.won, -self.won], "It is settled.")


class Dash(Rules):
    """Each seat walks 1 or throws a die, twice. The furthest wins, and walking is always worse."""

    def begin(self):
        self.spaces = [int(self.options["head_start"]), 0]
        self.moves = 0

    def to_act(self):
        return [self.moves % 2] if self.moves < 4 else []

    def task(self, seat):
        return "walk or throw"

    def actions(self, seat):
        return [Action("walk", "Walk"), Action("throw", "Throw")]

    def apply(self, seat, action_id):
        self.spaces[seat] += 1 if action_id == "walk" else self.roll(6)
        self.moves += 1

    def view(self, seat):
        return {"spaces": self.spaces, "moves": self.moves}

    def scores(self):
        return self.spaces

    def outcome(self):
        if self.to_act():
            return None
        winners = [seat for seat in range(2) if self.spaces[seat] == max(self.spaces)]
        return Outcome(winners, list(self.spaces), "The dash is over.")


class Timid:
    """A bot for `Dash` with a bad habit: it walks whenever it is behind."""

    def choose(self, turn):
        spaces = turn.view["spaces"]
        return "walk" if spaces[turn.seat] < max(spaces) else "throw"


class Broken:
    def choose(self, turn):
        raise RuntimeError("It must not be asked.")


def _defined(rules, name, **more):
    return define(rules, name=name, title=name.title(), summary="", credit="", **more)


KUHN = _defined(Kuhn, "kuhn", plays_for="score")
LEDUC = _defined(Leduc, "leduc", plays_for="score")
PENNIES = _defined(Pennies, "pennies", plays_for="score")
WAGER = _defined(Wager, "wager", plays_for="score")
WAGER_TO_WIN = _defined(Wager, "wager_to_win")
DASH = _defined(
    Dash,
    "dash",
    options=[
        Option("colours", 1, "Colours of the track, which no rule reads.", low=1, high=3),
        Option("head_start", 0, "Spaces that the first seat starts with.", low=0, high=6),
    ],
)


def game_of(definition, players=2):
    return Game(definition, players, {}, {})


def installed_in(folder):
    """The environment of a process in which these games are installed."""
    metadata = folder / "small_games-1.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text("Name: small-games\nVersion: 1\n")
    entries = [f"{it.name} = {__name__}:{it.name.upper()}" for it in (KUHN, DASH, WAGER)]
    (metadata / "entry_points.txt").write_text("\n".join(["[backroom.games]", *entries]))
    paths = [str(folder), str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")]
    return {"PYTHONPATH": os.pathsep.join(filter(None, paths))}
