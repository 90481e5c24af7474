"""Lays a game's kit before Typst. All text reaches Typst as data, and so stays text."""

import json
import shutil
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path

import typst

from backroom.core.chance import Chance
from backroom.core.content import raise_faults
from backroom.core.data import JsonObject
from backroom.core.definition import GameDefinition
from backroom.core.errors import SetupError, quote
from backroom.core.game import Game
from backroom.core.hooks.designer import Component
from backroom.core.presentation import RULEBOOK
from backroom.loading.rules_page import Rulebook, title_of
from backroom.press.changes import Changes, changes_in
from backroom.press.fonts import Typefaces
from backroom.press.printing import Printing
from backroom.press.prose import blocks_of
from backroom.press.size import PAPERS, TOO_MANY_PIECES
from backroom.runtime.scratch import scratch_folder
from backroom.sheets.pictures import write_pictures

_HERE = Path(__file__).parent
_OUR_FILES = ("press.typ", "kit.typ", "images.typ")
_GAMES_FILES = ("print/components.typ", "print/kit.typ", "web/art.json", "web/cover.svg")
"""Those that a game has are laid beside ours, and its own kit.typ takes the place of ours."""
_NO_COMPONENTS = "#let draw(face) = none"
_MOST_FAULTS = 40


@dataclass(frozen=True)
class Typesetter:
    folder: Path
    typefaces: Typefaces
    components: list[Component]
    """Those that are to be printed."""
    changes: Changes | None

    def compiler(self, template: str) -> typst.Compiler:
        """Raises `ContentError` for each text that does not fit."""
        compiler = typst.Compiler(self.folder / template, font_paths=self.typefaces.fonts)
        too_long = dict.fromkeys(json.loads(compiler.query("<too-long>", field="value")))
        problem = "Its text does not fit, even in small type. Shorten it."
        raise_faults([f"{quote(name)}: {problem}" for name in too_long])
        return compiler


@contextmanager
def typesetting(game: Game, printing: Printing, view: JsonObject | None) -> Iterator[Typesetter]:
    """Raises `ContentError` for each text that no font can set."""
    definition, world = game.definition, game.ruleset.position(Chance())
    designer, typefaces = definition.designer, Typefaces(printing.font)
    if (size := designer.kit_size(world, view)) > printing.most_pieces:
        refusal = TOO_MANY_PIECES.format(f"{printing.most_pieces:,}")
        raise SetupError(f"{refusal} This one has {size:,}.")
    changes = None if printing.since is None else changes_in(game, printing.since)
    components = designer.components(world, view) if changes is None else changes.to_print
    pieces = {"components": list(map(asdict, components)), "kit": designer.kit(world, view)}
    passages = {"name": RULEBOOK.name, "rows": game.content.get(RULEBOOK.name, [])}
    raise_faults(_unprintable(pieces | passages, typefaces)[:_MOST_FAULTS])
    with scratch_folder() as folder:
        _lay_out_files(folder, definition)
        write_pictures(folder, printing.pictures)
        data = (
            pieces
            | _pages(game, printing, changes)
            | {
                "title": title_of(game),
                "version": _printable(version_line(game, printing), typefaces),
                "players": game.players,
                "options": game.options,
                "paper": PAPERS[printing.paper],
                "low_ink": printing.low_ink,
                "fonts": typefaces.families,
                "pictures": list(printing.pictures),
                "has_cover": (folder / "cover.svg").exists(),
            }
        )
        (folder / "data.json").write_text(json.dumps(data), encoding="utf-8")
        yield Typesetter(folder, typefaces, components, changes)


def version_line(game: Game, printing: Printing) -> str:
    parts = [title_of(game), printing.version, f"{game.players} players"]
    return " · ".join(filter(None, parts))


def _lay_out_files(folder: Path, definition: GameDefinition) -> None:
    games_folder, template = definition.folder, definition.designer.template
    drawings = _NO_COMPONENTS if template is None else template.read_text(encoding="utf-8")
    (folder / "components.typ").write_text(drawings, encoding="utf-8")
    games_files = [] if games_folder is None else [games_folder / it for it in _GAMES_FILES]
    for file in [*(_HERE / it for it in _OUR_FILES), *games_files]:
        if file.is_file():
            shutil.copyfile(file, folder / file.name)


def _pages(game: Game, printing: Printing, changes: Changes | None) -> JsonObject:
    book = Rulebook(game, has_examples=changes is None)
    appendix = f"# Appendix for designers\n\n{book.appendix()}"
    return {
        "rules": blocks_of(f"{book.chapters()}\n{book.credit()}"),
        "diagram": book.diagram,
        "reference": blocks_of(book.aid() if changes is None or changes.has_new_aid else ""),
        "appendix": blocks_of(appendix) if printing.has_appendix else None,
        "changes": None if changes is None else blocks_of(changes.markdown()),
    }


def _printable(words: str, typefaces: Typefaces) -> str:
    """A version's name is no reason to refuse its kit."""
    words = words.encode(errors="ignore").decode()
    missing = typefaces.missing([it for it in set(words) if not it.isascii()])
    return "".join(it for it in words if it not in missing)


def _texts(value: object, owner: str) -> Iterator[tuple[str, str]]:
    """Each with the name of the nearest thing that has one."""
    if isinstance(value, str):
        yield owner, value
    elif isinstance(value, dict):
        for part in value.values():
            yield from _texts(part, value.get("name") or owner)
    elif isinstance(value, list | tuple):
        for part in value:
            yield from _texts(part, owner)


def _unprintable(pieces: JsonObject, typefaces: Typefaces) -> list[str]:
    owners: dict[str, dict[str, None]] = {}
    for owner, text in _texts(pieces, "the kit"):
        for character in text:
            if not (character.isascii() and character.isprintable()) and not character.isspace():
                owners.setdefault(character, {})[owner] = None
    halves = [each for each in owners if unicodedata.category(each) == "Cs"]
    whole = [each for each in owners if each not in halves]
    return [
        f"{quote(owner)}: No font has the character {quote(character)} (U+{ord(character):04X}). "
        "Name a font that has it, or take it out of the cards, the other sheets and their names."
        for character in [*halves, *typefaces.missing(whole)[:_MOST_FAULTS]]
        for owner in owners[character]
    ]
