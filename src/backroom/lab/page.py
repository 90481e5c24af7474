"""A report as one self-contained page: what to change, the other findings, and then the plots."""

import base64
import json
from functools import partial

from jinja2 import Environment, PackageLoader, StrictUndefined

from backroom.core.data import JsonObject
from backroom.core.record import read_record
from backroom.lab.findings import Finding
from backroom.lab.plots import plot
from backroom.lab.readings import Section, bounds, worded
from backroom.lab.report import Report
from backroom.lab.runners import Runner
from backroom.lab.signs import Verdict
from backroom.lab.tally import FALSE_ALARMS
from backroom.loading.library import own_sheets

_MOST_LINES_OF_A_STORY = 600
_VERDICTS_IN_WORDS = {
    Verdict.HOLDS: "This holds.",
    Verdict.DEPENDS_ON_PLAYER: "This depends on the player.",
    Verdict.UNCONFIRMED: "This is unconfirmed.",
}


class Example:
    """A game that shows a finding: the start of its story, and its record as a link."""

    def __init__(self, stored: JsonObject) -> None:
        record = read_record(stored)
        names = [f"Seat {seat + 1}" for seat in range(record.setup["players"])]
        lines = [event.sentence(names) for entry in record.history for event in entry.events]
        self.story = lines[:_MOST_LINES_OF_A_STORY]
        self.is_cut_short = len(lines) > _MOST_LINES_OF_A_STORY
        self.download = _data_url("application/json", json.dumps(stored, separators=(",", ":")))


def _data_url(kind: str, text: str) -> str:
    return f"data:{kind};base64,{base64.b64encode(text.encode()).decode()}"


def _by_question(sections: list[Section]) -> dict[str, list[Section]]:
    groups: dict[str, list[Section]] = {}
    for section in sections:
        groups.setdefault(section.topic.question, []).append(section)
    return groups


def _examples(report: Report, runner: Runner) -> dict[Finding, Example]:
    """The bots' games are played again on the workers. People's are at hand."""
    examples: dict[Finding, Example] = {}
    for part in report.parts:
        wanted = [partial(it.headline.run.record, it.headline.example) for it in part.findings]
        records = (runner if part is report.parts[0] else Runner()).each(wanted)
        examples |= dict(zip(part.findings, map(Example, records), strict=True))
    return examples


def page_of(
    report: Report, runner: Runner, version: str, remarks: list[str], again: str, longer: str
) -> str:
    """`again` says how to make such a page, and `longer` how to give the lab more time."""
    job = report.survey.job
    definition = job.game.definition
    backdrop = job.study.backdrop(job.new_position(0))
    templates = Environment(
        loader=PackageLoader("backroom.lab", "."), autoescape=True, undefined=StrictUndefined
    )
    return templates.get_template("report.html").render(
        definition=definition,
        changed={
            it.name: job.game.options[it.name]
            for it in definition.options
            if job.game.options[it.name] != it.default
        },
        own_sheets=list(own_sheets(job.game)),
        left_out=definition.designer.left_out(job.new_position(0)),
        report=report,
        version=version,
        remarks=remarks,
        again=again,
        longer=longer,
        examples=_examples(report, runner),
        verdicts=_VERDICTS_IN_WORDS,
        by_question=_by_question,
        worded=worded,
        bounds=bounds,
        picture=lambda section: _data_url("image/svg+xml", plot(section, backdrop)),
        confidence=f"{1 - FALSE_ALARMS:.0%}",
        false_alarms=f"{FALSE_ALARMS:.0%}",
    )
