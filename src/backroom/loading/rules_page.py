"""A game's rulebook. One source serves the table, the kit, the command line and the docs."""

import re
from collections import Counter
from functools import cached_property, partial
from pathlib import Path

from jinja2 import Environment, StrictUndefined, TemplateError, TemplateSyntaxError
from markdown_it import MarkdownIt

from backroom.core.chance import Chance
from backroom.core.data import JsonObject
from backroom.core.errors import SetupError
from backroom.core.game import Game
from backroom.core.presentation import CHAPTERS, CREDIT, own_title, passages_in
from backroom.loading.bot_games import bot_game
from backroom.loading.doubts import options_without_effect
from backroom.loading.library import own_sheets
from backroom.sheets.reading import read_content


def as_text(words: object) -> str:
    """A designer's words, such as a card's name, with nothing in them that Markdown would heed."""
    text = re.sub(r"[\\`*_\[\]<>|&#~]", r"\\\g<0>", " ".join(str(words).split()))
    return re.sub(r"^(\d+(?=[.)])|(?=[-+=]))", r"\1\\", text)


_TEMPLATES = Environment(
    undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, keep_trailing_newline=True
)
_TEMPLATES.filters["as_text"] = as_text
_NO_RULES = "This game was installed without a `rules.md`, so it has no rules page.\n"
_DIAGRAM = "![The table, set up for play](diagram)"
_APPENDIX = "Appendix for designers"
MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


def title_of(game: Game) -> str:
    return own_title(game.content) or game.definition.title


class Rulebook:
    """Each part is Markdown, with this game's own numbers and rulings written in."""

    def __init__(self, game: Game, *, has_examples: bool = True) -> None:
        self._game = game
        self._designer = game.definition.designer
        self._world = game.ruleset.position(Chance())
        self._has_examples = has_examples

    def chapters(self) -> str:
        rules = self._filled_in("rules.md") or _NO_RULES
        if self._game.definition.has_pieces:
            rules = self._with_what_is_left_out(rules)
        is_renamed = own_title(self._game.content)
        return _joined(*([] if is_renamed else _presets_in_force(self._game)), rules)

    def _with_what_is_left_out(self, rules: str) -> str:
        """An author's page need not say where the components and a designer's passages go.

        It has no title of its own, since the book has one.
        """
        rules = re.sub(rf"(?i)\A\s*# +{re.escape(self._game.definition.title)}\s*\n", "", rules)
        parts = [*map(self._passages, CHAPTERS), self._components().strip()]
        premise, *others, components = ["" if it in rules else it for it in parts]
        return _joined(premise, rules, *others, components and f"## Components\n\n{components}")

    def aid(self) -> str:
        """A page to keep at hand, if the game has one."""
        return self._filled_in("print/reference.md")

    def credit(self) -> str:
        definition = self._game.definition
        usual = f"{definition.credit} {definition.disclaimer}".strip()
        parts = [usual]
        if own_title(self._game.content):
            origin = f"This is a version of *{definition.title}*. {usual}"
            parts = [origin, *_presets_in_force(self._game)]
        return _joined("## Credit", self._passages(CREDIT), *parts)

    def appendix(self) -> str:
        """The rulings and the options, which players need not read."""
        options = _options_table(self._game) if self._game.definition.options else ""
        return _joined(self._filled_in("rulings.md"), options)

    def for_players(self) -> str:
        heading = f"# {as_text(title_of(self._game))}"
        return _joined(heading, self.chapters(), self.aid(), self.credit())

    @cached_property
    def diagram(self) -> str:
        return self._designer.diagram(self._world)

    def _filled_in(self, name: str) -> str:
        folder = self._game.definition.folder
        if folder is None or not (folder / name).is_file():
            return ""
        try:
            template = _TEMPLATES.from_string((folder / name).read_text(encoding="utf-8-sig"))
            return re.sub(r"\n{3,}", "\n\n", template.render(self._known_to_templates))
        except UnicodeDecodeError:
            raise SetupError(f"The game's {name} must be saved as UTF-8 text.") from None
        except TemplateError as fault:
            line = f", line {fault.lineno}" if isinstance(fault, TemplateSyntaxError) else ""
            raise SetupError(f"The game's {name}{line} cannot be filled in: {fault}.") from None

    @cached_property
    def _known_to_templates(self) -> JsonObject:
        game = self._game
        return {
            "players": game.players,
            "rules_version": game.rules_version,
            "content": game.content,
            "reference": game.reference(),
            "facts": self._designer.facts(self._world),
            "diagram": _DIAGRAM,
            "components": self._components,
            "example": self._example,
            "passages": self._passages,
        } | game.options

    def _components(self) -> str:
        counts: Counter[str] = Counter()
        for component in self._designer.components(self._world, None):
            counts[component.group] += component.count
        supplies = [(it.name, it.count) for it in self._designer.supplies(self._world)]
        lines = []
        for heading, things in [("in the kit", list(counts.items())), ("you also need", supplies)]:
            lines += [f"| count | {heading} |", "|---|---|"] * bool(things)
            lines += [*(f"| {count} | {as_text(name)} |" for name, count in things), ""]
        return "\n".join(lines)

    @cached_property
    def _examples(self) -> dict[str, list[str]]:
        if not self._has_examples:
            return {}
        return self._designer.examples(self._world, partial(bot_game, self._game))

    def _example(self, name: str) -> str:
        """Nothing, if this version's games gave no such example."""
        steps = self._examples.get(name, [])
        lines = [f"> **Example: {name}**", ">", *(f"> - {as_text(step)}" for step in steps)]
        return "\n".join(lines) if steps else ""

    def _passages(self, part: str) -> str:
        paragraphs = []
        for row in passages_in(self._game.content, part):
            paragraphs += [f"### {as_text(row['heading'])}"] if row["heading"] else []
            paragraphs += map(as_text, str(row["text"]).splitlines())
        return "\n\n".join(paragraphs)


def _joined(*parts: str) -> str:
    return "\n".join(f"{part.strip()}\n" for part in parts if part.strip())


def rules_markdown(game: Game) -> str:
    """The rulebook and its appendix, as plain text, and so without the diagram."""
    book = Rulebook(game)
    appendix = book.appendix()
    whole = _joined(book.for_players(), appendix and f"# {_APPENDIX}", appendix)
    return whole.replace(f"{_DIAGRAM}\n\n", "")


def rules_html(game: Game) -> str:
    """The appendix is folded away."""
    book = Rulebook(game)
    figure = f'<figure role="img" aria-label="The table, set up for play">{book.diagram}</figure>\n'
    page: str = MARKDOWN.render(book.for_players()).replace(MARKDOWN.render(_DIAGRAM), figure)
    if appendix := book.appendix():
        page += f"<details><summary>{_APPENDIX}</summary>\n{MARKDOWN.render(appendix)}</details>\n"
    return page.replace("<p>", '<p dir="auto">')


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


def _options_table(game: Game) -> str:
    lines = ["## Options", "", "| option | value | may be | meaning |", "|---|---|---|---|"]
    overruled = dict(options_without_effect(game.definition, game.options, own_sheets(game)))
    for option in game.definition.options:
        if option.since > game.rules_version:
            continue
        value = game.options[option.name]
        is_usual = value in (option.default, option.table_default)
        shown = str(value) if is_usual else f"**{value}** (usually {option.default})"
        if option.name in overruled:
            shown = f"not used, since this version has its own {overruled[option.name]} sheet"
        allowed = option.allowed().replace("a whole number from ", "")
        lines.append(f"| `{option.name}` | {shown} | {allowed} | {option.help} |")
    return "\n".join(lines) + "\n"
