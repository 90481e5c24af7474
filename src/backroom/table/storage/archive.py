"""The games that people have finished, for the lab."""

from backroom.core.data import JsonObject
from backroom.core.game import Game
from backroom.core.options import resolve_options
from backroom.core.record import Record
from backroom.table.seating import HUMAN
from backroom.table.storage.database import opened_if_up_to_date
from backroom.table.storage.store import Store


def finished_games(database: str, game: Game) -> tuple[list[JsonObject], int]:
    """The records of those played under the same rules and cards, and how many others there are.

    It changes nothing. Uploaded records, and tables with only bots, are not people's games.
    """
    with opened_if_up_to_date(database) as engine:
        store, records, others = Store(engine), [], 0
        for table_id in store.finished_by_people(game.definition.name):
            table = store.load(table_id)
            if _has_rules_of(game, table.setup.to_json()):
                people = [number for number, seat in enumerate(table.seats) if seat.kind == HUMAN]
                record = Record(table.setup.to_json(), table.entries(), table.outcome).to_json()
                records.append(record | {"people": people})
            else:
                others += 1
        return records, others


def _has_rules_of(game: Game, setup: JsonObject) -> bool:
    """It ignores the number of players, and any option whose default differs at a table."""
    definition = game.definition
    if (setup["rules_version"], setup["content"]) != (game.rules_version, game.content):
        return False
    options = resolve_options(definition.options, setup["options"])
    return all(
        options[option.name] == game.options[option.name]
        for option in definition.options
        if option.table_default == option.default
    )
