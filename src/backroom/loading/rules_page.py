"""A game's rules page. One source serves the table's panel, the command line and the docs."""

import re
from pathlib import Path

from jinja2 import Environment, StrictUndefined
from markdown_it import MarkdownIt

from backroom.core.game import Game
from backroom.sheets.reading import read_content


def _as_text(words: object) -> str:
    """A designer's words, such as a card's name, with nothing in them that Markdown would heed."""
    return re.sub(r"[\\`*_\[\]<>|&]", r"\\\g<0>", " ".join(str(words).split()))


_TEMPLATES = Environment(
    undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, keep_trailing_newline=True
)
_TEMPLATES.filters["as_text"] = _as_text
_NO_RULES = "This game was installed without a `rules.md`, so it has no rules page.\n"
MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


def rules_markdown(game: Game) -> str:
    """The rules with this game's own numbers and rulings written in, then all its options."""
    definition = game.definition
    rules = _filled_in(game, "rules.md") or _NO_RULES
    sections = [f"# {definition.title}\n", *_presets_in_force(game), rules]
    if definition.options:
        sections.append(_options_table(game))
    sections.append(f"## Credit\n\n{definition.credit} {definition.disclaimer}".strip() + "\n")
    return "\n".join(filter(None, sections))


def _presets_in_force(game: Game) -> list[str]:
    """A table does not keep its preset's name, so that is told from the options."""
    return [
        f"**{preset.title}.** {preset.help}\n"
        for preset in game.definition.presets
        if preset.options and preset.options.items() <= game.options.items()
        if preset.content_folder is None or _has_sheets_of(game, preset.content_folder)
    ]


def _has_sheets_of(game: Game, folder: Path) -> bool:
    return read_content(folder, game.definition.sheets).items() <= game.content.items()


def reference_markdown(game: Game) -> str:
    """A page to keep at hand, if the game has one."""
    return _filled_in(game, "print/reference.md")


def _filled_in(game: Game, name: str) -> str:
    folder = game.definition.folder
    if folder is None or not (folder / name).is_file():
        return ""
    template = _TEMPLATES.from_string((folder / name).read_text(encoding="utf-8"))
    facts = {"players": game.players, "rules_version": game.rules_version, "content": game.content}
    return template.render(facts | {"reference": game.reference()} | game.options)


def rules_html(game: Game) -> str:
    html: str = MARKDOWN.render(rules_markdown(game))
    return html


def _options_table(game: Game) -> str:
    lines = ["## Options", "", "| option | value | may be | meaning |", "|---|---|---|---|"]
    for option in game.definition.options:
        if option.since > game.rules_version:
            continue
        value = game.options[option.name]
        is_usual = value in (option.default, option.table_default)
        shown = str(value) if is_usual else f"**{value}** (usually {option.default})"
        allowed = option.allowed().replace("a whole number from ", "")
        lines.append(f"| `{option.name}` | {shown} | {allowed} | {option.help} |")
    return "\n".join(lines) + "\n"
