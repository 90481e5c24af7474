"""Sums up games as they come, in memory that does not grow with their number."""

import hashlib
from bisect import bisect
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import accumulate

from backroom.core.data import JsonObject
from backroom.lab.job import FAULT, GameResult
from backroom.runtime.files import keep_record


class Summary:
    """A shared win counts as a fraction. Win shares are of all games, unfinished ones included."""

    def __init__(self, players: int, bots: list[str]) -> None:
        self.games = 0
        self._unfinished = 0
        self._decisions = 0
        self._digest = hashlib.sha256()
        self._wins: Counter[tuple[int, str, int]] = Counter()
        self._scores: Counter[tuple[int, str]] = Counter()
        self._seats_taken: Counter[str] = Counter()
        self._players = players
        self._bots = list(dict.fromkeys(bots))
        self._measures: dict[str, Counter[int]] = defaultdict(Counter)
        self._faults: dict[str, JsonObject] = {}

    def add(self, result: GameResult) -> None:
        """Games must come in the order of their numbers, for the digest."""
        outcome = result.outcome
        self.games += 1
        self._unfinished += not outcome.finished
        self._decisions += result.decisions
        facts = (result.decisions, result.moves_hash, outcome.winners, outcome.scores)
        self._digest.update(repr(facts).encode())
        for seat in outcome.winners:
            self._wins[seat, result.bots[seat], len(outcome.winners)] += 1
        for seat, score in enumerate(outcome.scores):
            self._scores[seat, result.bots[seat]] += score
            self._seats_taken[result.bots[seat]] += 1
        for name, value in result.measures.items():
            self._measures[name][value] += 1
        if not outcome.finished and outcome.reason.startswith(FAULT):
            self._add_fault(result)

    def _add_fault(self, result: GameResult) -> None:
        """Each bot's first fault is kept, with a record if it was played in this run."""
        problem = result.outcome.reason.removeprefix(FAULT)
        bot = next(name for name in result.bots if problem.startswith(f"The bot {name} "))
        known = self._faults.setdefault(bot, {"bot": bot, "games": 0, "record": None})
        known["games"] += 1
        if known["record"] is None:
            record = result.record_so_far and str(keep_record(result.record_so_far()))
            known |= {"game": result.number, "problem": problem, "record": record}

    def to_json(self) -> JsonObject:
        by_seat = [Fraction(0)] * self._players
        by_bot = dict.fromkeys(self._bots, Fraction(0))
        for (seat, bot, sharers), wins in self._wins.items():
            share = Fraction(wins, sharers * self.games)
            by_seat[seat] += share
            by_bot[bot] += share
        return {
            "games": self.games,
            "unfinished": self._unfinished,
            "decisions": self._decisions,
            "digest": self._digest.hexdigest(),
            "win_share_by_seat": [float(share) for share in by_seat],
            "win_share_by_bot": {bot: float(share) for bot, share in by_bot.items()},
            "mean_score_by_seat": [
                sum(total for (at, _), total in self._scores.items() if at == seat) / self.games
                for seat in range(self._players)
            ],
            "mean_score_by_bot": {
                bot: sum(total for (_, it), total in self._scores.items() if it == bot) / seats
                for bot, seats in sorted(self._seats_taken.items())
            },
            "measures": {name: _describe(counts) for name, counts in self._measures.items()},
            "bot_faults": list(self._faults.values()),
        }


def _describe(counts: Counter[int]) -> JsonObject:
    total = counts.total()
    values = sorted(counts)
    at_most = list(accumulate(counts[value] for value in values))
    middle = [values[bisect(at_most, rank)] for rank in ((total - 1) // 2, total // 2)]
    return {
        "mean": sum(value * count for value, count in counts.items()) / total,
        "median": sum(middle) / 2,
        "least": min(counts),
        "most": max(counts),
    }
