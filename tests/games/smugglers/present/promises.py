"""Reads each suggestion's label as a player would, plays it, and compares the two.

It knows only the labels' words, the view and the events, and measures with shapely. Words that it
cannot read are a fault too, so that no promise goes unchecked.

The tests play a few games. For more: python -m tests.games.smugglers.present.promises FIRST LAST
"""

import random
import re
import sys
from collections import Counter
from itertools import islice

import backroom
from tests.games.smugglers.present.aftermath import Aftermath, Docks

SETUPS = [
    (2, {}),
    (2, {"preset": "revised", "abilities": "on", "coracle_start": "beached"}),
    (3, {"preset": "larger_forces", "abilities": "on", "map": "customs_yard"}),
    (4, {"preset": "wide_table", "abilities": "on", "crew_fights": "off"}),
    (2, {"map": "the_ropewalk", "abilities": "on", "coracle_wariness": 0, "deliveries": 4}),
    (6, {"crew": 3, "spotted_move": 1, "coracles": 3, "coracle_wariness": 3}),
    (3, {"map": "generated", "starting_contraband": 2, "carrying_limit": 3, "deliveries": 7}),
]
_STEPS_ON_THE_MAP = ("act", "throw", "hook", "step_away")
_TURNS = 14
_INCHES = r"(\d+\.\d|under 0\.1) in"
_NAME = r"([A-FW]\d+)"
_WAYS = {
    "Move Cautiously": "moves cautiously",
    "Move": "moves",
    "Stash the Goods": "runs with the goods",
    "Hide": "hides",
    "Nonchalant Walk": "strolls",
    "Make Some Noise": "makes some noise",
    "Step away": "steps away",
}
"""Each way of moving, and the log's verb for it."""
_FIRST_EVENTS = {
    "Let the counter go": ["pass"],
    "Hold back": ["pass"],
    "Say nothing": ["silent"],
    "Recast": ["recast"],
    "Keep this cast": ["held", "released", "no_trouble"],
    "Take No Trouble": ["no_trouble"],
    "Stay Spotted": ["released"],
}


def _is_shown_as(shown, distance):
    if shown == "under 0.1":
        return 0 < distance < 0.1
    return float(shown) > 0 and abs(float(shown) - distance) < 0.055


class Reading:
    """`broken` has the words that were untrue. `told` has the facts that the label gave."""

    def __init__(self, label, seen):
        self.seen, self.told, self.broken, self.kinds = seen, Counter(), [], []
        heading, _, result = label.partition(": ")
        way = next((it for it in _WAYS if heading.startswith(it)), None)
        if way:
            self._judge(way, way, seen.has_said(_WAYS[way]))
            heading = heading.removeprefix(way).strip()
        self._meaning_of = self._meanings()
        for words in filter(None, [*heading.split(", "), *result.split(", ")]):
            self._read(words)

    def _judge(self, words, kind, is_true):
        self.kinds.append(kind)
        if not is_true:
            self.broken.append(words)

    def _read(self, words):
        for pattern, test in self._meaning_of.items():
            if found := re.fullmatch(pattern, words):
                return self._judge(words, pattern, test(*found.groups()))
        return self.broken.append(f"{words} (which cannot be read)")

    def _tells(self, *fact, times=1):
        self.told[fact] += int(times)
        return self.seen.facts[fact] >= int(times)

    def _moves(self, piece, shown):
        return self._tells("moves", piece) and _is_shown_as(shown, self.seen.travelled[piece])

    def _meanings(self):
        """What each phrase promises."""
        seen, me, tells = self.seen, self.seen.actor, self._tells
        has = lambda *fact: seen.facts[fact] > 0  # noqa: E731
        return {
            # Where it goes
            _INCHES: lambda shown: self._moves(me, shown),
            "on the spot": lambda: not has("moves", me),
            "(?:towards|on the way to) the Coracle": lambda: seen.nears(seen.quaysides()),
            "towards loose Contraband": lambda: seen.nears(seen.view["contraband"]),
            f"towards {_NAME}": lambda name: seen.nears([seen.places[name]]),
            f"into {_NAME}'s way": seen.is_ahead_of,
            "towards the river": lambda: seen.shift()[1] < 0,
            "inland": lambda: seen.shift()[1] > 0,
            "to the (left|right)": lambda side: (seen.shift()[0] < 0) == (side == "left"),
            "up the (left|right) side": lambda side: seen.side() == side,
            "entering (.+)": lambda part: seen.entry() == part,
            "(?:away )?from the Watch": seen.is_further_from_watch,
            "keeping to cover|out of sight": lambda: False in seen.sightings(),
            "in sight": lambda: True in seen.sightings(),
            "to draw the Watch off": seen.is_pursued,
            f"stops {_INCHES} short of {_NAME}": lambda shown, name: _is_shown_as(
                shown, seen.gap(me, name)
            ),
            f"stops {_INCHES} short of the Contraband": lambda shown: any(
                _is_shown_as(shown, gap) for gap in seen.gaps_to_tokens()
            ),
            r"(\d+|under 1|over 99)% to (be|stay) spotted": seen.has_risk,
            # Contraband
            "to pick up Contraband|Pick up Contraband": lambda: has("picks up", me),
            r"picks up (\d)": lambda count: tells("picks up", me, times=count),
            f"(?:to hand|Hand) Contraband to {_NAME}": lambda name: has("hands to", name),
            rf"hands (\d) to {_NAME}": lambda count, name: tells("hands to", name, times=count),
            "to deliver Contraband": lambda: has("delivers", me),
            rf"(?:{_NAME} )?delivers (\d)": lambda name, count: tells(
                "delivers", name or me, times=count
            ),
            f"(?:{_NAME}'s crew )?wins the game": lambda name: tells("wins", (name or me)[0]),
            "(?:in range )?to throw aboard": seen.offers_a_throw_aboard,
            "cannot throw aboard": lambda: not seen.offers_a_throw_aboard(),
            "Throw it into the Coracle": lambda: tells("throws", "aboard"),
            f"Throw it to {_NAME}": lambda name: tells("throws", name),
            "Throw it ahead": lambda: seen.landing[1] < seen.places[me][1],
            "to the ground": lambda: tells("throws", "ground"),
            f"lands {_INCHES} away": lambda shown: _is_shown_as(shown, seen.gap_to_landing()),
            # Enemies
            f"to engage {_NAME}": lambda name: seen.is_engaged(me, name),
            f"(?:{_NAME} )?engages {_NAME}": lambda one, other: self._pair("meet", one, other),
            f"(?:{_NAME} )?breaks away from {_NAME}": lambda one, other: self._pair(
                "part", one, other
            ),
            f"stays engaged with {_NAME}": lambda other: self._pair("stay", None, other),
            # The Coracle, markers and the Hook
            r"Whistle(?: for Coracle \d)?": lambda: seen.has_said("whistles"),
            "Haul the Coracle": lambda: seen.has_said("hauls"),
            "Haul the Coracle to the (left|right)": lambda side: (
                seen.has_said("hauls") and (seen.shift()[0] < 0) == (side == "left")
            ),
            f"the Coracle moves {_INCHES}": lambda shown: self._moves("Coracle", shown),
            "the Coracle will not move": lambda: not has("moves", "Coracle"),
            "floats the Coracle": lambda: tells("floats"),
            f"uses up {_NAME}'s action": lambda name: tells("moves", name),
            r"Diversion with marker (\d+)": lambda number: f"marker {number}" in seen.travelled,
            rf"(marker \d+) moves {_INCHES}": self._moves,
            f"gives away {_NAME}": lambda name: tells("given away", name),
            "away from your goods": seen.is_marker_further_from_goods,
            "then may Hook": lambda: tells("may hook"),
            f"Hook {_NAME}": lambda name: seen.has_said(f"{name} is hooked by {me}"),
            "Hook the Coracle": lambda: seen.has_said("uses its Hook"),
            "Hook the Contraband": lambda: seen.has_said("hooks Contraband"),
            f"pulls ({_NAME[1:-1]}|it) {_INCHES}": self._moves,
            # Doing nothing
            "changes nothing": lambda: tells("idle"),
            "Wait|Stay off the table|Keep hold of it|Hook nothing|Stay engaged": self._is_passing,
        }

    def _pair(self, kind, one, other):
        pair = frozenset([one or self.seen.actor, other])
        return self._tells(kind, pair) or pair in self.seen.too_close_to_call

    def _is_passing(self):
        self.told += Counter(fact for fact in self.seen.facts if fact[0] in ("idle", "stay"))
        return self.seen.facts[("idle",)] > 0

    def faults(self):
        left_out = self.seen.facts - self.told
        return [f"says {it!r}" for it in self.broken] + [f"leaves out {it}" for it in left_out]


def _is_kept(label, view, after, events):
    """For a choice that moves nothing: of models, stones or a marker."""
    text = " ".join(word for event in events for word in event.words if isinstance(word, str))
    if found := re.fullmatch(r"Activate (.+)", label):
        named = re.findall(_NAME, found[1])
        return after.view()["activated"] == view["activated"] + named
    if found := re.fullmatch(rf"(\d+) Erac, (\d+) Oran(?: to {_NAME})?", label):
        held = [side["erac"] for side in after.view(view["seat"])["fight"]]
        is_cast = f"casts {found[1]} Erac and {found[2]} Oran" in text and (found[3] or "") in text
        return is_cast or (len(events) == 1 and int(found[1]) in held)
    if re.fullmatch(f"{_NAME} attacks {_NAME}", label):
        return f"{label}." in re.sub(r"\s+", " ", text)
    if view["step"] == "enlist":
        return (
            ("joins as" not in text)
            if label == "That is my force"
            else f"joins as {label}." in text
        )
    if label == "Nobody else":
        return after.view()["activated"] == view["activated"]
    if label == "Keep this cast" and not events:
        return after.view()["step"] == "no_trouble"
    return events[0].kind in _FIRST_EVENTS[label]


def check_suggestions(state, docks, kinds):
    """The faults of the open decision. `kinds` counts the phrases that were checked."""
    seat, faults = state.to_act()[0], []
    view = state.view(seat)
    for action in state.actions(seat):
        after = state.clone()
        entry = after.apply(seat, action)
        if view["step"] in _STEPS_ON_THE_MAP:
            reading = Reading(action.label, Aftermath(docks, view, entry, after))
            faults += [f"{action.label!r} {fault}" for fault in reading.faults()]
            kinds.update(["suggestions on the map", *set(reading.kinds)])
        elif not _is_kept(action.label, view, after, entry.events):
            faults.append(f"{action.label!r} is not what happened")
        kinds["suggestions"] += 1
    return faults


def _appeal(action):
    """Crews that mostly run for the river meet more of the game than those that wander."""
    if action.id == "pass":
        return 0.3
    return 6 if re.search("Coracle|Whistle|Hook", action.label) else 1


def positions(number):
    """The docks, and the state before each move of a seeded game."""
    players, setup = SETUPS[number % len(SETUPS)]
    game = backroom.load("smugglers", players, max_turns=_TURNS, **setup)
    state, dice, docks = game.new(seed=number), random.Random(number), Docks(game)
    while not state.is_over:
        yield docks, state
        seat = state.to_act()[0]
        actions = state.actions(seat)
        state.apply(seat, dice.choices(actions, [_appeal(it) for it in actions])[0])


def check_game(number, kinds, most_moves=None):
    return [
        f"game {number}, move {state.moves_made}: {fault}"
        for docks, state in islice(positions(number), most_moves)
        for fault in check_suggestions(state, docks, kinds)
    ]


if __name__ == "__main__":
    counts = Counter()
    every_fault = [it for game in range(*map(int, sys.argv[1:])) for it in check_game(game, counts)]
    print(*every_fault, *[f"{count:8} {kind}" for kind, count in counts.most_common()], sep="\n")
    print(len(every_fault), "faults.")
