"""The Auxiliary Units: its missions, its spots, its cards, its factions and three strategies."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations

from backroom.bots.self_play import play_out
from backroom.core.bot import Bot, SeatHandle
from backroom.core.chance import Chance
from backroom.core.data import NOBODY
from backroom.core.hooks.study import Strategy
from backroom.games.auxiliary.rules.operations import KeepCard
from backroom.games.auxiliary.rules.orders import PlaceCell
from backroom.games.auxiliary.rules.special_operations import ActAtLocation, mission_of
from backroom.games.auxiliary.state.board import Board
from backroom.lab.job import Job
from backroom.lab.runners import Runner
from benchmarks.editions.tallies import Tally, margin, seats, share, tally, wins_by_seat

ONE_GAME_LOOKED_AT_CLOSELY_IN = 10


def is_blocked(job: Job, board: Board, seat: int) -> bool:
    """Whether rivals have filled the area that the seat would choose if they were not there."""
    alone = board.clone(Chance())
    alone.spots = [holder if holder == seat else NOBODY for holder in board.spots]
    wanted = alone.moves(seat)
    scores = job.policy.score_moves(SeatHandle(alone, seat, job.game.players), wanted)
    areas = board.config.area_of_spot
    return areas[wanted[scores.index(max(scores))]] not in {areas[it] for it in board.moves(seat)}


def count_game(job: Job, number: int) -> Tally:
    board, counts, begun = job.new_position(number), Tally(), []
    looks_closely = number % ONE_GAME_LOOKED_AT_CLOSELY_IN == 0

    def completed() -> int:
        return sum(faction.missions_completed for faction in board.factions)

    def before_move(seat: int, move: int) -> None:
        if board.step == KeepCard.NAME:
            counts.update(("offered", board.card(it).name) for it in board.moves(seat))
            counts["kept", board.card(move).name] += 1
        elif board.step == ActAtLocation.NAME and move >= 0:
            begun.append((board.card(mission_of(move)).strength, completed()))
        elif board.step == PlaceCell.NAME and looks_closely:
            counts.update(placements=1, blocked=is_blocked(job, board, seat))

    board.begin()
    play_out(board, job.make_bots(number), before_move)
    afterwards = [before for _, before in begun[1:]] + [completed()]
    for (strength, before), after in zip(begun, afterwards, strict=False):
        counts.update({("begun", strength): 1, ("completed", strength): after - before})
    winners = board.outcome().winners
    for seat, faction in enumerate(board.factions):
        name = board.config.factions[faction.colour].name
        counts.update({("dealt", name): 1, ("won", name): (seat in winners) / max(1, len(winners))})
    counts.update(board.measures())
    counts.update(wins_by_seat(winners))
    return counts


def labels(counts: Tally, kind: str) -> list:
    return sorted(key[1] for key in counts if isinstance(key, tuple) and key[0] == kind)


def keep_rates(counts: Tally) -> dict[str, float]:
    """Of the draws that a card is in."""
    return {it: counts["kept", it] / counts["offered", it] for it in labels(counts, "offered")}


def in_words(counts: Tally, players: int) -> Iterator[str]:
    by_strength = [
        f"{it}: {share(counts['completed', it], counts['begun', it])}"
        for it in labels(counts, "begun")
    ]
    completed = share(counts["missions_completed"], counts["missions_begun"])
    yield f"missions completed: {completed}; by enemies: {', '.join(by_strength)}"
    yield f"pressing on declined: {share(counts['missions_abandoned'], counts['press_on_choices'])}"
    yield f"first choice of spot taken: {share(counts['blocked'], counts['placements'])}"
    rates = keep_rates(counts)
    least, most = min(rates, key=rates.get), max(rates, key=rates.get)
    yield f"cards kept: from {rates[least]:.1%} ({least}) to {rates[most]:.1%} ({most})"
    factions = labels(counts, "dealt")
    wins = [f"{it} {share(counts['won', it], counts['dealt', it])}" for it in factions]
    yield f"factions: {', '.join(wins)} ({margin(counts['dealt', factions[0]], players)})"
    yield f"seats: {seats(counts, players)}"
    yield f"turns: {counts['turns'] / counts['games']:.1f}"


class WithAFixedIdea(Bot):
    """A strategy says where it places its cells, and the job's policy decides the rest."""

    def __init__(self, strategy: Strategy, job: Job, bot: Bot) -> None:
        super().__init__(bot.generator)
        self.strategy, self.policy = strategy.make(bot.generator), job.policy

    def choose(self, seat: SeatHandle) -> int:
        knows, moves = seat.knowledge(), seat.moves()
        if knows.step == PlaceCell.NAME:
            urges = {it: self.strategy.urge(knows, knows.config.area_of_spot[it]) for it in moves}
            moves = [it for it in moves if urges[it] == max(urges.values())]
        return self.policy.favourite(seat, moves, self.generator)


def count_match(pair: tuple[int, int], job: Job, number: int) -> Tally:
    """The two strategies swap seats every game."""
    first = number % 2
    strategies = [job.study.strategies[it] for it in (pair[::-1] if first else pair)]
    bots = [
        WithAFixedIdea(it, job, bot)
        for it, bot in zip(strategies, job.make_bots(number), strict=True)
    ]
    board = job.new_position(number)
    board.begin()
    play_out(board, bots)
    return Tally(first=wins_by_seat(board.outcome().winners)["seat", first])


def matches(job: Job, games: int, runner: Runner) -> Iterator[str]:
    titles = [strategy.title for strategy in job.study.strategies]
    for one, other in combinations(range(len(titles)), 2):
        counts = tally(partial(count_match, (one, other)), job, games, runner)
        won = share(counts["first"], games)
        yield f"{titles[one]} against {titles[other]}: {won} ({margin(games, 2)})"


def measure(job: Job, games: int, runner: Runner) -> Iterator[str]:
    yield from in_words(tally(count_game, job, games, runner), job.game.players)
    if job.game.players == 2:
        yield from matches(job, max(2, games // 4), runner)
