"""Backroom: a table and a playtest lab for games of secrets.

The names listed here, and `backroom.testing`, are the public interface.
"""

from backroom._library import load, replay
from backroom.core.decisions import Action
from backroom.core.errors import BackroomError, IllegalAction
from backroom.core.game import Game
from backroom.core.outcome import Outcome
from backroom.core.state import State

__version__ = "0.1.0"

__all__ = ["Action", "BackroomError", "Game", "IllegalAction", "Outcome", "State", "load", "replay"]
