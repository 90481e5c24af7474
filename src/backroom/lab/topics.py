"""The topics that every game's report has: seats, length, endings, the lead, and choices.

In a game that is played for score, `points_in_a_win` is the scale of its limits. It is otherwise 0.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import pairwise

from backroom.core.hooks.study import (
    ABOUT_CHOICES,
    ABOUT_LENGTH,
    ABOUT_SEATS,
    ABOUT_SKILL,
    RUNAWAY_LEADERS,
    TOO_LONG,
    TOO_SHORT,
    UNEQUAL_SEATS,
    Alarm,
    Kind,
    Sample,
    Study,
    Topic,
    Trace,
)
from backroom.core.outcome import Outcome
from backroom.core.wording import counted

FAIR_WITHIN = 0.03
_PRECISION_OF_SEATS = 0.015
_PRECISION_OF_SCORES = 0.005
_PRECISION_OF_MATCHES = 0.03
_RARE = 0.02
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_UNFINISHED = "stopped at the limit"
_NO_WINNER = "ended with no winner"
_SHARED = "ended in a shared win"

ENDINGS = Topic(
    "Games with no single winner",
    "A game that is stopped at its turn limit is unfinished, and is nobody's win.",
    Kind.SHARE,
    "share of games",
    (
        Alarm("Games drag on: {value} {label}.", 9, above=0.02, label=_UNFINISHED, fact=TOO_LONG),
        Alarm(
            "Too often everyone loses: {value} of games {label}.", 6, above=0.1, label=_NO_WINNER
        ),
        Alarm("Ties are common: {value} of games {label}.", 4, above=0.15, label=_SHARED),
    ),
    is_ranked=False,
    place=3,
    question=ABOUT_LENGTH,
)
RUNAWAY = Topic(
    "Runaway leaders",
    "How often the player who is alone in the lead at that point goes on to win.",
    Kind.SHARE,
    "share of wins",
    (
        Alarm(
            "Leaders run away with the game: whoever is ahead {label} wins {value} of the time.",
            6,
            above=0.8,
            label="50% of the way",
            fact=RUNAWAY_LEADERS,
        ),
    ),
    is_ranked=False,
    place=4,
    question=ABOUT_LENGTH,
)
_POINTS_OF_A_GAME = (0.25, 0.5, 0.75)
LEAD_CHANGES = Topic(
    "Changes of the lead",
    "How often the lead passes from one player to another, from one turn or scene to the next.",
    Kind.SPREAD,
    "changes in a game",
    place=4,
    question=ABOUT_LENGTH,
)


@cache
def seats_topic(players: int, points_in_a_win: float) -> Topic:
    if points_in_a_win:
        fair, scale, precision = 0.0, points_in_a_win, _PRECISION_OF_SCORES * points_in_a_win
        about, kind, unit = "Each seat's score, less the mean of the table.", Kind.MEAN, "points"
        result = "it scores {value} against the mean of the table."
    else:
        fair, scale, precision = 1 / players, 1.0, _PRECISION_OF_SEATS
        about, kind = "Each seat's share of the games that somebody won.", Kind.SHARE
        unit, result = "share of wins", f"it wins {{value}}, and {fair:.0%} is fair."
    too, within = f"With {players} players, {{label}} is too", FAIR_WITHIN * scale
    alarms = [Alarm(f"{too} strong: {result}", 8, above=fair + within, fact=UNEQUAL_SEATS)]
    if players > 2:
        alarms.append(Alarm(f"{too} weak: {result}", 5, below=fair - within, fact=UNEQUAL_SEATS))
    return Topic(
        f"Seats with {counted(players, 'player')}",
        about,
        kind,
        unit,
        tuple(alarms),
        even=fair,
        is_ranked=False,
        place=1 - 1 / players,
        question=ABOUT_SEATS,
        precision=precision,
    )


@cache
def length_topics(measure: str, shortest: int) -> tuple[Topic, Topic]:
    too_short = Alarm(
        f"The game ends too soon with {{label}}: after {{value}} {measure} on average.",
        7,
        below=shortest,
        fact=TOO_SHORT,
    )
    return (
        Topic(
            "Length by number of players",
            f"The mean number of {measure}.",
            Kind.MEAN,
            measure,
            (too_short,),
            is_ranked=False,
            place=2,
            question=ABOUT_LENGTH,
        ),
        Topic(
            "Length",
            f"How many {measure} each game took.",
            Kind.SPREAD,
            measure,
            place=2,
            question=ABOUT_LENGTH,
        ),
    )


@cache
def _choices_topic(question: str, may_be_lopsided: bool) -> Topic:
    where = f"In the choice “{_as_written(question)}”" if question else "In the choice"
    title = f"Choices: {question}" if question else "Choices"
    topic = Topic(
        title,
        "How often each was taken when it was open. A bot's habits show here as well as the rules.",
        Kind.SHARE,
        "taken when open",
        (
            Alarm(f"{where}, {{label}} is almost never taken: {{value}}.", 2, _RARE, fact=title),
            Alarm(
                f"{where}, {{label}} is nearly always taken: {{value}}.",
                2,
                above=1 - _RARE,
                fact=title,
            ),
        ),
        place=20,
        question=ABOUT_CHOICES,
    )
    return replace(topic, alarms=()) if may_be_lopsided else topic


def _as_written(text: str) -> str:
    """For an author's words in an alarm's sentence."""
    return text.replace("{", "{{").replace("}", "}}")


def leads_in(outcome: Outcome) -> list[float]:
    """Each seat's score, less the mean."""
    mean = sum(outcome.scores) / len(outcome.scores)
    return [score - mean for score in outcome.scores]


def samples_at_any_count(trace: Trace, study: Study, points_in_a_win: float) -> Iterator[Sample]:
    """These are labelled with the number of players, so games of any number can be mixed."""
    players, seats = trace.players, seats_topic(trace.players, points_in_a_win)
    if points_in_a_win:
        results = leads_in(trace.outcome)
    else:
        results = [trace.share_won_by(seat) for seat in range(players) if trace.outcome.winners]
    for seat, result in enumerate(results):
        yield Sample(seats, seat_in_words(seat), result)
    by_count, _ = length_topics(study.length, study.shortest)
    yield Sample(by_count, counted(players, "player"), _length(trace, study))
    yield from study.samples_at_any_count(trace)


def detailed_samples(trace: Trace, study: Study, points_in_a_win: float) -> Iterator[Sample]:
    outcome = trace.outcome
    _, spread = length_topics(study.length, study.shortest)
    yield Sample(spread, str(_length(trace, study)), 1.0)
    yield Sample(ENDINGS, _UNFINISHED, not outcome.finished)
    if not points_in_a_win:
        yield Sample(ENDINGS, _NO_WINNER, outcome.finished and not outcome.winners)
        yield Sample(ENDINGS, _SHARED, len(outcome.winners) > 1)
        yield from _lead_samples(trace)
    yield from study.samples(trace)
    for choice in trace.choices:
        for name in sorted(choice.offered):
            question, _, answer = name.partition(": ") if ": " in name else ("", "", name)
            topic = _choices_topic(question, question in study.lopsided_choices)
            yield Sample(topic, answer, name == choice.taken)


def seat_in_words(seat: int) -> str:
    """Programs count seats from 0 and the table from 1, so a bare number would mislead."""
    return f"the {_ORDINALS[seat]} seat" if seat < len(_ORDINALS) else f"Seat {seat + 1}"


def _length(trace: Trace, study: Study) -> int:
    return trace.last.measures().get(study.length, trace.decisions)


def _sole_leader(standing: list[float]) -> int | None:
    leaders = [seat for seat, each in enumerate(standing) if each == max(standing)]
    return leaders[0] if len(leaders) == 1 else None


def _lead_samples(trace: Trace) -> Iterator[Sample]:
    leaders = [_sole_leader(standing) for standing in trace.standings]
    if not trace.outcome.winners or not any(trace.standings):
        return
    for share in _POINTS_OF_A_GAME:
        leader = leaders[int(share * len(leaders))]
        if leader is not None:
            yield Sample(RUNAWAY, f"{share:.0%} of the way", trace.share_won_by(leader))
    winner = trace.outcome.winners if len(trace.outcome.winners) == 1 else []
    sequence = [leader for leader in leaders if leader is not None] + winner
    yield Sample(LEAD_CHANGES, str(sum(one != other for one, other in pairwise(sequence))), 1.0)


# Matches between unlike bots, with two players who swap seats every game.


@cache
def ladder_topic(lowest_rung: str, points_in_a_win: float) -> Topic:
    """Only the match against random play raises an alarm. Two good bots may well be close."""
    about = "Each bot against the next weaker. The nearer to the dashed line, the more is luck."
    luck = Alarm("Skill counts for little: {label} wins only {value}.", 7, 0.56, label=lowest_rung)
    topic = Topic(
        "Skill against luck",
        about,
        Kind.SHARE,
        "share of wins",
        (luck,),
        even=0.5,
        is_ranked=False,
        place=5,
        question=ABOUT_SKILL,
        precision=_PRECISION_OF_MATCHES,
    )
    if not points_in_a_win:
        return topic
    unit, precision = "points above the mean", _PRECISION_OF_MATCHES * points_in_a_win
    return replace(topic, kind=Kind.MEAN, unit=unit, alarms=(), even=0.0, precision=precision)


AMONG_STRATEGIES = Topic(
    "Fixed strategies against each other",
    "The share of the one that is named first.",
    Kind.SHARE,
    "share of wins",
    even=0.5,
    is_ranked=False,
    place=7,
    question=ABOUT_SKILL,
    precision=_PRECISION_OF_MATCHES,
)


def strategies_topic(study: Study, usual_bot: str) -> Topic:
    own = [replace(alarm, label=each.title) for each in study.strategies for alarm in each.alarms]
    dominant = Alarm(
        "A fixed strategy beats a bot that weighs its moves: “{label}” wins {value}.", 9, above=0.5
    )
    return Topic(
        f"Fixed strategies against {usual_bot}",
        "Each keeps to one idea, and otherwise plays by the usual rules of thumb.",
        Kind.SHARE,
        "share of wins",
        (dominant, *own),
        even=0.5,
        place=6,
        question=ABOUT_SKILL,
        precision=_PRECISION_OF_MATCHES,
    )
