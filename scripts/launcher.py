"""What ./play and ./check wait for, and what they leave to the background."""

import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import NoReturn

from scripts import compiled_build
from scripts.environment import LAB_STATUS, PYTHON, SOURCE, is_installed
from scripts.processes import is_locked, say
from scripts.setup_task import ON_FAILURE, SetupTask

_NEED_THE_LAB = ("report", "compare", "tune", "print")
_PLAY_MANY_GAMES = ("sim", "report", "compare", "tune")
"""They are about ten times as fast when compiled, so they compile first."""
_SUFFIXES_THAT_NEED_THE_LAB = (".parquet", ".csv", ".pdf")
_INTERRUPTED = 130


def run_in_environment(part: str, arguments: list[str]) -> NoReturn:
    """Install this part of the environment if need be, and hand over to Python in there."""
    with _setting_up():
        _wait_for(part)
    _hand_over(arguments)


def play(arguments: list[str]) -> NoReturn:
    with _setting_up() as tasks:
        _wait_for("base")
        command = command_of(arguments)
        if not is_installed("lab"):
            os.environ["BACKROOM_LAB_STATUS"] = str(LAB_STATUS)
            if command == "serve":
                say("On its way: the lab, for reports and print kits. You can play meanwhile.")
                tasks.enter_context(closing(SetupTask("lab", in_background=True)))
            elif needs_the_lab(arguments):
                say("Installing the lab's libraries first. This takes about a minute, once.")
                _wait_for("lab")
        if os.environ.get("BACKROOM_COMPILE") != "0":
            _use_the_compiled_build(arguments, tasks)
        _hand_over(["-m", "backroom", *arguments])


def command_of(arguments: list[str]) -> str:
    """As `backroom` reads them: with no command it serves, and so it takes serve's flags."""
    if "--help" in arguments or "-h" in arguments:
        return "--help"
    if not arguments or (arguments[0].startswith("--") and arguments[0] != "--version"):
        return "serve"
    return arguments[0]


def needs_the_lab(arguments: list[str]) -> bool:
    command = command_of(arguments)
    if command == "sim":
        return any(argument.partition("=")[0] == "--out" for argument in arguments)
    if command == "replay":
        return any(argument.lower().endswith(_SUFFIXES_THAT_NEED_THE_LAB) for argument in arguments)
    return command in _NEED_THE_LAB


def _use_the_compiled_build(arguments: list[str], tasks: ExitStack) -> None:
    build = compiled_build.ready_build()
    if build is None and _compile(arguments, tasks):
        build = compiled_build.ready_build()
    if build is not None:
        paths = [str(build), os.environ.get("PYTHONPATH")]
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))


def _compile(arguments: list[str], tasks: ExitStack) -> bool:
    """Compile now, in the background or not at all, as suits the command. Is it done now?"""
    if os.environ.get("BACKROOM_COMPILE") == "1":
        say("Compiling the rules first. This takes a few minutes.")
        if not _succeeds("compile"):
            sys.exit("Run this without BACKROOM_COMPILE=1 to go on as pure Python.")
        return True
    command = command_of(arguments)
    if command not in ("serve", "--version") and not _plays_one_of_our_games(arguments):
        return False
    if reason := compiled_build.known_failure():
        say(f"{ON_FAILURE['compile']}\n{reason}")
    elif command == "serve":
        say("On its way: the compiled rules, for faster bots. This takes a few minutes.")
        tasks.enter_context(closing(SetupTask("compile", in_background=True)))
    elif is_locked(compiled_build.LOCK):
        say("Another ./play is still compiling the rules, so this runs as pure Python.")
    elif command == "--version":
        say("The rules are not compiled yet. ./play compiles them while it serves.")
    else:
        say("Compiling the rules. This takes a few minutes, once; BACKROOM_COMPILE=0 skips it.")
        return _succeeds("compile")
    return False


def _plays_one_of_our_games(arguments: list[str]) -> bool:
    """No other game is compiled, and a mistyped name should be refused without a wait."""
    ours = {file.parent.name for file in SOURCE.glob("backroom/games/*/definition.py")}
    return command_of(arguments) in _PLAY_MANY_GAMES and not ours.isdisjoint(arguments)


@contextmanager
def _setting_up() -> Iterator[ExitStack]:
    """Gives a stack for the tasks that go on in the background."""
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, _interrupt_once)
    try:
        with ExitStack() as tasks:
            yield tasks
    except KeyboardInterrupt:
        say("Setting up was interrupted. Run this again to finish it.")
        sys.exit(_INTERRUPTED)
    except OSError as fault:
        sys.exit(f"{ON_FAILURE['base']}\n{fault}")


def _interrupt_once(_signal: int, _frame: object) -> NoReturn:
    signal.signal(signal.SIGINT, lambda *_: None)
    raise KeyboardInterrupt


def _wait_for(part: str) -> None:
    if not is_installed(part) and not _succeeds(part):
        sys.exit(1)


def _succeeds(part: str) -> bool:
    with closing(SetupTask(part)) as task:
        return task.succeeds()


def _hand_over(arguments: list[str]) -> NoReturn:
    command = [str(PYTHON), *arguments]
    if os.name == "nt":  # where exec would give the prompt back while the command still runs
        for key in (signal.SIGINT, signal.SIGBREAK):  # the command gets these too
            signal.signal(key, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)
