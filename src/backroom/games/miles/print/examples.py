"""The rulebook's worked example, taken from a game that the rules really played."""

from collections.abc import Iterator

from backroom.core.events import Event
from backroom.core.hooks.designer import BotGames
from backroom.core.wording import counted, listed

from ..state.board import Board
from ..state.config import ATTRIBUTES

_SEED = 1
_TOLD_TWICE = ("chosen", "side")
_MOST_CONTESTS_TOLD = 2
_OF_A_CONTEST = ("contest", "bid", "result", "pass", "tag")
_AND_SO_ON = "More Contests are fought in the same way, with the points that are left."
_OPENING_A_STEP = ("call", "attributes", "contest", "victory")
_OTHERS = ("the third player", "the fourth player", "the fifth player")


def first_scene(bot_games: BotGames[Board]) -> list[str]:
    steps: list[list[str]] = []
    names: list[str] = []
    contests = 0
    for event, board in _events_of_the_first_scene(bot_games):
        contests += event.kind == "contest"
        if event.kind == "turn":
            names = _roles(event, board.config.players)
            steps.append([])
        elif contests > _MOST_CONTESTS_TOLD and event.kind in _OF_A_CONTEST:
            steps += [[_AND_SO_ON]] * (steps[-1] != [_AND_SO_ON])
        else:
            steps += [[]] * (event.kind in _OPENING_A_STEP)
            steps[-1].append(event.sentence(names))
        if event.kind == "attributes":
            steps[-1] += _points(board, names)
    return [
        " ".join(it[0].upper() + it[1:] for it in sentences) for sentences in steps if sentences
    ]


def _events_of_the_first_scene(bot_games: BotGames[Board]) -> Iterator[tuple[Event, Board]]:
    scene = 0
    for events, board in bot_games(_SEED):
        for event in events:
            scene += event.kind == "turn"
            if scene > 1:
                return
            if scene == 1 and event.kind not in _TOLD_TWICE:
                yield event, board


def _roles(turn: Event, players: int) -> list[str]:
    roles = {turn.data["framer"]: "the Framer", turn.data["target"]: "the Target"}
    others = iter(_OTHERS)
    return [roles.get(seat) or next(others) for seat in range(players)]


def _points(board: Board, names: list[str]) -> Iterator[str]:
    for seat in board.seats_from(board.scene.framer):
        if board.scene.parts[seat].present:
            character = board.active_character(seat)
            scores = [
                f"{ATTRIBUTES[it].title()} {character.attributes[it]}"
                for it in board.scene.attributes
            ]
            points = counted(board.scene_points(seat), "Scene Point")
            extra = ", counting the extra for being the Target" * (seat == board.scene.target)
            yield f"{character.name} has {listed(scores)}, so {names[seat]} takes {points}{extra}."
