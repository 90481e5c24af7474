"""Arrests, and the fights that players start."""

from typing import Final

from backroom.core.decisions import Action, explained
from backroom.core.engine.moves import Packing
from backroom.core.engine.step import Step

from ..present import narration
from ..state.board import DRAWING, FIGHTS, Board
from ..state.config import D6, SAVES
from ..state.moves import MAY_PASS, PASS, every_smuggler, every_watch
from ..state.odds import chances_of_fight
from ..state.pieces import UNCHOSEN, Model, Side
from .ending import end_if_no_smuggler_remains
from .stones import cast, mix_in_words

_ATTACK: Final = Packing(256)
"""A move to start a fight: the attacker's index, and the defender's."""


def proceed_with_arrests(board: Board) -> None:
    """The next Watch that is engaged attacks."""
    for watch in board.watch():
        engaged = board.engaged_with(watch)
        if engaged and not watch.has_fought:
            suspect = _to_arrest(board, engaged)
            narration.tell(board, "arrest", watch, f"tries to arrest {suspect.name()}", 1)
            _begin_fight(board, watch, suspect)
            return
    begin_players_fights(board)


def _to_arrest(board: Board, engaged: list[Model]) -> Model:
    """A Spotted smuggler first, then a carrier, then the earlier seat and model."""
    if board.config.rules_version < 2:
        return engaged[0]
    suspects = [smuggler for smuggler in engaged if smuggler.spotted] or engaged
    carriers = [smuggler for smuggler in suspects if smuggler.contraband > 0]
    return (carriers or suspects)[0]


def begin_players_fights(board: Board) -> None:
    board.phase = FIGHTS
    board.next_seat_to_ask = board.last_initiative
    board.passed = []


def _attacks_open_to(board: Board, seat: int) -> list[int]:
    return [
        _ATTACK.pack(smuggler.index, enemy.index)
        for smuggler in board.crew(seat)
        if not smuggler.has_fought
        for enemy in board.engaged_with(smuggler)
    ]


def proceed_with_fights(board: Board) -> None:
    """Players take turns to start one. When none will, the Combat Phase is over."""
    for seat in board.seats_from(board.next_seat_to_ask):
        if seat not in board.passed and _attacks_open_to(board, seat):
            board.next_seat_to_ask = seat + 1
            board.ask(StartFight.NAME, seat)
            return
    board.phase = DRAWING


def side_for(board: Board, model: Model, enemy: Model) -> Side:
    """A model with its supporters. The Watch's mix is its instinct, with any support as Erac."""
    supporters = [
        friend
        for friend in board.friends_of(model)
        if not friend.has_fought and board.engaged_with(friend) == [enemy]
    ]
    stones = model.profile.attack + sum([friend.profile.support for friend in supporters])
    stones = min(stones, board.config.most_stones)
    erac = stones - board.config.watch_oran if model.is_watch() else UNCHOSEN
    return Side(model.index, [friend.index for friend in supporters], stones, erac)


def _begin_fight(board: Board, attacker: Model, defender: Model) -> None:
    board.fight = [side_for(board, attacker, defender), side_for(board, defender, attacker)]
    for side in board.fight:
        model = board.models[side.model]
        model.has_fought = True
        for index in side.supporters:
            board.models[index].has_fought = True
            narration.tell(board, "support", board.models[index], f"supports {model.name()}")
        if not model.is_watch():
            board.ask(ChooseStones.NAME, model.seat)


def _resolve(board: Board) -> None:
    """Both sides cast, and their blows land at the same moment."""
    models = [board.models[side.model] for side in board.fight]
    casts = [cast(board, side.erac, side.stones - side.erac) for side in board.fight]
    board.fight = []
    board.latest_casts = casts
    narration.stones_cast(board, "fight", models, casts)
    fallen: list[Model] = []
    for model, own, other in zip(models, casts, casts[::-1], strict=True):
        dice = [board.chance.roll(SAVES, D6) for _ in range(other.blows_against(own))]
        survives = all(die >= model.profile.toughness for die in dice)
        narration.saved(board, model, dice, survives)
        if not survives:
            fallen.append(model)
    for model in fallen:
        _remove(board, model)
    for model, enemy in zip(models, models[::-1], strict=True):
        if model.is_watch() and model.is_removed:
            _raise_the_alarm(board, enemy.seat)
    end_if_no_smuggler_remains(board)


def _remove(board: Board, model: Model) -> None:
    if model.contraband > 0:
        narration.tell(board, "drop", model, f"lets fall {model.contraband} Contraband")
    board.loose_contraband += [model.placed().centre] * model.contraband
    model.contraband = 0
    model.base = None
    model.is_removed = True


def _raise_the_alarm(board: Board, seat: int) -> None:
    for smuggler in board.crew(seat):
        smuggler.spotted = True
    board.tell_seat("alarm", seat, "has killed a Watch: the whole crew is Spotted", 2)


def attacker_and_defender(board: Board, move: int) -> tuple[Model, Model]:
    attacker, defender = _ATTACK.unpack(move)
    return board.models[attacker], board.models[defender]


class StartFight(Step[Board]):
    NAME: Final = "start_fight"
    TASK = "start a fight or hold back"
    RULE = "An attacker must touch its enemy, and not have fought in this Combat Phase."

    def prompt(self, board: Board, seat: int) -> str:
        return "You are engaged. Start a fight? Both sides cast, so either may fall."

    def moves(self, board: Board, seat: int) -> list[int]:
        return [*_attacks_open_to(board, seat), PASS]

    def every_move(self, board: Board) -> dict[int, str]:
        smugglers = every_smuggler(board.config)
        return MAY_PASS | {
            _ATTACK.pack(attacker, enemy): f"{name} attacks {other}"
            for attacker, name in smugglers.items()
            for enemy, other in (every_watch(board.config) | smugglers).items()
            if enemy != attacker
        }

    def play(self, board: Board, seat: int, move: int) -> None:
        if move == PASS:
            board.passed.append(seat)
            board.tell_seat("pass", seat, "starts no fight")
            return
        attacker, defender = attacker_and_defender(board, move)
        narration.tell(board, "attack", attacker, f"attacks {defender.name()}", 1)
        _begin_fight(board, attacker, defender)

    def describe(self, board: Board, seat: int, move: int) -> Action:
        if move == PASS:
            return explained("pass", "Hold back")
        attacker, defender = attacker_and_defender(board, move)
        own, other = side_for(board, attacker, defender), side_for(board, defender, attacker)
        names = [attacker.name(), defender.name()]
        label = f"{attacker.name()} attacks {defender.name()}"
        note = f"{own.stones} stones against {other.stones}."
        return explained(f"attack:{':'.join(names)}", label, note, fighters=names)


def sides_from(board: Board, seat: int) -> tuple[Side, Side]:
    """A seat's own side of the fight, and the other."""
    attacker, defender = board.fight
    return (
        (attacker, defender) if board.models[attacker.model].seat == seat else (defender, attacker)
    )


class ChooseStones(Step[Board]):
    """A move is the number of Erac. Both players choose at once, in secret."""

    NAME: Final = "choose_stones"
    TASK = "choose stones"
    IS_SEALED = True

    def prompt(self, board: Board, seat: int) -> str:
        own, other = sides_from(board, seat)
        return (
            f"{board.models[own.model].name()} fights {board.models[other.model].name()}, "
            f"{own.stones} stones against {other.stones}. Erac strikes, and Oran parries."
        )

    def moves(self, board: Board, seat: int) -> list[int]:
        return list(range(sides_from(board, seat)[0].stones + 1))

    def every_move(self, board: Board) -> dict[int, str]:
        return {erac: f"{erac} Erac" for erac in range(board.config.largest_cast() + 1)}

    def play(self, board: Board, seat: int, move: int) -> None:
        own = sides_from(board, seat)[0]
        board.fight = [side.choosing(move) if side is own else side for side in board.fight]
        board.tell_seat("chosen", seat, "has chosen stones")
        if not board.asked:
            _resolve(board)

    def describe(self, board: Board, seat: int, move: int) -> Action:
        own, other = sides_from(board, seat)
        enemy = board.models[other.model]
        lost, won = chances_of_fight(board, own, move, other)
        guess = "" if enemy.is_watch() else ", against a random mix"
        note = f"to survive; {narration.percent(won)} to remove {enemy.name()}{guess}"
        oran = own.stones - move
        label = mix_in_words(move, oran)
        action = explained(f"stones:{move}", label, note, 1 - lost, mix=[move, oran])
        action.detail["chance_to_remove"] = round(won, 4)
        action.secret = not enemy.is_watch()
        return action

    def why_not(self, board: Board, seat: int, verb: str, target: str) -> str:
        return f"Choose how many of your {sides_from(board, seat)[0].stones} stones are Erac."
