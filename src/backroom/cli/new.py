"""`backroom new`."""

import re
import shlex
from keyword import iskeyword
from pathlib import Path
from typing import Annotated

import typer

from backroom import authoring
from backroom.core.content import keyword
from backroom.core.errors import SetupError, quote
from backroom.core.registry import game_names

_STARTER = Path(__file__).with_name("starter")
_FILES = {
    "game.py": "game.py",
    "rules.md": "rules.md",
    "content/cards.csv": "content/cards.csv",
    "test_game.py": "test_{name}.py",
}
"""From the starter's to the new game's. pytest refuses two test files of one name."""


def new(
    name: Annotated[
        Path, typer.Argument(metavar="NAME", help="The folder to make, such as cloakroom.")
    ],
) -> None:
    """Begin a card game of your own: its rules, its sheet of cards, its rules page and a test."""
    word = keyword(name.name)
    if not re.fullmatch(r"[a-z][a-z0-9_]*", word):
        raise SetupError(
            f"A game's name begins with a letter, and has only the letters a to z, digits and _. "
            f"{quote(name.name)} does not. Its title can be anything, later."
        )
    if word in game_names():
        raise SetupError(f"There is already a game named {word!r}. Choose another name.")
    if name.is_file() or any(name.glob("*")):
        raise SetupError(f"{name} exists, and may hold your work. Choose another name.")
    title = word.replace("_", " ").title().strip()
    kind = title.replace(" ", "")
    if iskeyword(kind) or hasattr(authoring, kind):
        kind += "Rules"
    for source, target in _FILES.items():
        text = (_STARTER / source).read_text(encoding="utf-8")
        text = text.replace('"starter"', f'"{word}"').replace("Starter", kind)
        text = text.replace('"A New Game"', f'"{title}"')
        file = name / target.format(name=word)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8")
    folder = shlex.quote(str(name))
    print(
        f"Wrote a small game to {name}. Its rules are game.py, and its cards content/cards.csv.\n"
        f"  backroom serve {folder} --reload   to play it while you edit it\n"
        f"  backroom test {folder}             to look for leaks and dead ends\n"
        f"  backroom report {folder}           to see what each card is worth"
    )
