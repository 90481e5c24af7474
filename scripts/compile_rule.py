"""Which modules are compiled, and with which tools. setup.py and ./play both follow it."""

import os
import shlex
import sysconfig
from pathlib import Path

MYPYC = "mypy==2.5.0"
"""mypyc comes with mypy, and its output changes between versions."""

COMPILED_FOLDERS = ("core", "games", "bots", "authoring/_secrets")
"""Every module under these is compiled, at any depth, unless `LEFT_AS_PYTHON` matches it."""
LEFT_AS_PYTHON = (
    "**/__init__.py",
    # A generic dataclass does not work when compiled.
    "core/definition.py",
    # It works only by being interpreted.
    "core/threads.py",
    # Other people's bots work with these, and may pass values of any type.
    "bots/own_bots.py",
    "bots/turn.py",
    # This only reads and writes files.
    "bots/learning/cache.py",
    # These describe a game to the lab, the printer and the tutorial. No simulation waits on them.
    "core/hooks/designer.py",
    "core/hooks/drawing.py",
    "core/hooks/encoding.py",
    "core/hooks/study.py",
    "core/hooks/tutorial.py",
    "games/*/definition.py",
    "games/*/lab/**/*.py",
    "games/*/print/**/*.py",
    "games/*/present/tutorial/*.py",
    # This is written once, when a game is over.
    "games/*/present/chronicle/*.py",
)


def compiled_sources(package: Path) -> list[Path]:
    """The files to compile in this copy of the `backroom` package."""
    files = {file for folder in COMPILED_FOLDERS for file in (package / folder).rglob("*.py")}
    return sorted(files - {file for pattern in LEFT_AS_PYTHON for file in package.glob(pattern)})


def compiler_command() -> list[str]:
    """The C compiler that setuptools will run. On Windows only the build itself can tell."""
    words = shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC") or "")
    return [str(Path(it).absolute()) if it.startswith(("./", "../")) else it for it in words]
