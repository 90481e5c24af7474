"""The figures of one game, which `compare` and `tune` work on."""

from typing import Any

from backroom.core.hooks.study import Study
from backroom.lab.job import Job
from backroom.lab.topics import seat_in_words
from backroom.lab.tracing import trace_game

WINS_OF_SEAT = "wins_of_seat_"
SCORE_OF_SEAT = "score_of_seat_"
_WINS_OF_BOT = "wins_of_"
_SHARES = ("wins_of_", "share_", "unfinished", "no_winner", "shared_win")
_MEANINGS = {
    "unfinished": "The share of games that are stopped at the limit of turns.",
    "no_winner": "The share of games that end with nobody winning.",
    "shared_win": "The share of games that two or more players win together.",
    "decisions": "How many choices all the players make in a game.",
}


def is_share(name: str) -> bool:
    return name.startswith(_SHARES)


def figures_of(job: Job, number: int) -> dict[str, float]:
    trace = trace_game(job, number, detailed=False)
    outcome, seating = trace.outcome, job.seating(number)
    figures = {f"{WINS_OF_SEAT}{seat}": trace.share_won_by(seat) for seat in range(trace.players)}
    for seat, score in enumerate(outcome.scores) if job.points_in_a_win else ():
        figures[f"{SCORE_OF_SEAT}{seat}"] = score
    for bot in dict.fromkeys(job.bots) if len(set(job.bots)) > 1 else ():
        own = [trace.share_won_by(seat) for seat, name in enumerate(seating) if name == bot]
        figures[f"{_WINS_OF_BOT}{bot}"] = sum(own)
    return {
        **figures,
        "unfinished": not outcome.finished,
        "no_winner": outcome.finished and not outcome.winners,
        "shared_win": len(outcome.winners) > 1,
        "decisions": trace.decisions,
        **trace.last.measures(),
        **job.study.figures(trace),
    }


def title_of(name: str) -> str:
    """For a page, where seats are counted as at the table."""
    what, is_of_a_seat, seat = name.rpartition("_seat_")
    if is_of_a_seat and name.startswith((WINS_OF_SEAT, SCORE_OF_SEAT)) and seat.isdecimal():
        return f"{what.replace('_', ' ')} {seat_in_words(int(seat))}"
    return name.replace("_", " ")


def meaning_of(name: str, study: Study[Any]) -> str:
    """A sentence, or '' for a figure that its game does not explain."""
    if name.startswith(WINS_OF_SEAT):
        return "The share of games that this seat wins. A shared win is divided."
    if name.startswith(SCORE_OF_SEAT):
        return "This seat's average score at the end."
    if name.startswith(_WINS_OF_BOT):
        return "The share of games that this bot wins."
    return study.meanings.get(name) or _MEANINGS.get(name, "")


def worded(name: str, value: float) -> str:
    return f"{value:.1%}" if is_share(name) else worded_number(value)


def worded_number(value: float) -> str:
    return f"{value:.2f}" if abs(value) < 10 else f"{value:.1f}"


def worded_change(name: str, change: float) -> str:
    return f"{100 * change:+.1f}" if is_share(name) else f"{change:+.2f}"
