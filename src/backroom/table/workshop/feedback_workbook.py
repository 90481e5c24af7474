"""A playtest's feedback as a spreadsheet."""

import json
from datetime import UTC, datetime
from pathlib import Path

from backroom.sheets.export import Cells, plain_workbook
from backroom.table.bodies import write_reply
from backroom.table.workshop.feedback_replies import Feedback, Figures, Moment

_MARKS = {"loved": "loved it", "other": ""}


def write_feedback_workbook(_: str, title: str, bots: list[Figures], site: str, file: Path) -> None:
    """For a worker, in place of the `Feedback` that is in the file. `site` is the home page."""
    found: Feedback = json.loads(file.read_bytes())

    def place(it: Moment) -> list[str | int]:
        return [it["game"], it["who"], it["move"], f"{site}replays/{it['table']}#move={it['move']}"]

    at = ["game", "player", "move", "replay"]
    tabs: dict[str, list[Cells]] = {
        "games": _games(found),
        "notes": [
            ["mark", "words", "about", *at],
            *(
                [
                    _MARKS.get(it["mark"], it["mark"]),
                    "(sealed)" if it["words"] is None else it["words"],
                    it["about"],
                    *place(it),
                ]
                for it in found["notes"]
            ),
        ],
        "answers": [
            ["question", "answer", "game", "player"],
            *(
                [question["text"], it["answer"], it["game"], it["who"]]
                for question in found["questions"]
                for it in question["answers"]
            ),
        ],
        "hesitations": [
            ["decision", "times", "median seconds", "longest seconds", *at],
            *(
                [
                    it["task"],
                    it["decisions"],
                    it["usual_seconds"],
                    it["longest_seconds"],
                    *place(it["longest"]),
                ]
                for it in found["hesitations"]
            ),
        ],
        "stops": [
            ["how", "decision", *at],
            *([it["how"], it["task"], *place(it)] for it in found["stops"]),
        ],
        "figures": _figures(found["figures"], bots),
        "about": [[title]],
    }
    write_reply(file, plain_workbook(tabs))


def _games(found: Feedback) -> list[Cells]:
    rows: list[Cells] = [
        ["game", "state", "began (UTC)", "people", "bots", "moves", "minutes", "winners"]
    ]
    for it in found["games"]:
        began = it["began_at"] and f"{datetime.fromtimestamp(it['began_at'], UTC):%Y-%m-%d %H:%M}"
        people, winners = ", ".join(it["players"]), ", ".join(it["winners"])
        rows.append(
            [
                it["number"],
                it["state"],
                began,
                people,
                it["bots"],
                it["moves"],
                it["minutes"],
                winners,
            ]
        )
    return rows


def _figures(people: list[Figures], bots: list[Figures]) -> list[Cells]:
    rows: list[Cells] = [
        ["players", "figure", "people", "bots", "people's games", "bots' games", "meaning"]
    ]
    for ours, theirs in zip(people, bots, strict=True):
        averages = {it["title"]: it["average"] for it in theirs["figures"]}
        counts = ours["games"], theirs["games"]
        rows += [
            [
                ours["players"],
                it["title"],
                it["average"],
                averages.get(it["title"]),
                *counts,
                it["meaning"],
            ]
            for it in ours["figures"]
        ]
    return rows
