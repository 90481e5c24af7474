"""Programs keep working: no public name, argument, flag or route may disappear.

`fixtures/public-interface.txt` only ever grows. To add to it what is new, run this file.
"""

import importlib
import inspect
import json
import pkgutil
import tempfile
from pathlib import Path

import typer

import backroom
from backroom.adapters._parameters import usual_parameters
from backroom.cli.app import COMMANDS, build_app
from backroom.core.bot import SeatHandle
from backroom.core.generator import seeded
from backroom.core.registry import find_game, game_names
from backroom.core.state import bare_position
from backroom.lab.simulation import is_compiled
from tests.support.command import run_json
from tests.support.server import Server

PROMISED = Path(__file__).parent / "fixtures" / "public-interface.txt"
MODULES = ["", ".adapters", ".adapters.pettingzoo", ".authoring", ".testing"]
NOT_PROMISED = {"Game.setup", "State.history", "State.decision_id", "State.fork"}
ATTRIBUTES = {
    "Action": ["id", "label", "detail", "secret", "fills", "value"],
    "Outcome": ["winners", "scores", "reason", "finished"],
    "Game": ["players", "options"],
    "Decision": ["id", "prompt", "actions", "inputs"],
    "Event": ["kind", "words", "data", "sentence"],
    "Turn": ["seat", "players", "actions", "random"],
    "Rules": ["players", "options"],
    "environment": ["action_names", "feature_names"],
}
MADE_BY_USERS = {"Action", "Option", "Outcome", "ScriptedChance"}
DECLARED_BY_AUTHORS = {"Column", "Deck", "Hand", "Marker", "Pile", "Preset", "Question", "Sealed"}
DECLARED_BY_AUTHORS |= {"Sheet", "Spaces", "Tokens", "Track"}


def arguments(name, function):
    """An argument's place is promised too, unless it can only be named."""
    yield name
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        where = "named" if parameter.kind == parameter.KEYWORD_ONLY else place
        need = "" if parameter.default is parameter.empty else ", optional"
        if parameter.name != "self":
            yield f"{name}({parameter.name}: {where}{need})"


def python_names():
    for suffix in MODULES:
        module = importlib.import_module(f"backroom{suffix}")
        for name in module.__all__:
            thing, path = getattr(module, name), f"{module.__name__}.{name}"
            yield from arguments(path, thing) if inspect.isfunction(thing) else [path]
            if inspect.isclass(thing) and not issubclass(thing, Exception):
                yield from class_names(path, thing)


def class_names(path, kind):
    if kind.__name__ in MADE_BY_USERS | DECLARED_BY_AUTHORS:
        yield from arguments(path, kind.__init__)
    if kind.__name__ not in MADE_BY_USERS and not issubclass(kind, str):
        for name, member in inspect.getmembers(kind):
            is_code = inspect.isroutine(member) or isinstance(member, property)
            if is_code and name[0] != "_" and f"{kind.__name__}.{name}" not in NOT_PROMISED:
                is_method = inspect.isfunction(member)
                yield from arguments(f"{path}.{name}", member) if is_method else [f"{path}.{name}"]


def command_names(command, path):
    yield path
    for parameter in command.params:
        yield from (f"{path} {flag}" for flag in parameter.opts if flag.startswith("-"))
    for name, inner in getattr(command, "commands", {}).items():
        yield from command_names(inner, f"{path} {name}")


def game_words():
    for game in map(find_game, game_names()):
        yield from (f"{game.name} preset {preset.name}" for preset in game.presets)
        yield from (f"{game.name} OpenSpiel parameter {it}" for it in usual_parameters(game))
        for option in game.options:
            yield f"{game.name} option {option.name}"
            yield from (f"{game.name} option {option.name}={word}" for word in option.choices)
        for question in game.odds:
            yield from (f"{game.name} odds {question.name} {it.name}" for it in question.flags)


def routes(description):
    for path, methods in description["paths"].items():
        for method, route in methods.items():
            if "private" in route.get("tags", []):
                continue
            name = f"{method.upper()} {path}"
            yield name
            yield from (f"{name} {it['name']}" for it in route.get("parameters", []))
            body = route.get("requestBody", {}).get("content", {}).get("application/json", {})
            model = body.get("schema", {}).get("$ref", "").rpartition("/")[2]
            fields = description["components"]["schemas"].get(model, {}).get("properties", [])
            yield from (f"{name} body.{field}" for field in fields)


def replies(server):
    table = server.open_table()
    seen = table.read(0)
    yield from (f"table.{key}" for key in seen)
    yield from (f"table.decision.{key}" for key in seen["decision"])
    yield from (f"sim.{key}" for key in run_json("sim", "miles", "--games", 1))
    compared = run_json("compare", "miles", "--vary", "assets=1,2", "--games", 2)
    yield from (f"compare.{key}" for key in compared)
    record = Path(__file__).parent / "fixtures" / "record-1-miles.json"
    yield from (f"replay.{key}" for key in run_json("replay", record))
    with table.socket() as socket:
        yield from (f"/updates.{key}" for key in json.loads(socket.recv(60)))


def is_python(line):
    return line.startswith("backroom.")


def interface(server):
    return {
        *python_names(),
        *command_names(typer.main.get_command(build_app(COMMANDS)), "$ backroom"),
        *game_words(),
        *routes(server.http.get("/openapi.json").json()),
        *replies(server),
    }


def test_nothing_that_was_promised_has_gone_and_nothing_is_public_by_accident(server):
    promised, found = set(PROMISED.read_text(encoding="utf-8").splitlines()), interface(server)
    if is_compiled():  # whose code has no signatures, and shows every attribute
        promised, found = ({it for it in each if not is_python(it)} for each in (promised, found))
    assert sorted(promised - found) == [], "Programs may rely on these."
    assert sorted(found - promised) == [], "Hide it, or: python -m tests.test_public_interface"


def test_every_promised_python_name_can_be_reached_in_this_build():
    lines = filter(is_python, PROMISED.read_text(encoding="utf-8").splitlines())
    for name in {line.partition("(")[0] for line in lines}:
        assert pkgutil.resolve_name(name) is not None


def test_the_promised_attributes_are_there():
    game = backroom.load("auxiliary")
    state = game.new(seed=1)
    things = {"Game": game, "Decision": state.decision(0), "Action": state.actions(0)[0]}
    things |= {"Event": state.events()[0], "environment": backroom.adapters.pettingzoo.env("miles")}
    things["Turn"] = backroom.Turn(game, SeatHandle(bare_position(state), 0, 2), seeded(1, "bot"))
    things["Rules"] = backroom.authoring.Rules
    state.resign(0)
    things["Outcome"] = state.outcome()
    wanted = [(kind, name) for kind, names in ATTRIBUTES.items() for name in names]
    assert [(kind, name) for kind, name in wanted if not hasattr(things[kind], name)] == []


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Server(f"sqlite:///{folder}/tables.db") as ours:
        lines = interface(ours) | set(PROMISED.read_text(encoding="utf-8").splitlines())
    PROMISED.write_text("".join(f"{line}\n" for line in sorted(lines)), encoding="utf-8")
