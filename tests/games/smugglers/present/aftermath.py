"""What one action did, worked out from the view before it and from its entry in the record."""

import itertools
import math
import re
from collections import Counter
from functools import cache

import shapely

from tests.games.smugglers.oracle import RIVER, shortest_way, standing_room

TOUCHING = 0.001
ROUNDING = 0.0008
"""Events give places to a thousandth of an inch."""
_CORNER_CUTTING = 0.05
"""The game and shapely go round a corner in slightly different ways."""
_WHAT_COMES_NEXT = ("counter", "turn", "arrest", "return")
_MARKER_FOR_VERB = {"hides": "hidden", "strolls": "nonchalant", "makes some noise": "spotted"}


def _length(path):
    return sum(itertools.starmap(math.dist, itertools.pairwise(path)))


@cache
def _chance_to_reach(dice, distance):
    rolls = [sum(it) for it in itertools.product(range(1, 7), repeat=dice)]
    return sum(roll >= distance for roll in rolls) / len(rolls) if dice else 0.0


class Docks:
    def __init__(self, game):
        reference = game.reference()
        self.options = game.options
        self.width = reference["docks"]["width"]
        self.token_radius = reference["token_radius"]
        buildings = [shapely.Polygon(it["corners"]) for it in reference["docks"]["buildings"]]
        self.walls = shapely.union_all(buildings)
        self._rooms = {}

    def walk(self, start, goal, radius):
        """Round the buildings, to the nearest place to the goal where a base can stand."""
        if radius not in self._rooms:
            blocked = self.walls.buffer(radius - 2 * TOUCHING, quad_segs=3)
            self._rooms[radius] = standing_room(self.width, radius, [blocked])
        room = self._rooms[radius]
        end = shapely.shortest_line(room, shapely.Point(goal)).coords[0]
        way = shortest_way(room, start, end)
        return _length(way) if way else math.inf


class Aftermath:
    """`facts` holds everything that a label must mention."""

    def __init__(self, docks, view, entry, state):
        events = entry.events
        self._exact_path = entry.value.get("path") if isinstance(entry.value, dict) else None
        self.docks, self.view, self._state = docks, view, state
        self.actor = view["talker"] or view["activated"][0]
        self.models = {it["name"]: it for it in view["smugglers"] + view["watch"]}
        self.places = {name: it["at"] for name, it in self.models.items() if it["at"]}
        self.markers = set(self.models[self.actor]["markers"])
        self.facts, self.travelled, self.too_close_to_call = Counter(), {}, set()
        self._texts, self._paths = [], {}
        own = list(itertools.takewhile(lambda it: it.kind not in _WHAT_COMES_NEXT, events))
        for event in own:
            self._texts.append("".join(it for it in event.words if isinstance(it, str)))
            self._note(event.kind, event.data, self._texts[-1])
        self._step = state.view()["step"] if len(own) == len(events) else None
        if self._step == "hook":
            self.facts["may hook",] += 1
        is_marked = self.markers != set(self.models[self.actor]["markers"])
        if not self.facts and not is_marked and self._step != "throw":
            self.facts["idle",] += 1
        self._note_engagements()

    def _note(self, kind, data, text):
        name, last_named = data.get("model"), (re.findall(r"[A-FW]\d+", text) or [None])[-1]
        if kind == "move":
            path = self._exact_path or data["path"]
            assert all(math.dist(*it) < ROUNDING for it in zip(path, data["path"], strict=True))
            self.places[name] = path[-1]
            self.markers |= {it for verb, it in _MARKER_FOR_VERB.items() if verb in text}
            self._note_move(name, path)
        elif kind == "coracle":
            self._note_move("Coracle", data["path"])
            self.facts += Counter([("floats",)] * self.view["coracles"][data["number"]]["beached"])
        elif kind == "diversion":
            self._note_move(f"marker {data['number'] + 1}", data["path"])
        elif kind == "throw" and "hooks" in text:
            self._note_move("it", data["path"])
        elif kind == "throw":
            self.landing = data["path"][-1]
            self.facts["throws", text.rstrip(".").split()[-1]] += 1
        elif kind == "given_away":
            self.facts["given away", last_named] += 1
        elif kind == "hand_over":
            self.facts["hands to", last_named] += 1
        elif kind in ("pick_up", "deliver"):
            self.facts[{"pick_up": "picks up", "deliver": "delivers"}[kind], name] += 1
        elif kind == "end":
            self.facts.update(("wins", "ABCDEF"[seat]) for seat in data["winners"])
        elif kind not in ("wait", "keep", "stay"):
            self.facts[kind, text] += 1

    def _note_move(self, piece, path):
        self._paths[piece], self.travelled[piece] = path, _length(path)
        if self.travelled[piece] > TOUCHING:
            self.facts["moves", piece] += 1

    def _note_engagements(self):
        is_on_the_move = self.actor in self._paths
        for one, other in itertools.combinations(self.places, 2):
            letters, pair = {one[0], other[0]}, frozenset([one, other])
            if len(letters) == 1 or (
                self.docks.options["crew_fights"] == "off" and "W" not in letters
            ):
                continue
            was = other in self.models[one]["engaged_with"]
            is_now = self.is_engaged(one, other) if pair & self._paths.keys() else was
            if ROUNDING < self.gap(one, other) < TOUCHING + ROUNDING:
                self.too_close_to_call.add(pair)
            elif was != is_now:
                self.facts["meet" if is_now else "part", pair] += 1
            elif is_now and is_on_the_move and self.actor in pair:
                self.facts["stay", pair] += 1

    def has_said(self, words):
        return any(words in text for text in self._texts)

    def offers_a_throw_aboard(self):
        offered = self._state.actions(self.view["seat"]) if self._step == "throw" else []
        return any(action.id.startswith("throw:coracle") for action in offered)

    # Measuring

    def _radius(self, name):
        return self.models[name]["radius"]

    def gap(self, one, other):
        apart = math.dist(self.places[one], self.places[other])
        return apart - self._radius(one) - self._radius(other)

    def is_engaged(self, one, other):
        return self.gap(one, other) < TOUCHING + ROUNDING

    def _gap_to_token(self, at):
        apart = math.dist(self.places[self.actor], at)
        return apart - self._radius(self.actor) - self.docks.token_radius

    def gaps_to_tokens(self):
        return [self._gap_to_token(at) for at in self.view["contraband"]]

    def gap_to_landing(self):
        return self._gap_to_token(self.landing)

    def shift(self):
        path = self._paths[self.actor]
        return [end - start for start, end in zip(path[0], path[-1], strict=True)]

    def side(self):
        return "left" if self.places[self.actor][0] < self.docks.width / 2 else "right"

    def entry(self):
        """Which part of the table's edge a model came on by."""
        if self.models[self.actor]["at"]:
            return None
        share = self._exact_path[0][0] / self.docks.width
        part = sum(share > bound for bound in (0.15, 0.4, 0.6, 0.85))
        return ["far left", "left", "midway", "right", "far right"][part]

    def quaysides(self):
        return [(it["at"][0], RIVER + self._radius(self.actor)) for it in self.view["coracles"]]

    def nears(self, goals):
        """Whether it ends nearer to one of them, as the crow flies or else on foot."""
        path, radius, walk = self._paths[self.actor], self._radius(self.actor), self.docks.walk
        start, end = path[0], path[-1]
        return self.facts["moves", self.actor] > 0 and (
            any(math.dist(end, goal) < math.dist(start, goal) for goal in goals)
            or any(
                walk(end, goal, radius) < walk(start, goal, radius) + _CORNER_CUTTING
                for goal in goals
            )
        )

    def is_ahead_of(self, rival):
        """Beside it, and with less far to go to a Coracle."""
        radius, walk = self._radius(rival), self.docks.walk
        return self.gap(self.actor, rival) < 2 and any(
            walk(self.places[self.actor], quay, radius) < walk(self.places[rival], quay, radius)
            for quay in self.quaysides()
        )

    def is_marker_further_from_goods(self):
        (start, end), crew = next(iter(self._paths.values())), self.actor[0]
        goods = [
            at for it, at in self.places.items() if it[0] == crew and self.models[it]["contraband"]
        ]
        return bool(goods) and min(math.dist(end, at) for at in goods) > min(
            math.dist(start, at) for at in goods
        )

    # The Watch

    def _watch(self):
        return [name for name in self.places if name[0] == "W"]

    def is_further_from_watch(self):
        path, watch = self._paths[self.actor], [self.places[it] for it in self._watch()]
        before, after = (min(math.dist(end, at) for at in watch) for end in (path[0], path[-1]))
        return after > before

    def is_pursued(self):
        spotted = [it for it in self.places if "spotted" in self.models[it].get("markers", [])]
        limit = self.docks.options["pursuit_range"]
        return "spotted" in self.markers and any(
            self.gap(watch, self.actor) - 2 * TOUCHING
            <= min([limit] + [self.gap(watch, it) for it in spotted])
            for watch in self._watch()
        )

    def sightings(self):
        """Whether a Watch sees it. A line that grazes a corner could go either way."""
        lines = [[self.places[it], self.places[self.actor]] for it in self._watch()]
        lines = [shapely.LineString(line) for line in lines]
        is_clear = any(self.docks.walls.distance(it) > TOUCHING + ROUNDING for it in lines)
        may_be_clear = any(self.docks.walls.intersection(it).length < 0.01 for it in lines)
        return {is_clear, may_be_clear}

    def has_risk(self, shown, verb):
        options, is_spotted = self.docks.options, "spotted" in self.markers
        gap = min([self.gap(self.actor, it) for it in self._watch()], default=math.inf)
        dice = options["spotting_dice"] + is_spotted
        dice -= options["hide_dice"] * ("hidden" in self.markers)
        chances = [
            100 * _chance_to_reach(max(0, dice + in_sight), math.ceil(min(distance, 99)))
            if "no_trouble" not in self.markers
            and (is_spotted or distance <= options["spotting_range"])
            else 0
            for in_sight in self.sightings()
            for distance in (gap - TOUCHING - ROUNDING, gap + ROUNDING)
        ]
        percent = {"under 1": 0.5, "over 99": 99.5}.get(shown) or int(shown)
        return is_spotted == (verb == "stay") and any(abs(percent - it) <= 0.5 for it in chances)
