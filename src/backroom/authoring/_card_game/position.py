"""Gives a `CardGame` the engine's contract. Its views and its redeals come from its pieces."""

import copy
import inspect
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from numbers import Real
from typing import Any, TypeVar

from backroom.authoring._calling import call, written
from backroom.authoring._card_game import questions
from backroom.authoring._card_game.faces import faces_in
from backroom.authoring._card_game.questions import Move
from backroom.authoring._card_game.rules import CardGame
from backroom.authoring._copying import copied
from backroom.authoring._pieces.layout import Layout
from backroom.authoring._pieces.piece import Shown
from backroom.authoring._pieces.sealed import as_known_to, redealt
from backroom.authoring._pieces.tabletop import REFEREE, Tabletop, looking
from backroom.authoring._position import AuthoredPosition, AuthoredRuleset
from backroom.authoring._secrets.knowledge import UNSEEN
from backroom.authoring._secrets.piles import Piles, first_piles, load_piles
from backroom.authoring._sheets import Sheet
from backroom.core.chance import Chance
from backroom.core.content import Content
from backroom.core.data import NOBODY, JsonObject
from backroom.core.decisions import Action
from backroom.core.errors import RecordError, RulesFault, quote
from backroom.core.generator import Generator
from backroom.core.options import Options
from backroom.core.outcome import Outcome

_Result = TypeVar("_Result")


class CardPosition(AuthoredPosition):
    _rules: CardGame
    _ruleset: "CardRuleset"

    def __init__(
        self, ruleset: "CardRuleset", chance: Chance, piles: Piles, values: dict[str, Any]
    ) -> None:
        super().__init__(ruleset, chance)
        self.layout = self._rules._layout = layout = ruleset.layout
        self._tabletop = Tabletop(layout, self, piles, values)
        self._handles = layout.handles_on(self._tabletop)
        self._outcome: Outcome | None = None
        self.asks_questions = ruleset.most_steps > 0
        self._moves: dict[int, dict[int, Move]] = {}
        vars(self._rules).update(self._handles)

    def _observer(self, seat: int) -> int:
        return self.layout.catalog.spectator if seat == NOBODY else seat

    def _ask(self, seat: int, method: Callable[..., _Result], *arguments: object) -> _Result:
        return looking(self._observer(seat), method, *arguments)

    def _judge(self, method: Callable[[], _Result]) -> _Result:
        return looking(REFEREE, method)

    # Moves

    def begin(self) -> None:
        vars(self._rules).update(self.layout.first_attributes(), turn=0)
        super().begin()

    def _after_a_move(self) -> None:
        """The outcome is a part of the move, so it may read secrets, and no redeal alters it."""
        outcome, seats = self._checked_outcome(), range(self.layout.players)
        if outcome is None:
            return
        if len(outcome.scores) != len(seats) or not set(outcome.winners) <= set(seats):
            problem = "needs winners who are seats, and a score for each seat"
            raise RulesFault(f"{written(self._rules.outcome)} {problem}. It gave {outcome}.")
        winners, scores = list(outcome.winners), _whole(outcome.scores, self._rules.outcome)
        self._outcome = Outcome(winners, scores, outcome.reason, outcome.finished)

    def _check_that_play_can_go_on(self) -> None:
        super()._check_that_play_can_go_on()
        for first, *_ in self.layout.pieces.values():
            if isinstance(first, Shown):
                self._shown(first)
        self.scores()
        if type(self._rules).view is not CardGame.view:
            for seat in (NOBODY, *range(self.layout.players)):
                super().view(seat)

    def outcome(self) -> Outcome | None:
        return self._outcome

    def scores(self) -> list[int]:
        return _whole(super().scores(), self._rules.scores)

    def measures(self) -> dict[str, int]:
        measures = super().measures()
        if not all(isinstance(it, Real) for it in measures.values()):
            problem = f"must give a dict of numbers, not {quote(measures)}"
            raise RulesFault(f"{written(self._rules.measures)} {problem}.")
        return measures

    def to_act(self) -> list[int]:
        return [] if self._outcome is not None else super().to_act()

    def whole_moves(self, seat: int) -> dict[int, Move]:
        """For a game that asks questions."""
        if seat not in self._moves:
            ask, most_steps = self._rules.question, self._ruleset.most_steps
            self._moves[seat] = self._ask(seat, questions.moves_of, ask, seat, most_steps)
        return self._moves[seat]

    def moves(self, seat: int) -> list[int]:
        return list(self.whole_moves(seat)) if self.asks_questions else super().moves(seat)

    def is_sealed(self) -> bool:
        if not self.asks_questions:
            return super().is_sealed()
        moves = [move for seat in self.to_act() for move in self.whole_moves(seat).values()]
        return any(map(questions.is_secret, moves))

    def describe(self, seat: int, move: int) -> Action:
        if not self.asks_questions:
            return super().describe(seat, move)
        return questions.action_of(self.whole_moves(seat)[move])

    def prompt(self, seat: int) -> str:
        if not self.asks_questions:
            return super().prompt(seat)
        return next(iter(self.whole_moves(seat).values()))[0].question._prompt

    def answers(self, seat: int, move: int) -> list[Any]:
        if not self.asks_questions:
            return super().answers(seat, move)
        return questions.answers_in(self.whole_moves(seat)[move])

    def _carry_out(self, seat: int, answers: list[Any]) -> None:
        self._moves = {}
        self._tabletop.has_touched_secrets = False
        call(self._rules.play if self.asks_questions else self._rules.apply, seat, *answers)

    def has_touched_secrets(self) -> bool:
        return self._tabletop.has_touched_secrets

    # What a seat knows

    def view(self, seat: int) -> JsonObject:
        layout, observer = self.layout, self._observer(seat)
        shared: JsonObject = {}
        players: list[JsonObject] = [{} for _ in range(layout.players)]
        for name, (first, *_) in layout.pieces.items():
            held = self._shown(first) if isinstance(first, Shown) else self._handles[name]
            seen = [
                it if isinstance(first, Shown) else it._seen(observer)
                for it in (held if first._is_per_seat else [held])
            ]
            for place, each in zip(players if first._is_per_seat else [shared], seen, strict=True):
                place[name] = each
        lost = [
            {"name": layout.cards.by_face[face].name, "piles": [layout.piles[it]._key for it in at]}
            for face, at in self._tabletop.piles.knowledge[observer].lost_from_sight()
        ]
        facts = super().view(seat)
        return {"table": shared, "players": players, "lost_from_sight": lost, "facts": facts}

    def _shown(self, piece: Shown) -> Any:
        value = getattr(self._rules, piece._name)
        if piece._is_per_seat and not (type(value) is list and len(value) == self.layout.players):
            raise RulesFault(f"The game's {piece._name} must stay a list, with one for each seat.")
        return copied(value, piece._name)

    def information(self, seat: int) -> JsonObject:
        """Shorter than the view, and with the plain attributes, which everyone may know."""
        layout, observer = self.layout, self._observer(seat)
        known = self._tabletop.piles.knowledge[observer]
        shared: JsonObject = {}
        players: list[JsonObject] = [{} for _ in range(layout.players)]
        for pile, slots in zip(layout.piles, known.piles, strict=True):
            if slots:
                seen = sorted([slot.face for slot in slots if slot.face != UNSEEN])
                outline = {str(face): seen.count(face) for face in seen} | {"size": len(slots)}
                if pile._is_ordered:
                    outline["top"] = slots[-1].face
                place = shared if pile.owner is None else players[pile.owner]
                place[pile._key.replace(f".{pile.owner}", "", 1)] = outline
        for key, value in self._tabletop.values.items():
            shared[key] = as_known_to(value, observer) if key in layout.sealed else value
        if type(self._rules).redeal is CardGame.redeal:
            shared |= self._attributes()
        facts = super().view(seat)
        return {"table": shared, "players": players, "facts": facts, "rest": known.digest()}

    def redeal(self, seat: int, generator: Generator) -> None:
        observer, values = self._observer(seat), self._tabletop.values
        self._moves = {}
        self._tabletop.redealt_for = observer
        self._tabletop.piles.redeal(observer, generator)
        for key in self.layout.sealed:
            values[key] = redealt(values[key], observer, generator)
        super().redeal(seat, generator)

    # Copying

    def _blank(self, chance: Chance) -> "CardPosition":
        tabletop = self._tabletop
        twin = CardPosition(self._ruleset, chance, tabletop.piles.clone(), dict(tabletop.values))
        twin._tabletop.has_touched_secrets = tabletop.has_touched_secrets
        twin._tabletop.redealt_for, twin._outcome = tabletop.redealt_for, self._outcome
        return twin

    def _own_attributes(self) -> JsonObject:
        attributes = dict(vars(self._rules))
        for name, handle in self._handles.items():
            if attributes.pop(name, None) is not handle:
                raise RulesFault(f"The game's {name} is a piece, and must not be set or deleted.")
        return attributes

    def save(self) -> JsonObject:
        tabletop = self._tabletop
        seldom = {
            "outcome": self._outcome and copy.deepcopy(self._outcome.to_json()),
            "redealt_for": tabletop.redealt_for,
        }
        return super().save() | {
            **{name: it for name, it in seldom.items() if it is not None},
            "pieces": self._ruleset.keys,
            "piles": tabletop.piles.save(),
            "values": copied(tabletop.values, "pieces"),
            "has_touched_secrets": tabletop.has_touched_secrets,
        }

    def load(self, saved: JsonObject) -> None:
        if saved["pieces"] != self._ruleset.keys:
            raise RecordError("This game was begun with other pieces than its rules now have.")
        super().load(saved)
        self._tabletop.piles = load_piles(self.layout.catalog, saved["piles"])
        self._tabletop.values = copied(saved["values"], "saved state")
        self._tabletop.has_touched_secrets = saved["has_touched_secrets"]
        self._tabletop.redealt_for = saved.get("redealt_for")
        self._outcome = Outcome(**saved["outcome"]) if "outcome" in saved else None

    def components(self) -> dict[str, int]:
        cards = self.layout.cards.by_face
        counts = Counter(cards[face].name for pile in self._tabletop.piles.faces for face in pile)
        return dict(counts) | super().components()


class CardRuleset(AuthoredRuleset):
    def __init__(
        self,
        kind: type[CardGame],
        sheets: Sequence[Sheet],
        players: int,
        options: Options,
        content: Content,
        version: int,
    ) -> None:
        super().__init__(kind, players, options, version)
        self.content = content
        self.layout = layout = Layout(kind, sheets, players, options, content)
        self.options = layout.options
        piles = [pile._key for pile in layout.piles]
        self.keys = " ".join([*piles, *layout.first_values, *layout.first_attributes()])
        """A saved game fits only rules that have these same pieces."""
        self.most_steps = _most_steps(kind)
        """0 for a game that has `actions` in place of questions."""

    def position(self, chance: Chance) -> CardPosition:
        layout = self.layout
        return CardPosition(self, chance, first_piles(layout.catalog), dict(layout.first_values))

    def reference(self) -> JsonObject:
        pieces = [first._described() for first, *_ in self.layout.pieces.values()]
        return faces_in(self.layout, self.content) | {"pieces": pieces}


def _whole(scores: list[int], method: Callable[[], object]) -> list[int]:
    """A record holds no others."""
    if any(score % 1 for score in scores):
        raise RulesFault(f"{written(method)} must give whole scores, not {quote(scores)}.")
    return [int(score) for score in scores]


def _most_steps(kind: type[CardGame]) -> int:
    if kind.question is CardGame.question:
        return 0
    code = inspect.getfullargspec(kind.question)
    return sys.maxsize if code.varargs else len(code.args) - 1
