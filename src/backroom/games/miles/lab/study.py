"""What the lab looks at in this game."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from backroom.core.hooks.study import (
    ABOUT_LENGTH,
    RUNAWAY_LEADERS,
    TOO_SHORT,
    UNEQUAL_SEATS,
    Alarm,
    Kind,
    Plan,
    Readings,
    Sample,
    Study,
    Topic,
    Trace,
)

from ..rules.aftermath import GiveStatus
from ..rules.contest import LastChance, PlayScene
from ..rules.debts import BE_OWED, SettleDebts
from ..rules.framing import NOT_AIMED, CallInDebts, ChooseTarget, debt_called, target_and_aim
from ..rules.presence import BRING_IN, MAKE_ACTIVE, MANOEUVRE, TAG
from ..state import moves
from ..state.board import Board
from ..state.config import ATTRIBUTES, DUEL, SUPPORTING_SPREAD
from ..state.organizations import LEADER, Organization, size_of

_FORTE = max(SUPPORTING_SPREAD)
_ABOUT_SCENES = "Is a scene a fair contest?"
_STRONG_FRAMER = "strong Framer"
_WEAK_FRAMER = "weak Framer"
_OWN_POINTS = "own points"
_HELP = "points from others"
_MANOEUVRES = {
    BRING_IN: "bring in a character",
    MAKE_ACTIVE: "swap the Active character",
    TAG: "tag an Asset",
}

FRAMER = Topic(
    "Framer against Target",
    "The share of Victories that go to the scene's Framer.",
    Kind.SHARE,
    "won by the Framer",
    (
        Alarm(
            "The Framer nearly always wins: {value} of scenes with {label}.",
            9,
            above=0.75,
            fact=_STRONG_FRAMER,
        ),
        Alarm(
            "Framing is a handicap: the Framer wins {value} of scenes with {label}.",
            7,
            below=0.4,
            fact=_WEAK_FRAMER,
        ),
    ),
    even=0.5,
    is_ranked=False,
    place=9,
    question=_ABOUT_SCENES,
)
PILES = Topic(
    "What each side brings",
    "The Scene Points in each pile, in a scene that is settled by one Contest.",
    Kind.MEAN,
    "Scene Points",
    is_ranked=False,
    place=9,
    question=_ABOUT_SCENES,
)
SPREADS = Topic(
    "Worth of each attribute spread",
    "Bots fill in their sheets at random, so this is a fair trial. An Organization covers an "
    f"Attribute if one of its characters starts with {_FORTE} or more in it.",
    Kind.GAIN,
    "wins, against a fair share",
    (
        Alarm(
            "One spread is too strong: an Organization that {label} gains {value}.", 5, above=0.05
        ),
    ),
    even=0.0,
)
DEBTS = Topic("Debts", "Among all the players together.", Kind.PER_GAME, "times in a game")
BETRAYALS = Topic(
    "Betrayals",
    "A betrayal is an Ally who is called in and backs the Target.",
    Kind.SHARE,
    "share",
    (
        Alarm(
            "Betrayals hardly happen: {value} of Allies turn.",
            3,
            below=0.02,
            label="Allies who betray",
        ),
    ),
    is_ranked=False,
)
SNOWBALL = Topic(
    "Snowballing",
    "How often the Framer wins a scene, by how their Victories stand against the Target's. "
    "The rules of thumb back whoever is behind, so among bots a lead is a handicap.",
    Kind.SHARE,
    "won by the Framer",
    even=0.5,
    place=9,
    question=_ABOUT_SCENES,
)
ENDINGS = Topic(
    "How games end",
    "Bots never propose to end the story.",
    Kind.SHARE,
    "share of games",
    is_ranked=False,
    place=3,
    question=ABOUT_LENGTH,
)


@dataclass
class _Scene:
    framer: int
    lead: int
    """The Framer's Victories less the Target's, as it begins."""
    is_framers: bool = False
    has_betrayal: bool = False


def _victories(trace: Trace[Board]) -> Iterator[_Scene]:
    counts = [0] * trace.players
    scene = _Scene(0, 0)
    for event in trace.events:
        if event.kind == "turn":
            framer = event.data["framer"]
            scene = _Scene(framer, counts[framer] - counts[event.data["target"]])
        elif event.kind == "reveal":
            scene.has_betrayal |= event.data["is_betrayal"]
        elif event.kind == "victory":
            counts[event.data["seat"]] += 1
            yield _Scene(
                scene.framer, scene.lead, event.data["seat"] == scene.framer, scene.has_betrayal
            )


def _spread_samples(trace: Trace[Board]) -> Iterator[Sample]:
    for seat, sheet in enumerate(trace.first.organizations):
        gain = trace.share_won_by(seat) - 1 / trace.players
        yield Sample(SPREADS, f"covers {_covered(sheet)} Attributes", gain)
        values = sheet.characters[LEADER].attributes
        yield Sample(
            SPREADS, f"has a Leader best at {ATTRIBUTES[values.index(max(values))].title()}", gain
        )


def _covered(sheet: Organization) -> int:
    columns = zip(*(character.attributes for character in sheet.characters), strict=True)
    return sum(max(column) >= _FORTE for column in columns)


def _debt_samples(trace: Trace[Board]) -> Iterator[Sample]:
    calls = betrayals = 0
    for event in trace.events:
        size = "big" if event.data.get("is_big") else "small"
        if event.kind == "call":
            calls += 1
            yield Sample(DEBTS, f"a {size} debt is called in", 1.0)
        elif event.kind == "repaid":
            yield Sample(DEBTS, f"a {size} debt is repaid", 1.0)
        elif event.kind == "reveal":
            betrayals += event.data["is_betrayal"]
    if trace.players > 2:
        yield Sample(DEBTS, "a debt stands at the end", len(trace.last.debts))
    for ally in range(calls):
        yield Sample(BETRAYALS, "Allies who betray", ally < betrayals)


def _pile_samples(trace: Trace[Board]) -> Iterator[Sample]:
    framer, help_for = 0, Counter[int]()
    for event in trace.events if trace.players > DUEL else ():
        if event.kind == "turn":
            framer, help_for = event.data["framer"], Counter()
        elif event.kind == "reveal":
            help_for[event.data["side"]] += event.data["points"]
        elif event.kind == "result":
            helped = {"framer": help_for[framer], "target": help_for.total() - help_for[framer]}
            for role, points in helped.items():
                yield Sample(
                    PILES, _pile(trace.players, role, _OWN_POINTS), event.data[role] - points
                )
                yield Sample(PILES, _pile(trace.players, role, _HELP), points)


def _pile(players: object, role: str, part: str) -> str:
    return f"{players} players, the {role.title()}'s {part}"


class MilesStudy(Study[Board]):
    reads_events_at_any_count = True

    def name_move(self, world: Board, seat: int, move: int) -> str:
        at = world.current_step()
        if at == ChooseTarget.NAME:
            return "In a scene: aim at a Status" if target_and_aim(move)[1] != NOT_AIMED else ""
        if at == CallInDebts.NAME and move != moves.PASS:
            return f"In a scene: call in a {size_of(debt_called(move)[1])} debt"
        if at in (PlayScene.NAME, LastChance.NAME) and move >= 0:
            return f"In a scene: {_MANOEUVRES[MANOEUVRE.unpack(move)[0]]}"
        if at == GiveStatus.NAME and move != moves.PASS:
            return "In a scene: give a Status"
        if at == SettleDebts.NAME and move == BE_OWED:
            return "In a scene: be owed, and not repay"
        return ""

    def samples_at_any_count(self, trace: Trace[Board]) -> Iterator[Sample]:
        players = f"{trace.players} players"
        for scene in _victories(trace):
            yield Sample(FRAMER, players, scene.is_framers)
        yield from _pile_samples(trace)
        by_victories = _ended_by_victories(trace)
        yield Sample(ENDINGS, f"{players}, by Victories", by_victories)
        yield Sample(ENDINGS, f"{players}, by Statuses", "Statuses" in trace.outcome.reason)

    def samples(self, trace: Trace[Board]) -> Iterator[Sample]:
        yield from _spread_samples(trace)
        yield from _debt_samples(trace)
        for scene in _victories(trace):
            standing = "ahead" if scene.lead > 0 else "behind" if scene.lead < 0 else "level"
            yield Sample(SNOWBALL, f"the Framer is {standing}", scene.is_framers)
            if scene.has_betrayal:
                yield Sample(BETRAYALS, "betrayed Framers who win", scene.is_framers)

    def figures(self, trace: Trace[Board]) -> dict[str, float]:
        won = [scene.is_framers for scene in _victories(trace)]
        figures = {"share_ended_by_victories": float(_ended_by_victories(trace))}
        return figures | ({"share_won_by_framer": sum(won) / len(won)} if won else {})

    def cause(self, fact: str, label: str, against: str | None, readings: Readings) -> str:
        players, piles = label.partition(" ")[0], readings.get(PILES.title, {})
        if fact == TOO_SHORT:
            share = readings[ENDINGS.title][f"{label}, by Victories"]
            return f"{share:.0%} of these stories end by Victories, and the rest by Statuses."
        if (
            fact not in (_STRONG_FRAMER, _WEAK_FRAMER)
            or _pile(players, "framer", _HELP) not in piles
        ):
            return ""
        own, rival, help_given, rivals_help = (
            piles[_pile(players, role, part)]
            for part in (_OWN_POINTS, _HELP)
            for role in ("framer", "target")
        )
        return (
            f"The Framer picks the Attributes, and has {own:.1f} Scene Points to the Target's "
            f"{rival:.1f}. Others add {help_given:.1f} for the Framer, and "
            f"{rivals_help:.1f} for the Target."
        )

    def deeds(self, trace: Trace[Board]) -> Iterator[tuple[int, str, float]]:
        for event in trace.events:
            if event.kind == "turn":
                yield event.data["framer"], "frames {amount} scenes", 1.0
                yield event.data["target"], "is the Target of {amount} scenes", 1.0


def _ended_by_victories(trace: Trace[Board]) -> bool:
    return max(trace.outcome.scores) >= trace.last.config.end_condition


_SCENE_KNOBS = ("target_points", "points_per_ally", "asset_points", "assets_per_scene")
_LENGTH_KNOBS = ("end_condition", "status_ending")
STUDY = MilesStudy(
    plan=Plan(games=4000, players=4, share_at_other_counts=1.0, share_for_each_match=1.0),
    length="scenes",
    meanings={
        "scenes": "How many scenes a story lasts.",
        "debts_at_the_end": "Debts that are still owed when the story ends.",
        "betrayals": "How often in a story an Ally backs the Target.",
        "share_ended_by_victories": "The share of stories that end by Victories, not Statuses.",
        "share_won_by_framer": "The share of Victories that go to the Framer.",
    },
    shortest=4,
    knobs=(*_SCENE_KNOBS, "status_ending"),
    cures={
        UNEQUAL_SEATS: ("target_points", "duel_rewards", *_LENGTH_KNOBS),
        TOO_SHORT: _LENGTH_KNOBS,
        RUNAWAY_LEADERS: ("target_points", *_LENGTH_KNOBS),
        _STRONG_FRAMER: _SCENE_KNOBS,
        _WEAK_FRAMER: _SCENE_KNOBS,
    },
)
