"""What worker processes run for the workshop. Whatever is large comes and goes in a file."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from backroom.core.content import PICTURES, Content, Row, Sheet, check_content, stored_sheets
from backroom.core.data import JsonObject
from backroom.core.definition import Preset
from backroom.core.options import Options
from backroom.core.presentation import PictureIndex
from backroom.core.registry import find_game
from backroom.loading.library import changed_options, usual_setup
from backroom.loading.presets import read_preset, write_preset
from backroom.press.printing import Printing
from backroom.sheets.export import Cells, as_workbook, plain_workbook
from backroom.sheets.pictures import as_kept, write_pictures
from backroom.sheets.reading import read_file
from backroom.table.bodies import write_json_reply, write_reply, writing_scratch
from backroom.table.errors import TooLarge
from backroom.table.live.game_cache import game_for_table
from backroom.table.live.readers import store_at
from backroom.table.replies import as_json
from backroom.table.setups import Setup, game_for_setup
from backroom.table.storage.pictures import stored_pictures
from backroom.table.workshop import replies
from backroom.table.workshop.checking import check, examine_sketch, without_faulty_options
from backroom.table.workshop.messages import LONGEST_TITLE, NewVersion, Sketch
from backroom.table.workshop.version import Version

_MOST_MEGABYTES_IN_A_VERSION = 4
_MOST_FAULTS_TOLD = 40
_SHORTEST_BASE_TITLE = 12
_MEGABYTE = 1_000_000


def write_upload(game: str, name: str, body: Path, reply: Path) -> None:
    write_json_reply(reply, _read_upload(game, name, body.read_bytes()))


def write_picture(_: str, body: Path, reply: Path) -> None:
    write_reply(reply, as_kept(body.read_bytes()))


def write_check(game: str, body: Path, most_nesting: int, reply: Path) -> None:
    write_json_reply(reply, check(find_game(game), Sketch.read(body, most_nesting).as_preset()))


def _read_upload(game: str, name: str, data: bytes) -> replies.Upload:
    """Faulty cells are kept, to be mended in the grid."""
    draft = read_file(name, data, find_game(game).sheets)
    content: Content = {}
    faults = list(draft.faults)
    for title, sheet in draft.sheets.items():
        rows = sheet.rows.values()
        content[title] = [{column: str(cell) for column, cell in row.items()} for row in rows]
        faults += [fault for fault in sheet.check()[1] if fault.row is None]
    return {
        "content": content,
        "row_numbers": {title: list(sheet.rows) for title, sheet in draft.sheets.items()},
        "faults": list(map(str, faults)),
        "warnings": list(map(str, draft.warnings)),
    }


def checked_version(game: str, body: Path, most_nesting: int) -> tuple[Version, str | None]:
    """Only the options and sheets that differ from the game's own. Raises if there is a fault."""
    sent = NewVersion.read(body, most_nesting)
    version = _as_version(game, sent.as_preset(sent.name))
    return version._replace(revision=sent.revision or 0), sent.replaces


def cured_version(game: str, preset_file: Path, title: str, changes: Options) -> Version:
    """The preset with a cure's changes, and named after them."""
    _, preset = read_preset(preset_file)
    ending = f" with {', '.join(f'{it} {to}' for it, to in changes.items())}".replace("_", " ")
    room = max(_SHORTEST_BASE_TITLE, LONGEST_TITLE - len(ending))
    base = title if len(title) <= room else f"{title[: room - 1].rstrip()}…"
    return _as_version(game, replace(preset, title=base + ending, options=preset.options | changes))


def _as_version(game: str, sketch: Preset) -> Version:
    examined = examine_sketch(find_game(game), sketch)
    chosen = replace(examined, faults=examined.faults[:_MOST_FAULTS_TOLD]).sound_game()
    _, usual = usual_setup(chosen.definition, None, sketch.options)
    own = {name: rows for name, rows in examined.content.items() if rows != usual.get(name, [])}
    content = as_json(own, ensure_ascii=True)
    if len(content) > _MOST_MEGABYTES_IN_A_VERSION * _MEGABYTE:
        raise TooLarge(
            f"That version is too large to keep. The most is {_MOST_MEGABYTES_IN_A_VERSION} MB."
        )
    options = changed_options(chosen.definition, chosen.options)
    return Version("", sketch.title, options, content)


def write_version(game: str, version: Version, reply: Path) -> None:
    preset = version.as_preset(find_game(game))
    written = replies.Version(
        title=preset.title,
        revision=version.revision,
        options=preset.options,
        content=preset.content,
    )
    write_json_reply(reply, written)


def write_presets(game: str, versions: dict[str, Version], folder: Path) -> None:
    """`versions` are by file name."""
    for file_name, version in versions.items():
        preset = version.as_preset(find_game(game))
        write_preset(folder / file_name, game, replace(preset, title=version.name))


def write_pictures_beside(_: str, database: str, preset_file: Path) -> None:
    ids = PictureIndex(read_preset(preset_file)[1].content).ids()
    with writing_scratch():
        write_pictures(preset_file.parent, stored_pictures(store_at(database), ids))


def player_counts(game: str, version: Version) -> list[int]:
    definition = find_game(game)
    return list(examine_sketch(definition, version.as_preset(definition)).player_counts)


def setup_for_table(game: str, version: Version, players: int) -> Setup:
    definition = find_game(game)
    return Setup.of(game_for_table(definition, players, version.as_preset(definition)))


def write_workbook(game: str, version: Version, reply: Path) -> None:
    definition = find_game(game)
    _, content = usual_setup(definition, version.as_preset(definition), {})
    write_reply(reply, as_workbook(definition, check_content(definition.sheets, content)))


def write_workbook_of_sketch(game: str, body: Path, most_nesting: int, reply: Path) -> None:
    """Its cells go in as they were typed, faults and all."""
    definition, sketch = find_game(game), Sketch.read(body, most_nesting).as_preset()
    workable, *_ = without_faulty_options(definition, sketch)
    write_reply(reply, as_workbook(definition, usual_setup(definition, workable, {})[1]))


def write_comparison_workbook(_: str, title: str, file: Path) -> None:
    """In place of the comparison that is in the file."""
    comparison: replies.Comparison = json.loads(file.read_bytes())
    rows: list[Cells] = [["figure", "meaning", "before", "after", "change", "verdict", "in words"]]
    rows += [
        [
            it["title"],
            it["meaning"],
            it["before"],
            it["after"],
            it["change"],
            it["verdict"].replace("_", " "),
            it["words"],
        ]
        for it in comparison["variants"][0]["figures"]
    ]
    about: list[Cells] = [[title], [comparison["caveat"]]]
    write_reply(file, plain_workbook({"figures": rows, "about": about}))


def kit(database: str, setup: Setup, view: JsonObject, printing: Printing) -> bytes:
    from backroom.press.kit import make_kit

    game = game_for_setup(setup)
    pictures = stored_pictures(store_at(database), PictureIndex(game.content).ids())
    return make_kit(game, replace(printing, pictures=pictures), view)


def write_differences(game: str, before: Version, after: Version, reply: Path) -> None:
    definition = find_game(game)
    found = _differences(game, before.as_preset(definition), after.as_preset(definition))
    write_json_reply(reply, found)


def _differences(game: str, before: Preset, after: Preset) -> list[replies.Difference]:
    definition = find_game(game)
    old_options, old_content = usual_setup(definition, before, {})
    new_options, new_content = usual_setup(definition, after, {})
    found = [
        replies.Difference(where="options", what=name, before=old_options[name], after=value)
        for name, value in new_options.items()
        if value != old_options[name]
    ]
    for sheet in stored_sheets(definition.sheets):
        old, new = (content.get(sheet.name, []) for content in (old_content, new_content))
        found += _changed_rows(sheet, old, new)
    return found


def _changed_rows(sheet: Sheet, old: list[Row], new: list[Row]) -> Iterator[replies.Difference]:
    """What changed, from what, and to what. Rows that differ are paired by name."""
    gone = _without(old, new)
    for row in _without(new, old):
        name = _name_of(sheet, row)
        earlier = next((each for each in gone if _name_of(sheet, each) == name), None)
        if earlier is None:
            yield {"where": sheet.name, "what": name, "before": None, "after": "added"}
            continue
        gone.remove(earlier)
        for column in earlier | row:
            before, after = earlier.get(column, ""), row.get(column, "")
            if before != after and sheet is PICTURES:
                yield {"where": sheet.name, "what": name, "before": None, "after": "replaced"}
            elif before != after:
                what = f"{name}: {column}"
                yield {"where": sheet.name, "what": what, "before": before, "after": after}
    for row in gone:
        name = _name_of(sheet, row)
        yield {"where": sheet.name, "what": name, "before": None, "after": "removed"}


def _without(rows: list[Row], others: list[Row]) -> list[Row]:
    have, taken = (Counter(tuple(row.items()) for row in each) for each in (rows, others))
    return [dict(items) for items in (have - taken).elements()]


def _name_of(sheet: Sheet, row: Row) -> str:
    first = sheet.columns[0].name
    if first == "name" or sheet.describes:
        return str(row[first])
    return f"{first} {row[first]} {row.get('name', '')}".removeprefix("kind ").strip()
