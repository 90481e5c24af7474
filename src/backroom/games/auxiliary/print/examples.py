"""The rulebook's worked examples, taken from games that the rules really played."""

from collections.abc import Iterable, Iterator
from itertools import takewhile

from backroom.core.events import Event
from backroom.core.hooks.designer import BotGames

from ..state.board import Board
from ..state.cards import Card
from ..state.names import COLOURS
from .components import has_faction_cards

_SEEDS = range(3)
_LONGEST_MISSION = 16
_ENDINGS = ("mission_completed", "mission_failed", "mission_abandoned")
_AFTERMATH = ("sleep", "influence", "track")
_OPENING_A_STEP = (
    *("turn", "recruit", "wake", "see", "propaganda", "recon_roll"),
    *("mission", "enemy", "mission_completed"),
)
_TOLD_TWICE = ("draw", "keep")
"""Rivals are told these, and the player is told the same with the cards' names."""

_Told = tuple[Event, Board]


def examples_from(bot_games: BotGames[Board]) -> dict[str, list[str]]:
    missions = (mission for seed in _SEEDS for mission in _missions(_told(bot_games, seed)))
    best: list[_Told] = []
    for mission in missions:
        best = max(best, mission, key=_lessons_in)
        if all(_lessons_in(best)):
            break
    steps = _steps(best)
    if best:
        steps.insert(1, f"The card says: {_card_of(best).text}")
    first_turn = _steps(_first_turn(_told(bot_games, _SEEDS[0])))
    return {"a first turn": first_turn, "a mission": steps}


def _told(bot_games: BotGames[Board], seed: int) -> Iterator[_Told]:
    return ((event, board) for events, board in bot_games(seed) for event in events)


def _steps(told: Iterable[_Told]) -> list[str]:
    """Players go by their colours."""
    steps: list[list[str]] = []
    for event, board in told:
        if event.kind in _OPENING_A_STEP:
            steps.append([])
        if event.kind not in _TOLD_TWICE:
            steps[-1].append(event.sentence(_names(board)))
    return [" ".join(sentences) for sentences in steps]


def _names(board: Board) -> list[str]:
    """Where factions are alike, the kit has only the first few colours."""
    config = board.config
    dealt = [config.factions[it.colour] for it in board.factions]
    sheets = dealt if has_faction_cards(config) else config.factions[: config.players]
    return [COLOURS[it.colour].title() for it in sheets]


def _first_turn(told: Iterator[_Told]) -> list[_Told]:
    early = list(takewhile(lambda it: it[0].kind != "turn" or it[0].data["turn"] == 1, told))
    kinds = [event.kind for event, _ in early]
    return early[kinds.index("turn") :] if "turn" in kinds else []


def _missions(told: Iterator[_Told]) -> Iterator[list[_Told]]:
    """Each from its start to its reward."""
    mission: list[_Told] = []
    has_ended = False
    for event, board in told:
        if has_ended and event.kind not in _AFTERMATH:
            yield mission
            mission, has_ended = [], False
        if event.kind == "mission":
            mission = [(event, board)]
        elif mission:
            mission.append((event, board))
            has_ended = has_ended or event.kind in _ENDINGS


def _lessons_in(mission: list[_Told]) -> tuple[bool, ...]:
    """What makes it a good example, the most important first."""
    if not mission:
        return (False,)
    kinds = [event.kind for event, _ in mission]
    meets_what_the_card_says = kinds.count("enemy") == _card_of(mission).strength
    has_a_setback = "hit" in kinds or "lowered" in kinds
    is_short = len(mission) <= _LONGEST_MISSION
    return True, "mission_completed" in kinds, meets_what_the_card_says, is_short, has_a_setback


def _card_of(mission: list[_Told]) -> Card:
    event, board = mission[0]
    return next(it for it in board.config.cards if it.name == event.data["mission"]["card"])
