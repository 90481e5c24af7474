"""`backroom rules`."""

from backroom.cli.flags import Cards, GameName, Players, PresetName, Settings, game_from_flags


def rules(
    game: GameName,
    players: Players = None,
    preset: PresetName = None,
    settings: Settings = None,
    cards: Cards = None,
) -> None:
    """Print a game's rulebook, and then its rulings and options, as Markdown."""
    from backroom.loading.rules_page import rules_markdown

    print(rules_markdown(game_from_flags(game, players, preset, settings, cards)), end="")
