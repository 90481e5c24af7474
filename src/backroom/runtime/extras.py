"""Libraries that the base install leaves out."""

import os
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from backroom.core.errors import BackroomError

_EXTRA_AND_MODULES = {
    "lab": ("lab", "altair", "optuna", "polars", "scipy", "vl_convert"),
    "print": ("lab", "typst"),
    "cluster": ("cluster", "distributed"),
    "pettingzoo": ("rl", "pettingzoo"),
    "openspiel": ("rl", "pyspiel"),
}


def require_extra(feature: str, purpose: str) -> None:
    extra, *modules = _EXTRA_AND_MODULES[feature]
    # ./play installs the lab behind a running server. Until that is done, this file says so.
    if extra == "lab" and (status := os.environ.get("BACKROOM_LAB_STATUS")):
        with suppress(FileNotFoundError):
            raise BackroomError(f"{purpose} needs the lab's libraries. {Path(status).read_text()}")
    if any(find_spec(module) is None for module in modules):
        raise BackroomError(
            f"{purpose} needs an extra. In Backroom's folder, run: pip install '.[{extra}]'"
        )
