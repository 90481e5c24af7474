"""Compiles the core, the rules and the bots with mypyc when BACKROOM_COMPILE=1."""

import os
from pathlib import Path

from setuptools import Extension, setup

COMPILED = ["core/*.py", "games/*/*.py", "bots/*.py", "lab/playout.py"]
NOT_COMPILED = ["__init__.py", "games/*/definition.py"]


def extensions() -> list[Extension]:
    if os.environ.get("BACKROOM_COMPILE") != "1":
        return []
    from mypyc.build import mypycify

    files = [file for pattern in COMPILED for file in sorted(Path("src/backroom").glob(pattern))]
    sources = [str(file) for file in files if not any(map(file.match, NOT_COMPILED))]
    compiled: list[Extension] = mypycify(sources, group_name="backroom._compiled")
    for extension in compiled:
        # Fused multiply-add would make floats differ from the uncompiled build's.
        extension.extra_compile_args = [*extension.extra_compile_args, "-ffp-contract=off"]
    return compiled


setup(ext_modules=extensions())
