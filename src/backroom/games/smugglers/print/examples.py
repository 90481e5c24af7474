"""The rulebook's worked examples. For most, the rules are run on one smuggler and one Watch."""

import re
from collections.abc import Callable, Iterator
from typing import cast

from backroom.core.chance import seeded_chance
from backroom.core.events import Event
from backroom.core.hooks.designer import BotGames
from backroom.core.wording import counted, listed

from ..geometry.shapes import Point
from ..rules import fights, talking, turn, watch
from ..state.board import Board
from ..state.config import STREAMS
from ..state.pieces import CREW_LETTERS, Cast, Model

_SEEDS = range(40)
_SEED_OF_A_GAME = 1
_USUAL_GAP = 7.0


def examples_on(world: Board, bot_games: BotGames[Board]) -> dict[str, list[str]]:
    return {
        "a first counter": _first_counter(bot_games),
        "a spotting check": _spotting(world),
        "talking": _telling(_played(world, _talk, _is_a_narrow_escape)),
        "an arrest": _telling(_played(world, _arrest, _has_a_save)),
    }


def _first_counter(bot_games: BotGames[Board]) -> list[str]:
    events: list[Event] = []
    for event in (each for told, _ in bot_games(_SEED_OF_A_GAME) for each in told):
        if events and event.kind == "counter":
            break
        if events or event.kind == "activate":
            events.append(event)
    if not events:
        return []
    crews = [f"Player {letter}" for letter in CREW_LETTERS]
    activation, *actions = (event.sentence(crews) for event in events)
    is_group = len(events[0].data["models"]) > 1
    return [
        f"A counter is drawn. {activation}" + " Off the table, they are all in range." * is_group,
        " ".join(re.sub(r"^Player .'s ", "", it) for it in actions),
    ]


def _facing_the_watch(world: Board, seed: int, gap: float) -> Board:
    board = cast(Board, world.clone(seeded_chance(seed, STREAMS)))
    turn.set_up(board)
    del board.models[1:]
    [guard] = board.models
    smuggler = Model(len(board.models), 0, 1, board.config.profiles[0])
    start, towards = board.markers[:2]
    share = (gap + guard.radius + smuggler.radius) / start.distance_to(towards)
    smuggler.at = Point(
        start.x + (towards.x - start.x) * share, start.y + (towards.y - start.y) * share
    )
    smuggler.contraband = 1
    board.models.append(smuggler)
    board.events = []
    return board


def _spotting(world: Board) -> list[str]:
    board = _facing_the_watch(world, _SEEDS[0], min(_USUAL_GAP, world.config.spotting_range))
    watch.make_spotting_checks(board)
    [check] = [event.data for event in board.events or []]
    sight = "which can see it" if check["in_sight"] else "and behind a building"
    rolled = listed([str(die) for die in check["dice"]])
    return [
        f"A smuggler is {check['distance']:g} inches from the nearest Watch, {sight}. It is "
        f"neither Hidden nor Spotted, so that is {len(check['dice'])}d6.",
        f"The roll is {rolled}, a total of {sum(check['dice'])}. That "
        + (
            "reaches the distance, so it is Spotted."
            if check["spotted"]
            else "falls short, so it goes unnoticed."
        ),
    ]


def _talk(board: Board) -> None:
    board.talker = board.models[-1].index
    erac = talking.stones_for_talk(board) // 2
    talking.TalkToWatch().play(board, 0, talking.TALKING_TO.pack(0, erac))


def _arrest(board: Board) -> None:
    fights.proceed_with_arrests(board)
    board.asked = ()
    fights.ChooseStones().play(board, 0, board.fight[1].stones // 2)


def _is_a_narrow_escape(events: list[Event]) -> bool:
    against = Cast(*events[0].data["casts"][1])
    return against.erac_up > 0 and events[-1].kind == "no_trouble"


def _has_a_save(events: list[Event]) -> bool:
    [fight] = [event for event in events if event.kind == "fight"]
    has_parry = Cast(*fight.data["casts"][1]).oran_up > 0
    return has_parry and [it.data["survives"] for it in events if it.kind == "save"] == [True]


def _played(
    world: Board, play: Callable[[Board], None], teaches: Callable[[list[Event]], bool]
) -> list[Event]:
    """With the first dice that show what the example is for, or else with the last."""
    for seed in _SEEDS:
        board = _facing_the_watch(world, seed, 0.0)
        play(board)
        events = board.events or []
        if teaches(events):
            break
    return events


def _telling(events: list[Event]) -> list[str]:
    steps: list[str] = []
    for event in events:
        if "casts" in event.data:
            steps += _casts(event)
        elif event.kind not in ("chosen", "end"):
            steps.append(event.sentence([""]).replace("'s A1", "smuggler A1"))
    return [step[0].upper() + step[1:] for step in steps]


def _casts(event: Event) -> Iterator[str]:
    casts = [Cast(*numbers) for numbers in event.data["casts"]]
    names = [f"{'Watch' if it.startswith('W') else 'smuggler'} {it}" for it in event.data["models"]]
    for name, own in zip(names, casts, strict=True):
        yield (
            f"{name} casts {own.erac} Erac and {own.oran} Oran. "
            f"The successes are {own.erac_up} Erac and {own.oran_up} Oran."
        )
    blows = [
        f"{name} lands {counted(own.blows_against(other), 'blow')}"
        for name, own, other in zip(names, casts, casts[::-1], strict=True)
    ]
    yield f"Once the Oran have cancelled what they can, {listed(blows)}."
