"""The games that people have finished, for the lab."""

from contextlib import suppress
from dataclasses import dataclass, field

from backroom.core.data import JsonObject
from backroom.core.game import Game
from backroom.core.options import resolve_options
from backroom.core.presentation import as_played
from backroom.core.record import Record
from backroom.table.errors import Damaged, DamagedFile, NotFound
from backroom.table.seating import HUMAN
from backroom.table.storage.checking import all_table_ids
from backroom.table.storage.database import opened_if_up_to_date
from backroom.table.storage.rows import decoding
from backroom.table.storage.store import Store
from backroom.table.storage.stored import StoredTable


@dataclass
class FinishedGames:
    records: list[JsonObject] = field(default_factory=list)
    """Of those played under the same rules and cards."""
    under_other_rules: int = 0
    damaged: list[str] = field(default_factory=list)
    """The ids of the tables that could not be read."""


def finished_games(database: str, game: Game) -> FinishedGames:
    """It changes nothing. Uploaded records, and tables with only bots, are not people's games."""
    found = FinishedGames()
    with opened_if_up_to_date(database) as engine:
        store = Store(engine)
        try:
            table_ids = store.finished_by_people(game.definition.name)
        except DamagedFile:
            table_ids = all_table_ids(store)
        for table_id in table_ids:
            try:
                with suppress(NotFound), decoding():
                    _add_if_wanted(found, store.load(table_id), game)
            except Damaged:
                found.damaged.append(table_id)
    return found


def _add_if_wanted(found: FinishedGames, table: StoredTable, game: Game) -> None:
    people = [number for number, seat in enumerate(table.seats) if seat.kind == HUMAN]
    is_peoples = table.outcome is not None and people and not table.is_upload
    if not is_peoples or table.setup.game_name != game.definition.name:
        return
    setup = table.setup.to_json()
    if _has_rules_of(game, setup):
        record = Record(setup, table.entries(), table.outcome).to_json()
        found.records.append(record | {"people": people})
    else:
        found.under_other_rules += 1


def _has_rules_of(game: Game, setup: JsonObject) -> bool:
    """It ignores the number of players, and any option whose default differs at a table."""
    definition = game.definition
    theirs, ours = (as_played(definition.sheets, it) for it in (setup["content"], game.content))
    if (setup["rules_version"], theirs) != (game.rules_version, ours):
        return False
    options = resolve_options(definition.options, setup["options"])
    return all(
        options[option.name] == game.options[option.name]
        for option in definition.options
        if option.table_default == option.default
    )
