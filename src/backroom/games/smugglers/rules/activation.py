"""An Initiative Counter: activating a model, and the friends that it activates in turn."""

from typing import Final

from backroom.core.decisions import Action, explained
from backroom.core.engine.step import Step
from backroom.core.wording import listed

from ..present import narration
from ..present.narration import inches
from ..state.board import Board
from ..state.moves import GO_AHEAD, MAY_PASS, PASS, every_smuggler
from ..state.pieces import Model

_LONG_ENOUGH: Final = 7
"""The search for a longest chain stops at one this long, or a large force could make it slow."""
_ONCE_A_TURN: Final = (
    "A counter activates one of your own smugglers that has not yet activated this turn."
)


def yet_to_activate(board: Board, seat: int) -> list[Model]:
    return [model for model in board.crew(seat) if not model.has_activated]


def can_activate(board: Board, model: Model, friend: Model) -> bool:
    """Crew that are off the table are all in range of each other, and of nobody on it."""
    if model.base is None or friend.base is None:
        return model.base is None and friend.base is None
    return model.base.is_within(board.config.friend_range, friend.base)


def _friends_to_name(board: Board, chain: list[Model]) -> list[Model]:
    """Whom the last of a chain may activate."""
    if len(chain) > 1 and not board.config.chain:
        return []
    return [
        friend
        for friend in yet_to_activate(board, chain[0].seat)
        if friend not in chain and can_activate(board, chain[-1], friend)
    ]


def longest_chain(board: Board, chain: list[Model]) -> list[Model]:
    """The chain, carried on through as many friends as it can be."""
    longest = chain
    most = len(yet_to_activate(board, chain[0].seat)) + len(
        [it for it in chain if it.has_activated]
    )
    for friend in _friends_to_name(board, chain):
        longer = longest_chain(board, [*chain, friend])
        if len(longer) > len(longest):
            longest = longer
        if len(longest) >= min(most, _LONG_ENOUGH):
            break
    return longest


def _chain_so_far(board: Board) -> list[Model]:
    return [board.models[index] for index in board.activated]


def _activate(board: Board, model: Model) -> None:
    model.has_activated = True
    model.hidden = False
    model.nonchalant = False
    model.no_trouble = False
    board.activated.append(model.index)


def _name_more(board: Board, seat: int) -> None:
    if _friends_to_name(board, _chain_so_far(board)):
        board.ask(NameFriend.NAME, seat)
    else:
        narration.activated(board, seat)


def _model_action(board: Board, model: Model, brings: int = 0) -> Action:
    if model.base is None:
        where = "Off the table"
    else:
        gap = min([model.base.gap_to(coracle.base) for coracle in board.coracles])
        where = f"{inches(gap)} from the Coracle"
    name, more = model.name(), f" Can bring {brings}." if brings else ""
    note = f"{where}, with {model.contraband} Contraband.{more}"
    return explained(f"activate:{name}", f"Activate {name}", note, model=name, brings=brings)


class Activate(Step[Board]):
    """A move from 0 up is a model."""

    NAME: Final = "activate"
    TASK = "activate a smuggler"

    def prompt(self, board: Board, seat: int) -> str:
        return "Your counter is drawn. Choose a smuggler to activate."

    def moves(self, board: Board, seat: int) -> list[int]:
        return [model.index for model in yet_to_activate(board, seat)] + [PASS]

    def every_move(self, board: Board) -> dict[int, str]:
        return MAY_PASS | every_smuggler(board.config)

    def play(self, board: Board, seat: int, move: int) -> None:
        if move == PASS:
            board.tell_seat("pass", seat, "lets the counter go unused")
            return
        _activate(board, board.models[move])
        _name_more(board, seat)

    def describe(self, board: Board, seat: int, move: int) -> Action:
        if move == PASS:
            return explained("pass", "Let the counter go")
        friends = len(longest_chain(board, [board.models[move]])) - 1
        return _model_action(board, board.models[move], friends)

    def why_not(self, board: Board, seat: int, verb: str, target: str) -> str:
        return _ONCE_A_TURN if verb == "activate" else ""


class NameFriend(Step[Board]):
    """A move from 0 up is a model. `GO_AHEAD` names the longest chain at once."""

    NAME: Final = "name_friend"
    TASK = "say which friends activate too"

    def prompt(self, board: Board, seat: int) -> str:
        name = _chain_so_far(board)[-1].name()
        return f"{name} may activate one friend within {board.config.friend_range:g} inches."

    def moves(self, board: Board, seat: int) -> list[int]:
        chain = _chain_so_far(board)
        friends = [friend.index for friend in _friends_to_name(board, chain)]
        can_go_further = len(longest_chain(board, chain)) > len(chain) + 1
        return ([GO_AHEAD] if can_go_further else []) + friends + [PASS]

    def every_move(self, board: Board) -> dict[int, str]:
        return MAY_PASS | {GO_AHEAD: "as many as possible"} | every_smuggler(board.config)

    def play(self, board: Board, seat: int, move: int) -> None:
        if move == PASS:
            narration.activated(board, seat)
            return
        for friend in self._named_by(board, move):
            _activate(board, friend)
        _name_more(board, seat)

    def _named_by(self, board: Board, move: int) -> list[Model]:
        if move == GO_AHEAD:
            return longest_chain(board, _chain_so_far(board))[len(board.activated) :]
        return [board.models[move]]

    def describe(self, board: Board, seat: int, move: int) -> Action:
        if move == PASS:
            return explained("pass", "Nobody else")
        if move != GO_AHEAD:
            return _model_action(board, board.models[move])
        names = [friend.name() for friend in self._named_by(board, move)]
        label = f"Activate {listed(names)}"
        return explained(f"activate:{'+'.join(names)}", label, "Each calls the next.", models=names)

    def why_not(self, board: Board, seat: int, verb: str, target: str) -> str:
        if verb != "activate":
            return "Friends are named before anyone moves."
        return f"{self.prompt(board, seat)} It must not have activated this turn."
