"""Finds the characters that no font has. Typst would print each as a box, and say nothing."""

import json
from pathlib import Path

import typst

from backroom.core.errors import SetupError, unknown

USUAL_FONT = "Libertinus Serif"
_PROBE = rb"""
#set text(font: json(bytes(sys.inputs.families)), top-edge: "bounds", bottom-edge: "bounds")
#context {
  let empty-box = measure("\u{10fffd}")
  let characters = json(bytes(sys.inputs.characters))
  [#metadata(characters.filter(it => measure(it) == empty-box)) <missing>]
}
"""
"""No font has U+10FFFD, so a character with exactly its outline's size is drawn as a box too."""
_FONT_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")


class Typefaces:
    """Typst's own fonts, so that a kit is the same everywhere, and any one that the user names.

    With `installed_too`, this computer's fonts stand in for characters that those lack.
    """

    def __init__(self, font: str | None, *, installed_too: bool = False) -> None:
        is_file = font is not None and font.lower().endswith(_FONT_SUFFIXES)
        self.families = [USUAL_FONT]
        if font is None:
            self.fonts = typst.Fonts(include_system_fonts=installed_too)
        elif is_file:
            self.fonts = typst.Fonts(
                include_system_fonts=installed_too, font_paths=[Path(font).parent]
            )
            found = [
                it.family
                for it in self.fonts.fonts()
                if it.path and Path(it.path).name == Path(font).name
            ]
            if not found:
                raise SetupError(f"{font} is not a font that can be read.")
            self.families.append(found[0])
        else:
            self.fonts = typst.Fonts()
            if font.lower() not in [family.lower() for family in self.fonts.families()]:
                raise SetupError(unknown("font", font, sorted(self.fonts.families())[:200]))
            self.families.append(font)

    def missing(self, characters: list[str]) -> list[str]:
        inputs = {"characters": json.dumps(characters), "families": json.dumps(self.families)}
        probe = typst.Compiler(_PROBE, font_paths=self.fonts, sys_inputs=inputs)
        found: list[str] = json.loads(probe.query("<missing>", field="value", one=True))
        return found
