"""Makes a game's kit. All text reaches Typst as data, and so stays text."""

import json
import shutil
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import typst

from backroom.core.chance import Chance
from backroom.core.content import raise_faults
from backroom.core.data import JsonObject
from backroom.core.errors import SetupError, quote
from backroom.core.game import Game
from backroom.loading.rules_page import reference_markdown, rules_markdown
from backroom.press.fonts import Typefaces
from backroom.press.prose import blocks_of
from backroom.press.size import MOST_PIECES, PAPERS, TOO_MANY_PIECES, check_paper
from backroom.runtime.scratch import scratch_folder

_HERE = Path(__file__).parent
_MOST_FAULTS = 40


@dataclass(frozen=True)
class Printing:
    paper: str = "a4"
    low_ink: bool = False
    font: str | None = None
    most_pieces: int = MOST_PIECES

    def __post_init__(self) -> None:
        check_paper(self.paper)


def make_kit(game: Game, printing: Printing, view: JsonObject | None = None) -> bytes:
    """A PDF. Raises `ContentError` for each text that does not fit, or that no font can set."""
    definition, world = game.definition, game.ruleset.position(Chance())
    if (size := definition.designer.kit_size(world, view)) > printing.most_pieces:
        refusal = TOO_MANY_PIECES.format(f"{printing.most_pieces:,}")
        raise SetupError(f"{refusal} This one has {size:,}.")
    typefaces, pieces = Typefaces(printing.font), definition.designer.kit(world, view)
    raise_faults(_unprintable(pieces, typefaces)[:_MOST_FAULTS])
    data = {
        "title": definition.title,
        "players": game.players,
        "options": game.options,
        "paper": PAPERS[printing.paper],
        "low_ink": printing.low_ink,
        "fonts": typefaces.families,
        "rules": blocks_of(rules_markdown(game)),
        "reference": blocks_of(reference_markdown(game)),
        "kit": pieces,
    }
    own = None if definition.folder is None else definition.folder / "print" / "kit.typ"
    with scratch_folder() as folder:
        shutil.copyfile(_HERE / "press.typ", folder / "press.typ")
        shutil.copyfile(
            own if own and own.is_file() else _HERE / "rules_only.typ", folder / "kit.typ"
        )
        (folder / "data.json").write_text(json.dumps(data), encoding="utf-8")
        compiler = typst.Compiler(folder / "kit.typ", font_paths=typefaces.fonts)
        too_long = dict.fromkeys(json.loads(compiler.query("<too-long>", field="value")))
        raise_faults(
            [
                f"{quote(name)}: Its text does not fit, even in small type. Shorten it."
                for name in too_long
            ]
        )
        pdf = compiler.compile(format="pdf")
    assert isinstance(pdf, bytes)
    return pdf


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
