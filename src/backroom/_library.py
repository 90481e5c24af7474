"""Puts a game together from its definition, a preset, a folder of cards and options."""

from collections.abc import Mapping
from functools import partial
from os import PathLike
from pathlib import Path

from backroom.core.chance import SystemChance
from backroom.core.content import Content
from backroom.core.data import JsonObject
from backroom.core.definition import DEFAULT_PLAYERS, GameDefinition, Preset
from backroom.core.errors import SetupError, unknown
from backroom.core.game import Game
from backroom.core.options import resolve_options
from backroom.core.record import read_record
from backroom.core.registry import find_game
from backroom.core.replay import replay_steps
from backroom.core.state import State
from backroom.sheets.folder import read_folder


def load(
    name: str,
    players: int = DEFAULT_PLAYERS,
    *,
    preset: str | None = None,
    cards: str | PathLike[str] | None = None,
    **options: object,
) -> Game:
    """An installed game, ready to play.

    Options default to the rules as written, then to the `preset`'s. The sheets in the folder
    `cards` replace the game's own. Raises `BackroomError` for anything unknown or out of range.
    """
    definition = find_game(name)
    own_cards = {} if cards is None else read_folder(Path(cards), definition.sheets)
    return prepare(definition, players, preset, own_cards, options)


def prepare(
    definition: GameDefinition,
    players: int,
    preset_name: str | None,
    own_cards: Content,
    options: Mapping[str, object],
) -> Game:
    preset = find_preset(definition, preset_name)
    content: Content = {}
    if definition.folder is not None and definition.sheets:
        content |= read_folder(definition.folder / "content", definition.sheets)
    if preset.content_folder is not None:
        content |= read_folder(preset.content_folder, definition.sheets)
    chosen = resolve_options(definition.options, {**preset.options, **options})
    if definition.content_for_options is not None:
        read = partial(read_folder, sheets=definition.sheets)
        content |= definition.content_for_options(chosen, read)
    return Game(definition, players, chosen, content | own_cards)


def find_preset(definition: GameDefinition, name: str | None) -> Preset:
    if name is None:
        return definition.presets[0]
    for preset in definition.presets:
        if preset.name == name:
            return preset
    raise SetupError(unknown("preset", name, [preset.name for preset in definition.presets]))


def replay(record: JsonObject) -> State:
    """Check what `State.record` gave, move by move, and return the state that it leads to.

    A game that was not over goes on with the operating system's dice.
    """
    *_, state = replay_steps(read_record(record))
    return state.fork(SystemChance())
