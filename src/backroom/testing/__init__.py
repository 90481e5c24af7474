"""Tools for testing a game: one conformance check, and dice that follow a script."""

from backroom.testing.conformance import ConformanceError, check_game
from backroom.testing.script import ScriptedChance

__all__ = ["ConformanceError", "ScriptedChance", "check_game"]
