"""The docs say what the product does."""

import re
from pathlib import Path

import pytest

from backroom.core.registry import game_names
from tests.support.command import run

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("game", game_names())
def test_each_rules_page_is_what_the_rules_command_prints(game):
    page = (ROOT / "docs" / f"{game}.md").read_text(encoding="utf-8")
    assert page == run("rules", game).stdout, f"Run: ./play rules {game} > docs/{game}.md"


def test_the_python_examples_run():
    text = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    examples = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    assert examples
    for example in examples:
        exec(example, {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
