"""`backroom test`."""

from typing import Annotated

from backroom.cli import flags
from backroom.core.errors import BackroomError
from backroom.core.registry import find_game
from backroom.core.wording import counted
from backroom.loading.library import examine_for_any_number, illustrated_draft
from backroom.loading.rules_page import rules_markdown

_USUAL_GAMES = 4


def conformance(
    game: flags.GameName,
    players: Annotated[
        int | None, flags.flag("N", "How many play. By default, each number.")
    ] = None,
    games: Annotated[
        int, flags.flag("K", "How many games to check, for each number of players.", min=1)
    ] = _USUAL_GAMES,
    preset: flags.PresetName = None,
    settings: flags.Settings = None,
    cards: flags.Cards = None,
) -> None:
    """Play whole games, and stop at a leaked secret, a dead end or an error in the rules."""
    from backroom.testing import ConformanceError, check_game

    definition = find_game(game)
    every_count = range(definition.min_players, definition.max_players + 1)
    if definition.has_pieces and definition.sheets and definition.folder is not None:
        draft = illustrated_draft(definition, definition.folder / "content")
        examine_for_any_number(definition, None, draft, {}).warn()
    for count in every_count if players is None else [players]:
        try:
            chosen = flags.game_from_flags(game, count, preset, settings, cards)
            rules_markdown(chosen)  # for any fault in its rules.md
            check_game(chosen, games=games)
        except ConformanceError as fault:
            raise BackroomError(f"With {counted(count, 'player')}. {fault}") from None
        print(f"No faults in {counted(games, 'game')} with {counted(count, 'player')}.", flush=True)
