"""Reviews of finished games. Each is worked out once, in the background, and kept for a while."""

import asyncio
import math
from collections import OrderedDict
from collections.abc import Callable, Mapping
from typing import Any

from backroom.bots.estimate import ERRORS_IN_MARGIN
from backroom.core.data import JsonObject
from backroom.table import replies
from backroom.table.errors import TooLarge, TooMany
from backroom.table.live import review_tasks as tasks
from backroom.table.live.readers import Readers
from backroom.table.live.review_tasks import PastGame, PastMove
from backroom.table.storage.store import Store
from backroom.table.storage.stored import StoredTable
from backroom.table.workers.pool import Given, Result

_REVIEWS_KEPT = 16
"""Each is a few kilobytes, however long its game."""
_TASKS_AT_ONCE = 2
"""For all reviews together. They have processes of their own, and so keep no replay waiting."""
_NEARLY_DONE = 0.99
_MOST_MOVES = 5000
_POINTS_ON_THE_CHART = 60
_EXAMINED_PER_SEAT = 6
_SHOWN_PER_SEAT = 3
_SMALLEST_SURE_COST = 0.01
_SECONDS_PER_GLANCE = 0.15
_SECONDS_PER_EXAMINATION = 1.0


class _ReviewTask:
    def __init__(self, table_id: str, readers: Readers, slots: asyncio.Semaphore) -> None:
        self._table_id = table_id
        self._readers = readers
        self._slots = slots
        self._done = 0
        self._to_do = 1
        self.task = asyncio.create_task(self._make())

    def so_far(self) -> replies.Review | replies.ReviewProgress:
        if self.task.done():
            return self.task.result()
        return {"progress": min(_NEARLY_DONE, self._done / self._to_do)}

    async def _make(self) -> replies.Review:
        past = await self._run(tasks.go_through_table)
        seats = range(past.players)
        choices = [move for move in past.moves if move.is_a_choice]
        charted = _moves_to_chart(past)
        self._to_do += len(charted) + len(choices) + _EXAMINED_PER_SEAT * len(seats)

        chart = await self._each(tasks.chances_after, charted, _SECONDS_PER_GLANCE)
        numbers = [move.number for move in choices]
        glances = await self._each(tasks.glance_at, numbers, _SECONDS_PER_GLANCE)
        judged = list(zip(choices, glances, strict=True))
        costly = []
        for seat in seats:
            found = await self._each(
                tasks.examine, _costliest_moves(judged, seat), _SECONDS_PER_EXAMINATION
            )
            costly += _worth_showing(sorted(filter(None, found), key=_by_cost))
        effects = [(move.seat, glance) for move, glance in judged]
        effects += [(each["seat"], _step_at(each["move"], chart)) for each in past.resignations]
        review: replies.Review = {
            "progress": 1,
            "chart": chart,
            "causes": [_causes(chart, effects, seat) for seat in seats],
            "costly": sorted(costly, key=_by_cost),
        }
        if past.resignations:
            review["resignations"] = past.resignations
        return review

    async def _each(
        self, judge: tasks.Judgement[Result], moves: list[int], seconds: float
    ) -> list[Result]:
        results: list[Result] = []
        for first in range(0, len(moves), _TASKS_AT_ONCE):
            batch = moves[first : first + _TASKS_AT_ONCE]
            results += await asyncio.gather(
                *(self._run(tasks.judge_at_table, judge, move, seconds) for move in batch)
            )
        return results

    async def _run(self, task: Callable[[Store, str, *Given], Result], *given: *Given) -> Result:
        async with self._slots:
            result = await self._readers.run(task, self._table_id, *given)
        self._done += 1
        return result


def _moves_to_chart(past: PastGame) -> list[int]:
    spacing = max(1, math.ceil(len(past.moves) / _POINTS_ON_THE_CHART))
    return sorted({*(move.number - 1 for move in past.moves[::spacing]), *past.landmarks})


def _step_at(move: int, chart: list[replies.ChartPoint]) -> JsonObject:
    """What one move did to each seat's chance, read from the chart, in the shape of a glance."""
    before, after = (point for point in chart if point["move"] in (move - 1, move))
    seats = range(len(before["chances"]))
    margins = [math.hypot(before["margins"][seat], after["margins"][seat]) for seat in seats]
    return {
        "effects": [after["chances"][seat] - before["chances"][seat] for seat in seats],
        "variances": [(margin / ERRORS_IN_MARGIN) ** 2 for margin in margins],
    }


def _by_cost(decision: Mapping[str, Any]) -> float:
    return -float(decision["cost"])


def _worth_showing(worst_first: list[replies.CostlyDecision]) -> list[replies.CostlyDecision]:
    """The same advice is given only once."""
    by_advice: dict[str, replies.CostlyDecision] = {}
    for decision in worst_first:
        if decision["cost"] >= decision["margin"] + _SMALLEST_SURE_COST:
            by_advice.setdefault(decision["better"]["label"], decision)
    return list(by_advice.values())[:_SHOWN_PER_SEAT]


def _costliest_moves(judged: list[tuple[PastMove, JsonObject]], seat: int) -> list[int]:
    own = [(move, glance) for move, glance in judged if move.seat == seat and glance["cost"] > 0]
    own.sort(key=lambda pair: _by_cost(pair[1]))
    return [move.number for move, _ in own[:_EXAMINED_PER_SEAT]]


def _causes(
    chart: list[replies.ChartPoint], effects: list[tuple[int, JsonObject]], seat: int
) -> replies.Causes:
    """`effects` has each choice's seat and what it did. Resigning is a choice too."""
    start, end = chart[0]["chances"][seat], chart[-1]["chances"][seat]
    own = _effect([glance for chooser, glance in effects if chooser == seat], seat)
    others = _effect([glance for chooser, glance in effects if chooser != seat], seat)
    luck: replies.Cause = {
        "change": end - start - own["change"] - others["change"],
        "margin": math.hypot(own["margin"], others["margin"], chart[0]["margins"][seat]),
    }
    return {"start": start, "end": end, "own": own, "others": others, "luck": luck}


def _effect(glances: list[JsonObject], seat: int) -> replies.Cause:
    variance = sum(glance["variances"][seat] for glance in glances)
    return {
        "change": sum(glance["effects"][seat] for glance in glances),
        "margin": ERRORS_IN_MARGIN * math.sqrt(variance),
    }


class Reviews:
    def __init__(self, store: Store) -> None:
        self._readers = Readers(store, _TASKS_AT_ONCE)
        self._slots = asyncio.Semaphore(_TASKS_AT_ONCE)
        self._kept: OrderedDict[object, _ReviewTask] = OrderedDict()

    def __contains__(self, key: object) -> bool:
        return key in self._kept

    def begin(self, key: object, table: StoredTable) -> None:
        if key in self._kept:
            return
        if table.moves > _MOST_MOVES:
            raise TooLarge(f"A game of more than {_MOST_MOVES:,} moves is too long to review.")
        if len(self._kept) >= _REVIEWS_KEPT:
            finished = [each for each, review in self._kept.items() if review.task.done()]
            if not finished:
                raise TooMany("Too many games are being reviewed. Try again in a minute.")
            del self._kept[finished[0]]
        review = self._kept[key] = _ReviewTask(table.id, self._readers, self._slots)
        review.task.add_done_callback(lambda task: task.cancelled() or task.exception())

    def read(self, key: object) -> replies.Review | replies.ReviewProgress:
        """A review that failed says why once, and can then be begun again."""
        self._kept.move_to_end(key)
        review = self._kept[key]
        if review.task.done() and review.task.exception() is not None:
            del self._kept[key]
        return review.so_far()

    def close(self) -> None:
        for review in self._kept.values():
            review.task.cancel()
        self._readers.close()
