"""The checked, labelled face of a position: what people, programs and the table use."""

import json
from typing import Any, Final

from backroom.core.bot import Bot, SeatHandle
from backroom.core.chance import Chance, RecordingChance, restore_chance, seeded_chance
from backroom.core.data import NOBODY, JsonObject
from backroom.core.decisions import Action, Decision, FreeInput
from backroom.core.errors import IllegalAction, RecordError, SetupError, quote
from backroom.core.events import Event
from backroom.core.generator import seeded
from backroom.core.history import Entry, read_entry
from backroom.core.options import whole_number
from backroom.core.outcome import Outcome
from backroom.core.position import Position
from backroom.core.prepared import Prepared
from backroom.core.record import Record

STATE_VERSION: Final = 1


class State:
    """One game in progress. Get one from `Game.new`."""

    def __init__(self, game: Prepared, position: Position, history: list[Entry] | None) -> None:
        self._game = game
        self._position = position
        self._history = history
        self._moves_made = 0
        self._times_asked = [0] * game.players
        self._offers: dict[int, dict[int, Action]] = {}

    # Asking

    @property
    def moves_made(self) -> int:
        return self._moves_made

    @property
    def is_over(self) -> bool:
        return self._position.outcome() is not None

    def outcome(self) -> Outcome | None:
        """How the game ended, or None while it goes on."""
        return self._position.outcome()

    def to_act(self) -> list[int]:
        """The seats that have a decision pending. They may answer in any order."""
        return self._position.to_act()

    def tasks(self) -> dict[int, str]:
        """What each of those seats must do, in words that anyone may read."""
        return {seat: self._position.task(seat) for seat in self._position.to_act()}

    def actions(self, seat: object) -> list[Action]:
        """A seat's ready-made actions: enough to finish any game. Empty if it is not to act."""
        return list(self._offer(self._seat(seat)).values())

    def decision(self, seat: object) -> Decision | None:
        index = self._seat(seat)
        if index not in self._position.to_act():
            return None
        inputs = [free for free in self._position.inputs(index) if not free.side]
        decision_id = f"{index}.{self._times_asked[index]}"
        return Decision(decision_id, self._position.prompt(index), self.actions(index), inputs)

    def side_inputs(self, seat: object) -> list[FreeInput]:
        """What a seat may do out of turn, such as narrating."""
        return [free for free in self._position.inputs(self._seat(seat)) if free.side]

    def view(self, seat: object = None) -> JsonObject:
        """All that a seat knows, ready for `json.dumps`. None gives a spectator's view."""
        return self._position.view(NOBODY if seat is None else self._seat(seat))

    def events(self, seat: object = None) -> list[Event]:
        """All that a seat, or for None a spectator, has been told so far."""
        index = None if seat is None else self._seat(seat)
        return [event for entry in self.history() for event in entry.events_for(index)]

    def components(self) -> dict[str, int]:
        return self._position.components()

    def measures(self) -> dict[str, int]:
        return self._position.measures()

    def preview(self, seat: object, input_id: str, draft: Any) -> JsonObject:
        """The game's answer to a question about a free input's value, such as where a path ends."""
        index = self._seat(seat)
        if not any(free.id == input_id for free in self._position.inputs(index)):
            raise IllegalAction(f"{quote(input_id)} is not open to you now.")
        return self._position.clone(Chance()).preview(index, input_id, _as_stored(draft))

    def ask(self, bot: Bot, seat: object) -> Action:
        """The action that a bot would take for a seat that is to act."""
        index = self._seat(seat)
        self._require_decision(index)
        courtesy = self._position.courteous_move(index)
        if courtesy is not None:
            return self._offer(index)[courtesy]
        copy = self._position.clone(Chance())  # which a bot can neither spoil nor roll
        return self._offer(index)[bot.choose(SeatHandle(copy, index))]

    def is_left_to_people(self) -> bool:
        """Whether bots should hold back from the open decision if a person has it too."""
        return self._position.is_left_to_people()

    def remark(self, seat: int, after: Entry | None = None) -> tuple[str, str] | None:
        """What a bot says before it moves, or `after` a move: a side input's id, and text."""
        events = [] if after is None else after.events_for(None)
        if self.is_over or (after is not None and not events):
            return None
        return self._position.remark(seat, events)

    # Acting

    def apply(self, seat: object, action: object, value: Any = None) -> Entry:
        """Take an action, given as itself or by id; or give `value` to the free input of that id.

        Raises `IllegalAction`, naming the rule, and then nothing has changed.
        """
        if self.is_over:
            raise IllegalAction("The game is over.")
        index = whole_number(seat)
        if index is None or not 0 <= index < self._game.players:
            raise IllegalAction(self._no_such_seat(seat))
        action_id = action.id if isinstance(action, Action) else action
        if not isinstance(action_id, str):
            raise IllegalAction(f"Give an action or its id, not {quote(action)}.")

        for free in self._position.inputs(index):
            if free.id == action_id:
                return self._play(index, action_id, None, _as_stored(value), free.side)
        self._require_decision(index)
        for move, offered in self._offer(index).items():
            if offered.id != action_id:
                continue
            if value is not None:
                raise IllegalAction(f"The action {quote(action_id)} takes no value.")
            if offered.fills:
                return self._play(index, offered.fills, None, _as_stored(offered.value), False)
            return self._play(index, action_id, move, None, False)
        raise IllegalAction(
            self._position.why_not(index, action_id)
            or f"{quote(action_id)} is not open to you now. You must {self._position.task(index)}."
        )

    def _play(self, seat: int, action_id: str, move: int | None, value: Any, side: bool) -> Entry:
        """Play on a clone, so that an error at any point leaves this state as it was."""
        tasks_before = self.tasks()
        position = self._position.clone(self._position.chance.clone())
        listener = _Listener(position, self._game)
        if move is None:
            position.play_value(seat, action_id, value)
        else:
            position.play(seat, move)
        entry = listener.finish(self._moves_made + 1, seat, action_id, value)

        self._position = position
        self._offers = {}
        self._moves_made += 1
        for asked, task in self.tasks().items():
            has_answered = asked == seat and not side
            if has_answered or tasks_before.get(asked) != task:
                self._times_asked[asked] += 1
        if self._history is not None:
            self._history.append(entry)
        return entry

    # Copying and keeping

    def clone(self) -> "State":
        """An independent copy with the same future."""
        history = None if self._history is None else list(self._history)
        return self._with(self._position.clone(self._position.chance.clone()), history)

    def fork(self, chance: Chance) -> "State":
        """An independent copy whose dice and draws come from `chance`."""
        history = None if self._history is None else list(self._history)
        return self._with(self._position.clone(chance), history)

    def resample(self, seat: object, seed: object = 0) -> "State":
        """A game that looks the same to a seat, with all else dealt afresh. It has no history."""
        number = checked_seed(seed)
        world = self._position.clone(seeded_chance(number, self._game.definition.streams))
        world.redeal(NOBODY if seat is None else self._seat(seat), seeded(number, "resample"))
        return self._with(world, None)

    def save(self) -> JsonObject:
        """The position, secrets and all, for `Game.restore`. It leaves out the history."""
        return {
            "state_version": STATE_VERSION,
            "moves_made": self._moves_made,
            "times_asked": list(self._times_asked),
            "chance": self._position.chance.save(),
            "position": self._position.save(),
        }

    def history(self) -> list[Entry]:
        """The set-up and every move since, secrets and all."""
        if self._history is None:
            raise RecordError("A restored or resampled state has no history.")
        return list(self._history)

    def record(self) -> JsonObject:
        """The game so far, secrets and all, as `backroom replay` reads it."""
        outcome = self.outcome()
        ending = None if outcome is None else outcome.to_json()
        return Record(self._game.setup(), self.history(), ending).to_json()

    def __reduce__(self) -> tuple[Any, ...]:
        history = None if self._history is None else [entry.to_json() for entry in self._history]
        return restore_state, (self._game, self.save(), history)

    def _with(self, position: Position, history: list[Entry] | None) -> "State":
        twin = State(self._game, position, history)
        twin._moves_made = self._moves_made
        twin._times_asked = list(self._times_asked)
        return twin

    # Checking

    def _seat(self, seat: object) -> int:
        index = whole_number(seat)
        if index is None or not 0 <= index < self._game.players:
            raise SetupError(self._no_such_seat(seat))
        return index

    def _no_such_seat(self, seat: object) -> str:
        return f"There is no seat {quote(seat)}. Seats count from 0 to {self._game.players - 1}."

    def _require_decision(self, seat: int) -> None:
        if seat not in self._position.to_act():
            raise IllegalAction(f"It is not seat {seat}'s turn.")

    def _offer(self, seat: int) -> dict[int, Action]:
        """A seat's actions by the move that each stands for."""
        if seat not in self._offers:
            position = self._position
            moves = position.moves(seat) if seat in position.to_act() else []
            self._offers[seat] = {move: position.describe(seat, move) for move in moves}
        return self._offers[seat]


class _Listener:
    """Collects the chance results and events of one move."""

    def __init__(self, position: Position, game: Prepared) -> None:
        self._position = position
        self._source = position.chance
        self._recorder = RecordingChance(position.chance, game.definition.streams)
        self._events: list[Event] = []
        position.chance = self._recorder
        position.events = self._events

    def finish(self, number: int, seat: int, action_id: str, value: Any) -> Entry:
        self._position.chance = self._source
        self._position.events = None
        return Entry(number, seat, action_id, value, self._recorder.results, self._events)


def _as_stored(value: Any) -> Any:
    """The value as a record gives it back, so that play and replay see the same thing."""
    try:
        return json.loads(json.dumps(value, allow_nan=False, ensure_ascii=False).encode())
    except (TypeError, ValueError, RecursionError):
        raise IllegalAction(
            "A value may hold only text, finite numbers and lists of them."
        ) from None


def checked_seed(seed: object) -> int:
    number = whole_number(seed)
    if number is None:
        raise SetupError(f"A seed must be a whole number, not {quote(seed)}.")
    return number


def begin_state(game: Prepared, chance: Chance) -> State:
    position = game.ruleset.position(chance)
    listener = _Listener(position, game)
    position.begin()
    return State(game, position, [listener.finish(0, NOBODY, "begin", None)])


def restore_state(game: Prepared, saved: Any, history: list[JsonObject] | None) -> State:
    version = saved.get("state_version") if isinstance(saved, dict) else None
    if version != STATE_VERSION:
        raise RecordError(
            f"The saved game has version {quote(version)}; this Backroom reads {STATE_VERSION}."
        )
    entries = None
    if history is not None:
        entries = [read_entry(number, entry, game.players) for number, entry in enumerate(history)]
    try:
        position = game.ruleset.position(restore_chance(saved["chance"]))
        position.load(saved["position"])
        state = State(game, position, entries)
        state._moves_made = saved["moves_made"]
        state._times_asked = [saved["times_asked"][seat] for seat in range(game.players)]
        state.tasks()  # a position that cannot say what it waits for is of no use
    except (AssertionError, AttributeError, LookupError, TypeError, ValueError) as fault:
        raise RecordError(f"The saved game is damaged: {fault!r}.") from None
    return state
