"""What a package publishes under the `backroom.games` entry point."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final, Generic

from backroom.core.bot import Bot
from backroom.core.content import Content, Sheet
from backroom.core.data import JsonObject
from backroom.core.events import Event
from backroom.core.generator import Generator
from backroom.core.history import Entry, standing_entries
from backroom.core.hooks.designer import Designer
from backroom.core.hooks.encoding import Encoding
from backroom.core.hooks.policy import Policy
from backroom.core.hooks.study import Study
from backroom.core.hooks.tutorial import Tutorial
from backroom.core.hooks.written import Written
from backroom.core.options import Option, Options
from backroom.core.position import Ruleset, World

WIN: Final = "win"
SCORE: Final = "score"
_DEFAULT_PLAYERS: Final = 2


@dataclass(frozen=True)
class Preset:
    """A named set of options, and perhaps other sheets: as rows, or in a folder."""

    name: str
    title: str
    help: str
    options: Options = field(default_factory=dict)
    content_folder: Path | None = None
    content: Content = field(default_factory=dict)
    group: str = ""
    """Presets of different groups can be chosen together. A group's name labels its menu."""


AS_WRITTEN: Final = Preset("default", "As written", "The rulebook's own rules and numbers.")


def first_game_rules(tutorial: Tutorial) -> Preset:
    return Preset("first_game", "First game", "", tutorial.options, tutorial.content_folder)


@dataclass(frozen=True)
class OddsFlag:
    """One thing that a question must be told. A `bool` is off unless it is given."""

    name: str
    kind: type
    help: str


@dataclass(frozen=True)
class OddsQuestion:
    """Something that `backroom odds` can say. `answer` takes the flags and gives named chances."""

    name: str
    help: str
    flags: tuple[OddsFlag, ...]
    answer: Callable[..., dict[str, float]]


@dataclass(frozen=True)
class Story:
    """A finished game as a spectator saw it, with the players' names. See `story_of`."""

    names: list[str]
    view: JsonObject
    events: list[Event]
    history: list[Entry] = field(default_factory=list)
    """The moves that `events` came of. Their values have the words that the players typed."""
    with_bookkeeping: bool = False
    """Whether the reader has asked for the game's numbers too."""


def story_of(
    names: list[str], view: JsonObject, history: list[Entry], with_bookkeeping: bool = False
) -> Story:
    """Moves that were taken back are left out."""
    standing = standing_entries(history)
    events = [event for entry in standing for event in entry.events_for(None)]
    return Story(names, view, events, standing, with_bookkeeping)


@dataclass(frozen=True)
class Typeset:
    """A PDF about a finished game: a Typst file, and what it reads from `sys.inputs.data`."""

    template: Path
    data: Callable[[Story], JsonObject]


@dataclass(frozen=True)
class GameDefinition(Generic[World]):
    """Everything that Backroom knows of one game.

    `folder` may hold `rules.md` (the rules page, a Jinja template over the options and
    `rules_version`), `content/` (a CSV file for each of `sheets`), `print/` (`kit.typ` and
    `reference.md`) and `web/` (`board.js`, `board.css` and `cover.svg`).

    `content_for_options` gives the sheets that the options choose, such as a map. It is handed a
    function that reads a folder.

    `rules_version` rises with any change that could alter the replay of an older record. New games
    get it, and `build` must still give the rules of each version back to `oldest_rules_version`.
    """

    name: str
    title: str
    summary: str
    credit: str
    min_players: int
    max_players: int
    rules_version: int
    streams: tuple[str, ...]
    build: Callable[[int, Options, Content, int], Ruleset[World]]
    """Takes the number of players, the options, the content and the rules version."""
    oldest_rules_version: int = 1
    options: tuple[Option, ...] = ()
    sheets: tuple[Sheet, ...] = ()
    content_for_options: Callable[[Options, Callable[[Path], Content]], Content] | None = None
    presets: tuple[Preset, ...] = (AS_WRITTEN,)
    bots: dict[str, Callable[[Generator], Bot]] = field(default_factory=dict)
    policy: Policy[World] | None = None
    """Rules of thumb, which make the `heuristic` bot and strengthen `search`."""
    study: Study[World] | None = None
    """What the lab should look at, beyond what it looks at in every game."""
    designer: Designer[World] = field(default_factory=Designer)
    encoding: Callable[[World], Encoding[World]] | None = None
    """Its actions and views as numbers, made from a position that has not begun."""
    tutorial: Tutorial[World] | None = None
    odds: tuple[OddsQuestion, ...] = ()
    folder: Path | None = None
    strikable_inputs: tuple[str, ...] = ()
    """Side inputs whose text is in no position, so that it can be erased afterwards."""
    exports: dict[str, Callable[[Story], str]] = field(default_factory=dict)
    """Documents about a finished game, by file name."""
    disclaimer: str = "This is an unofficial implementation, and the game belongs to its designer."
    typeset_exports: dict[str, Typeset] = field(default_factory=dict)
    """Like `exports`, but each is a PDF."""
    written_words: Callable[[list[Entry]], list[Written]] | None = None
    """Finds the players' other words in a history, such as names, so that they can be struck."""
    plays_for: str = WIN
    """With `SCORE`, bots and the lab weigh a result by its score, whoever wins."""
    has_pieces: bool = False
    """Whether it is a `CardGame`, which the table and the workshop can draw by themselves."""


def usual_players(definition: GameDefinition) -> int:
    return min(max(_DEFAULT_PLAYERS, definition.min_players), definition.max_players)


def export_names(definition: GameDefinition) -> list[str]:
    return [*definition.exports, *definition.typeset_exports]
