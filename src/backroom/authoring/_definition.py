"""Turns an author's rules into what the `backroom.games` entry point publishes."""

import inspect
from collections.abc import Sequence
from pathlib import Path

from backroom.authoring._position import AuthoredRuleset
from backroom.authoring._rules import STREAMS, Rules
from backroom.core.definition import SCORE, WIN, GameDefinition
from backroom.core.errors import SetupError, quote
from backroom.core.hooks.encoding import MOST_ACTIONS, Encoding
from backroom.core.options import Option

_REQUIRED = ("begin", "to_act", "task", "actions", "apply", "view", "outcome")
_RESERVED = ("cards", "max_moves", "name", "players", "preset", "render_mode")


def define(
    rules: type[Rules],
    *,
    name: str,
    title: str,
    summary: str,
    credit: str,
    min_players: int = 2,
    max_players: int = 2,
    options: Sequence[Option] = (),
    most_actions: int = MOST_ACTIONS,
    rules_version: int = 1,
    oldest_rules_version: int | None = None,
    plays_for: str = WIN,
) -> GameDefinition:
    """`name` is the entry point's. A `rules.md` beside the module of `rules` is the rules page.

    Raise `rules_version` with any change that would make an old record play differently. Old
    tables and records play on if your rules still follow `self.rules_version()` back to
    `oldest_rules_version`.
    `most_actions` in one decision is the size of the adapters' action space.
    With `plays_for="score"`, bots and the lab weigh a result by its score, whoever wins.
    """
    missing = [method for method in _REQUIRED if getattr(rules, method) is getattr(Rules, method)]
    if missing:
        raise SetupError(f"{rules.__name__} still needs these methods: {', '.join(missing)}.")
    if "__init__" in vars(rules):
        raise SetupError(f"{rules.__name__} must set up in begin(), and have no __init__.")
    for option in options:
        if option.name in _RESERVED:
            raise SetupError(f"An option cannot be named any of: {', '.join(_RESERVED)}.")
    if plays_for not in (WIN, SCORE):
        raise SetupError(f"plays_for must be {WIN!r} or {SCORE!r}, not {quote(plays_for)}.")
    oldest = rules_version if oldest_rules_version is None else oldest_rules_version
    if oldest > rules_version:
        raise SetupError(f"oldest_rules_version cannot be above rules_version, {rules_version}.")
    return GameDefinition(
        name=name,
        title=title,
        summary=summary,
        credit=credit,
        min_players=min_players,
        max_players=max_players,
        rules_version=rules_version,
        streams=STREAMS,
        build=lambda players, chosen, _, version: AuthoredRuleset(rules, players, chosen, version),
        oldest_rules_version=oldest,
        options=tuple(options),
        encoding=lambda _: Encoding(most_actions),
        disclaimer="",
        plays_for=plays_for,
        folder=Path(inspect.getfile(rules)).parent,
    )
