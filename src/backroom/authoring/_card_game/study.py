"""What each card is worth: to draw, and to choose."""

from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean

from backroom.authoring._card_game.position import CardPosition
from backroom.authoring._card_game.questions import Step
from backroom.authoring._pieces.card import Card
from backroom.authoring._pieces.narration import DRAWN_BY
from backroom.authoring._pieces.spaces import Space
from backroom.authoring._study import AuthoredStudy
from backroom.core.definition import SCORE, WIN
from backroom.core.hooks.study import Alarm, Kind, Sample, Topic, Trace, Trial

_ABOUT_CARDS = "What is each card worth?"
_CLEAR_GAIN = 0.1
_PRECISION = 0.02
_SHARE_OF_GAMES_FOR_TRIALS = 0.1
_WHICH_CARD = "Which card"
_CARD = f"{_WHICH_CARD}: "
_HOW_WORTH_IS_FOUND = (
    "How much better a player does for getting it from a shared deck, against the other cards "
    "that were drawn in the same game. Games in which all did equally well are left out."
)
_WORTH = {
    WIN: Topic(
        "Worth of each card",
        _HOW_WORTH_IS_FOUND,
        Kind.GAIN,
        "change in the chance of winning",
        (
            Alarm("A card is too strong: drawing {label} is worth {value}.", 6, above=_CLEAR_GAIN),
            Alarm("A card is too weak: drawing {label} is worth {value}.", 4, below=-_CLEAR_GAIN),
        ),
        even=0.0,
        place=11,
        question=_ABOUT_CARDS,
        precision=_PRECISION,
    ),
    SCORE: Topic(
        "Worth of each card",
        _HOW_WORTH_IS_FOUND,
        Kind.MEAN,
        "points",
        even=0.0,
        place=11,
        question=_ABOUT_CARDS,
    ),
}
_ALONE = {
    plays_for: Topic(
        "Results with each card",
        "Of the games in which it was drawn from a shared deck.",
        kind,
        unit,
        place=11,
        question=_ABOUT_CARDS,
    )
    for plays_for, kind, unit in [(WIN, Kind.SHARE, "share won"), (SCORE, Kind.MEAN, "points")]
}
CHOOSING = Trial(
    Topic(
        "Worth of choosing each card",
        "Each time that a move could be made with it, the game is played on twice with the same "
        "luck: once with that card, and once with the best other move.",
        Kind.GAIN,
        "change in the chance of winning",
        even=0.0,
        place=12,
        question=_ABOUT_CARDS,
        precision=_PRECISION,
    ),
    _CARD,
    "card",
    bool,
    _SHARE_OF_GAMES_FOR_TRIALS,
    weight=0.5,
)


def _card_chosen(step: Step) -> Card | None:
    """To choose a space, as in a market, is to choose the card on it."""
    if isinstance(step.answer, Space):
        return step.top
    return step.answer if isinstance(step.answer, Card) else None


@dataclass(frozen=True)
class CardStudy(AuthoredStudy[CardPosition]):
    plays_for: str = WIN
    lopsided_choices: tuple[str, ...] = (_WHICH_CARD,)
    """A card may be worth most in the hand."""

    def name_move(self, world: CardPosition, seat: int, move: int) -> str:
        """A move of several steps is known by its first, and by a card that follows a word."""
        if not world.asks_questions:
            return super().name_move(world, seat, move)
        first, *later = world.whole_moves(seat)[move]
        if card := _card_chosen(first):
            return _CARD + card
        if later and (card := _card_chosen(later[0])) and isinstance(first.answer, str):
            return f"{_CARD}{card} ({first.label})"
        return f"{first.question._prompt.rstrip('.?').replace(': ', ', ')}: {first.label}"

    def samples(self, trace: Trace[CardPosition]) -> Iterator[Sample]:
        yield from super().samples(trace)
        shared = {pile._key for pile in trace.last.layout.piles if pile.owner is None}
        draws = [
            (each[DRAWN_BY], name)
            for event in trace.events
            for each in event.data.get("moves", [event.data])
            if DRAWN_BY in each and each["from"] in shared  # a seat's own deck is no fair sample
            for name in each["cards"]
        ]
        shares = [trace.share_won_by(seat) for seat in range(trace.players)]
        results = trace.outcome.scores if self.plays_for == SCORE else shares
        if trace.players == 1 and trace.outcome.finished:
            for name in sorted({name for _, name in draws}):
                yield Sample(_ALONE[self.plays_for], name, results[0])
        elif draws and trace.outcome.finished and len(set(results)) > 1:
            usual = fmean(results[seat] for seat, _ in draws)
            for seat, name in draws:
                yield Sample(_WORTH[self.plays_for], name, results[seat] - usual)
