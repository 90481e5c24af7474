"""Puts the chapters in order: the cast, a prologue, the scenes, the epilogues, and appendices."""

import re
from itertools import groupby, pairwise

from backroom.core.definition import Story
from backroom.core.wording import counted, listed

from ...state.phrases import as_sentence
from .book import Block, Book, Chapter, Kind
from .cast import Cast, cast_chapter, words_on
from .reading import Reading
from .typed import STRUCK_STATUS, standing, status_in_words


def book_of(story: Story) -> Book:
    reading = Reading(story)
    cast = reading.cast
    told = [_prologue(reading), *(scene.chapter() for scene in reading.scenes)]
    told += [_epilogues(reading), _false_starts(reading)]
    chapters = [cast_chapter(cast, _former_names(reading, told)), *told]
    for chapter in told:
        chapter.blocks = _with_deeds_joined(chapter.blocks)
        _sign_each_run_once(chapter.blocks)
    chapters += [_debts_left(story, cast), _table_talk(reading)]
    _reword_struck_statuses(chapters, reading.struck_statuses)
    scenes = f", in {counted(len(reading.scenes), 'scene')}" if reading.scenes else ""
    return Book(
        title="20.6 Miles",
        subtitle=f"A chronicle of the Strait of Dover{scenes}",
        organizations=[sheet["name"] for sheet in cast.sheets if sheet["name"]],
        byline=f"Told by {listed(story.names)}",
        chapters=[it for it in chapters if it.blocks or it.folded],
        closing=_closing(story, reading),
        is_unfolded=story.with_bookkeeping,
    )


def _reword_struck_statuses(chapters: list[Chapter], marks: list[str]) -> None:
    """Passages that repeated a Status have its mark. They read as the chronicle's own words do."""
    for mark in filter(None, marks):
        for block in (it for chapter in chapters for it in [*chapter.blocks, *chapter.folded]):
            block.text = block.text.replace(f"“{mark}”", mark).replace(mark, STRUCK_STATUS)


def _with_deeds_joined(blocks: list[Block]) -> list[Block]:
    """A run of the chronicle's own sentences is one paragraph."""
    joined: list[Block] = []
    for is_deed, run in groupby(blocks, lambda it: it.kind == Kind.DEED and not it.signature):
        alike = list(run)
        joined += [Block(Kind.DEED, " ".join(it.text for it in alike))] if is_deed else alike
    return joined


def _sign_each_run_once(blocks: list[Block]) -> None:
    """A signature closes all that its writer has written since anyone else did."""
    for block, following in pairwise(blocks):
        if block.signature == following.signature and following.kind != Kind.NOTE:
            block.signature = ""


def _prologue(reading: Reading) -> Chapter:
    if reading.opening_debts:
        reading.prologue.blocks += [Block(Kind.HEADING, "Old debts"), *reading.opening_debts]
    return reading.prologue


def _epilogues(reading: Reading) -> Chapter:
    cast, chapter = reading.cast, reading.afterwards
    if chapter is None:
        return Chapter("Epilogues")
    chapter.dateline = "Waterloo is fought, and the war is over"
    for seat, passages in enumerate(reading.epilogues):
        chapter.blocks.append(Block(Kind.HEADING, cast.title(seat)))
        for character in cast.sheets[seat]["characters"]:
            if statuses := list(dict.fromkeys(map(status_in_words, character["statuses"]))):
                text = f"{character['name']} ends the war {listed(statuses)}"
                chapter.blocks.append(Block(Kind.DEED, as_sentence(text)))
        chapter.blocks += passages or [Block(Kind.DEED, "No epilogue was written down.")]
    return chapter


def _false_starts(reading: Reading) -> Chapter:
    chapter = Chapter("False starts", dateline="Scenes as they stood before an objection")
    for scene in reading.false_starts:
        first = scene.chapter()
        chapter.folded += first.folded
        if scene.has_words():
            chapter.blocks.append(Block(Kind.HEADING, f"{first.number}: {first.title}"))
            if first.dateline:
                chapter.blocks.append(Block(Kind.DEED, as_sentence(first.dateline)))
            chapter.blocks += first.blocks
    return chapter


def _former_names(reading: Reading, told: list[Chapter]) -> list[dict[str, list[str]]]:
    """Only those that a reader will meet. The bookkeeping has every rewording."""
    written = "\n".join(it.text for chapter in told for it in chapter.blocks if it.signature)
    former: list[dict[str, list[str]]] = [{} for _ in reading.cast.sheets]
    for seat, place, old in dict.fromkeys(reading.rewordings):
        name = words_on(reading.cast.sheets[seat])[place]
        is_met = re.search(rf"(?<!\w){re.escape(old)}(?!\w)", written)
        if is_met and standing(name) and old not in name:
            former[seat].setdefault(name, []).append(old)
    return former


def _debts_left(story: Story, cast: Cast) -> Chapter:
    debts = [
        Block(Kind.ENTRY, f"{as_sentence(cast.debt(it))} {as_sentence(standing(it['reason']))}")
        for it in story.view["debts"]
    ]
    return Chapter("Debts left unpaid", folded=debts)


def _table_talk(reading: Reading) -> Chapter:
    chapter = Chapter("Table talk")
    for during, lines in reading.talk.items():
        chapter.folded += [Block(Kind.HEADING, during), *lines]
    return chapter


def _closing(story: Story, reading: Reading) -> list[Block]:
    """The rulebook names no winner, so one is named only to explain a resignation."""
    cast = reading.cast
    verdicts = [it.sentence(story.names) for it in story.events if it.kind == "end"]
    tally = [
        f"{cast.organization(seat)} {sheet['victories']}"
        + (" (resigned)" if seat in reading.resigned else "")
        for seat, sheet in enumerate(cast.sheets)
    ]
    lines = [*(verdicts if reading.resigned else []), f"Victories: {', '.join(tally)}."]
    return [Block(Kind.NOTE, line) for line in lines]
