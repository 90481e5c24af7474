"""The rulebook's worked example, taken from a game that the rules really played."""

from collections.abc import Iterator

from backroom.core.events import Event
from backroom.core.hooks.designer import BotGames
from backroom.core.wording import counted, listed

from ..state.board import Board
from ..state.config import ATTRIBUTES
from ..state.organizations import LEADER

_SEED = 1
_TOLD_TWICE = ("chosen", "side")
_MOST_CONTESTS_TOLD = 2
_OF_A_CONTEST = ("contest", "bid", "result", "pass", "tag")
_AND_SO_ON = "More Contests are fought in the same way, with the points that are left."
_OPENING_A_STEP = ("attributes", "contest", "victory")
_OPENING_ONE_THE_FIRST_TIME = {
    "call": [],
    "reveal": ["The others in the scene choose sides in secret, and then reveal them."],
}
_CHANGING_POINTS = ("tag", "enter", "active")
_OTHERS = ("the third player", "the fourth player", "the fifth player")


def first_scene(bot_games: BotGames[Board]) -> list[str]:
    steps: list[list[str]] = []
    names: list[str] = []
    contests = 0
    openings = dict(_OPENING_ONE_THE_FIRST_TIME)
    has_points = False
    for event, board in _events_of_the_first_scene(bot_games):
        contests += event.kind == "contest"
        if event.kind == "turn":
            names = _roles(event, board.config.players)
            steps.append([])
        elif contests > _MOST_CONTESTS_TOLD and event.kind in _OF_A_CONTEST:
            steps += [[_AND_SO_ON]] * (steps[-1] != [_AND_SO_ON])
        else:
            if event.kind in _OPENING_A_STEP or event.kind in openings:
                steps.append([*openings.pop(event.kind, [])])
            steps[-1].append(event.sentence(names))
            if has_points and event.kind in _CHANGING_POINTS:
                steps[-1] += _new_points(event, board, names)
        if event.kind == "attributes":
            has_points = True
            present = [it for it in board.seats_from(board.scene.framer) if _is_in(board, it)]
            steps += [[_points(board, seat, names) for seat in present], []]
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


def _is_in(board: Board, seat: int) -> bool:
    return bool(board.scene.parts[seat].present)


def _scores(board: Board, seat: int) -> str:
    scores = board.active_character(seat).attributes
    return listed([f"{ATTRIBUTES[it].title()} {scores[it]}" for it in board.scene.attributes])


def _points(board: Board, seat: int, names: list[str]) -> str:
    extras = [
        f"{points} {reason}"
        for points, reason in [
            (board.config.target_points, "for being the Target"),
            (board.points_against_allies(), "against the Allies"),
        ]
        if points and seat == board.scene.target
    ]
    points = counted(board.scene_points(seat), "Scene Point")
    counting = f", counting {listed(extras)}" if extras else ""
    name = board.active_character(seat).name
    return f"{name} has {_scores(board, seat)}, so {names[seat]} takes {points}{counting}."


def _new_points(event: Event, board: Board, names: list[str]) -> Iterator[str]:
    seat = event.data["seat"]
    points = counted(board.scene_points(seat), "Scene Point")
    active = board.scene.parts[seat].present[0]
    if event.kind == "tag":
        yield f"That makes {points}."
    elif event.data.get("character", active) == active:
        who = "As the Leader, they are" if active == LEADER else "They are"
        yield f"{who} now Active, with {_scores(board, seat)}, so {names[seat]} has {points}."
