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


class SheetInfo(TypedDict):
    """If it `describes` other sheets, its first column names a row of one of them."""

    name: str
    help: str
    columns: list[ColumnInfo]
    describes: Sequence[str]


class VersionInfo(TypedDict):
    id: str
    title: str
    is_saved: bool


class WorkshopInfo(TypedDict):
    sheets: list[SheetInfo]
    effects: list[EffectHelp]
    vocabulary: JsonObject
    defaults: Options
    has_own_tools: bool
    players_in_a_report: int
    versions: list[VersionInfo]


class Version(TypedDict):
    title: str
    options: Options
    content: Content


class Deleted(TypedDict):
    pass


class Upload(TypedDict):
    content: Content
    faults: list[str]
    warnings: list[str]


class Checked(TypedDict):
    """`usual` is the sheets that the options bring, and `changed` names those that differ from
    them. `reference` is for drawing previews.
    """

    faults: list[Fault]
    warnings: list[Fault]
    usual: Content | None
    changed: list[str]
    reference: JsonObject | None


class Difference(TypedDict):
    """`before` is null for a whole row, which is then "added" or "removed"."""

    where: str
    what: str
    before: int | str | None
    after: int | str


class JobStatus(TypedDict):
    state: Literal["running", "done", "failed", "cancelled"]
    progress: float
    time_left: str | None
    problem: str | None


class ComparedFigure(TypedDict):
    figure: str
    title: str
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
