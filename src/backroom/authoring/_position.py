"""Gives an author's `Rules` the engine's contract: numbered moves, copying and saving."""

from collections.abc import Callable, Iterable
from numbers import Real
from typing import Any, TypeVar

from backroom.authoring._calling import call, written
from backroom.authoring._copying import copied
from backroom.authoring._rules import Dealer, Rules
from backroom.core.chance import Chance, code_of
from backroom.core.data import NOBODY, JsonObject
from backroom.core.decisions import Action
from backroom.core.errors import RulesFault, quote
from backroom.core.generator import Generator
from backroom.core.options import Options
from backroom.core.outcome import Outcome
from backroom.core.position import Position, Ruleset

_Result = TypeVar("_Result")
_MOST_MOVES = 10_000


def _eyes(seat: int) -> int | None:
    return None if seat == NOBODY else seat


def _are_numbers(values: object) -> bool:
    return isinstance(values, list | tuple) and all(isinstance(it, Real) for it in values)


class AuthoredPosition(Position):
    def __init__(self, ruleset: "AuthoredRuleset", chance: Chance) -> None:
        super().__init__(chance)
        self._ruleset = ruleset
        self._rules = rules = ruleset.kind.__new__(ruleset.kind)
        rules.players = ruleset.players
        rules.options = ruleset.options
        rules._position = self
        rules._rules_version = ruleset.version
        self._moves_made = 0
        self._offers: dict[int, dict[int, Action]] = {}

    def _ask(self, seat: int, method: Callable[..., _Result], *arguments: object) -> _Result:
        """For an answer that may depend only on what this seat, or `NOBODY`, knows."""
        return call(method, *arguments)

    def _judge(self, method: Callable[[], _Result]) -> _Result:
        """For an answer that may depend on anything."""
        return call(method)

    def _offer(self, seat: int) -> dict[int, Action]:
        if seat not in self._offers:
            actions = self._ask(seat, self._rules.actions, seat)
            offer = {code_of(action.id): action for action in actions}
            if not actions or len(offer) < len(actions):
                raise RulesFault(
                    f"Seat {seat} must {self.task(seat)}, and needs at least one action, "
                    f"each with an id of its own. It has {[action.id for action in actions]}."
                )
            self._offers[seat] = offer
        return self._offers[seat]

    def begin(self) -> None:
        call(self._rules.begin)
        self._after_a_move()
        self._attributes()  # for its checks, which a simulation would never meet

    def to_act(self) -> list[int]:
        seats = self._ask(NOBODY, self._rules.to_act)
        try:
            in_order = sorted(seats)
            are_seats = not in_order or 0 <= in_order[0] <= in_order[-1] < self._ruleset.players
        except TypeError:
            are_seats = False
        if not are_seats:
            raise RulesFault(f"{written(self._rules.to_act)} must give seats, not {quote(seats)}.")
        if not in_order and self.outcome() is None:
            problem = f"gives nobody, though {written(self._rules.outcome)} says that play goes on"
            raise RulesFault(f"Dead end: {written(self._rules.to_act)} {problem}.")
        return in_order

    def moves(self, seat: int) -> list[int]:
        return list(self._offer(seat))

    def is_sealed(self) -> bool:
        return any(action.secret for seat in self.to_act() for action in self._offer(seat).values())

    def play(self, seat: int, move: int) -> None:
        if self._moves_made == _MOST_MOVES:
            raise RulesFault(f"The game has not ended after {_MOST_MOVES:,} moves.")
        self._moves_made += 1
        answers = self.answers(seat, move)
        self._offers = {}
        self._carry_out(seat, answers)
        self._after_a_move()
        if self.events is not None:
            try:
                self._check_that_play_can_go_on()
            except RulesFault as fault:
                raise RulesFault(f"After seat {seat} chose {quote(answers)}: {fault}") from fault

    def _after_a_move(self) -> None:
        """Or after the set-up."""

    def _check_that_play_can_go_on(self) -> None:
        """So that a table refuses a move, and is not left in a position that it cannot show."""
        self._attributes()
        for seat in self.to_act():
            self.task(seat)
            self.moves(seat)

    def answers(self, seat: int, move: int) -> list[Any]:
        """A move, as the author's methods are given it."""
        return [self._offer(seat)[move].id]

    def _carry_out(self, seat: int, answers: list[Any]) -> None:
        call(self._rules.apply, seat, *answers)

    def outcome(self) -> Outcome | None:
        return self._checked_outcome()

    def _checked_outcome(self) -> Outcome | None:
        outcome = call(self._rules.outcome)
        if isinstance(outcome, Outcome) and not (
            _are_numbers(outcome.winners) and _are_numbers(outcome.scores)
        ):
            raise RulesFault(
                f"{written(self._rules.outcome)} needs a list of winning seats, and then a list "
                f"of scores. It has {quote(outcome.winners)} and {quote(outcome.scores)}."
            )
        if outcome is None or isinstance(outcome, Outcome):
            return outcome
        raise RulesFault(
            f"{written(self._rules.outcome)} must give an Outcome or None, not {quote(outcome)}."
        )

    def knowledge(self, seat: int) -> Callable[[Callable[..., float], int], float]:
        """It tries a rule of thumb on one of the seat's moves."""
        return lambda rate, move: self._ask(
            seat, rate, self._rules, seat, *self.answers(seat, move)
        )

    def task(self, seat: int) -> str:
        return self._ask(NOBODY, self._rules.task, seat)

    def describe(self, seat: int, move: int) -> Action:
        return self._offer(seat)[move]

    def view(self, seat: int) -> JsonObject:
        view: JsonObject = copied(self._ask(seat, self._rules.view, _eyes(seat)), "view")
        return view

    def clone(self, chance: Chance) -> Position:
        twin = self._blank(chance)
        twin._moves_made = self._moves_made
        vars(twin._rules).update(self._attributes())
        return twin

    def _blank(self, chance: Chance) -> "AuthoredPosition":
        """A twin that has yet to be given the author's attributes."""
        return AuthoredPosition(self._ruleset, chance)

    def redeal(self, seat: int, generator: Generator) -> None:
        self._offers = {}
        call(self._rules.redeal, _eyes(seat), Dealer(generator))

    def save(self) -> JsonObject:
        return {"moves_made": self._moves_made, "attributes": self._attributes()}

    def _attributes(self) -> JsonObject:
        met: set[int] = set()
        return {name: copied(value, name, met) for name, value in self._own_attributes().items()}

    def _own_attributes(self) -> JsonObject:
        return vars(self._rules)

    def load(self, saved: JsonObject) -> None:
        self._moves_made = saved["moves_made"]
        vars(self._rules).update(copied(saved["attributes"], "saved state"))

    def components(self) -> dict[str, int]:
        return self._judge(self._rules.components)

    def scores(self) -> list[int]:
        scores = self._ask(NOBODY, self._rules.scores)
        listed = list(scores) if isinstance(scores, Iterable) else scores
        if not _are_numbers(listed):
            problem = f"must give a number for each seat, not {quote(listed)}"
            raise RulesFault(f"{written(self._rules.scores)} {problem}.")
        return listed

    def measures(self) -> dict[str, int]:
        measures = self._judge(self._rules.measures)
        if not isinstance(measures, dict):
            problem = f"must give a dict of numbers, not {quote(measures)}"
            raise RulesFault(f"{written(self._rules.measures)} {problem}.")
        return measures


class AuthoredRuleset(Ruleset):
    def __init__(self, kind: type[Rules], players: int, options: Options, version: int) -> None:
        self.kind = kind
        self.players = players
        self.options = options
        self.version = version

    def position(self, chance: Chance) -> Position:
        return AuthoredPosition(self, chance)
