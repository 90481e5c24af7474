"""What a reader makes of a playtest's tables for its designer, who must learn no live secret.

Of a game that is being played, they see only who is playing and how far it has got. Once it has
stood still for long, they see what a spectator would, and where notes were pinned. A player's own
words come out when the game is over. If it stands still, they come out once that player has said
farewell by answering the questions, or if their rivals are all bots, or after a month.
"""

import re
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from textwrap import shorten
from typing import Any, Literal

import sqlalchemy as sa

from backroom.core.errors import RecordError
from backroom.core.history import read_entry
from backroom.table.bodies import write_json_reply
from backroom.table.errors import Damaged, NotFound
from backroom.table.seating import HUMAN
from backroom.table.setups import game_for_setup
from backroom.table.storage.schema import feedback, states, tables, timings
from backroom.table.storage.store import Store
from backroom.table.workshop import feedback_replies as replies
from backroom.table.workshop.figures import averages, figures_of
from backroom.table.workshop.own_feedback import ANSWERS
from backroom.table.workshop.playtests import Playtests

_MOST_GAMES = 500
_LONGEST_TELLING = 160
_SHORTEST_STANDSTILL_SECONDS = 24 * 3600
_ABSENCES_IN_A_STANDSTILL = 2
_SECONDS_UNTIL_ABANDONED = 30 * 24 * 3600
_NAME_OF_A_PIECE = re.compile(r"\b[A-Z]\d+\b")


class _Game:
    """One table of a playtest."""

    def __init__(self, store: Store, table_id: str, number: int) -> None:
        self.number = number
        self._store = store
        self.table = table = store.load(table_id, 0)
        game = game_for_setup(table.setup)
        self.definition, self.state = game.definition, game.restore(table.state)
        with store.reading() as connection:
            timed = timings.select().filter_by(table_id=table_id).order_by(timings.c.move)
            self.timings = connection.execute(timed).all()
            said = feedback.select().filter_by(table_id=table_id).order_by(feedback.c.sent_at)
            self.feedback = connection.execute(said).all()
        absences = _ABSENCES_IN_A_STANDSTILL * table.settings.absence_seconds
        seconds_still = time.time() - table.changed_at
        is_still = seconds_still > max(_SHORTEST_STANDSTILL_SECONDS, absences)
        people = sum(seat.kind == HUMAN for seat in table.seats)
        self._has_nobody_to_harm = people == 1 or seconds_still > _SECONDS_UNTIL_ABANDONED
        self.stage: Literal["playing", "left", "finished"] = (
            "finished" if table.outcome is not None else "left" if is_still else "playing"
        )

    def name_of(self, seat: int, *, is_stand_in: bool = False) -> str:
        name = self.table.seats[seat].name or f"Seat {seat + 1}"
        return f"A stand-in for {name}" if is_stand_in else name

    def moment(self, move: int, seat: int, *, is_stand_in: bool = False) -> replies.Moment:
        who = self.name_of(seat, is_stand_in=is_stand_in)
        return {"game": self.number, "table": self.table.id, "move": move, "seat": seat, "who": who}

    def may_be_read(self, row: Any) -> bool:
        has_answered = any(
            (it.id, it.seat, it.stand_in) == (ANSWERS, row.seat, row.stand_in)
            for it in self.feedback
        )
        is_released = has_answered or self._has_nobody_to_harm
        return self.stage == "finished" or (self.stage == "left" and is_released)

    def summary(self) -> replies.PlayedGame:
        seats, timed, outcome = self.table.seats, self.timings, self.state.outcome()
        began = min((it.made_at - it.seconds for it in timed), default=None)
        return {
            "number": self.number,
            "table": None if self.stage == "playing" else self.table.id,
            "state": self.stage,
            "players": [self.name_of(n) for n, seat in enumerate(seats) if seat.kind == HUMAN],
            "bots": sum(seat.kind != HUMAN for seat in seats),
            "began_at": None if began is None else round(began),
            "moves": self.table.moves,
            "minutes": None if began is None else (timed[-1].made_at - began) / 60,
            "winners": [] if outcome is None else list(map(self.name_of, outcome.winners)),
        }

    def stops(self) -> Iterator[replies.Stop]:
        for it in self.timings:
            if it.is_resignation:
                yield {**self.moment(it.move - 1, it.seat), "how": "resigned", "task": it.task}
        for seat, task in self.state.tasks().items() if self.stage == "left" else ():
            if self.table.seats[seat].kind == HUMAN and seat not in self.state.resigned():
                yield {**self.moment(self.table.moves, seat), "how": "left", "task": task}

    def _told_of(self, move: int, seat: int) -> str:
        """The first thing that the seat was told; or until the game is over, a spectator."""
        if move == 0:
            return "The start of the game."
        seats = self.table.seats
        stored = self._store.read_entries(self.table.id, move - 1, move)
        entries = [read_entry(move, it, len(seats)) for it in stored]
        viewer = seat if self.stage == "finished" else None
        events = [event for entry in entries for event in entry.events_for(viewer)]
        names = [self.name_of(number) for number in range(len(seats))]
        return (
            shorten(events[0].sentence(names), _LONGEST_TELLING, placeholder="…") if events else ""
        )

    def notes(self) -> list[replies.ReadNote]:
        rows = sorted(
            (it for it in self.feedback if it.id != ANSWERS), key=lambda it: it.said["move"]
        )
        return [
            {
                **self.moment(it.said["move"], it.seat, is_stand_in=it.stand_in > 0),
                "about": self._told_of(it.said["move"], it.seat),
                "mark": it.said["mark"],
                "words": it.said["words"] if self.may_be_read(it) or not it.said["words"] else None,
            }
            for it in rows
        ]


def write_feedback(store: Store, playtest_id: str, file: Path) -> list[int]:
    """Returns the numbers of players for which it has figures."""
    query = sa.select(tables.c.id).join(states).order_by(tables.c.created_at)
    with store.reading() as connection:
        has_begun = (states.c.moves > 0) | sa.exists().where(feedback.c.table_id == tables.c.id)
        is_wanted = (tables.c.playtest_id == playtest_id) & has_begun
        table_ids = connection.scalars(query.where(is_wanted)).all()
    games, damaged = [], 0
    for number, table_id in list(enumerate(table_ids, start=1))[-_MOST_GAMES:]:
        try:
            games.append(_Game(store, table_id, number))
        except (Damaged, RecordError):
            damaged += 1
        except NotFound:
            pass  # its players have just deleted it
    shown = [game for game in games if game.stage != "playing"]
    found: replies.Feedback = {
        "games": [game.summary() for game in games],
        "hesitations": _hesitations(shown),
        "stops": [stop for game in shown for stop in game.stops()],
        "notes": [note for game in shown for note in game.notes()],
        "questions": _answers(shown, Playtests(store).find(playtest_id).questions),
        "figures": _figures(shown),
        "sealed": sum(len(game.feedback) for game in games if game.stage == "playing"),
        "damaged": damaged,
    }
    write_json_reply(file, found)
    return [each["players"] for each in found["figures"]]


def _hesitations(games: list[_Game]) -> list[replies.Hesitation]:
    """The slowest first. The longest is shown as it stood before its move was made."""
    by_task: dict[str, list[tuple[_Game, Any]]] = defaultdict(list)
    for game in games:
        for timing in game.timings:
            if not timing.is_resignation:
                by_task[_NAME_OF_A_PIECE.sub("a piece", timing.task)].append((game, timing))
    found = []
    for task, timed in by_task.items():
        game, longest = max(timed, key=lambda pair: pair[1].seconds)
        found.append(
            replies.Hesitation(
                task=task,
                decisions=len(timed),
                usual_seconds=median(timing.seconds for _, timing in timed),
                longest_seconds=longest.seconds,
                longest=game.moment(longest.move - 1, longest.seat),
            )
        )
    return sorted(found, key=lambda each: -each["usual_seconds"])


def _answers(games: list[_Game], asked: list[replies.Question]) -> list[replies.AnsweredQuestion]:
    """Under each question as it was put: in the designer's order, then those no longer asked."""
    current = [(it["text"], it["kind"]) for it in asked]
    given: dict[tuple[str, replies.QuestionKind], list[replies.GivenAnswer]] = {
        question: [] for question in current
    }
    for game in games:
        for row in game.feedback:
            for it in row.said if row.id == ANSWERS else []:
                who = game.name_of(row.seat, is_stand_in=row.stand_in > 0)
                answer = replies.GivenAnswer(game=game.number, who=who, answer=it["answer"])
                given.setdefault((it["text"], it["kind"]), []).append(answer)
    return [
        {"text": text, "kind": kind, "answers": answers, "is_asked": (text, kind) in current}
        for (text, kind), answers in given.items()
        if answers
    ]


def _figures(games: list[_Game]) -> list[replies.Figures]:
    by_size: dict[int, list[dict[str, int]]] = defaultdict(list)
    for game in games:
        if figures := figures_of(game.definition, game.state):
            by_size[len(game.table.seats)].append(figures)
    return [averages(games[0].definition, size, by_size[size]) for size in sorted(by_size)]
