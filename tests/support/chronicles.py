"""Stories of 20.6 Miles with known words in them, and the text of their chronicles."""

import re

import pymupdf
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from backroom.core.definition import story_of
from backroom.press.books import typeset
from tests.games.miles.scripted import (
    EAST,
    NORTH,
    SOUTH,
    STEALTH_AND_NETWORK,
    Table,
    sheet,
)

PLAYERS = ["Host", "Friend", "Player 3", "Player 4", "Player 5"]
FORMS = ["md", "html", "pdf"]
ORGANIZATIONS = ["The Riding Officers", "La Maison Grise", "The Lamplighters"]
SETTING = {
    "port": "dover",
    "where": "the quay",
    "when": "before dawn",
    "what": "a boat comes in",
    "goal": "to seize the cargo",
}


def begun(players=3, **options):
    """Played from the first move, up to where North frames. Everyone owes North a big debt."""
    table = Table(players, **options)
    for seat in range(players):
        table.do(seat, "sheet", value=sheet(seat) | {"name": ORGANIZATIONS[seat]})
    table.everyone("done")
    for seat in table.asked if table.step == "owe_debts" else []:
        small = {"to": SOUTH if seat == EAST else EAST, "reason": f"a loan to seat {seat}"}
        big = {"to": EAST if seat == NORTH else NORTH, "reason": f"a rescue of seat {seat}"}
        table.do(seat, "debts", value={"small": small, "big": big})
    return table.everyone("vote:0")


def framed(table, target="target:1", call="pass", **setting):
    """Up to the point where the scene is played, by both Leaders."""
    [framer] = table.asked
    if table.step == "choose_target":
        table.do(framer, target)
    table.do(framer, "character:0").do(framer, "setting", value=SETTING | setting)
    if table.step == "call_in_debts":
        table.do(framer, call)
    if table.step == "send_character":
        table.everyone("character:0")
    return table.do(framer, STEALTH_AND_NETWORK)


def betrayed(**options):
    """One whole scene, in which South is called in by North, and wins it for East."""
    table = framed(begun(**options), call="call:2:big")
    table.do(NORTH, "narrate", value="The lantern is lit.").do(EAST, "say", value="Back shortly")
    table.do(EAST, "tag:0").contest({SOUTH: "target"})
    table.do(EAST, "status", value="in irons").do(EAST, "raise:stealth").do(SOUTH, "accrue")
    return table.go_on()


def resigned(table):
    """Everyone but North gives up, which is the quickest way to an end."""
    for seat in range(1, table.game.players):
        table.state.resign(seat)
    return table


def told(state, with_bookkeeping=False):
    names = PLAYERS[: len(state.view(None)["organizations"])]
    return story_of(names, state.view(None), state.history(), with_bookkeeping)


def exported(game, story, form):
    name, definition = f"chronicle.{form}", game.definition
    if form != "pdf":
        return definition.exports[name](story)
    export = definition.typeset_exports[name]
    return typeset(export.template, export.data(story)).pdf


def text_of_pdf(pdf):
    """Without the breaks that typesetting adds, and with straight quotation marks."""
    pages = pymupdf.open(stream=pdf)
    text = "".join(page.get_text(flags=pymupdf.TEXT_MEDIABOX_CLIP) for page in pages)
    text = re.sub("\xad\n?|[\u200b\u2060]", "", text)
    return " ".join(text.translate(str.maketrans("‘’“”", "''\"\"")).split())


def page_of(document, form):
    """A Markdown or HTML chronicle, parsed."""
    markup = MarkdownIt().render(document) if form == "md" else document
    return BeautifulSoup(markup, "html.parser")


def on_show(game, story, form):
    """All that a reader sees without unfolding anything, on one line."""
    document = exported(game, story, form)
    if form == "pdf":
        return text_of_pdf(document)
    page = page_of(document, form)
    for hidden in page.select("head, details:not([open])"):
        hidden.decompose()
    return " ".join(page.get_text().split())
