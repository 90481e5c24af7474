"""Hook: after a normal move, pulling a token, a Coracle or a model into contact."""

from typing import Final

from backroom.core.decisions import Action, explained
from backroom.core.engine.moves import numbered
from backroom.core.engine.step import Step

from ..geometry.paths import Path
from ..geometry.shapes import FAR, TOLERANCE, Disc
from ..geometry.sizes import TINY
from ..present import narration
from ..state.board import Board, token_at
from ..state.moves import CORACLE, MAY_PASS, MODEL, PASS, TARGET, TOKEN, every_smuggler, every_watch
from ..state.pieces import Model
from .coracle import called_to, move_coracle
from .movement import deliver_by_touch, path_fault, pick_up


def _is_in_reach(board: Board, hooker: Model, other: Disc) -> bool:
    base = hooker.placed()
    is_in_range = base.is_within(hooker.profile.hook, other) and not base.touches(other)
    return is_in_range and board.config.ground.is_in_sight(base.centre, other.centre)


def pull(hooker: Model, other: Disc) -> Path:
    base = hooker.placed()
    return [other.centre, other.centre.towards(base.centre, base.gap_to(other))]


def things_to_hook(board: Board, hooker: Model) -> list[int]:
    if not board.config.abilities or hooker.profile.hook == 0:
        return []
    moves: list[int] = []
    for model in board.models:
        base = model.base
        if base is None or model.radius > hooker.radius or not _is_in_reach(board, hooker, base):
            continue
        if not path_fault(board, model, pull(hooker, base), FAR, []):
            moves.append(TARGET.pack(MODEL, model.index))
    for at, coracle in enumerate(board.coracles):
        can_move = called_to(board, at, hooker, FAR).distance_to(coracle.centre) > TOLERANCE
        if can_move and not coracle.is_beached and _is_in_reach(board, hooker, coracle.base):
            moves.append(TARGET.pack(CORACLE, at))
    for at, token in enumerate(board.loose_contraband):
        if _is_in_reach(board, hooker, token_at(token)):
            has_room_to_land = board.config.ground.can_stand(
                pull(hooker, token_at(token))[-1], TINY
            )
            if has_room_to_land or board.has_room(hooker):
                moves.append(TARGET.pack(TOKEN, at))
    return moves


class Hook(Step[Board]):
    NAME: Final = "hook"

    def task(self, board: Board) -> str:
        return f"use {board.active_model().name()}'s Hook or not"

    def prompt(self, board: Board, seat: int) -> str:
        return f"{board.active_model().name()} may Hook one thing and pull it into contact."

    def moves(self, board: Board, seat: int) -> list[int]:
        return [*things_to_hook(board, board.active_model()), PASS]

    def every_move(self, board: Board) -> dict[int, str]:
        config, smugglers = board.config, every_smuggler(board.config)
        coracles = numbered("coracle", config.coracles, TARGET.pack(CORACLE, 0))
        tokens = numbered(
            "contraband", len(smugglers) * config.starting_contraband, TARGET.pack(TOKEN, 0)
        )
        return MAY_PASS | every_watch(config) | smugglers | coracles | tokens

    def play(self, board: Board, seat: int, move: int) -> None:
        hooker = board.models[board.activated.pop(0)]
        kind, which = TARGET.unpack(move)
        if kind == TOKEN:
            start, end = pull(hooker, token_at(board.loose_contraband[which]))
            board.loose_contraband[which] = end
            narration.flew(board, "throw", hooker, "hooks Contraband", start, end)
            if board.has_room(hooker):
                pick_up(board, hooker, which)
        elif kind == CORACLE:
            to = called_to(board, which, hooker, FAR)
            move_coracle(board, which, hooker, to, "uses its Hook")
        elif kind == MODEL:
            model = board.models[which]
            path = pull(hooker, model.placed())
            model.at = path[-1]
            narration.moved(board, model, path, f"is hooked by {hooker.name()} and pulled")
        deliver_by_touch(board)

    def describe(self, board: Board, seat: int, move: int) -> Action:
        if move == PASS:
            return explained("pass", "Hook nothing")
        kind, which = TARGET.unpack(move)
        if kind == TOKEN:
            return explained(f"hook:contraband:{which + 1}", "Hook the Contraband", token=which)
        if kind == CORACLE:
            return explained(f"hook:coracle:{which + 1}", "Hook the Coracle", coracle=which)
        name = board.models[which].name()
        return explained(f"hook:{name}", f"Hook {name}", model=name)

    def why_not(self, board: Board, seat: int, verb: str, target: str) -> str:
        reach = board.active_model().profile.hook
        return f"A Hook reaches {reach:g} inches, needs a clear way, and pulls no larger model."
