"""What the guide suggests, and why. It takes no risk of being spotted that it could avoid."""

from typing import NamedTuple

from backroom.core.hooks.tutorial import Advice, Favourite

from ...geometry.ground import DEPTH
from ...rules import talking
from ...rules.actions import Act
from ...rules.activation import Activate, NameFriend, longest_chain
from ...rules.fights import ChooseStones, StartFight, sides_from
from ...rules.movement import HIDE, NORMAL, Move
from ...rules.no_trouble import NoTrouble
from ...rules.throwing import Throw
from ...state.board import CONCEDE, Board
from ...state.moves import CORACLE, GO_AHEAD, PASS, TARGET
from ...state.odds import chances_of_fight, chances_of_talk
from ...state.pieces import Model
from ...state.planner import distance_to_coracle
from .. import ready_moves
from ..forecast import Forecast
from ..narration import percent
from ..ready_actions import planned

_HEADWAY = 0.5
"""In inches. A move that gains less is not said to gain any."""
_NOT_FOR_BEGINNERS = (ready_moves.HAND_OVER, ready_moves.BLOCK, ready_moves.DECOY)


class _Option(NamedTuple):
    """A way to act, its chance of being spotted, and the inches that it gains."""

    move: int
    way: str
    risk: float
    gain: float
    delivers: bool = False


def advise(board: Board, seat: int, favourite: Favourite) -> Advice:
    step, offered = board.current_step(), board.moves(seat)
    if step == Act.NAME:
        return _acting(board, board.active_model())
    if step == talking.TalkToWatch.NAME:
        return _talking(board, [move for move in offered if move != PASS])
    if step == ChooseStones.NAME:
        own, other = sides_from(board, seat)
        erac = min(offered, key=lambda erac: chances_of_fight(board, own, erac, other)[0])
        return Advice(erac, "Oran parries blows, so this mix gives the best chance to survive.")
    if step == NoTrouble.NAME:
        return Advice(
            GO_AHEAD, "The Watch chases whoever is Spotted. With No Trouble, it lets you be."
        )
    if step == StartFight.NAME:
        return Advice(PASS, "A fight could cost you the smuggler, and it delivers nothing.")
    if step == Throw.NAME:
        if TARGET.pack(CORACLE, 0) in offered:
            return Advice(TARGET.pack(CORACLE, 0), "A throw cannot miss, and this is a delivery.")
        return Advice(PASS, "This throw cannot reach the Coracle, so carry the goods on.")
    move = favourite(offered)
    return Advice(move, _reason(board, move))


def _reason(board: Board, move: int) -> str:
    step = board.current_step()
    if step == Activate.NAME:
        if len(longest_chain(board, [board.models[move]])) > 1:
            return "It can bring a friend along, so one counter moves more of your crew."
        return "The turn may end before your next counter is drawn, so use this one."
    if step == NameFriend.NAME:
        return "A friend acts on the same counter, at no cost."
    if step == talking.StepAway.NAME:
        if move == PASS:
            return "There is no room to step clear of the Watch."
        return "Step clear now: the Watch tries to arrest anyone who is still touching it."
    if step == talking.Recast.NAME:
        if move == GO_AHEAD:
            return "A second cast is likely to do better than this one."
        return "A second cast is not likely to do better than this one."
    if step == CONCEDE:
        return "You can still win." if move == PASS else "You have no smuggler left to win with."
    return "Of these, it does the most to get your goods aboard."


def _talking(board: Board, mixes: list[int]) -> Advice:
    def chance_of_release(move: int) -> float:
        erac = talking.TALKING_TO.unpack(move)[1]
        return chances_of_talk(board.config, erac, talking.stones_for_talk(board) - erac)[0]

    move = max(mixes, key=chance_of_release)
    chance = chance_of_release(move)
    return Advice(
        move, f"Oran fends the Watch off, so this mix is likeliest to free you: {percent(chance)}."
    )


def _option(board: Board, model: Model, move: int, plan: Move) -> _Option:
    forecast = Forecast(board, model, plan)
    start = model.at
    before = 2 * DEPTH if start is None else distance_to_coracle(board, model, start)
    gain = before - distance_to_coracle(board, model, forecast.base.centre)
    delivers = forecast.can_throw_aboard or forecast.handling.delivered > 0
    return _Option(move, plan.way, forecast.chance_spotted, gain, delivers)


def _options(board: Board, model: Model) -> list[_Option]:
    """Stash the Goods is among them only if its throw would reach."""
    purposes = [it for it in ready_moves.purposes_for(board, model) if it not in _NOT_FOR_BEGINNERS]
    options = [_option(board, model, it, planned(board, it)) for it in purposes]
    if model.at is None:
        options.append(_Option(PASS, NORMAL, risk=0.0, gain=0.0))
    else:
        options.append(_option(board, model, PASS, Move(NORMAL, [model.at])))
    return [it for it in options if it.delivers or it.move != ready_moves.RUN_AND_THROW]


def _acting(board: Board, model: Model) -> Advice:
    options = _options(board, model)
    by_safety = sorted(options, key=lambda it: (it.risk, -it.gain))
    for option in by_safety:
        if option.delivers:
            is_last = board.delivered[model.seat] + 1 == board.deliveries_needed()
            result = "You win before the Watch can look." if is_last else "That is a delivery."
            return Advice(option.move, f"From there the goods can go aboard. {result}")
    if model.contraband == 0 and any(it.move == ready_moves.FETCH for it in options):
        return Advice(ready_moves.FETCH, "It has nothing to deliver until it picks some goods up.")
    return Advice(by_safety[0].move, _why_safest(model, by_safety[0], options))


def _why_safest(model: Model, best: _Option, options: list[_Option]) -> str:
    if model.spotted:
        return "The Watch chases whoever is Spotted. This is the best chance to shake it off."
    if best.risk > 0:
        return "The Watch is close and no move is safe. This one runs the least risk."
    if best.gain < _HEADWAY:
        return "No way forward is safe just now. Keep clear, and let the Watch move on."
    bold = max(options, key=lambda it: it.gain)
    if bold.gain - best.gain < _HEADWAY:
        return "It gains the most ground, and the Watch cannot spot you there from where it stands."
    safety = "Hiding there is safe" if best.way == HIDE else "This way is safe"
    return f"The quickest way risks being spotted. {safety} for now, and gains ground."
