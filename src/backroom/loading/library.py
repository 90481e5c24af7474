"""Puts a game together from its definition, a preset, a designer's cards and options."""

import re
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from os import PathLike
from pathlib import Path

from backroom.core.chance import Chance, SystemChance
from backroom.core.content import PICTURES, Content, raise_faults
from backroom.core.data import JsonObject
from backroom.core.definition import GameDefinition, Preset, usual_players
from backroom.core.errors import ContentError, SetupError, quote, unknown
from backroom.core.game import Game
from backroom.core.options import Options, resolve_options
from backroom.core.record import read_record
from backroom.core.registry import find_game, name_of_game
from backroom.core.replay import replay_steps
from backroom.core.state import State
from backroom.loading import doubts
from backroom.loading.own_pictures import own_pictures
from backroom.sheets.draft import Draft, Fault
from backroom.sheets.pictures import add_pictures
from backroom.sheets.reading import read_content, read_path


def load(
    name: str | PathLike[str],
    players: int | None = None,
    *,
    preset: str | None = None,
    cards: str | PathLike[str] | None = None,
    **options: object,
) -> Game:
    """An installed game, or the one in a folder, ready to play: for two, unless it needs more.

    Options default to the rules as written, then to the `preset`'s. The sheets in `cards`, which
    is a folder, a workbook or one sheet's file, replace the game's own. Raises `BackroomError` for
    anything unknown or out of range.
    """
    definition = find_game(name_of_game(name))
    return examine(definition, players, preset, own_draft(definition, cards), options).sound_game()


def own_draft(definition: GameDefinition, cards: str | PathLike[str] | None) -> Draft:
    return Draft() if cards is None else read_path(Path(cards), definition.sheets)


def illustrated_draft(definition: GameDefinition, cards: Path | None) -> Draft:
    """With its pictures, which take a while to read, and which play does not need."""
    draft = own_draft(definition, cards)
    if cards is not None:
        add_pictures(draft, cards)
    return draft


def prepare(
    definition: GameDefinition,
    players: int,
    preset: Preset | str | None,
    own_cards: Content,
    options: Mapping[str, object],
) -> Game:
    chosen, content = usual_setup(definition, preset, options)
    return Game(definition, players, chosen, overlaid(content, own_cards))


def usual_setup(
    definition: GameDefinition, preset: Preset | str | None, options: Mapping[str, object]
) -> tuple[Options, Content]:
    """Every option's value, and the sheets that go with them."""
    if not isinstance(preset, Preset):
        preset = find_preset(definition, preset)
    read = partial(read_content, sheets=definition.sheets)
    content: Content = {}
    if definition.folder is not None and definition.sheets:
        content |= read(definition.folder / "content")
    if preset.content_folder is not None:
        content |= read(preset.content_folder)
    chosen = resolve_options(definition.options, {**preset.options, **options})
    if definition.content_for_options is not None:
        content |= definition.content_for_options(chosen, read)
    if rows := own_pictures(definition).rows:
        content[PICTURES.name] = rows
    return chosen, overlaid(content, preset.content)


def overlaid(usual: Content, own: Content) -> Content:
    """A sheet takes the place of the usual one. The usual pictures stay, unless they are named."""
    content = usual | own
    if PICTURES.name in usual and PICTURES.name in own:
        names = {row.get("name") for row in own[PICTURES.name]}
        kept = [row for row in usual[PICTURES.name] if row["name"] not in names]
        content[PICTURES.name] = kept + own[PICTURES.name]
    return content


def changed_options(definition: GameDefinition, chosen: Options) -> Options:
    """Those that differ from the game as it is installed."""
    return {it.name: chosen[it.name] for it in definition.options if chosen[it.name] != it.default}


def own_sheets(game: Game) -> Content:
    """Those that differ from what the installed game has for the same options."""
    try:
        _, usual = usual_setup(game.definition, None, game.options)
    except SetupError:  # these options work only with these sheets
        usual = {}
    return {name: rows for name, rows in game.content.items() if rows != usual.get(name)}


def find_preset(
    definition: GameDefinition, name: str | None, more: Sequence[Preset] = ()
) -> Preset:
    """A name such as "revised+wide_table" joins presets of different groups."""
    if name is None:
        return definition.presets[0]
    presets = {preset.name: preset for preset in (*definition.presets, *more)}
    if name in presets:
        return presets[name]
    # A host's own preset is named after its file, which may have a plus in its name.
    known = sorted(map(re.escape, presets), key=len, reverse=True)
    parts = re.findall(rf"(?:^|\+)({'|'.join(known)}|[^+]*)(?=\+|$)", str(name))
    for part in parts:
        if part not in presets:
            raise SetupError(unknown("preset", part, presets))
    return _joined(definition, [presets[part] for part in parts])


def _joined(definition: GameDefinition, presets: list[Preset]) -> Preset:
    """Where two set the same option or sheet, the later one holds."""
    by_group: dict[str, Preset] = {}
    options: Options = {}
    content: Content = {}
    for preset in presets:
        if preset.group in by_group:
            names = f"{quote(by_group[preset.group].name)} and {quote(preset.name)}"
            raise SetupError(f"The presets {names} cannot go together. Choose one of them.")
        by_group[preset.group] = preset
        options |= preset.options
        if preset.content_folder is not None:
            content |= read_content(preset.content_folder, definition.sheets)
        content |= preset.content
    name, title = "+".join(it.name for it in presets), ", ".join(it.title for it in presets)
    return Preset(name, title, "", options, content=content)


@dataclass(frozen=True)
class Examined:
    """`content` is the draft's sound rows, and `game` is made from those if it can be."""

    game: Game | None
    content: Content
    faults: list[Fault]
    warnings: list[Fault]
    player_counts: tuple[int, ...] = ()
    """If all were tried: those that have no more faults than these."""

    def sound_game(self) -> Game:
        raise_faults([str(fault) for fault in self.faults])
        assert self.game is not None
        return self.game

    def warn(self) -> None:
        sys.stderr.writelines(f"Warning: {warning}\n" for warning in self.warnings)


def examine(
    definition: GameDefinition,
    players: int | None,
    preset: Preset | str | None,
    draft: Draft,
    options: Mapping[str, object],
) -> Examined:
    """All of a draft's faults at once: in its files, in its cells, and by the game's rules."""
    count = usual_players(definition) if players is None else players
    chosen, usual = usual_setup(definition, preset, options)
    checked = {name: sheet.check() for name, sheet in draft.sheets.items()}
    content = {name: list(rows.values()) for name, (rows, _) in checked.items()}
    locate = partial(
        draft.locate, rows_given={name: list(rows) for name, (rows, _) in checked.items()}
    )
    faults = draft.faults + [fault for _, found in checked.values() for fault in found]
    try:
        game = Game(definition, count, chosen, overlaid(usual, content))
    except ContentError as refusal:
        # A fault of a whole sheet may be only for want of the rows that were left out.
        by_rules = [locate(line) for line in str(refusal).splitlines()]
        if definition.has_pieces and definition.sheets and not draft.sheets and preset is None:
            by_rules = _in_authors_files(definition, str(refusal).splitlines())
        doubtful = _columns_that_name(definition, {fault.sheet for fault in faults})
        by_rules = [fault for fault in by_rules if (fault.sheet, fault.column) not in doubtful]
        faults += [fault for fault in by_rules if fault.row or not faults]
        faults.sort(key=lambda fault: (fault.source, fault.row or 0))
        return Examined(None, content, faults, draft.warnings)
    warnings = [] if faults else definition.designer.warnings(game.ruleset.position(Chance()))
    warnings += doubts.overruled_options(definition, chosen, content)
    warnings += doubts.inherited_descriptions(definition, usual, content)
    warnings += doubts.names_alike(definition, usual, content)
    warnings += doubts.formulas_as_text(content)
    warnings += doubts.unused_in_titles(content)
    if draft.why_no_picture is not None:
        warnings += doubts.missing_pictures(content, game.content, draft.why_no_picture)
    return Examined(game, content, faults, draft.warnings + [locate(line) for line in warnings])


def _in_authors_files(definition: GameDefinition, lines: list[str]) -> list[Fault]:
    assert definition.folder is not None
    files = read_path(definition.folder / "content", definition.sheets)
    rows_given = {name: list(sheet.rows) for name, sheet in files.sheets.items()}
    return [files.locate(line, rows_given) for line in lines]


def _columns_that_name(definition: GameDefinition, sheets: set[str]) -> set[tuple[str, str]]:
    """By sheet and column: those that hold the names of rows in these sheets."""
    return {
        (sheet.name, column.name)
        for sheet in definition.sheets
        for column in sheet.columns
        if column.choices_from and column.choices_from in sheets
    }


def examine_for_any_number(
    definition: GameDefinition,
    preset: Preset | str | None,
    draft: Draft,
    options: Mapping[str, object],
) -> Examined:
    """What stops only some numbers of players is a warning."""
    counts = range(definition.min_players, definition.max_players + 1)
    tried = [examine(definition, players, preset, draft, options) for players in counts]
    best = min(tried, key=lambda each: len(each.faults))
    at_some = dict.fromkeys(
        fault for each in tried for fault in each.faults if fault not in best.faults
    )
    possible = [
        n for n, it in zip(counts, tried, strict=True) if len(it.faults) == len(best.faults)
    ]
    return replace(best, warnings=[*best.warnings, *at_some], player_counts=tuple(possible))


def replay(record: JsonObject) -> State:
    """Check what `State.record` gave, move by move, and return the state that it leads to.

    A game that was not over goes on with the operating system's dice.
    """
    *_, state = replay_steps(read_record(record))
    return state.fork(SystemChance())
