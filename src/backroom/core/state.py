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
from backroom.core.history import RESIGN, UNDO, Entry, read_entry
from backroom.core.options import whole_number
from backroom.core.outcome import Outcome
from backroom.core.position import Position
from backroom.core.prepared import Prepared
from backroom.core.record import Record
from backroom.core.resigning import naming_winners, outcome_after_resigning
from backroom.core.undo import UNDO_RULE, Undoable, is_in_the_open, load_undoable, save_undoable

STATE_VERSION: Final = 2


class State:
    """One game in progress. Get one from `Game.new`."""

    def __init__(self, game: Prepared, position: Position, history: list[Entry] | None) -> None:
        self._game = game
        self._position = position
        self._history = history
        self._moves_made = 0
        self._times_asked = [0] * game.players
        self._offers: dict[int, dict[int, Action]] = {}
        self._resigned: list[int] = []
        self._undoable: Undoable | None = None
        self._has_revealed: bool | None = None
        """Whether the latest move changed what is hidden, once that has been worked out."""

    # Asking

    @property
    def moves_made(self) -> int:
        return self._moves_made

    @property
    def is_over(self) -> bool:
        return self.outcome() is not None

    def outcome(self) -> Outcome | None:
        """How the game ended, or None while it goes on."""
        if self._resigned:
            return outcome_after_resigning(self._position, self._game.players, self._resigned)
        return self._position.outcome()

    def resigned(self) -> list[int]:
        """The seats that have resigned. While two others play on, these must still be played."""
        return list(self._resigned)

    def to_act(self) -> list[int]:
        """The seats that have a decision pending. They may answer in any order."""
        return [] if self._resigned and self.is_over else self._position.to_act()

    def tasks(self) -> dict[int, str]:
        """What each of those seats must do, in words that anyone may read."""
        return {seat: self._position.task(seat) for seat in self.to_act()}

    def actions(self, seat: object) -> list[Action]:
        """A seat's ready-made actions: enough to finish any game. Empty if it is not to act."""
        return list(self._offer(self._seat(seat)).values())

    def decision(self, seat: object) -> Decision | None:
        index = self._seat(seat)
        if index not in self.to_act():
            return None
        inputs = [free for free in self._position.inputs(index) if not free.side]
        return Decision(
            self.decision_id(index), self._position.prompt(index), self.actions(index), inputs
        )

    def decision_id(self, seat: int) -> str:
        """The id of a seat's latest decision, without the cost of wording it."""
        return f"{seat}.{self._times_asked[seat]}"

    def side_inputs(self, seat: object) -> list[FreeInput]:
        """What a seat may do out of turn, such as narrating."""
        index = self._seat(seat)
        return [] if self.is_over else [free for free in self._position.inputs(index) if free.side]

    def move_to_undo(self, seat: object) -> int | None:
        """The number of the move that `undo` would take back for this seat, if there is one."""
        undoable = self._undoable
        if undoable is None or undoable.seat != self._seat(seat) or self.is_over:
            return None
        if self._has_revealed is None:
            self._has_revealed = undoable.has_revealed(self._position)
        return None if self._has_revealed else undoable.number

    def view(self, seat: object = None) -> JsonObject:
        """All that a seat knows, ready for `json.dumps`. None gives a spectator's view."""
        return self._position.view(NOBODY if seat is None else self._seat(seat))

    def events(self, seat: object = None) -> list[Event]:
        """All that a seat, or for None a spectator, has been told so far."""
        index = None if seat is None else self._seat(seat)
        return [event for entry in self.history() for event in entry.events_for(index)]

    def scores(self) -> list[int]:
        """Each seat's public score so far, if the game keeps one."""
        return self._position.scores()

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

        if action_id == UNDO:
            return self._undo(index, value)
        if action_id == RESIGN:
            return self._resign(index)
        for free in self._position.inputs(index):
            if free.id == action_id:
                return self._play(index, action_id, None, _as_stored(value), side=free.side)
        self._require_decision(index)
        for move, offered in self._offer(index).items():
            if offered.id != action_id:
                continue
            if value is not None:
                raise IllegalAction(f"The action {quote(action_id)} takes no value.")
            if offered.fills:
                return self._play(
                    index, offered.fills, None, _as_stored(offered.value), secret=offered.secret
                )
            return self._play(index, action_id, move, None, secret=offered.secret)
        raise IllegalAction(
            self._position.why_not(index, action_id)
            or f"{quote(action_id)} is not open to you now. You must {self._position.task(index)}."
        )

    def undo(self, seat: object) -> Entry:
        """Take back the seat's latest move. The history keeps both it and the taking back."""
        return self.apply(seat, UNDO)

    def resign(self, seat: object) -> Entry:
        """Give up all claim to victory. The game ends when only one player has not."""
        return self.apply(seat, RESIGN)

    def _undo(self, seat: int, intended: Any) -> Entry:
        number = self.move_to_undo(seat)
        undoable = self._undoable
        if number is None or undoable is None or intended not in (None, number):
            raise IllegalAction(UNDO_RULE)
        event = Event("undo", [seat, " takes back a move."], {"move": number})
        entry = Entry(self._moves_made + 1, seat, UNDO, number, [], [event])
        position = undoable.before.clone(self._position.chance)
        return self._go_on(entry, position, undoable.earlier, seat)

    def _resign(self, seat: int) -> Entry:
        if seat in self._resigned:
            raise IllegalAction("You have already resigned.")
        entry = Entry(
            self._moves_made + 1, seat, RESIGN, None, [], [Event("resign", [seat, " resigns."])]
        )
        self._resigned = [*self._resigned, seat]
        return self._go_on(entry, self._position, None, NOBODY)

    def _play(
        self,
        seat: int,
        action_id: str,
        move: int | None,
        value: Any,
        *,
        side: bool = False,
        secret: bool = False,
    ) -> Entry:
        """Play on a clone, so that an error at any point leaves this state as it was."""
        position = self._position.clone(self._position.chance.clone())
        listener = _Listener(position, self._game)
        if move is None:
            position.play_value(seat, action_id, value)
        else:
            position.play(seat, move)
        entry = listener.finish(self._moves_made + 1, seat, action_id, value)

        undoable = self._undoable if self._undoable and self._undoable.seat == seat else None
        if action_id not in self._game.definition.strikable_inputs:  # words change no position
            is_open = not side and not secret and is_in_the_open(entry)
            undoable = Undoable(entry.number, seat, self._position, undoable) if is_open else None
        return self._go_on(entry, position, undoable, NOBODY if side else seat)

    def _go_on(
        self, entry: Entry, position: Position, undoable: Undoable | None, answered_by: int
    ) -> Entry:
        """Gives the entry as the history keeps it.

        A decision keeps its id for as long as it is unanswered and its task is the same.
        """
        tasks_before = self.tasks()
        self._position = position
        self._undoable = undoable
        self._has_revealed = None
        self._offers = {}
        self._moves_made += 1
        for asked, task in self.tasks().items():
            if asked == answered_by or tasks_before.get(asked) != task:
                self._times_asked[asked] += 1
        outcome = self.outcome() if self._resigned else None
        if outcome is not None:
            entry = naming_winners(entry, outcome.winners)
        if self._history is not None:
            self._history.append(entry)
        return entry

    # Copying and keeping

    def clone(self) -> "State":
        """An independent copy with the same future."""
        history = None if self._history is None else list(self._history)
        twin = self._with(self._position.clone(self._position.chance.clone()), history)
        twin._offers = dict(self._offers)
        return twin

    def fork(self, chance: Chance) -> "State":
        """An independent copy whose dice and draws come from `chance`."""
        history = None if self._history is None else list(self._history)
        return self._with(self._position.clone(chance), history)

    def resample(self, seat: object, seed: object = 0) -> "State":
        """A copy, without history, in which everything that a seat cannot know is reshuffled."""
        number = checked_seed(seed)
        world = self._position.clone(seeded_chance(number, self._game.definition.streams))
        world.redeal(NOBODY if seat is None else self._seat(seat), seeded(number, "resample"))
        twin = self._with(world, None)
        twin._undoable = None  # it leads back to the true position
        return twin

    def save(self) -> JsonObject:
        """The position, secrets and all, for `Game.restore`. It leaves out the history."""
        return {
            "state_version": STATE_VERSION,
            "rules_version": self._game.rules_version,
            "moves_made": self._moves_made,
            "times_asked": list(self._times_asked),
            "chance": self._position.chance.save(),
            "position": self._position.save(),
            "resigned": list(self._resigned),
            "undoable": save_undoable(self._undoable),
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
        twin._resigned = self._resigned
        twin._undoable = self._undoable
        twin._has_revealed = self._has_revealed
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
        if seat not in self.to_act():
            raise IllegalAction(f"It is not seat {seat}'s turn.")

    def _offer(self, seat: int) -> dict[int, Action]:
        """A seat's actions by the move that each stands for."""
        if seat not in self._offers:
            position = self._position
            moves = position.moves(seat) if seat in self.to_act() else []
            self._offers[seat] = {move: position.describe(seat, move) for move in moves}
        return self._offers[seat]


def bare_position(state: State) -> Position:
    """A copy of a state's position, secrets and all, with no dice."""
    return state._position.clone(Chance())


def seat_handle(state: State, seat: int) -> SeatHandle:
    """A seat's side of a copy of the position."""
    resigned = tuple([rival for rival in state._resigned if rival != seat])
    return SeatHandle(bare_position(state), seat, state._game.players, resigned)


def ask_bot(state: State, bot: Bot, seat: int) -> Action:
    """The action that a bot would take for a seat that is to act."""
    state._require_decision(seat)
    move = state._position.courteous_move(seat)
    if move is None:  # it is given a copy, which it can neither spoil nor roll
        move = bot.choose(seat_handle(state, seat))
    return state._offer(seat)[move]


def is_left_to_people(state: State) -> bool:
    """Whether bots should hold back from the open decision if a person has it too."""
    return state._position.is_left_to_people()


def bots_remark(state: State, seat: int, after: Entry | None = None) -> tuple[str, str] | None:
    """What a bot says before it moves, or `after` a move: a side input's id, and text.

    In a resigned seat it says nothing, so it never tells of a triumph in that player's name.
    """
    events = [] if after is None else after.events_for(None)
    if state.is_over or seat in state._resigned or (after is not None and not events):
        return None
    return state._position.remark(seat, events)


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
    if version not in range(1, STATE_VERSION + 1):
        raise RecordError(
            f"The saved game has version {quote(version)}; "
            f"this Backroom reads up to {STATE_VERSION}."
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
        state._resigned = list(saved.get("resigned", []))
        state._undoable = load_undoable(saved.get("undoable", []), game.ruleset)
        state.tasks()  # a position that cannot say what it waits for is of no use
    except (AssertionError, AttributeError, LookupError, TypeError, ValueError) as fault:
        raise RecordError(f"The saved game is damaged: {fault!r}.") from None
    return state
