"""A game's rules page. One source serves the table's panel, the command line and the docs."""

from jinja2 import Environment, StrictUndefined
from markdown_it import MarkdownIt

from backroom.core.game import Game

_TEMPLATES = Environment(
    undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, keep_trailing_newline=True
)
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


def rules_markdown(game: Game) -> str:
    """The rules with this game's own numbers and rulings written in, then all its options."""
    definition = game.definition
    sections = [f"# {definition.title}\n"]
    if definition.folder is not None and (definition.folder / "rules.md").is_file():
        source = (definition.folder / "rules.md").read_text(encoding="utf-8")
        sections.append(_TEMPLATES.from_string(source).render(players=game.players, **game.options))
    if definition.options:
        sections.append(_options_table(game))
    sections.append(
        f"## Credit\n\n{definition.credit} "
        "This is an unofficial implementation, and the game belongs to its designer.\n"
    )
    return "\n".join(sections)


def rules_html(game: Game) -> str:
    html: str = _MARKDOWN.render(rules_markdown(game))
    return html


def _options_table(game: Game) -> str:
    lines = ["## Options", "", "| option | value | may be | meaning |", "|---|---|---|---|"]
    for option in game.definition.options:
        value = game.options[option.name]
        is_usual = value in (option.default, option.table_default)
        shown = str(value) if is_usual else f"**{value}** (usually {option.default})"
        allowed = option.allowed().replace("a whole number from ", "")
        lines.append(f"| `{option.name}` | {shown} | {allowed} | {option.help} |")
    return "\n".join(lines) + "\n"
