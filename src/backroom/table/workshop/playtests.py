"""Playtests: a link to one save of a version, and the questions that its players are asked.

Use them from a thread.
"""

import time
from typing import Any, NamedTuple

import sqlalchemy as sa

from backroom.table.errors import Conflict, NotFound
from backroom.table.storage.database import insert_if_new
from backroom.table.storage.schema import playtests, states, tables
from backroom.table.storage.store import Store
from backroom.table.storage.stored import new_id, plain_id
from backroom.table.workshop.feedback_replies import PlaytestInfo, Question
from backroom.table.workshop.version import Version

_USUAL_QUESTIONS = [
    Question(text="How much did you enjoy it?", kind="scale"),
    Question(text="How clear were the rules?", kind="scale"),
    Question(text="What was the best moment?", kind="words"),
    Question(text="What would you change?", kind="words"),
]
_ALL_BUT_CONTENT = [column for column in playtests.c if column is not playtests.c.content]


class Playtest(NamedTuple):
    id: str
    game: str
    version: Version
    players: list[int]
    questions: list[Question]
    is_open: bool


class Playtests:
    def __init__(self, store: Store) -> None:
        self._store = store

    def open_for(self, game: str, version: Version, players: list[int]) -> str:
        """Each save has only one. It begins with the questions of the game's latest."""
        key = {"game": game, "version_id": version.id, "revision": version.revision}
        latest = sa.select(playtests.c.questions).filter_by(game=game)
        with self._store.writing() as connection:
            questions = connection.scalar(latest.order_by(playtests.c.opened_at.desc()).limit(1))
            row = {
                "id": new_id(),
                "title": version.title,
                "options": version.options,
                "content": version.content,
                "players": players,
                "questions": _USUAL_QUESTIONS if questions is None else questions,
                "is_open": True,
                "opened_at": time.time(),
            }
            connection.execute(insert_if_new(connection, playtests), row | key)
            return str(connection.scalar(sa.select(playtests.c.id).filter_by(**key)))

    def find(self, playtest_id: str) -> Playtest:
        query = playtests.select().filter_by(id=plain_id(playtest_id))
        with self._store.reading() as connection:
            row = connection.execute(query).one_or_none()
        if row is None:
            raise NotFound("There is no such playtest. Check the link.")
        version = _version_in(row, row.content)
        return Playtest(row.id, row.game, version, row.players, row.questions, row.is_open)

    def of_game(self, game: str) -> list[PlaytestInfo]:
        """The latest first."""
        its_tables = sa.select(sa.func.count()).select_from(tables.join(states))
        its_tables = its_tables.where(tables.c.playtest_id == playtests.c.id, states.c.moves > 0)
        query = sa.select(*_ALL_BUT_CONTENT, its_tables.scalar_subquery().label("games"))
        query = query.where(playtests.c.game == game).order_by(playtests.c.opened_at.desc())
        with self._store.reading() as connection:
            rows = connection.execute(query).all()
        return [
            PlaytestInfo(
                id=row.id,
                version=_version_in(row, None).name,
                questions=row.questions,
                is_open=row.is_open,
                games=row.games,
            )
            for row in rows
        ]

    def change(
        self, playtest_id: str, instead_of: list[Question] | None, values: dict[str, Any]
    ) -> None:
        """`instead_of` is the questions as the sender last saw them."""
        query = sa.select(playtests.c.questions).filter_by(id=playtest_id).with_for_update()
        with self._store.writing() as connection:
            now: list[Question] = connection.execute(query).scalar_one()
            if instead_of is not None and now not in (instead_of, values.get("questions")):
                theirs = " ".join(f'"{it["text"]}"' for it in now) or "none"
                raise Conflict(
                    f"Someone else, or another tab, has changed the questions to: {theirs}. "
                    "Save again to put yours in their place."
                )
            if values:
                connection.execute(playtests.update().filter_by(id=playtest_id).values(values))


def _version_in(row: Any, content: str | None) -> Version:
    return Version(row.version_id, row.title, row.options, content, row.revision)
