"""Turns what happens into events. Each function does nothing while nobody listens."""

from math import floor

from backroom.core.data import JsonObject
from backroom.core.events import Words
from backroom.core.outcome import Outcome
from backroom.core.wording import counted, listed

from ..geometry import paths
from ..geometry.paths import Path
from ..geometry.shapes import TOLERANCE, Point
from ..state.board import COMBAT_COUNTER, Board
from ..state.odds import total_needed
from ..state.pieces import Cast, Model


def inches(distance: float) -> str:
    text = f"{max(0.0, distance):.1f} in"
    return "under 0.1 in" if text == "0.0 in" and distance > TOLERANCE else text


def percent(chance: float) -> str:
    """A chance that is not certain never rounds to 0% or 100%. Halves round up, as on the page."""
    text = f"{floor(100 * chance + 0.5)}%"
    if text == "0%" and chance > 0:
        return "under 1%"
    return "over 99%" if text == "100%" and chance < 1 else text


def beyond(distance: float, limit: float) -> str:
    """A number of inches that is over a limit, with enough digits to show that it is."""
    return f"{distance:.2f}" if round(distance, 2) > round(limit, 2) else f"{distance:.3f}"


def _distance_of_check(gap: float) -> str:
    """It is never rounded down to a total that would have been too little."""
    too_little = total_needed(gap) - 1
    if too_little < 0:
        return "in contact"
    is_misleading = too_little > 0 and round(gap, 1) == too_little
    return f"at just over {too_little} in" if is_misleading else f"at {inches(gap)}"


def who(model: Model) -> Words:
    return [f"Watch {model.name()}"] if model.is_watch() else [model.seat, f"'s {model.name()}"]


def tell(board: Board, kind: str, model: Model, deed: str, beats: int = 0) -> None:
    """Say what a model did, where there is nothing more to show."""
    if board.events is not None:
        board.tell(kind, [*who(model), f" {deed}."], {"model": model.name()}, beats)


def turn_began(board: Board) -> None:
    if board.events is not None:
        board.tell("turn", [f"Turn {board.turn}: the bag is filled."], {"turn": board.turn})


def counter_drawn(board: Board, counter: int, note: str) -> None:
    if board.events is None:
        return
    is_combat = counter == COMBAT_COUNTER
    words: Words = ["A Combat Counter"] if is_combat else [counter, "'s counter"]
    data: JsonObject = {"counter": None if is_combat else counter}
    board.tell("counter", [*words, f" is drawn{note}."], data, 2 if is_combat else 1)


def activated(board: Board, seat: int) -> None:
    if board.events is not None:
        names = [board.models[index].name() for index in board.activated]
        board.tell("activate", [seat, f" activates {listed(names)}."], {"models": names})


def moved(board: Board, model: Model, path: Path, verb: str, ending: str = "") -> None:
    if board.events is None:
        return
    length = paths.length_of(path)
    distance = f" {inches(length)}" if length > TOLERANCE else ", staying put"
    data: JsonObject = {"model": model.name(), "path": paths.rounded(path)}
    board.tell("move", [*who(model), f" {verb}{distance}{ending}."], data, 1 if length > 0 else 0)


def watch_moved(
    board: Board, watch: Model, roll: int, path: Path, purpose: str, stones: list[int]
) -> None:
    """`stones` has the marker that each Patrol Stone sent it on to."""
    if board.events is None:
        return
    turns = "".join([f" It reaches it, and its stone sends it to {to + 1}." for to in stones])
    length = paths.length_of(path)
    progress = f"moves {inches(length)}" if length > TOLERANCE else "gets no further"
    text = f" rolls {roll} and {progress} {purpose}.{turns}"
    data: JsonObject = {"model": watch.name(), "roll": roll, "path": paths.rounded(path)}
    data["heading_for"] = watch.heading_for + 1
    board.tell("watch_move", [*who(watch), text], data, 2 if stones else 1)


def checked(
    board: Board, smuggler: Model, dice: list[int], gap: float, in_sight: bool, was_spotted: bool
) -> None:
    if board.events is None:
        return
    if smuggler.spotted:
        result = "is still Spotted" if was_spotted else "is Spotted"
    else:
        result = "shakes off the Watch" if was_spotted else "goes unnoticed"
    sight = "in sight" if in_sight else "out of sight"
    rolled = f"{sum(dice)} on {len(dice)}D6" if dice else "no dice"
    text = f" {result}: {rolled}, needing {total_needed(gap)} {_distance_of_check(gap)}, {sight}."
    data: JsonObject = {"model": smuggler.name(), "dice": dice, "distance": round(max(0.0, gap), 1)}
    data |= {"in_sight": in_sight, "spotted": smuggler.spotted}
    if board.config.rules_version >= 2:
        data["needed"] = total_needed(gap)
    board.tell("check", [*who(smuggler), text], data, 2 if smuggler.spotted != was_spotted else 1)


def flew(
    board: Board, kind: str, model: Model, deed: str, start: Point, end: Point, number: int = 0
) -> None:
    """A token, a marker or a Coracle goes from one place to another. `number` says which."""
    if board.events is not None:
        data = {"model": model.name(), "path": paths.rounded([start, end]), "number": number}
        board.tell(kind, [*who(model), f" {deed}."], data, 1)


def given_away(board: Board, smuggler: Model) -> None:
    if board.events is not None:
        words: Words = [*who(smuggler), " is given away by it, and is Spotted."]
        board.tell("given_away", words, {"model": smuggler.name(), "spotted": True}, 2)


def delivered(board: Board, smuggler: Model) -> None:
    if board.events is not None:
        score = f"{board.delivered[smuggler.seat]} of {board.deliveries_needed()}"
        tell(board, "deliver", smuggler, f"delivers Contraband to the Coracle: {score}", 2)


def stones_cast(board: Board, kind: str, models: list[Model], casts: list[Cast]) -> None:
    if board.events is None:
        return
    words: Words = []
    for model, cast, other in zip(models, casts, casts[::-1], strict=True):
        mix = f" casts {cast.erac} Erac and {cast.oran} Oran"
        words += [*who(model), f"{mix}, and lands {counted(cast.blows_against(other), 'blow')}. "]
    data: JsonObject = {"models": [model.name() for model in models]}
    data["casts"] = [cast.to_json() for cast in casts]
    board.tell(kind, words, data, 4)


def saved(board: Board, model: Model, dice: list[int], survives: bool) -> None:
    if board.events is not None and dice:
        rolls = f" rolls {listed([str(die) for die in dice])}, needing {model.profile.toughness}+,"
        data: JsonObject = {"model": model.name(), "dice": dice, "survives": survives}
        result = " and stands firm." if survives else " and is taken out."
        words: Words = [*who(model), rolls + result]
        if not survives and not model.is_watch() and board.crew(model.seat) == [model]:
            words += [" That was ", model.seat, "'s last smuggler."]
        board.tell("save", words, data, 3)


def returned(board: Board, watch: Model, marker: int) -> None:
    if board.events is not None:
        data: JsonObject = {"model": watch.name(), "path": [watch.placed().centre.rounded()]}
        board.tell("return", [*who(watch), f" returns at marker {marker + 1}."], data, 2)


def game_ended(board: Board, outcome: Outcome) -> None:
    if board.events is not None:
        words: Words = [outcome.winners[0], " wins. "] if outcome.winners else []
        board.tell("end", [*words, outcome.reason], {"winners": list(outcome.winners)})
