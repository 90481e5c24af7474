"""The JSON that the server sends. The workshop's is in `workshop/replies.py`.

mypy checks each reply where it is built, so nothing is validated while serving. These types are
also the schemas in /openapi.json, from which `npm run lint` generates the browser's types.
"""

import json
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any, Literal, NotRequired

from pydantic import with_config
from pydantic_core import PydanticSerializationError, to_json
from typing_extensions import TypedDict  # pydantic refuses the one in `typing` before Python 3.12

from backroom.core.content import Content
from backroom.core.data import JsonObject
from backroom.core.events import Words
from backroom.core.hooks.tutorial import Lesson
from backroom.core.options import Options, OptionValue

NoteKind = Literal["chat", "seating", "hint"]

sent_whole = with_config(json_schema_serialization_defaults_required=True)
"""Marks a dataclass in a reply, so that the schema promises the fields that have defaults too."""
sent_whole(Lesson)


def as_json(content: object, *, ensure_ascii: bool = False) -> str:
    """Several times as fast as `json.dumps`."""
    try:
        return to_json(content, ensure_ascii=ensure_ascii).decode()
    except PydanticSerializationError:  # a lone surrogate, which JSON can hold only as an escape
        return json.dumps(content, default=asdict)


class Refusal(TypedDict):
    """`detail` is for the player. `limit` names the server's limit that was reached, if any.

    `field` has the keys and indexes that lead to the faulty part of a free input's value.
    `deleted` is the id of the table that was asked for, if it has been deleted.
    """

    detail: str
    limit: NotRequired[str]
    field: NotRequired[list[str | int]]
    deleted: NotRequired[str]


class Created(TypedDict):
    id: str


class SeatToken(TypedDict):
    token: str
    seat: int


class Holding(TypedDict):
    """What a token holds. With neither a seat nor a refusal, it is an offer that is still open."""

    seat: int | None
    refusal: str | None
    has_ended: bool
    """The table once knew this token, and `refusal` says what became of its seat."""


class Seat(TypedDict):
    """`kind` is "human" or a bot's name. A seat that is still free has no `name`."""

    kind: str
    name: str | None


class Outcome(TypedDict):
    winners: list[int]
    scores: list[int]
    reason: str
    finished: bool


class Event(TypedDict):
    """A number among the `words` is a seat. `audience` is null if the event is public."""

    move: int
    kind: str
    words: Words
    data: JsonObject
    audience: list[int] | None
    beats: int


@with_config(extra="allow")
class ActionDetail(TypedDict, total=False):
    note: str
    chance: float


class Action(TypedDict):
    """An action that stands for a free input names it in `fills`, and gives it `value`."""

    id: str
    label: str
    detail: ActionDetail
    fills: NotRequired[str]
    value: NotRequired[Any]


class FreeInput(TypedDict):
    id: str
    label: str
    kind: str


class Decision(TypedDict):
    id: str
    prompt: str
    actions: list[Action]
    inputs: list[FreeInput]


class Awaited(TypedDict):
    seat: int
    task: str


class Note(TypedDict):
    """A line of the log that is no part of the game. It came after that `move`."""

    number: int
    move: int
    time: int
    kind: NoteKind
    words: Words


class StandIn(Seat):
    seat: int


class Proposal(StandIn):
    """`seconds_to_answer` is set once the table has agreed, if the player's page is open."""

    id: int
    agreed: Sequence[int]
    awaited: list[int]
    seconds_to_answer: int | None


class DeletionRequest(TypedDict):
    """The first seat among those that have `agreed` is the one that asked."""

    id: int
    agreed: list[int]
    awaited: list[int]


class DeletionProgress(TypedDict):
    is_deleted: bool
    deletion: DeletionRequest | None


class Lobby(TypedDict):
    """A table before play. `awaited` seats are kept for players who have yet to come.

    `lineup` counts changes of who sits where. After one, seats may have other numbers, in earlier
    notes too. A table that `waits_for_host` may be started by any player while it is full and the
    host's page is not open.
    """

    host: int | None
    waits_for_host: bool
    host_is_present: bool
    awaited: Sequence[int]
    lineup: int
    fewest_seats: int
    most_seats: int


class Attendance(TypedDict):
    """`absence` is how long a player may keep the others waiting, in words."""

    absence: str
    absent: list[int]
    open_to_newcomers: list[int]
    stand_ins: list[StandIn]
    proposal: Proposal | None
    you_are_replaced: bool
    you_stand_in: bool


class PositionSeen(TypedDict):
    seat: int | None
    moves: int
    view: JsonObject
    waiting_for: list[Awaited]
    resigned: list[int]
    outcome: Outcome | None


class GameSeen(PositionSeen):
    decision: Decision | None
    side_inputs: list[FreeInput]
    undo: int | None


class TableSeen(GameSeen):
    game: str
    seats: list[Seat]
    started: bool
    pace: str
    seconds_per_beat: float
    hints: bool
    version: str
    is_playtest: bool
    new_game: str
    """Where another table is set up, from the home page: a playtest's link, or else ""."""
    struck: Sequence[int]
    strikes: int
    rematch: str | None
    last_move: int | None
    note_count: int
    attendance: Attendance
    lobby: Lobby | None
    deletion: DeletionRequest | None


class LogPlace(TypedDict):
    """The numbers of the first move and the first note that a page of the log covers."""

    move: int
    note: int


class Told(TypedDict):
    events: list[Event]
    notes: list[Note]
    earlier: NotRequired[LogPlace]


class Snapshot(TableSeen, Told):
    """A table as one seat or a spectator sees it. The `view` is in the game's own terms.

    `undo` is the move that this seat could take back, and `struck` the passages that were erased.
    `strikes` counts strikes of any kind. Each may have changed earlier events and notes.
    Only a socket that asked for what is `recent` gets `earlier`, when some of the log is left out.
    """


class LogPage(Told):
    """Events and notes as they stood after so many `strikes`. The first page has no `earlier`."""

    strikes: int


class Presence(TypedDict):
    present: list[int]


SocketMessage = Snapshot | Presence | Refusal


class SeatElsewhere(TypedDict):
    table: str
    seat: int


class TableSummary(TypedDict):
    game: str
    title: str
    version: str
    """The name of the workshop's version that it was opened from, or ""."""
    seats: list[Seat]
    started: bool
    seat: int | None
    you_are_replaced: bool
    you_stand_in: bool
    awaited: list[int]
    outcome: Outcome | None
    is_playable: bool
    changed_at: int
    strikes: int
    seat_is_kept_for: Literal["rematch", "fork"] | None
    """Given while this table waits for you to come from an earlier one."""
    next_seats: list[SeatElsewhere]
    """Once this game is over: the seats that the same token holds at unfinished tables."""
    deletion: DeletionRequest | None


class Reference(TypedDict):
    game: str
    title: str
    options: Options
    rules: str
    content: JsonObject
    has_board: bool
    has_pieces: bool
    exports: list[str]
    chat_characters: int


class ReplayLog(TypedDict):
    game: str
    seats: list[Seat]
    seat: int | None
    moves: int
    has_no_secrets: bool
    is_upload: bool
    outcome: Outcome | None
    struck: Sequence[int]
    strikes: int
    events: list[Event]


class ReplayFrame(PositionSeen):
    views: list[JsonObject]


class StrikeTarget(TypedDict, total=False):
    move: int
    note: int
    seat: int
    field: str


class Writing(TypedDict):
    """Words that can be struck, by sending their `target`. `seat` is their writer's, if known.

    They `stay_at_origin` if they are from the game that this one is a fork of, and you have no
    seat there.
    """

    target: StrikeTarget
    what: str
    text: str
    seat: int | None
    stay_at_origin: bool


class Writings(TypedDict):
    writings: list[Writing]


class GameRecord(TypedDict):
    format: str
    format_version: int
    game: str
    rules_version: int
    players: int
    options: Options
    content: Content
    history: list[JsonObject]
    outcome: Outcome | None
    names: list[str | None]


class Suggestion(TypedDict):
    action: str
    label: str


class Hint(Suggestion):
    reason: str


class ChartPoint(TypedDict):
    move: int
    chances: list[float]
    margins: list[float]


class Cause(TypedDict):
    change: float
    margin: float


class Causes(TypedDict):
    """How a seat's chance of winning got from `start` to `end`. The three causes add up to that."""

    start: float
    end: float
    own: Cause
    others: Cause
    luck: Cause


class CostlyDecision(TypedDict):
    move: int
    seat: int
    played: str
    better: Suggestion
    cost: float
    margin: float
    reason: str


class Resignation(TypedDict):
    """The chart has a point for this move, and for the one before it."""

    move: int
    seat: int


class ReviewProgress(TypedDict):
    progress: float


class Review(ReviewProgress):
    chart: list[ChartPoint]
    causes: list[Causes]
    costly: list[CostlyDecision]
    resignations: NotRequired[list[Resignation]]


class OptionInfo(TypedDict):
    name: str
    default: OptionValue
    help: str
    choices: NotRequired[list[str]]
    low: NotRequired[int]
    high: NotRequired[int]


class PresetInfo(TypedDict):
    name: str
    title: str
    help: str
    options: Options
    group: str


class GameInfo(TypedDict):
    name: str
    title: str
    summary: str
    credit: str
    min_players: int
    max_players: int
    bots: list[str]
    has_cover: bool
    has_first_game: bool
    options: list[OptionInfo]
    presets: list[PresetInfo]
    own_sheets: list[str]


class Lessons(TypedDict):
    lessons: list[Lesson]
    farewell: str


class RulesPage(TypedDict):
    html: str


class QrCode(TypedDict):
    rows: list[str]


class ServerInfo(TypedDict):
    address: str | None
    limits: dict[str, int]


class Health(TypedDict):
    ok: bool
    tables_in_memory: int
    sockets: int
    damaged_tables: int
