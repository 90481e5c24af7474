"""A definition with its player count, options and content checked."""

from collections.abc import Mapping
from copy import deepcopy

from backroom.core.content import check_content
from backroom.core.data import JsonObject
from backroom.core.definition import GameDefinition
from backroom.core.errors import RecordError, SetupError, quote
from backroom.core.options import resolve_options, whole_number


class Prepared:
    """The part of a `Game` that its states refer back to. It never changes."""

    def __init__(
        self,
        definition: GameDefinition,
        players: object,
        options: Mapping[str, object],
        content: Mapping[str, object],
        rules_version: int | None = None,
    ) -> None:
        """With no `rules_version`, it has the game's newest rules."""
        self.rules_version = _checked_version(definition, rules_version)
        self.is_from_setup = rules_version is not None
        count = whole_number(players)
        if count is None or not definition.min_players <= count <= definition.max_players:
            raise SetupError(
                f"{definition.title} is for {definition.min_players} to "
                f"{definition.max_players} players, not {quote(players)}."
            )
        self.definition = definition
        self.players = count
        self.options = resolve_options(definition.options, options)
        self.content = check_content(definition.sheets, content)
        self.ruleset = definition.build(count, self.options, self.content, self.rules_version)

    def setup(self) -> JsonObject:
        """All that is needed to prepare this game again, whatever becomes of the files."""
        return setup_without_content(self) | {"content": deepcopy(self.content)}


def setup_without_content(game: Prepared) -> JsonObject:
    return {
        "game": game.definition.name,
        "rules_version": game.rules_version,
        "players": game.players,
        "options": {
            option.name: game.options[option.name]
            for option in game.definition.options
            if option.since <= game.rules_version
        },
    }


def _checked_version(definition: GameDefinition, version: int | None) -> int:
    oldest, newest = definition.oldest_rules_version, definition.rules_version
    if version is None:
        return newest
    if not oldest <= version <= newest:
        known = f"version {newest}" if oldest == newest else f"versions {oldest} to {newest}"
        raise RecordError(
            f"This game was played under version {version} of the rules; this Backroom has {known}."
        )
    return version
