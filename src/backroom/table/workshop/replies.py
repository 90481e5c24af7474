"""The JSON that the workshop's routes send. `table/replies.py` says how these types are used."""

from collections.abc import Sequence
from typing import Literal

from typing_extensions import TypedDict

from backroom.core.content import Content
from backroom.core.data import JsonObject
from backroom.core.hooks.designer import EffectHelp
from backroom.core.options import Options
from backroom.sheets.draft import Fault
from backroom.table.replies import sent_whole

sent_whole(Fault)


class ColumnInfo(TypedDict):
    """The names in the sheet `choices_from`, if any, are choices too."""

    name: str
    help: str
    choices: Sequence[str]
    choices_from: str
    is_number: bool
    is_picture: bool
    is_long: bool


class SheetInfo(TypedDict):
    """If it `describes` other sheets, its first column names a row of one of them."""

    name: str
    help: str
    columns: list[ColumnInfo]
    describes: Sequence[str]


class VersionInfo(TypedDict):
    """`revision` counts its saves, and its `name` is its title with that count."""

    id: str
    title: str
    name: str
    is_saved: bool
    revision: int


class Save(TypedDict):
    """One in a version's history. Its `id` serves wherever a version's does."""

    id: str
    revision: int
    saved_at: int


class WorkshopInfo(TypedDict):
    sheets: list[SheetInfo]
    effects: list[EffectHelp]
    vocabulary: JsonObject
    defaults: Options
    has_own_tools: bool
    has_pieces: bool
    has_a_kit: bool
    players_in_a_report: int
    versions: list[VersionInfo]


class Version(TypedDict):
    title: str
    revision: int
    options: Options
    content: Content


class Deleted(TypedDict):
    pass


class Upload(TypedDict):
    """`row_numbers` gives, for each sheet, the numbers that its rows had in the file."""

    content: Content
    row_numbers: dict[str, list[int]]
    faults: list[str]
    warnings: list[str]


class Checked(TypedDict):
    """`usual` is the sheets that the options bring, and `changed` names those that differ from
    them. `reference` is for drawing previews, and lacks whatever has a fault. `players` are the
    numbers that can play. A fault in an option has the sheet "options", and its name as column.
    """

    faults: list[Fault]
    warnings: list[Fault]
    usual: Content
    changed: list[str]
    players: list[int]
    reference: JsonObject | None


class Difference(TypedDict):
    """`before` is null for a whole row, which is then "added", "removed" or "replaced"."""

    where: str
    what: str
    before: int | str | None
    after: int | str


class JobStatus(TypedDict):
    state: Literal["running", "done", "failed", "cancelled"]
    progress: float
    time_left: str | None
    problem: str | None


JobKind = Literal["report", "compare", "pdf", "png", "tts"]


class Job(TypedDict):
    """One that `is_closed` has been put away, and is still in the list of results."""

    id: str
    kind: JobKind
    title: str
    file_name: str
    started_at: int
    is_closed: bool
    status: JobStatus


class ComparedFigure(TypedDict):
    figure: str
    title: str
    meaning: str
    before: float
    after: float
    change: float
    interval: list[float] | None
    verdict: Literal["changed", "identical", "cannot_tell"]
    words: str
    more_games: int | None


class ComparedVariant(TypedDict):
    variant: dict[str, str]
    figures: list[ComparedFigure]


class Comparison(TypedDict):
    """What `backroom compare --json` prints."""

    games: int
    bots: list[str]
    baseline: dict[str, str]
    variants: list[ComparedVariant]
    caveat: str


class Cure(TypedDict):
    """`change`, `result` and `side_effects` are in words. It `mends` if the lab saw it work."""

    options: Options
    mends: bool
    change: str
    result: str
    side_effects: str


class Finding(TypedDict):
    """The gist of one of `bots.findings` in what `backroom report --json` prints."""

    sentence: str
    verdict: Literal["holds", "depends_on_player", "unconfirmed"]
    cause: str | None
    cure: Cure | None
    why_no_cure: str | None
