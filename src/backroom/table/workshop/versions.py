"""A game's workshop and its named versions. Each is a preset: what it changes."""

import time
from collections.abc import Callable
from itertools import count
from typing import Any

import sqlalchemy as sa

from backroom.core.data import JsonObject
from backroom.core.definition import GameDefinition
from backroom.core.errors import quote
from backroom.table.errors import Conflict, NotFound
from backroom.table.storage.database import insert_if_new
from backroom.table.storage.schema import earlier_saves, versions
from backroom.table.storage.store import Store
from backroom.table.storage.stored import new_id, plain_id
from backroom.table.workers.pool import Given, Result, WorkerPool
from backroom.table.workshop.messages import LONGEST_TITLE
from backroom.table.workshop.replies import Save, VersionInfo
from backroom.table.workshop.version import Version

MOST_VERSIONS = 200
MOST_SAVES = 100
_TIMEOUT_SECONDS = 90.0


class _JsonText(sa.types.UserDefinedType[str]):
    """Text that goes into a JSON column as it is."""

    cache_ok = True


def workshop_pool() -> WorkerPool:
    """With two processes, a large upload does not hold up the checks of another's typing."""
    return WorkerPool(2, most_waiting=16, large_task_seconds=3)


class Workshop:
    """One game's. A saved version's `name` is its id. Use the plain methods from a thread."""

    def __init__(self, definition: GameDefinition, store: Store, pool: WorkerPool) -> None:
        self.definition = definition
        self._store = store
        self._pool = pool
        self._of_the_game = versions.c.game == definition.name

    async def run(self, task: Callable[[str, *Given], Result], *given: *Given) -> Result:
        """Run one of `tasks` for this game, in a worker process."""
        return await self._pool.run(_TIMEOUT_SECONDS, task, self.definition.name, *given)

    def titles(self) -> list[VersionInfo]:
        """The game's own presets, and then the saved ones by name."""
        query = sa.select(versions.c.id, versions.c.name, versions.c.revision)
        with self._store.reading() as connection:
            rows = connection.execute(query.where(self._of_the_game))
            saved = sorted(rows, key=lambda row: row.name.casefold())
        return [
            *(_info(Version(it.name, it.title, {}, None)) for it in self.definition.presets),
            *(_info(Version(row.id, row.name, {}, "", row.revision)) for row in saved),
        ]

    def load(self, version_id: str) -> Version:
        """An id such as "1f3a-2" is that of the version's second save."""
        for preset in self.definition.presets:
            if preset.name == version_id:
                return Version(preset.name, preset.title, preset.options, None)
        own_id, _, save = version_id.partition("-")
        with self._store.reading(at_one_instant=True) as connection:
            query = sa.select(versions.c.name, *_columns_of_a_save(versions))
            row = latest = connection.execute(query.where(self._with_id(own_id))).one_or_none()
            if latest is not None and save not in ("", str(latest.revision)):
                is_wanted = sa.cast(earlier_saves.c.revision, sa.Text) == plain_id(save)
                query = sa.select(*_columns_of_a_save(earlier_saves)).where(is_wanted)
                row = connection.execute(query.filter_by(version_id=own_id)).one_or_none()
        if latest is None or row is None:
            raise NotFound("There is no such version. It may have been deleted.")
        return Version(own_id, latest.name, row.options, row.content, row.revision)

    def history(self, version: Version) -> list[Save]:
        """The latest first."""
        queries = [
            sa.select(versions.c.revision, versions.c.saved_at).where(self._with_id(version.id)),
            sa.select(earlier_saves.c.revision, earlier_saves.c.saved_at).filter_by(
                version_id=version.id
            ),
        ]
        with self._store.reading(at_one_instant=True) as connection:
            times = {it: at for query in queries[::-1] for it, at in connection.execute(query)}
        return [
            Save(id=f"{version.id}-{it}", revision=it, saved_at=round(times[it]))
            for it in sorted(times, reverse=True)
        ]

    def is_unchanged(self, version_id: str) -> bool:
        """Whether a version is still there, and has been saved only once."""
        return any(it["id"] == version_id and it["revision"] == 1 for it in self.titles())

    def save(self, version: Version, replacing: str | None) -> str:
        """It takes the place of another of the same title only if that is the one `replacing`.

        Its `revision` is that of the save which it began as, or 0 if it may replace any.
        """
        with self._store.writing() as connection:
            query = sa.select(versions.c.name, versions.c.id).where(self._of_the_game)
            ids = {row.name: str(row.id) for row in connection.execute(query)}
            if replacing and ids.get(version.title) == replacing:
                self._replace(connection, version._replace(id=replacing))
                return replacing
            if version.title in [*ids, *(each.title for each in self.definition.presets)]:
                raise Conflict(
                    f"There is already a version named {quote(version.title)}. Choose another name."
                )
            if len(ids) >= MOST_VERSIONS:
                raise Conflict(f"A game may have {MOST_VERSIONS} versions. Delete one first.")
            fresh = {"id": new_id(), "game": self.definition.name, "name": version.title}
            connection.execute(versions.insert().values(_as_saved(version) | fresh))
            return fresh["id"]

    def _replace(self, connection: sa.Connection, version: Version) -> None:
        """Saving what is already there, as when a reply was lost, changes nothing."""
        is_ours, earlier = self._with_id(version.id), earlier_saves.c
        query = sa.select(versions.c.saved_at, *_columns_of_a_save(versions)).where(is_ours)
        latest = connection.execute(query.with_for_update()).one_or_none()
        if latest is None:
            raise Conflict("That version has just been deleted. Save again, to make it anew.")
        if (latest.options, latest.content) == (version.options, version.content):
            return
        if version.revision not in (0, latest.revision):
            raise Conflict(f"{_saved_again(version.title)} Nothing was replaced.")
        is_its_save = earlier.version_id == version.id
        highest = connection.scalar(sa.select(sa.func.max(earlier.revision)).where(is_its_save))
        revision = max(latest.revision, highest or 0) + 1  # a restore may have turned it back
        kept = latest._asdict() | {"content": sa.literal(latest.content, _JsonText())}
        connection.execute(
            insert_if_new(connection, earlier_saves).values(version_id=version.id, **kept)
        )
        is_too_old = earlier.revision <= revision - MOST_SAVES
        connection.execute(earlier_saves.delete().where(is_its_save, is_too_old))
        values = _as_saved(version) | {"revision": revision}
        connection.execute(versions.update().where(is_ours).values(values))

    def save_under_a_free_title(self, version: Version) -> str:
        """Its title is cut to length, and numbered if it is taken."""
        taken = {each["title"] for each in self.titles()}
        for number in count(1):
            ending = f" ({number})" if number > 1 else ""
            title = version.title[: LONGEST_TITLE - len(ending)].rstrip() + ending
            if title not in taken:
                break
        return self.save(version._replace(title=title), None)

    def delete(self, version_id: str, revision: int | None = None) -> None:
        """`revision` is the latest save that the sender has seen."""
        query = sa.select(versions.c.name, versions.c.revision).where(self._with_id(version_id))
        with self._store.writing() as connection:
            latest = connection.execute(query.with_for_update()).one_or_none()
            if latest is not None and revision not in (None, latest.revision):
                raise Conflict(
                    f"{_saved_again(latest.name)} Nothing was deleted. "
                    "Choose Start again to see that save."
                )
            if connection.execute(versions.delete().where(self._with_id(version_id))).rowcount:
                connection.execute(earlier_saves.delete().filter_by(version_id=version_id))

    def _with_id(self, version_id: str) -> sa.ColumnElement[bool]:
        return self._of_the_game & (versions.c.id == plain_id(version_id))


def _saved_again(title: str) -> str:
    since = "since you opened it, by someone else or in another tab"
    return f"{quote(title)} has been saved again {since}."


def _info(version: Version) -> VersionInfo:
    return {
        "id": version.id,
        "title": version.title,
        "name": version.name,
        "is_saved": version.content is not None,
        "revision": version.revision,
    }


def _columns_of_a_save(part: sa.Table) -> list[sa.ColumnElement[Any]]:
    return [part.c.revision, part.c.options, sa.cast(part.c.content, sa.Text).label("content")]


def _as_saved(version: Version) -> JsonObject:
    content = sa.literal(version.content, _JsonText())
    return {"options": version.options, "content": content, "saved_at": time.time()}
