"""A game's workshop and its named versions. Each is a preset: what it changes."""

import time
from collections.abc import Callable
from itertools import count

import sqlalchemy as sa

from backroom.core.definition import GameDefinition
from backroom.core.errors import quote
from backroom.table.errors import Conflict, NotFound
from backroom.table.storage.schema import versions
from backroom.table.storage.store import Store
from backroom.table.storage.stored import new_id
from backroom.table.workers.pool import Given, Result, WorkerPool
from backroom.table.workshop.messages import LONGEST_TITLE
from backroom.table.workshop.replies import VersionInfo
from backroom.table.workshop.version import Version

MOST_VERSIONS = 200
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
        query = sa.select(versions.c.id, versions.c.name).where(self._of_the_game)
        with self._store.reading() as connection:
            saved = sorted(connection.execute(query), key=lambda row: row.name.casefold())
        presets = self.definition.presets
        own = [VersionInfo(id=it.name, title=it.title, is_saved=False) for it in presets]
        return own + [VersionInfo(id=row.id, title=row.name, is_saved=True) for row in saved]

    def load(self, version_id: str) -> Version:
        for preset in self.definition.presets:
            if preset.name == version_id:
                return Version(preset.name, preset.title, preset.options, None)
        content = sa.cast(versions.c.content, sa.Text)
        query = sa.select(versions.c.id, versions.c.name, versions.c.options, content).where(
            self._with_id(version_id)
        )
        with self._store.reading() as connection:
            row = connection.execute(query).one_or_none()
        if row is None:
            raise NotFound("There is no such version. It may have been deleted.")
        return Version(*row)

    def holds(self, version: Version) -> bool:
        """Whether a version that was loaded has been neither changed nor deleted since."""
        try:
            return self.load(version.id) == version
        except NotFound:
            return False

    def save(self, version: Version, replacing: str | None) -> str:
        """It takes the place of another of the same title only if that is the one `replacing`."""
        content = sa.literal(version.content, _JsonText())
        values = {"options": version.options, "content": content, "saved_at": time.time()}
        with self._store.writing() as connection:
            query = sa.select(versions.c.name, versions.c.id).where(self._of_the_game)
            ids = {row.name: str(row.id) for row in connection.execute(query)}
            if replacing and ids.get(version.title) == replacing:
                connection.execute(versions.update().where(self._with_id(replacing)).values(values))
                return replacing
            if version.title in [*ids, *(each.title for each in self.definition.presets)]:
                raise Conflict(
                    f"There is already a version named {quote(version.title)}. Choose another name."
                )
            if len(ids) >= MOST_VERSIONS:
                raise Conflict(f"A game may have {MOST_VERSIONS} versions. Delete one first.")
            fresh = new_id()
            values |= {"id": fresh, "game": self.definition.name, "name": version.title}
            connection.execute(versions.insert().values(values))
            return fresh

    def save_under_a_free_title(self, version: Version) -> str:
        """Its title is cut to length, and numbered if it is taken."""
        taken = {each["title"] for each in self.titles()}
        for number in count(1):
            ending = f" ({number})" if number > 1 else ""
            title = version.title[: LONGEST_TITLE - len(ending)].rstrip() + ending
            if title not in taken:
                break
        return self.save(version._replace(title=title), None)

    def delete(self, version_id: str) -> None:
        with self._store.writing() as connection:
            connection.execute(versions.delete().where(self._with_id(version_id)))

    def _with_id(self, version_id: str) -> sa.ColumnElement[bool]:
        """PostgreSQL refuses some characters even in a query."""
        is_plain = version_id.isascii() and version_id.isalnum()
        return self._of_the_game & (versions.c.id == (version_id if is_plain else ""))
