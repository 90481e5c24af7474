"""What the lab looks at in this game."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from math import dist
from pathlib import Path

from backroom.core.hooks.policy import HeuristicBot
from backroom.core.hooks.study import (
    ABOUT_CHOICES,
    RUNAWAY_LEADERS,
    TOO_LONG,
    TOO_SHORT,
    UNEQUAL_SEATS,
    Alarm,
    Backdrop,
    Kind,
    Plan,
    Readings,
    Sample,
    Strategy,
    Study,
    Topic,
    Trace,
    Trial,
    square,
)

from ..bots.policy import SmugglersPolicy
from ..bots.valuation import distance_to_go
from ..geometry.ground import DEPTH, RIVER_WIDTH
from ..present import ready_moves
from ..present.ready_actions import ACTION, DIVERT, WHISTLING
from ..rules.actions import Act
from ..state.board import Board

_SPECIAL = "Special action: "
_SPECIAL_ACTIONS = {
    ready_moves.RUN_AND_THROW: "Stash the Goods",
    ready_moves.CREEP: "Hide",
    ready_moves.STROLL: "Nonchalant Walk",
    ready_moves.BRAZEN_IT_OUT: "Nonchalant Walk",
    ready_moves.DECOY: "Make Some Noise",
    ready_moves.DASH: "Make Some Noise",
    DIVERT: "Diversion",
}
_STEPS_PER_INCH = 2
_CLEAR_GAIN = 0.02
_PRECISION_OF_ACTIONS = 0.01
_ABOUT_THE_WATCH = "Does the Watch matter?"
_HARMLESS_WATCH = "harmless Watch"

_ON_THE_DOCKS = (
    "Each square is an inch. The river is at the top, and smugglers enter at the bottom."
)
ROUTES = Topic(
    "Smugglers' routes", _ON_THE_DOCKS, Kind.PLACES, "inches a game", question=_ABOUT_THE_WATCH
)
SPOTTINGS = Topic(
    "Where smugglers are spotted",
    _ON_THE_DOCKS,
    Kind.PLACES,
    "in a game",
    question=_ABOUT_THE_WATCH,
)
ARRESTS = Topic(
    "Where the Watch tries an arrest",
    _ON_THE_DOCKS,
    Kind.PLACES,
    "in a game",
    question=_ABOUT_THE_WATCH,
)
WATCH = Topic(
    "What the Watch does",
    "To all the crews together.",
    Kind.PER_GAME,
    "times in a game",
    (
        Alarm(
            "The Watch is no danger: it removes {value} smugglers in a game.",
            6,
            below=0.5,
            label="removes a smuggler",
            fact=_HARMLESS_WATCH,
        ),
    ),
    place=9,
    question=_ABOUT_THE_WATCH,
)
ACTION_WORTH = Topic(
    "Worth of each special action",
    "Each time it is open, it is forced in one copy of the game and withheld in another, with the "
    "same dice. Chances are estimated at the end of the turn. An action that is rarely right has a "
    "mean below zero.",
    Kind.GAIN,
    "change in the chance of winning",
    (
        Alarm(
            "A special action is too strong: {label} is worth {value} each time.",
            5,
            above=_CLEAR_GAIN,
        ),
    ),
    even=0.0,
    place=19,
    question=ABOUT_CHOICES,
    precision=_PRECISION_OF_ACTIONS,
)


class SmugglersStudy(Study[Board]):
    def name_move(self, world: Board, seat: int, move: int) -> str:
        if world.step != Act.NAME:
            return ""
        name = "Whistle" if ACTION.unpack(move)[0] == WHISTLING else _SPECIAL_ACTIONS.get(move)
        return "" if name is None else _SPECIAL + name

    def standing(self, board: Board) -> list[float]:
        """The fewer inches that a crew's winning Contraband has to go, the better."""
        standing = []
        for seat, delivered in enumerate(board.delivered):
            needed = board.deliveries_needed() - delivered
            tokens = [
                distance_to_go(board, it) for it in board.crew(seat) for _ in range(it.contraband)
            ]
            standing.append(-sum(sorted(tokens + [2 * DEPTH] * needed)[:needed]))
        return standing

    def samples(self, trace: Trace[Board]) -> Iterator[Sample]:
        yield from _places(trace)
        for deed in _deeds_of_the_watch(trace):
            yield Sample(WATCH, deed, 1.0)
        yield Sample(WATCH, "removes a smuggler", 0.0)

    def figures(self, trace: Trace[Board]) -> dict[str, float]:
        deeds = list(_deeds_of_the_watch(trace))
        return {
            "spottings": deeds.count("spots a smuggler"),
            "removed_by_the_watch": deeds.count("removes a smuggler"),
        }

    def cause(self, fact: str, label: str, against: str | None, readings: Readings) -> str:
        if fact != _HARMLESS_WATCH:
            return ""
        spots, talks, removals = (
            readings.get(WATCH.title, {}).get(f"{deed} a smuggler", 0.0)
            for deed in ("spots", "questions", "removes")
        )
        return (
            f"Being seen costs little. In a game the Watch spots smugglers {spots:.0f} times and "
            f"questions them {talks:.0f} times, but removes {removals:.1f} of them."
        )

    def backdrop(self, world: Board) -> Backdrop:
        ground = world.config.ground
        outlines = [[(it.x, it.y) for it in building.corners] for building in ground.buildings]
        for depth in (RIVER_WIDTH, DEPTH):
            outlines.append([(0, 0), (ground.width, 0), (ground.width, depth), (0, depth)])
        return Backdrop(ground.width, DEPTH, outlines)


def _is_watch(name: str) -> bool:
    return name.startswith("W")


def _newly_spotted(trace: Trace[Board]) -> set[int]:
    """Places among the events."""
    marked: dict[str, bool] = {}
    found = set()
    for place, event in enumerate(trace.events):
        if event.kind in ("check", "no_trouble", "given_away"):
            is_spotted = event.data.get("spotted", False)
            if is_spotted and not marked.get(event.data["model"]):
                found.add(place)
            marked[event.data["model"]] = is_spotted
    return found


def _deeds_of_the_watch(trace: Trace[Board]) -> Iterator[str]:
    yield from ["spots a smuggler"] * len(_newly_spotted(trace))
    is_arrest = False
    for event in trace.events:
        if event.kind == "talk":
            yield "questions a smuggler"
        elif event.kind == "arrest":
            yield "tries an arrest"
        elif event.kind == "fight":
            is_arrest = any(map(_is_watch, event.data["models"]))
        elif event.kind == "save" and is_arrest and not event.data["survives"]:
            yield "is killed" if _is_watch(event.data["model"]) else "removes a smuggler"


def _places(trace: Trace[Board]) -> Iterator[Sample]:
    spottings = _newly_spotted(trace)
    stands_at: dict[str, list[float]] = {}
    for place, event in enumerate(trace.events):
        model = event.data.get("model", "")
        if event.kind in ("move", "watch_move", "return"):
            stands_at[model] = event.data["path"][-1]
            if not _is_watch(model):
                yield from _along(event.data["path"])
        elif model in stands_at and (place in spottings or event.kind == "arrest"):
            topic = ARRESTS if event.kind == "arrest" else SPOTTINGS
            yield Sample(topic, square(*stands_at[model]), 1.0)


def _along(path: list[list[float]]) -> Iterator[Sample]:
    for start, end in pairwise(path):
        steps = max(1, round(dist(start, end) * _STEPS_PER_INCH))
        for taken in range(steps):
            share = (taken + 0.5) / steps
            x, y = (one + (other - one) * share for one, other in zip(start, end, strict=True))
            if y < DEPTH:
                yield Sample(ROUTES, square(x, y), dist(start, end) / steps)


def _is_acting(board: Board) -> bool:
    return board.step == Act.NAME


_HEEDLESS = SmugglersPolicy(Path(__file__).parents[1] / "bots" / "win_model.json", heed=0.0)
STUDY = SmugglersStudy(
    plan=Plan(games=2000, share_at_other_counts=0.1, share_for_each_match=1.0),
    trials=(Trial(ACTION_WORTH, _SPECIAL, "special action", _is_acting, 0.08, horizon=1),),
    strategies=(
        Strategy(
            "reckless",
            "Ignoring the Watch",
            partial(HeuristicBot, policy=_HEEDLESS),
            (
                Alarm(
                    "It is a race that the Watch hardly affects: "
                    "a bot that ignores it still wins {value}.",
                    9,
                    above=0.38,
                    fact=_HARMLESS_WATCH,
                ),
            ),
        ),
    ),
    variants={"With a Watch that never spots anyone": {"spotting_range": 0}},
    length="turns",
    meanings={
        "turns": "How many turns a game lasts.",
        "smugglers_removed": "Smugglers that are removed in a game, by the Watch or by rivals.",
        "won": "1 if a crew wins the game, and otherwise 0.",
        "spottings": "How often in a game the Watch spots a smuggler.",
        "removed_by_the_watch": "Smugglers that the Watch removes in a game.",
    },
    shortest=4,
    knobs=("spotting_dice", "watch_die", "watch_talk_erac", "talk_stones"),
    cures={
        _HARMLESS_WATCH: ("spotted_move", "hide_dice", "hide_move"),
        UNEQUAL_SEATS: ("initiative_counters", "coracles"),
        RUNAWAY_LEADERS: ("deliveries", "combat_counters"),
        TOO_SHORT: ("deliveries",),
        TOO_LONG: ("deliveries", "coracle_start"),
    },
)
