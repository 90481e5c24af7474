"""What one player at a playtest tells the designer. Use it from a thread.

It is stored apart from the table's changes, so that nobody else at the table hears of it.
"""

import time
from typing import Any, NamedTuple

import sqlalchemy as sa

from backroom.table.errors import Conflict
from backroom.table.storage.adding import check_not_deleted, table_exists
from backroom.table.storage.database import upsert
from backroom.table.storage.schema import feedback
from backroom.table.storage.store import Store
from backroom.table.workshop.feedback_replies import Answer, OwnFeedback, PinnedNote, Question

ANSWERS = "the answers"
"""The id under which they are kept. A note's cannot hold a space."""
_MOST_NOTES = 200


class Author(NamedTuple):
    table_id: str
    seat: int
    stand_in: int
    """0 for the seat's owner, 1 for the first person who stands in for them, and so on."""


def own_feedback(store: Store, author: Author, questions: list[Question]) -> OwnFeedback:
    query = feedback.select().filter_by(**author._asdict()).order_by(feedback.c.sent_at)
    with store.reading() as connection:
        said = {row.id: row.said for row in connection.execute(query)}
    answers = said.pop(ANSWERS, None)
    return {"questions": questions, "notes": list(said.values()), "answers": answers}


def keep_note(store: Store, author: Author, note: PinnedNote) -> None:
    """One with the same id is replaced."""
    others = sa.select(sa.func.count()).where(feedback.c.id.not_in([note["id"], ANSWERS]))
    with store.reading() as connection:
        count = connection.scalar(others.select_from(feedback).filter_by(**author._asdict()))
    if (count or 0) >= _MOST_NOTES:
        raise Conflict(f"A player may leave {_MOST_NOTES} notes in a game. Take one back first.")
    _keep(store, author, note["id"], note)


def keep_answers(store: Store, author: Author, answers: list[Answer]) -> None:
    _keep(store, author, ANSWERS, answers)


def take_back_note(store: Store, author: Author, note_id: str) -> None:
    with store.writing() as connection:
        connection.execute(feedback.delete().filter_by(id=note_id, **author._asdict()))


def _keep(store: Store, author: Author, its_id: str, said: Any) -> None:
    key = {**author._asdict(), "id": its_id}
    with store.writing() as connection:
        if not table_exists(connection, author.table_id):
            check_not_deleted(connection, author.table_id)
        insert = upsert(connection, feedback).values(sent_at=time.time(), said=said, **key)
        connection.execute(
            insert.on_conflict_do_update(index_elements=list(key), set_={"said": said})
        )
