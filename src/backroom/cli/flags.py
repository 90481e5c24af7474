"""The flags that several commands share, and the game that they describe."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields, is_dataclass
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from backroom.cli.progress import showing_progress
from backroom.core.definition import GameDefinition, Preset, usual_players
from backroom.core.errors import RulesFault, SetupError, quote
from backroom.core.game import Game
from backroom.core.registry import find_game, game_names, name_of_game
from backroom.core.wording import listed
from backroom.loading.library import examine, find_preset, own_draft
from backroom.loading.presets import read_preset

if TYPE_CHECKING:
    from backroom.lab.job import Job
    from backroom.lab.runners import Runner

MOST_GAMES = 10**17
"""More than anyone can play, and still far from what overflows a count."""
_MOST_WORKERS = 256
_MOST_DIGITS_IN_A_SEED = 1000

Command = Callable[..., None]


def flag(metavar: str, help: str, *names: str, **more: Any) -> Any:
    """A flag that takes a value. Unless it has `names`, it is named after its parameter."""
    return typer.Option(*names, metavar=metavar, help=help, **more)


def _name_of_game(given: str) -> str:
    """Typer reads a callback's signature, which a compiled function does not have."""
    return name_of_game(given)


GameName = Annotated[
    str,
    typer.Argument(
        metavar="GAME",
        help=f"One of: {', '.join(game_names())}; or the folder of a game of your own.",
        callback=_name_of_game,
    ),
]
Players = Annotated[int | None, flag("N", "How many play. By default, what suits the game.")]
PresetName = Annotated[
    str | None,
    flag("NAME", "A named set of options and cards, or a .json file from `tune`.", "--preset"),
]
Settings = Annotated[
    list[str] | None,
    flag(
        "NAME=VALUE",
        "Change an option; may be repeated. `backroom rules GAME` lists them.",
        "--set",
    ),
]
Cards = Annotated[
    Path | None,
    flag("PATH", "Your own cards: a workbook, one sheet's file, or a folder.", "--cards"),
]
Database = Annotated[
    str | None,
    flag(
        "URL",
        "Where games are kept: sqlite:///FILE or postgresql://… "
        "By default, a file in your data folder.",
        "--db",
        envvar="BACKROOM_DB",
    ),
]
Bots = Annotated[
    str | None,
    flag(
        "A,B",
        "best, best:ITERATIONS, heuristic, random, search, search:ITERATIONS, easy, normal, hard, "
        "or your own as package.module:Class. "
        "One name fills every seat; unlike bots rotate seats.",
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON for a program to read.")]


def read_settings(settings: list[str] | None, flag_name: str) -> dict[str, str]:
    values = {}
    for setting in settings or []:
        name, equals, value = setting.partition("=")
        if not equals:
            raise SetupError(f"{flag_name} takes NAME=VALUE, not {quote(setting)}.")
        values[name.strip()] = value
    return values


def game_from_flags(
    name: str, players: Players, preset: PresetName, settings: Settings, cards: Cards
) -> Game:
    definition = find_game(name)
    options = read_settings(settings, "--set")
    draft = own_draft(definition, cards)
    examined = examine(definition, players, preset_from_flag(definition, preset), draft, options)
    game = examined.sound_game()
    if cards:
        examined.warn()
    return game


def preset_from_flag(definition: GameDefinition, name: str | None) -> Preset | str | None:
    if name is None or not name.lower().endswith(".json"):
        return name
    game, preset = read_preset(Path(name))
    if game != definition.name:
        raise SetupError(f"{name} is a preset for {quote(game)}, not for {definition.name!r}.")
    return preset


def version_from_flags(
    definition: GameDefinition, preset: PresetName, settings: Settings, cards: Cards
) -> str:
    """A name for the version that the flags describe."""
    chosen = preset_from_flag(definition, preset)
    title = (chosen if isinstance(chosen, Preset) else find_preset(definition, chosen)).title
    changes = [
        f"{it} {to}".replace("_", " ") for it, to in read_settings(settings, "--set").items()
    ]
    changes += [] if cards is None else [f"the sheets in {cards.resolve().name}"]
    return f"{title}, with {listed(changes)}" if changes else title


@dataclass(frozen=True)
class LabFlags:
    """The flags of every command that has bots play many games. See `with_flag_groups`."""

    game: GameName
    players: Players = None
    games: Annotated[
        int | None,
        flag(
            "K",
            "How many games to play in each run. By default, what suits the game.",
            min=2,
            max=MOST_GAMES,
        ),
    ] = None
    bots: Bots = None
    seed: Annotated[int, flag("S", "The same seed plays the same games.")] = 0
    workers: Annotated[
        int | None,
        flag("W", "Processes to play on. By default, one for each core.", min=1, max=_MOST_WORKERS),
    ] = None
    preset: PresetName = None
    settings: Settings = None
    cards: Cards = None
    cluster: Annotated[
        str | None, flag("ADDRESS", "Play on the Dask cluster with this scheduler.")
    ] = None

    def job(self) -> "Job":
        """With no `bots`, the strongest that needs no time to think."""
        from backroom.bots import usual_bot
        from backroom.lab.job import Job

        if abs(self.seed) >= 10**_MOST_DIGITS_IN_A_SEED:
            raise SetupError(f"--seed may have at most {_MOST_DIGITS_IN_A_SEED:,} digits.")
        definition = find_game(self.game)
        bots = usual_bot(definition) if self.bots is None else self.bots
        names = [each.strip() for each in bots.split(",")]
        count = max(usual_players(definition), len(names)) if self.players is None else self.players
        game = game_from_flags(self.game, count, self.preset, self.settings, self.cards)
        return Job(game, names, self.seed)

    @contextmanager
    def runner(self, games: int) -> "Iterator[Runner]":
        """It shows its progress towards so many games."""
        from backroom.lab.runners import open_runner

        with open_runner(self.workers, self.cluster) as it, showing_progress(games) as it.on_games:
            yield it


def taught(job: "Job", share: float = 1.0) -> "Job":
    """`Job.taught`, which tells a person at a terminal what they are waiting for."""
    if job.needs_lessons and sys.stderr.isatty():
        print("The bots are learning this version, unless they know it already.", file=sys.stderr)
    return job.taught(share)


def with_flag_groups(command: Command) -> Command:
    """Let a command take a dataclass, such as `LabFlags`. Each of its fields becomes a flag."""
    groups, flags = {}, list[Parameter]()
    for name, parameter in signature(command).parameters.items():
        if isinstance(group := parameter.annotation, type) and is_dataclass(group):
            groups[name] = group
        flags += signature(group).parameters.values() if name in groups else [parameter]

    def run(**given: Any) -> None:
        for name, group in groups.items():
            given[name] = group(**{each.name: given.pop(each.name) for each in fields(group)})
        try:
            command(**given)
        except RulesFault as fault:
            from backroom.lab.faults import met_again

            labs = [each for each in given.values() if isinstance(each, LabFlags)]
            raise met_again(fault, labs[0].job().game) if labs else fault from None

    run.__doc__ = command.__doc__
    return with_flags(run, flags)


def with_flags(command: Command, flags: list[Parameter]) -> Command:
    """Typer finds a command's flags in its signature, so this gives it one."""
    named = [each.replace(kind=Parameter.KEYWORD_ONLY) for each in flags]
    command.__signature__ = Signature(named)  # type: ignore[attr-defined]
    command.__annotations__ = {each.name: each.annotation for each in flags}
    return command
