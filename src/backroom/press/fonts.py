"""Finds the characters that no font has. Typst would print each as a box, and say nothing."""

import json
from collections.abc import Iterator
from pathlib import Path

import typst

from backroom.core.errors import SetupError, unknown

USUAL_FONT = "Libertinus Serif"
_PROBE = b"#set text(font: json(bytes(sys.inputs.families)))\n#sys.inputs.text"
_FONT_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")


class Typefaces:
    """Typst's own fonts, so that a kit is the same everywhere, and any one that the user names."""

    def __init__(self, font: str | None) -> None:
        is_file = font is not None and font.lower().endswith(_FONT_SUFFIXES)
        self.families = [USUAL_FONT]
        if font is None:
            self.fonts = typst.Fonts(include_system_fonts=False)
        elif is_file:
            self.fonts = typst.Fonts(include_system_fonts=False, font_paths=[Path(font).parent])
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

    def missing(self, characters: list[str]) -> Iterator[str]:
        if not characters or self._can_set(" ".join(characters)):
            return
        if len(characters) == 1:
            yield characters[0]
            return
        half = len(characters) // 2
        yield from self.missing(characters[:half])
        yield from self.missing(characters[half:])

    def _can_set(self, text: str) -> bool:
        """The standard for archives forbids a missing character, so there Typst does object."""
        inputs = {"text": text, "families": json.dumps(self.families)}
        try:
            typst.compile(_PROBE, font_paths=self.fonts, sys_inputs=inputs, pdf_standards=["a-2b"])
        except typst.TypstError:
            return False
        return True
