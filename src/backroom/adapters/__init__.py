"""Backroom's games for other libraries: `pettingzoo` and `openspiel`. Both need the `rl` extra."""

from importlib import import_module
from types import ModuleType

__all__ = ["openspiel", "pettingzoo"]


def __getattr__(name: str) -> ModuleType:
    """Each is imported when it is first used, since its library may be missing."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return import_module(f"{__name__}.{name}")
