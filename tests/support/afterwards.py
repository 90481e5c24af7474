"""What must hold of any finished game: it is replayed, reviewed and exported."""

import json

import pymupdf

from backroom.core.definition import export_names
from backroom.core.record import read_record
from backroom.core.registry import find_game
from backroom.core.replay import game_of_record
from backroom.lab.tracing import trace_record
from backroom.table.live import review_tasks as tasks
from backroom.table.live.timeline import Timeline
from tests.support.command import run
from tests.support.server import Table

NO_TIME = 0.0
"""Hints and reviews then use their fewest playouts, and so always the same ones."""
_FRAMES = 5


def some(items, count, dice):
    return dice.sample(items, min(count, len(items)))


def timeline_of(record):
    history = read_record(record).history
    return Timeline(
        game_of_record(record),
        object(),
        len(history) - 1,
        lambda after, last: history[after + 1 : last + 1],
    )


def check_parts_of_a_review(record, looks, dice):
    """Each kind of work that a review does, at so many of the game's positions."""
    past, timeline = tasks.go_through(read_record(record)), timeline_of(record)
    for move in past.landmarks + [move.number - 1 for move in some(past.moves, looks, dice)]:
        chances = tasks.chances_after(timeline, move, NO_TIME)["chances"]
        nobodys_chance = round(1 - sum(chances), 9)  # all may lose, or the turns run out
        assert min(*chances, nobodys_chance) >= 0
        assert [seat for seat in timeline.state_after(move).resigned() if chances[seat]] == []
    for move in some([move.number for move in past.moves if move.is_a_choice], looks, dice):
        assert len(tasks.glance_at(timeline, move, NO_TIME)["effects"]) == record["players"]
        costly = tasks.examine(timeline, move, NO_TIME)
        assert costly is None or costly["cost"] > 0
    assert trace_record(record).outcome.to_json() == record["outcome"]


def check_whole_review(table, record):
    review = table.review()
    assert review.get("progress") == 1, review
    winners, seats = record["outcome"]["winners"], range(record["players"])
    assert review["chart"][-1]["move"] == len(record["history"]) - 1
    assert [seat for seat in seats if review["causes"][seat]["end"]] == winners


def check_export(file_name, data, record):
    """It has each word of the first passage that was narrated in plain letters."""
    if file_name.endswith(".pdf"):
        text = "".join(page.get_text() for page in pymupdf.open(stream=data))
    else:
        text = data.decode()
    passages = [entry["value"] for entry in record["history"] if entry["action"] == "narrate"]
    plain = [it for it in passages if it.isascii() and it.replace(" ", "").isalpha()]
    assert text.strip()
    assert [word for passage in plain[:1] for word in passage.split() if word not in text] == []


def check_exports_by_command(record, folder, *flags):
    (folder / "record.json").write_text(json.dumps(record))
    for file_name in export_names(find_game(record["game"])):
        done = run("replay", folder / "record.json", "--export", folder / file_name, *flags)
        assert done.returncode == 0, done.stderr
        check_export(file_name, (folder / file_name).read_bytes(), record)


def check_finished_table(table, dice):
    """The table and an upload of its record show the same game and exports. Gives the record."""
    ended, record = table.read(), table.request("GET", "/record").json()
    uploaded = table.server.http.post("/api/records", json=record).json()
    assert "id" in uploaded, (record.get("detail"), uploaded)
    both = [table, Table(table.server, uploaded["id"])]
    for move in [*some(range(ended["moves"]), _FRAMES, dice), ended["moves"]]:
        own, upload = (it.request("GET", f"/replay/{move}?eyes=all").json() for it in both)
        assert (own["moves"], own) == (move, upload)
    last = table.request("GET", f"/replay/{ended['moves']}").json()
    assert (last["view"], last["outcome"]) == (ended["view"], ended["outcome"])
    for file_name in export_names(find_game(record["game"])):
        reply = dice.choice(both).request("GET", f"/exports/{file_name}")
        assert reply.status_code == 200, reply.text
        check_export(file_name, reply.content, record)
    return record
