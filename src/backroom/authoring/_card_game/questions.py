"""A move that is asked in steps. The engine sees each whole path of answers as one move.

The browser walks through the steps by itself. So no other seat can tell how far a player has got,
and going back costs nothing.
"""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from backroom.authoring._calling import call, written
from backroom.authoring._pieces.card import Card
from backroom.authoring._pieces.pile import Pile
from backroom.core.chance import code_of
from backroom.core.data import JsonObject
from backroom.core.decisions import Action
from backroom.core.errors import RulesFault, quote

MOST_MOVES_AT_ONCE = 2000
_MOST_STEPS = 12
_BETWEEN_ANSWERS = "/"


class Question:
    """Its answers are cards, piles, spaces, words or numbers, and any `seats`.

    Give a pile itself to ask for one of its cards. `secret` says that the other seats will not
    learn the answer.
    """

    def __init__(
        self,
        prompt: str,
        answers: Iterable[Any] = (),
        *,
        seats: Iterable[int] = (),
        secret: bool = False,
    ) -> None:
        if not isinstance(prompt, str) or not prompt or isinstance(answers, str):
            raise ValueError("a Question takes its words, and then a list of answers")
        self._prompt, self._is_secret = prompt, secret
        self._pile = answers if isinstance(answers, Pile) else None
        self._answers = {_id_of(answer): answer for answer in answers}
        self._seats = {_seat_in_words(seat): seat for seat in seats}


def _id_of(answer: object) -> str:
    if isinstance(answer, str):
        return answer
    if isinstance(answer, Pile):
        return answer._key
    if isinstance(answer, bool):
        return "Yes" if answer else "No"
    if isinstance(answer, int):
        return str(answer)
    raise ValueError(f"an answer is a card, a pile, a word or a whole number, not {quote(answer)}")


def _seat_in_words(seat: int) -> str:
    """As the table numbers them."""
    return f"seat {seat + 1}"


class Step(NamedTuple):
    question: Question
    id: str
    answer: Any

    @property
    def label(self) -> str:
        if not isinstance(self.answer, Pile):
            return str(self.id)
        words = self.answer._in_words()
        return "".join(it if isinstance(it, str) else _seat_in_words(it) for it in words)

    @property
    def top(self) -> Card | None:
        """The card that lies face up on the place that is the answer."""
        pile = self.answer
        is_stack = isinstance(pile, Pile) and pile._is_public and not pile._is_spread
        return pile.top if is_stack else None

    @property
    def label_with_top(self) -> str:
        return self.label if self.top is None else f"{self.label} ({self.top})"

    def to_json(self) -> JsonObject:
        question, answer, label = self.question, self.answer, self.label_with_top
        step: JsonObject = {"prompt": question._prompt, "id": str(self.id), "label": label}
        if question._is_secret:
            step["secret"] = True
        if self.id in question._seats:
            step["seat"] = answer
        elif isinstance(answer, Pile):
            step["pile"] = answer._key
            if self.top is not None:
                step["top"] = self.top.name
        elif isinstance(answer, Card):
            step["card"] = answer.name
            if question._pile is not None:
                step["pile"] = question._pile._key
        return step


Move = tuple[Step, ...]


def answers_in(move: Move) -> list[Any]:
    return [step.answer for step in move]


def is_secret(move: Move) -> bool:
    return any(step.question._is_secret for step in move)


def id_of(move: Move) -> str:
    return _BETWEEN_ANSWERS.join([step.id for step in move])


def action_of(move: Move) -> Action:
    steps = [step.to_json() for step in move]
    label = ", ".join([step["label"] for step in steps])
    return Action(id_of(move), label, detail={"steps": steps}, secret=is_secret(move))


def moves_of(ask: Callable[..., Question | None], seat: int, most_steps: int) -> dict[int, Move]:
    """By code. An answer that leads to a question with no answers is left out.

    `most_steps` is how many answers `ask` can take, and one more.
    """
    moves: dict[int, Move] = {}

    def follow(so_far: Move, question: object) -> None:
        if not isinstance(question, Question):
            problem = f"must give a Question, not {quote(question)}"
            raise RulesFault(f"{written(ask, seat, *answers_in(so_far))} {problem}.")
        if len(moves) > MOST_MOVES_AT_ONCE or len(so_far) == _MOST_STEPS:
            raise _too_many(ask, seat)
        may_go_on, earlier = len(so_far) + 1 < most_steps, answers_in(so_far)
        prefix = f"{id_of(so_far)}{_BETWEEN_ANSWERS}" if so_far else ""
        for id, answer in (question._answers | question._seats).items():
            move = (*so_far, Step(question, id, answer))
            if may_go_on and (further := call(ask, seat, *earlier, answer)) is not None:
                follow(move, further)
            else:
                moves[code_of(prefix + id)] = move

    follow((), call(ask, seat))
    if not moves:
        raise RulesFault(f"{written(ask, seat)} leaves seat {seat} with no move to make.")
    if len(moves) > MOST_MOVES_AT_ONCE:
        raise _too_many(ask, seat)
    return moves


def _too_many(ask: Callable[..., object], seat: int) -> RulesFault:
    return RulesFault(
        f"{written(ask, seat)} leads to more than {MOST_MOVES_AT_ONCE:,} moves, or to one of more "
        f"than {_MOST_STEPS} steps. Give None when a move is whole, or ask for it in several moves."
    )
