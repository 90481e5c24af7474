"""Turns an author's rules into a game that Backroom can load."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from backroom.authoring._card_game.designer import CardDesigner
from backroom.authoring._card_game.position import CardRuleset
from backroom.authoring._card_game.rules import CardGame
from backroom.authoring._card_game.study import CHOOSING, CardStudy
from backroom.authoring._checks import check_class, check_names, check_options
from backroom.authoring._policy import RulesOfThumb
from backroom.authoring._position import AuthoredRuleset
from backroom.authoring._rules import STREAMS, Rules
from backroom.authoring._sheets import Preset, Sheet, check_kinds
from backroom.authoring._study import AuthoredStudy
from backroom.core.content import PICTURES
from backroom.core.definition import AS_WRITTEN, SCORE, WIN, GameDefinition
from backroom.core.errors import SetupError, quote
from backroom.core.hooks.encoding import MOST_ACTIONS, Encoding
from backroom.core.options import Option, resolve_options
from backroom.core.presentation import RULEBOOK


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
    sheets: Sequence[Sheet] = (),
    presets: Sequence[Preset] = (),
    rules_of_thumb: Callable[..., float] | None = None,
) -> GameDefinition:
    """A `rules.md` beside the module of `rules` is the rules page, and `content/` has the sheets.

    Raise `rules_version` with any change that would make an old record play differently. Old
    tables and records play on if your rules still follow `self.rules_version()` back to
    `oldest_rules_version`.
    `most_actions` in one decision is the size of the adapters' action space.
    With `plays_for="score"`, bots and the lab weigh a result by its score, whoever wins.
    `rules_of_thumb` takes the game and then what `play` or `apply` would, and gives a higher
    number for a better move.
    """
    check_kinds("sheets", sheets, Sheet)
    check_kinds("presets", presets, Preset)
    check_class(rules, name, sheets)
    check_options(options)
    if not 1 <= min_players <= max_players:
        raise SetupError(f"min_players must be from 1 to max_players, which is {max_players}.")
    if plays_for not in (WIN, SCORE):
        raise SetupError(f"plays_for must be {WIN!r} or {SCORE!r}, not {quote(plays_for)}.")
    oldest = rules_version if oldest_rules_version is None else oldest_rules_version
    if oldest > rules_version:
        raise SetupError(f"oldest_rules_version cannot be above rules_version, {rules_version}.")
    folder = Path(inspect.getfile(rules)).parent
    versions = (AS_WRITTEN, *(preset._in(folder) for preset in presets))
    check_names("presets", [preset.name for preset in versions])
    for preset in versions:
        resolve_options(options, preset.options)
    policy = None if rules_of_thumb is None else RulesOfThumb(rules_of_thumb)
    if policy is not None:
        policy.points_in_a_win = float(plays_for == SCORE)
    definition = GameDefinition(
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
        presets=versions,
        policy=policy,
        study=AuthoredStudy(any_option_may_cure=True),
        encoding=lambda _: Encoding(most_actions),
        disclaimer="",
        plays_for=plays_for,
        folder=folder,
    )
    return _with_pieces(definition, rules, sheets) if issubclass(rules, CardGame) else definition


def _with_pieces(
    definition: GameDefinition[Any], rules: type[CardGame], sheets: Sequence[Sheet]
) -> GameDefinition:
    own = [sheet._sheet for sheet in sheets]
    check_names("sheets", [sheet.name for sheet in (RULEBOOK, PICTURES, *own)])
    plays_for = definition.plays_for
    trials = (CHOOSING,) if sheets and plays_for == WIN else ()
    return replace(
        definition,
        build=lambda *setup: CardRuleset(rules, sheets, *setup),
        sheets=(*own, RULEBOOK) if own else (),
        study=CardStudy(trials=trials, any_option_may_cure=True, plays_for=plays_for),
        designer=CardDesigner(),
        has_pieces=True,
    )
