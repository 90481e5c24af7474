"""20.6 Miles: how often the Framer wins a scene, and what a seat and the first scene are worth."""

from collections.abc import Iterator

from backroom.lab.job import Job
from backroom.lab.runners import Runner
from backroom.lab.tracing import trace_game
from benchmarks.editions.tallies import Tally, seats, share, tally, wins_by_seat


def count_game(job: Job, number: int) -> Tally:
    trace = trace_game(job, number, detailed=False, has_events=False)
    scenes = trace.last.past
    counts = wins_by_seat(trace.outcome.winners)
    counts.update(trace.last.measures())
    counts.update(framers=sum(scene.winner == scene.framer for scene in scenes))
    counts.update(first_framer=trace.share_won_by(scenes[0].framer))
    return counts


def measure(job: Job, games: int, runner: Runner) -> Iterator[str]:
    counts = tally(count_game, job, games, runner)
    yield f"scenes won by the Framer: {share(counts['framers'], counts['scenes'])}"
    yield f"seats: {seats(counts, job.game.players)}"
    yield f"games won by the first Framer: {share(counts['first_framer'], games)}"
    yield f"scenes: {counts['scenes'] / games:.1f}; betrayals: {counts['betrayals'] / games:.1f}"
