"""The checks that a game's state stays whole: through moves, refusals, copies and records."""

import json
import random
from typing import Any

from backroom.core.data import JsonObject
from backroom.core.decisions import Action
from backroom.core.errors import IllegalAction
from backroom.core.game import Game
from backroom.core.history import Entry
from backroom.core.record import read_record
from backroom.core.replay import replay_steps
from backroom.core.state import State

_NONSENSE: list[Any] = [None, {"no": "sense"}, [[["deep"]]], float("nan"), "x" * 100_000]


def require(holds: bool, problem: str) -> None:
    if not holds:
        raise AssertionError(problem)


def through_json(value: Any) -> Any:
    return json.loads(json.dumps(value, allow_nan=False))


def check_no_dead_end(state: State, players: int) -> None:
    require(bool(state.to_act()), "Dead end: the game is not over, and nobody is to act.")
    for seat in range(players):
        decision = state.decision(seat)
        if decision is None:
            continue
        ids = [action.id for action in decision.actions]
        require(bool(ids), f"Dead end: seat {seat} must act, and has no action.")
        require(len(set(ids)) == len(ids), f"Seat {seat} has two actions with one id: {ids}.")
        labels = [decision.prompt, *(action.label for action in decision.actions)]
        require(all(labels), f"Seat {seat} has a prompt or an action with no words.")


def check_components(state: State, expected: dict[str, int]) -> None:
    counted = state.components()
    changed = {name for name in expected | counted if expected.get(name) != counted.get(name)}
    require(not changed, f"Components are not conserved: {sorted(changed)}.")


def check_ending(state: State, players: int) -> None:
    outcome = state.outcome()
    assert outcome is not None
    require(not state.to_act(), "The game is over, and a seat is still to act.")
    require(len(outcome.scores) == players, "The outcome needs one score for each seat.")
    require(set(outcome.winners) <= set(range(players)), "A winner is not at the table.")
    require(outcome.finished or not outcome.winners, "An unfinished game has a winner.")
    require(bool(outcome.reason), "The outcome gives no reason.")


def refusal(state: State, seat: int, action_id: str, value: Any = None) -> str:
    """Why an action is refused, which it must be."""
    try:
        state.apply(seat, action_id, value)
    except IllegalAction as refused:
        return str(refused)
    raise AssertionError(f"Seat {seat} was allowed {action_id!r}, which it was not offered.")


def check_refusals(state: State, players: int, legal: Action) -> None:
    before = through_json(state.save())
    for seat in range(players):
        decision = state.decision(seat)
        if decision is None:
            refusal(state, seat, legal.id)
        require(bool(refusal(state, seat, "no such action")), "A refusal gives no reason.")
        for free in state.side_inputs(seat) + ([] if decision is None else decision.inputs):
            for value in _NONSENSE:
                refusal(state, seat, free.id, value)
    require(through_json(state.save()) == before, "A refused action changed the state.")


def check_any_order(game: Game, state: State, dice: random.Random) -> None:
    """Sealed choices are all accepted, in any order, with the same result."""
    seats = state.to_act()
    sealed = {seat: [action for action in state.actions(seat) if action.secret] for seat in seats}
    if len(seats) == 1 or not all(sealed.values()):
        return
    choices = [(seat, dice.choice(actions)) for seat, actions in sealed.items()]
    results = []
    for order in (choices, choices[::-1]):
        twin = state.clone()
        for seat, action in order:
            asked, still_asked = state.decision(seat), twin.decision(seat)
            is_same = asked is not None and still_asked is not None and asked.id == still_asked.id
            require(is_same, "One sealed choice made another seat's decision stale.")
            draws = twin.apply(seat, action).chance
            if draws and game.definition.has_pieces and (seat, action) != order[-1]:
                return  # who gets which card is luck in either order
        results.append(twin.save()["position"])
    one, other = (it.get("attributes", {}) for it in results)
    changed = [f"`{name}`" for name in one | other if one.get(name) != other.get(name)]
    where = f" in {', '.join(changed)}" if changed else ""
    require(
        results[0] == results[1],
        f"The order of sealed choices changed the result{where}. "
        "Keep each seat's apart until all are in.",
    )


def apply_beside_copies(game: Game, state: State, seat: int, action: Action) -> Entry:
    """Make a move. A clone and a restored save must be unmoved by it, and then follow it."""
    saved = through_json(state.save())
    copies = {"clone": state.clone(), "restored save": game.restore(through_json(saved))}
    seen = [state.view(seat), state.actions(seat)]
    entry = state.apply(seat, action)
    for name, copy in copies.items():
        require(through_json(copy.save()) == saved, f"A {name} differs, or is not independent.")
        require([copy.view(seat), copy.actions(seat)] == seen, f"A {name} looks different.")
        followed = copy.apply(seat, action)
        is_same = followed.to_json() == entry.to_json() and copy.save() == state.save()
        require(is_same, f"A {name} plays on differently. Is all luck from the game's own dice?")
    return entry


def check_replay(game: Game, state: State, saves: list[JsonObject]) -> None:
    record = read_record(through_json(state.record()))
    for saved, replayed in zip(saves, replay_steps(record, game.definition), strict=True):
        is_same = replayed.save()["position"] == saved["position"]
        require(is_same, f"The replay differs at move {replayed.moves_made}.")
