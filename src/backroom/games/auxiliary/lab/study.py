"""What the lab looks at in this game."""

from collections.abc import Iterator
from itertools import takewhile
from statistics import median

from backroom.core.hooks.study import (
    ABOUT_SEATS,
    TOO_LONG,
    TOO_SHORT,
    UNEQUAL_SEATS,
    Alarm,
    Kind,
    Plan,
    Readings,
    Sample,
    Strategy,
    Study,
    Topic,
    Trace,
    Trial,
)

from ..bots.strategies import MissionsEarly, PropagandaOnly, RecruitFirst
from ..rules.missions import PressOn
from ..rules.operations import KeepCard
from ..rules.orders import PlaceCell
from ..rules.special_operations import ActAtLocation, cells_sent
from ..state import moves
from ..state.board import Board
from ..state.names import PROPAGANDA, is_location

_KEEP = "Keep a card: "
_ENDS_OF_A_MISSION = ("mission_completed", "mission_failed", "mission_abandoned")
_SOURCES = {
    "mission_completed": "missions",
    "propaganda_roll": "propaganda",
    "influence_card": "influence cards",
    "rising": "ending the game",
    "crackdown": "crackdowns",
    "effect": "powers and other rules",
    "aid": "items and tactics",
}
_NEXT_DEEDS = (*_SOURCES, "turn")
_CLEAR_GAIN = 0.05
_UNFAIR_FACTION = 0.03
_PRECISION_OF_CARDS = 0.029
_ALL_MISSIONS = "all missions"
_ABOUT_MISSIONS = "Are missions a gamble, and a fair one?"
_ABOUT_CARDS = "What is each card worth?"

_SAFE_MISSIONS = "safe missions"
_UNFAIR_RISK = "risk does not match reward"
_STRONG_CARDS = "strong cards"
_WEAK_CARDS = "weak cards"
_UNEQUAL_FACTIONS = "unequal factions"
_BROKEN_FOR_GOOD = "broken for good"

INFLUENCE = Topic(
    "Where influence comes from",
    "What a faction gains or loses by each means. Influence cards count what they cost rivals.",
    Kind.PER_GAME,
    "influence for each faction in a game",
)
SPOTS = Topic(
    "Use of each spot",
    "How often a cell is placed there. A second spot is used only when the first is taken.",
    Kind.SHARE,
    "share of turns",
    (Alarm("A spot is hardly used: {label}, in {value} of turns.", 3, below=0.02),),
    is_ranked=False,
)
MISSIONS = Topic(
    "Missions completed",
    "Of all those that are begun.",
    Kind.SHARE,
    "share completed",
    (
        Alarm(
            "Missions are hardly a gamble: {value} of those that are begun succeed.",
            5,
            above=0.9,
            fact=_SAFE_MISSIONS,
        ),
    ),
    question=_ABOUT_MISSIONS,
)
RISK_AND_REWARD = Topic(
    "Risk against reward",
    "How often missions are completed, by what they pay. The richer ones should be the riskier.",
    Kind.SHARE,
    "share completed",
    (
        Alarm(
            "Risk does not match reward: missions for {label} succeed {value} of the time, and "
            "those for {other} only {other_value}.",
            6,
            above=0.0,
            fact=_UNFAIR_RISK,
            compares_labels=True,
        ),
    ),
    is_ranked=False,
    question=_ABOUT_MISSIONS,
)
CELLS_SENT = Topic(
    "Cells sent on a mission",
    "Two can take twice the hits.",
    Kind.MEAN,
    "cells",
    is_ranked=False,
    question=_ABOUT_MISSIONS,
)
CARDS_PLAYED = Topic(
    "Cards played on a mission",
    "Items and tactics, against rolls that have failed.",
    Kind.MEAN,
    "cards",
    is_ranked=False,
    question=_ABOUT_MISSIONS,
)
MISSION_RISK = Topic(
    "Risk of each mission",
    "How often it is completed, once begun. The number is its strength.",
    Kind.SHARE,
    "share completed",
    (Alarm("A mission is a trap: {label} succeeds only {value} of the time.", 4, below=0.4),),
    question=_ABOUT_MISSIONS,
)
MISSION_REWARD = Topic(
    "Reward of each mission",
    "The influence that it brings, failures included, for each cell that is sent.",
    Kind.MEAN,
    "influence for each cell sent",
    question=_ABOUT_MISSIONS,
)
BROKEN = Topic(
    "Broken factions",
    "A faction is broken when it has no active cell.",
    Kind.SHARE,
    "share",
    (
        Alarm(
            "A faction that is once broken is out of the game: it wins {value} of the time.",
            4,
            below=0.1,
            label="broken factions that win",
            fact=_BROKEN_FOR_GOOD,
        ),
    ),
    is_ranked=False,
)
FACTIONS = Topic(
    "Wins of each faction",
    "Factions are dealt at random, so this is a fair trial of their powers and starting pieces.",
    Kind.GAIN,
    "wins, against a fair share",
    (
        Alarm(
            "A faction is too strong: playing {label} is worth {value}.",
            8,
            above=_UNFAIR_FACTION,
            fact=_UNEQUAL_FACTIONS,
        ),
        Alarm(
            "A faction is too weak: playing {label} is worth {value}.",
            7,
            below=-_UNFAIR_FACTION,
            fact=_UNEQUAL_FACTIONS,
        ),
    ),
    even=0.0,
    place=2,
    question=ABOUT_SEATS,
)
EFFECTS_USED = Topic(
    "Powers and rules that are set off",
    "Those of factions, locations, missions and enemies. One that always holds is not counted.",
    Kind.PER_GAME,
    "times in a game",
)
SWING = Topic(
    "What each influence card does at once",
    "The influence that its owner gains, and that a rival loses on average.",
    Kind.MEAN,
    "influence",
    place=12,
    question=_ABOUT_CARDS,
)
CARD_WORTH = Topic(
    "Worth of each card",
    "Each time it is drawn, the game is played on twice with the same dice: with the card kept, "
    "and with it withheld and the best other kept. Chances are estimated five turns later.",
    Kind.GAIN,
    "change in the chance of winning",
    (
        Alarm(
            "A card is too strong: keeping {label} is worth {value}.",
            7,
            above=_CLEAR_GAIN,
            fact=_STRONG_CARDS,
        ),
        Alarm(
            "A card is too weak: keeping {label} is worth {value}.",
            3,
            below=-_CLEAR_GAIN,
            fact=_WEAK_CARDS,
        ),
    ),
    even=0.0,
    place=11,
    question=_ABOUT_CARDS,
    precision=_PRECISION_OF_CARDS,
)


def _spot_name(board: Board, spot: int) -> str:
    area = board.config.area_of_spot[spot]
    if area == PROPAGANDA:
        return "Propaganda, each spot"
    is_alone = len(board.config.spots_of_area[area]) == 1
    number = spot - board.config.first_spots[area] + 1
    return board.config.areas.titles[area] + ("" if is_alone else f", spot {number}")


class AuxiliaryStudy(Study[Board]):
    def name_move(self, board: Board, seat: int, move: int) -> str:
        if board.step == KeepCard.NAME:
            return _KEEP + board.card(move).name
        if board.step == PlaceCell.NAME:
            area = board.config.area_of_spot[move]
            title = "a location" if is_location(area) else board.config.areas.titles[area]
            return f"Place a cell: {title}"
        if board.step == PressOn.NAME:
            return "On a mission: abandon" if move == moves.ABANDON else "On a mission: press on"
        if board.step == ActAtLocation.NAME and move != moves.DECLINE:
            if move == moves.RECONNOITRE:
                return "On a mission: reconnoitre instead"
            return f"On a mission: send {'both cells' if cells_sent(move) > 1 else 'one cell'}"
        return ""

    def samples(self, trace: Trace[Board]) -> Iterator[Sample]:
        board = trace.last
        yield from _influence(trace)
        yield from _swings(trace)
        placed = [event.data["spot"] for event in trace.events if event.kind == "place"]
        for spot in range(len(board.spots)):
            yield Sample(SPOTS, _spot_name(board, spot), placed.count(spot) / board.turn)
        yield from _missions(trace, board)
        yield from _powers(trace, board)
        broken = {event.data["seat"] for event in trace.events if event.kind == "broken"}
        for seat in range(trace.players):
            yield Sample(BROKEN, "factions that are ever broken", seat in broken)
            label = "broken factions that win" if seat in broken else "other factions that win"
            yield Sample(BROKEN, label, trace.share_won_by(seat))

    def figures(self, trace: Trace[Board]) -> dict[str, float]:
        ends = [event.kind for event in trace.events if event.kind in _ENDS_OF_A_MISSION]
        broken = {event.data["seat"] for event in trace.events if event.kind == "broken"}
        figures = {"missions": float(len(ends)), "share_broken": len(broken) / trace.players}
        if ends:
            figures["share_of_missions_won"] = ends.count("mission_completed") / len(ends)
        return figures

    def fact_behind(self, topic: Topic, alarm: Alarm, label: str) -> str:
        """What is always or never chosen is often another face of a fact that is measured."""
        if label == ("abandon" if alarm.above is None else "press on"):
            return _SAFE_MISSIONS
        if topic.title.endswith(_KEEP.rstrip(": ")):
            return _WEAK_CARDS if alarm.above is None else _STRONG_CARDS
        return super().fact_behind(topic, alarm, label)

    def cause(self, fact: str, label: str, against: str | None, readings: Readings) -> str:
        cells, cards = readings.get(CELLS_SENT.title, {}), readings.get(CARDS_PLAYED.title, {})
        if fact == _UNFAIR_RISK and against is not None and cells[label] > cells[against]:
            return (
                f"Factions prepare more for the richer ones: they send {cells[label]:.1f} cells "
                f"and play {cards[label]:.1f} cards, against {cells[against]:.1f} and "
                f"{cards[against]:.1f}."
            )
        if fact == _SAFE_MISSIONS and cells:
            return (
                "A failed roll can be mended afterwards, and a cell survives its first hit. On "
                f"average a faction sends {cells[_ALL_MISSIONS]:.1f} cells and plays "
                f"{cards[_ALL_MISSIONS]:.1f} cards."
            )
        return _what_it_pays(label, readings) if fact in (_STRONG_CARDS, _WEAK_CARDS) else ""


def _what_it_pays(card: str, readings: Readings) -> str:
    """For a mission, or a card that is played at once."""
    rewards = readings.get(MISSION_REWARD.title, {})
    for label, reward in rewards.items():
        if label.rpartition(" (")[0] == card:
            return (
                f"It brings {reward:.1f} influence for each cell that is sent, where the middle "
                f"mission brings {median(rewards.values()):.1f}."
            )
    swings = readings.get(SWING.title, {})
    if card not in swings:
        return ""
    return (
        f"It moves its owner {swings[card]:.1f} influence against the rivals at once, where the "
        f"middle influence card moves them {median(swings.values()):.1f}."
    )


def _powers(trace: Trace[Board], board: Board) -> Iterator[Sample]:
    for seat, faction in enumerate(board.factions if board.config.factions_differ else []):
        gain = trace.share_won_by(seat) - 1 / trace.players
        yield Sample(FACTIONS, board.config.factions[faction.colour].name, gain)
    for event in trace.events:
        if event.kind == "effect":
            yield Sample(EFFECTS_USED, event.data["source"], 1.0)


def _influence(trace: Trace[Board]) -> Iterator[Sample]:
    source = ""
    for event in trace.events:
        source = _SOURCES.get(event.kind, source)
        if event.kind == "influence":
            yield Sample(INFLUENCE, source, event.data["change"] / trace.players)


def _swings(trace: Trace[Board]) -> Iterator[Sample]:
    for place, played in enumerate(trace.events):
        if played.kind == "influence_card":
            swing = 0.0
            for event in takewhile(
                lambda it: it.kind not in _NEXT_DEEDS, trace.events[place + 1 :]
            ):
                if event.kind == "influence":
                    is_own = event.data["seat"] == played.data["seat"]
                    swing += event.data["change"] / (1 if is_own else 1 - trace.players)
            yield Sample(SWING, played.data["card"], swing)


def _missions(trace: Trace[Board], board: Board) -> Iterator[Sample]:
    cells = played = 0
    for event in trace.events:
        if event.kind == "mission":
            cells, played = event.data["mission"]["unhurt"], 0
        elif event.kind == "aid":
            played += 1
        elif event.kind in _ENDS_OF_A_MISSION:
            card = board.config.card_named(event.data["mission"]["card"])
            assert card is not None
            label, is_won = f"{card.name} ({card.strength})", event.kind == "mission_completed"
            yield Sample(MISSION_RISK, label, is_won)
            yield Sample(MISSION_REWARD, label, is_won * card.influence / cells)
            enemies = "1 enemy" if card.strength == 1 else f"{card.strength} enemies"
            prize = f"{card.influence} influence against {enemies}"
            yield Sample(RISK_AND_REWARD, prize, is_won)
            yield Sample(MISSIONS, _ALL_MISSIONS, is_won)
            for each in (prize, _ALL_MISSIONS):
                yield Sample(CELLS_SENT, each, cells)
                yield Sample(CARDS_PLAYED, each, played)


def _is_keeping(board: Board) -> bool:
    return board.step == KeepCard.NAME


_SEAT_KNOBS = (
    "starting_cells",
    "starting_sleepers",
    "recruitment_spots",
    "two_player_spots",
    "head_start",
)
_MISSION_KNOBS = (
    "mission_die",
    "cards_per_mission",
    "location_spots",
    "recon_value",
    "prerequisites",
)
STUDY = AuxiliaryStudy(
    plan=Plan(games=4000, share_at_other_counts=0.9, share_for_each_match=0.3),
    trials=(
        Trial(CARD_WORTH, _KEEP, "card", _is_keeping, share_of_games=0.3, weight=20.0, horizon=5),
    ),
    strategies=(
        Strategy("propaganda_only", "Propaganda only", PropagandaOnly),
        Strategy("recruit_first", "Recruit first", RecruitFirst),
        Strategy("missions_early", "Missions early", MissionsEarly),
    ),
    length="turns",
    meanings={
        "turns": "How many turns a game lasts.",
        "missions_begun": "Missions that are begun in a game, by all the factions.",
        "missions_completed": "Missions that are completed in a game, by all the factions.",
        "missions_abandoned": "Missions that are abandoned in a game, by all the factions.",
        "missions": "Missions that come to an end in a game, in success or in failure.",
        "press_on_choices": "How often in a game someone must press on or abandon a mission.",
        "winner_influence": "The winner's influence at the end.",
        "winner_influence_from_propaganda": "The winner's influence from propaganda.",
        "winner_missions": "Missions that the winner completes.",
        "share_broken": "The share of factions that are at some time left with no active cell.",
        "share_of_missions_won": "The share of missions that are completed.",
    },
    shortest=6,
    knobs=_SEAT_KNOBS,
    cures={
        UNEQUAL_SEATS: (*_SEAT_KNOBS, "intelligence_spots"),
        TOO_SHORT: ("starting_cells", "propaganda_steps", "cards_kept"),
        TOO_LONG: ("starting_cells", "propaganda_steps", "cards_kept"),
        _SAFE_MISSIONS: _MISSION_KNOBS,
        _UNFAIR_RISK: _MISSION_KNOBS,
        _BROKEN_FOR_GOOD: ("starting_cells", "starting_sleepers", "wounded_victor"),
    },
)
