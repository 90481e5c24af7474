"""Words for an error in somebody else's code: a bot's, or a game's."""

import traceback
from pathlib import Path
from typing import Final

_LONGEST: Final = 300
_NOT_THEIRS: Final = ("backroom", "importlib")


def _is_theirs(file: str) -> bool:
    folders = Path(file).parts[-3:-1]
    return not file.startswith("<") and not any(name in _NOT_THEIRS for name in folders)


def fault_in_words(fault: BaseException) -> str:
    """On one line, with the last place in their code."""
    frames = [it for it in traceback.extract_tb(fault.__traceback__) if _is_theirs(it.filename)]
    place = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
    text = "".join([each if each.isprintable() else " " for each in str(fault)[:_LONGEST]])
    return " ".join(f"{type(fault).__name__}: {text}".split()).rstrip(":.") + f"{place}."
