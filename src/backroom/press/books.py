"""Typesets a document about a finished game. All text reaches Typst as data, and so stays text."""

import json
from pathlib import Path
from typing import NamedTuple

import typst

from backroom.core.data import JsonObject
from backroom.press.fonts import Typefaces


class Printed(NamedTuple):
    """`missing` are the characters that no font has. Each is printed as its Unicode number."""

    pdf: bytes
    missing: list[str]


def typeset(template: Path, data: JsonObject, font: str | None = None) -> Printed:
    """A finished game cannot be reworded, so no character is a reason to refuse it.

    Beside `data`, the template gets `fonts`, and `missing` so that it can tell the reader.
    """
    text = json.dumps(data, ensure_ascii=False).encode(errors="replace").decode()
    typefaces = Typefaces(font, installed_too=True)
    missing = typefaces.missing(sorted(it for it in set(text) if not it.isspace()))
    inputs = {
        "data": text.translate({ord(it): f"[{code_of(it)}]" for it in missing}),
        "fonts": json.dumps(typefaces.families),
        "missing": json.dumps([code_of(it) for it in missing]),
    }
    pdf = typst.compile(template, font_paths=typefaces.fonts, sys_inputs=inputs, format="pdf")
    assert isinstance(pdf, bytes)
    return Printed(pdf, missing)


def code_of(character: str) -> str:
    return f"U+{ord(character):04X}"
