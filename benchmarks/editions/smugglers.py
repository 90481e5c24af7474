"""Smugglers: its special actions, its leader at halfway, and whether the Watch matters."""

from collections.abc import Iterator
from dataclasses import replace

from backroom.games.smugglers.rules.actions import Act
from backroom.games.smugglers.state.board import Board
from backroom.lab.job import Job
from backroom.lab.runners import Runner
from backroom.lab.tracing import trace_game
from benchmarks.editions.tallies import Tally, margin, seats, share, tally, wins_by_seat

SPECIAL_ACTIONS = (
    "Make Some Noise",
    "Hide",
    "Nonchalant Walk",
    "Stash the Goods",
    "Diversion",
    "Whistle",
)


def count_game(job: Job, number: int) -> Tally:
    """The leader is the report's: the crew whose winning Contraband has least far to go."""
    counts, standings = Tally(), {}

    def on_move(board: Board, seat: int, move: int) -> None:
        if board.turn not in standings:
            standings[board.turn] = job.study.standing(board)
        if board.step == Act.NAME:
            counts.update(["activations", job.study.name_move(board, seat, move).split(": ")[-1]])

    trace = trace_game(job, number, detailed=False, has_events=False, on_move=on_move)
    halfway = list(standings.values())[len(standings) // 2]
    if trace.outcome.winners and halfway.count(max(halfway)) == 1:
        counts.update(led=1, leader_won=trace.share_won_by(halfway.index(max(halfway))))
    counts.update(wins_by_seat(trace.outcome.winners))
    counts.update(turns=trace.last.turn)
    return counts


def count_match(job: Job, number: int) -> Tally:
    result = job.play(number)
    return Tally(won=sum(result.bots[seat] == job.bots[0] for seat in result.outcome.winners))


def measure(job: Job, games: int, runner: Runner) -> Iterator[str]:
    counts = tally(count_game, job, games, runner)
    actions = [f"{it} {share(counts[it], counts['activations'])}" for it in SPECIAL_ACTIONS]
    yield f"activations: {', '.join(actions)}"
    won = share(counts["leader_won"], counts["led"])
    yield f"leader at halfway wins: {won} ({margin(max(1, counts['led']), 2)})"
    yield f"seats: {seats(counts, job.game.players)}"
    yield f"turns: {counts['turns'] / games:.1f}"
    if job.game.players == 2:
        played = max(2, games // 2)
        match = tally(count_match, replace(job, bots=[*job.bots, "reckless"]), played, runner)
        yield f"wins against reckless: {share(match['won'], played)} ({margin(played, 2)})"
