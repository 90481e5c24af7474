"""What somebody who has one version's kit must print, and take out, to have another's."""

import json
import re
from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace

from backroom.core.chance import Chance
from backroom.core.errors import SetupError
from backroom.core.game import Game
from backroom.core.hooks.designer import Component
from backroom.loading.rules_page import Rulebook, as_text, title_of
from backroom.press.printing import EarlierVersion


@dataclass(frozen=True)
class Changes:
    since: str
    to_print: list[Component]
    to_take_out: list[Component]
    sections: list[str]
    """Those of the rulebook that are new or differ, as Markdown."""
    gone_sections: list[str]
    has_new_aid: bool

    def markdown(self) -> str:
        parts = [f"# What has changed since {as_text(self.since)}"]
        old, new = _counts(self.to_take_out), _counts(self.to_print)
        replaced = old & new
        for heading, counts in [
            ("Replace with the new ones of the same name", replaced),
            ("Take out", old - replaced),
            ("Add", new - replaced),
        ]:
            parts += [f"## {heading}", _by_group(counts)] * bool(counts)
        if self.sections or self.gone_sections:
            parts += ["# Changed rules", "Each of these parts replaces the one of the same name."]
            parts += [f"**{it.lstrip('# ')}** no longer applies." for it in self.gone_sections]
        return "\n\n".join([*parts, *self.sections])


def _counts(components: list[Component]) -> Counter[tuple[str, str]]:
    """By group and name."""
    return Counter((it.group, it.name) for it in components for _ in range(it.count))


def _by_group(counts: Counter[tuple[str, str]]) -> str:
    """A board that is alone in its group is named only once."""
    groups: dict[str, list[str]] = {}
    for (group, name), count in counts.items():
        is_the_group = count == 1 and group in (name, f"{name} board")
        groups.setdefault(group, []).extend([] if is_the_group else [f"{count} of {as_text(name)}"])
    return "\n".join(
        f"- **{as_text(group)}**{': ' * bool(things)}{'; '.join(things)}"
        for group, things in groups.items()
    )


def changes_in(game: Game, earlier: EarlierVersion) -> Changes:
    old, new = (_components(it) for it in (earlier.game, game))
    old_book, new_book = (Rulebook(it, has_examples=False) for it in (earlier.game, game))
    old_sections, new_sections = _sections(earlier.game, old_book), _sections(game, new_book)
    changes = Changes(
        earlier.name,
        list(_beyond(new, old)),
        list(_beyond(old, new)),
        [text for heading, text in new_sections.items() if text != old_sections.get(heading)],
        [heading for heading in old_sections if heading not in new_sections],
        old_book.aid() != new_book.aid(),
    )
    if not (changes.to_print or changes.to_take_out or changes.sections or changes.gone_sections):
        raise SetupError(f"Nothing that is printed has changed since {earlier.name}.")
    return changes


def _components(game: Game) -> list[Component]:
    return game.definition.designer.components(game.ruleset.position(Chance()), None)


def _look_of(component: Component) -> Hashable:
    return component.size, json.dumps([component.face, component.back], sort_keys=True)


def _beyond(components: list[Component], others: list[Component]) -> Iterator[Component]:
    """With only as many copies of each as the others lack."""
    at_hand: Counter[Hashable] = Counter()
    for other in others:
        at_hand[_look_of(other)] += other.count
    for component in components:
        kept = min(component.count, at_hand[_look_of(component)])
        at_hand[_look_of(component)] -= kept
        if kept < component.count:
            yield replace(component, count=component.count - kept)


def _sections(game: Game, book: Rulebook) -> dict[str, str]:
    """By heading. Those that share a heading count as one."""
    whole = (
        f"## Introduction\n\n**{as_text(title_of(game))}**\n\n{book.chapters()}\n{book.credit()}"
    )
    sections: dict[str, str] = {}
    for text in re.split(r"(?m)^(?=#{2,3} )", whole)[1:]:
        heading = text.partition("\n")[0]
        sections[heading] = f"{sections.get(heading, '')}\n\n{text}".strip()
    return sections
