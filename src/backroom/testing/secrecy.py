"""The checks that secrets are kept.

A game marks its secrets by implementing `redeal`, which reshuffles everything that a seat cannot
know. Two positions that differ only by such a reshuffle must give the seat the same view, decision,
refusals and events. An event may tell a seat something that was hidden only if its view then shows
it too.
"""

import random
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import zip_longest
from typing import Any

from backroom.authoring._rules import TOLD
from backroom.bots import SEARCH, find_bot, instant_bots
from backroom.core.chance import Chance, ChanceResult
from backroom.core.data import EVERYONE, JsonObject
from backroom.core.decisions import Action
from backroom.core.errors import BackroomError
from backroom.core.events import Event
from backroom.core.game import Game
from backroom.core.generator import seeded
from backroom.core.history import Entry
from backroom.core.state import State, ask_bot
from backroom.core.wording import listed
from backroom.testing.integrity import check_no_dead_end, refusal, require, through_json

_SEED_BITS = 32
_WORLDS_TO_TRY = 20
_SEARCH_ITERATIONS = 8
_ONE_SEARCH_IN = 25


def _onlookers(game: Game) -> list[int | None]:
    return [None, *range(game.players)]


def _name(seat: int | None) -> str:
    return "a spectator" if seat is None else f"seat {seat}"


def _all_shown(state: State, seat: int | None) -> JsonObject:
    shown: JsonObject = {
        "view": state.view(seat),
        "tasks": state.tasks(),
        "moves": state.moves_made,
    }
    if seat is not None:
        decision = state.decision(seat)
        shown["decision"] = None if decision is None else decision.to_json()
        shown["side inputs"] = [free.to_json() for free in state.side_inputs(seat)]
    return shown


def _part_shown(seat: int | None, part: str, state: State) -> object:
    return _all_shown(state, seat)[part]


def _attributes_of(saved: JsonObject) -> JsonObject:
    """An author's, or else the fields of the game's own position."""
    attributes: JsonObject = saved["position"].get("attributes", saved["position"])
    return attributes


def _source_of_leak(game: Game, state: State, world: State, look: Callable[[State], object]) -> str:
    """Each attribute in turn is taken from the other world, to see if that alone shows."""
    true, other = _attributes_of(state.save()), _attributes_of(world.save())
    differing = [name for name in true if name in other and true[name] != other[name]]
    guilty = []
    for name in differing:
        saved = state.save()
        _attributes_of(saved)[name] = other[name]
        with suppress(Exception):  # such a mixture need not make sense
            if look(game.restore(saved)) != look(state):
                guilty.append(name)
    names = listed([f"`{name}`" for name in guilty or differing])
    verb = "comes" if guilty else "may come"
    return f" It {verb} from the attribute{'s' * (len(guilty or differing) > 1)} {names}." * bool(
        names
    )


def _difference(one: Any, other: Any) -> str:
    """The way to a place where they differ."""
    if isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
        one, other = dict(enumerate(one)), dict(enumerate(other))
    if isinstance(one, dict) and isinstance(other, dict) and one.keys() == other.keys():
        key = next(key for key in one if one[key] != other[key])
        return f"[{key!r}]{_difference(one[key], other[key])}"
    return ""


def check_position(game: Game, state: State, dice: random.Random) -> None:
    for seat in _onlookers(game):
        seed = dice.getrandbits(_SEED_BITS)
        world = state.resample(seat, seed)
        shown, other = _all_shown(state, seat), _all_shown(world, seat)
        require(through_json(shown["view"]) == shown["view"], "A view is not plain JSON.")
        for part in shown:
            if shown[part] != other[part]:
                raise AssertionError(
                    f"A secret shows in the {part} of {_name(seat)}: "
                    f"`redeal` changes {part}{_difference(shown[part], other[part])}."
                    + _source_of_leak(game, state, world, partial(_part_shown, seat, part))
                )
        require(world.components() == state.components(), "A resampled world has other components.")
        require(
            world.resample(seat, seed + 1).save() == state.resample(seat, seed + 1).save(),
            f"A world resampled for {_name(seat)} depends on the true one.",
        )
        if not world.is_over:
            check_no_dead_end(world, game.players)
        if seat is not None and seat in state.to_act():
            _check_actor(game, state, world, seat, seed)


def makes_a_secret(action: Action, entry: Entry) -> bool:
    return action.secret or any(result.seen_by != EVERYONE for result in entry.chance)


def dealt_in_secret(state: State) -> list[int]:
    """The seats that alone saw something in the set-up."""
    return sorted({result.seen_by for result in state.history()[0].chance if result.seen_by >= 0})


def hides_something_of(state: State, seat: int) -> bool:
    """Whether a spectator's worlds differ in anything that this seat knows."""
    view = state.view(seat)
    return any(state.resample(None, seed).view(seat) != view for seed in range(_WORLDS_TO_TRY))


def _check_actor(game: Game, state: State, world: State, seat: int, seed: int) -> None:
    bots = instant_bots(game.definition)
    if seed % _ONE_SEARCH_IN == 0:
        bots[SEARCH] = find_bot(game.definition, f"{SEARCH}:{_SEARCH_ITERATIONS}")
    for name, make_bot in bots.items():
        choices = [ask_bot(each, make_bot(seeded(seed, name)), seat).id for each in (state, world)]
        require(choices[0] == choices[1], f"The {name} bot reads what its seat cannot know.")
    offered = {action.id for action in state.actions(seat)}
    inputs = {action.fills for action in state.actions(seat)}
    earlier = {entry.action for entry in state.history()[-game.players * 2 :]}
    for action_id in sorted(earlier - offered - inputs):
        reasons = [refusal(each, seat, action_id) for each in (state, world)]
        require(reasons[0] == reasons[1], f"A secret shows in a refusal to seat {seat}.")


class _Diverged(BackroomError):
    """The other world cannot show what the true one showed. Authored games let it through."""


class _SameToOnlooker(Chance):
    """Repeats the results that an onlooker saw, and makes up the others."""

    def __init__(self, results: list[ChanceResult], seat: int | None, dice: random.Random) -> None:
        self._seen = [result.value for result in results if result.seen_by in (EVERYONE, seat)]
        self._seat = seat
        self._dice = dice

    def roll(self, stream: int, sides: int) -> int:
        if not self._seen or not 1 <= self._seen[0] <= sides:
            raise _Diverged
        return self._seen.pop(0)

    def pick(self, stream: int, pile: list[int], seen_by: int) -> int:
        if seen_by not in (EVERYONE, self._seat):
            return self._dice.choice(pile)
        if not self._seen or self._seen[0] not in pile:
            raise _Diverged
        return self._seen.pop(0)

    def clone(self) -> Chance:
        return self


def _steps(game: Game, action: Action) -> list[JsonObject]:
    return action.detail.get("steps", []) if game.definition.has_pieces else []


def _open_answers(game: Game, action: Action) -> list[str]:
    return [step["id"] for step in _steps(game, action) if "secret" not in step]


def check_events(
    game: Game, before: State, after: State, action: Action, entry: Entry, dice: random.Random
) -> None:
    """Make the move again in a world that differs only in what an onlooker may not know."""
    for seat in _onlookers(game):
        redealt = before.resample(seat, dice.getrandbits(_SEED_BITS))
        world = redealt.fork(_SameToOnlooker(entry.chance, seat, dice))
        offered = world.actions(entry.seat)
        if action.secret and seat != entry.seat:
            spoken = _open_answers(game, action)
            alike = [it for it in offered if it.secret and _open_answers(game, it) == spoken]
        else:
            alike = [other for other in offered if other.id == action.id]
        if not alike:
            continue
        try:
            other_entry = world.apply(entry.seat, dice.choice(alike))
        except _Diverged:
            continue
        looks_the_same = world.view(seat) == after.view(seat)
        require(
            looks_the_same or after.move_to_undo(entry.seat) is None,
            f"A move that can be undone shows {_name(seat)} a secret that `redeal` still deals.",
        )
        if looks_the_same and _pieces_tell_alike(game, seat, entry, other_entry):
            told = [
                [event.to_json() for event in each.events_for(seat)]
                for each in (entry, other_entry)
            ]
            if told[0] != told[1]:
                lines = [it for it in entry.events_for(seat) if it.to_json() not in told[1]]
                source = _source_of_leak(game, before, redealt, partial(_told, entry, seat))
                raise AssertionError(
                    f"{_shown_in_events(game, seat, lines)}"
                    f"{'' if action.secret else source} {_advice(game)}"
                )
            _check_what_is_not_redealt(game, after, world, seat)


def check_answers(
    game: Game, before: State, after: State, action: Action, entry: Entry, dice: random.Random
) -> None:
    """An answer that is put face down or sealed is a secret, even if its question does not say so.

    The move is made again with one answer changed.
    """
    steps = _steps(game, action)
    neighbours = []
    for other in before.actions(entry.seat) if steps else []:
        pairs = zip_longest(steps, _steps(game, other))
        changed = [own for own, its in pairs if not own or not its or own["id"] != its["id"]]
        if len(changed) == 1 and changed[0]:
            neighbours.append((other, changed[0]))
    if not neighbours:
        return
    other, step = dice.choice(neighbours)
    world = before.clone()
    other_entry = world.apply(entry.seat, other)
    true, supposed = (each.save()["position"] for each in (after, world))
    is_put_away = "card" in step and true["piles"]["faces"] != supposed["piles"]["faces"]
    if is_put_away or true["values"] != supposed["values"]:
        for seat in _onlookers(game):
            if seat != entry.seat:
                _check_alike(game, seat, (after, world), (entry, other_entry))


def check_set_up(game: Game, state: State, dice: random.Random) -> None:
    """Set up again, differing only in what an onlooker did not see."""
    for seat in _onlookers(game) if game.definition.has_pieces else []:
        with suppress(_Diverged):
            world = game.new(chance=_SameToOnlooker(state.history()[0].chance, seat, dice))
            _check_alike(game, seat, (state, world), (state.history()[0], world.history()[0]))


def _check_alike(
    game: Game, seat: int | None, worlds: tuple[State, State], entries: tuple[Entry, Entry]
) -> None:
    """If the pieces show an onlooker no difference, then nothing else may."""
    if worlds[0].view(seat) == worlds[1].view(seat) and _pieces_tell_alike(game, seat, *entries):
        one, other = (entry.events_for(seat) for entry in entries)
        lines = [it for it in one if it.words not in [each.words for each in other]]
        require(not lines, f"{_shown_in_events(game, seat, lines)} {_advice(game)}")
        _check_what_is_not_redealt(game, *worlds, seat)


def _pieces_tell_alike(game: Game, seat: int | None, *entries: Entry) -> bool:
    """Pieces tell a seat only what it has seen, even if that is cleared away in the same move.

    Their words are left out, since those may hold an author's `verb`.
    """
    one, other = (
        [(it.kind, it.data, it.audience) for it in entry.events_for(seat) if it.kind != TOLD]
        for entry in entries
    )
    return not game.definition.has_pieces or one == other


def _told(entry: Entry, seat: int | None, state: State) -> list[object]:
    again = state.fork(_SameToOnlooker(entry.chance, seat, random.Random(0)))
    return [event.words for event in again.apply(entry.seat, entry.action).events_for(seat)]


def _shown_in_events(game: Game, seat: int | None, events: list[Event]) -> str:
    names = [f"Seat {each}" for each in range(game.players)]
    lines = " ".join(f"“{event.sentence(names)}”" for event in events)
    return f"A secret shows in the events of {_name(seat)}: {lines or 'a line is missing.'}"


def _advice(game: Game) -> str:
    if game.definition.has_pieces:
        return "If it is meant to be known, reveal the cards, or put it on a Track or a Marker."
    return "If it is meant to be revealed, keep it in the view as well."


def _check_what_is_not_redealt(game: Game, state: State, world: State, seat: int | None) -> None:
    """Bots would read a secret in a plain attribute, or in what a Sealed could have been."""
    if not game.definition.has_pieces or state.tasks() != world.tasks():
        return
    saves = [each.resample(seat).save() for each in (state, world)]
    one, other = map(_attributes_of, saves)
    for name in one | other:
        require(
            one.get(name) == other.get(name),
            f"The attribute `{name}` holds a secret from {_name(seat)}. "
            f"Keep it in a pile or a Sealed. {_advice(game)}",
        )
    one, other = (saved["position"]["values"] for saved in saves)
    for key in one:
        require(
            one[key] == other[key],
            f"The `among` of `{key}` holds a secret from {_name(seat)}. "
            "Give every value that it could have been, as far as the others can tell.",
        )
