"""What came of a scene. It closes the chapter, so that the players' own words tell it first."""

from dataclasses import dataclass

from backroom.core.wording import listed

from ...state.phrases import as_sentence
from .book import Block, Kind

_ORDINALS = (
    "first",
    "second",
    "third",
    "fourth",
    "fifth",
    "sixth",
    "seventh",
    "eighth",
    "ninth",
    "tenth",
)


@dataclass(frozen=True)
class Side:
    """The Active character of the Framer or the Target, and those of its supporters."""

    name: str
    backers: list[str]


@dataclass(frozen=True)
class Contest:
    is_framers: bool
    is_tie: bool
    has_stakes: bool


def framer_has_won(contests: list[Contest]) -> bool:
    """More Contests, or on a tie the last."""
    lead = sum(1 if it.is_framers else -1 for it in contests)
    return lead > 0 if lead else contests[-1].is_framers


def who_won(contests: list[Contest], framer: Side, target: Side) -> list[str]:
    if not contests:
        return []
    winner, loser = (framer, target) if framer_has_won(contests) else (target, framer)
    if len(contests) == 1:
        return [_one_contest(contests[0], winner, loser)]
    won = [it.is_framers == framer_has_won(contests) for it in contests]
    if all(won):
        sentences = [f"Every Contest goes to {winner.name}"]
    else:
        lost, taken = _ordinals([not it for it in won]), _ordinals(won)
        sentences = [
            f"Of the Contests, {loser.name} takes the {lost}, and {winner.name} the {taken}"
        ]
    if tosses := _ordinals([it.is_tie for it in contests]):
        sentences.append(f"A coin decides the {tosses}")
    return sentences


def _one_contest(contest: Contest, winner: Side, loser: Side) -> str:
    text = f"{'The stakes go' if contest.has_stakes else 'The Contest goes'} to {winner.name}"
    if contest.is_tie:
        text += " on the toss of a coin"
    if winner.backers:
        text += f", with the help of {listed(winner.backers)}"
    if loser.backers:
        text += f", though {loser.name} is backed by {listed(loser.backers)}"
    return text


def _ordinals(are_meant: list[bool]) -> str:
    places = [place for place, is_meant in enumerate(are_meant) if is_meant]
    return listed([_ORDINALS[it] if it < len(_ORDINALS) else f"{it + 1}th" for it in places])


def summing_up(betrayals: list[str], sentences: list[str], statuses: list[Block]) -> list[Block]:
    """The Statuses are players' words, so whoever gave them signs."""
    writers = dict.fromkeys(it.signature for it in statuses if it.signature)
    told = [*map(as_sentence, sentences), *(it.text for it in statuses)]
    blocks = [
        Block(Kind.BETRAYAL, " ".join(map(as_sentence, betrayals))),
        Block(Kind.NOTE, " ".join(told), listed(list(writers))),
    ]
    return [it for it in blocks if it.text]
