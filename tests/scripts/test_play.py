"""./play in a copy of the project. The launcher and the server are real; pip and mypyc are not."""

import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import httpx
import psutil
import pytest

from scripts.launcher import command_of, needs_the_lab
from tests.support.games import GAMES
from tests.support.server import NO_TLS, PATIENCE, eventually

ROOT = Path(__file__).parents[2]
FILES = ("play", "setup.py", "pyproject.toml", "requirements.lock", "README.md", "LICENSE")
SIM = ("sim", GAMES[0], "--games=1", "--bots=random", "--workers=1")
slow = pytest.mark.processes


def script(file, text):
    file.write_text(f"#!/bin/sh\n{text}\n")
    file.chmod(0o755)


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


class Project:
    def __init__(self, folder):
        self.folder, self.compiler, self.started = folder, folder / "cc", []
        for name in ("scripts", "src/backroom"):
            shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("*.pyc"))
        for name in FILES:
            shutil.copy(ROOT / name, folder)
        (folder / ".venv/bin").mkdir(parents=True)
        (folder / ".venv/installed-base").write_text("an older recipe")
        fake = Path(__file__).with_name("fake_python.py")
        script(folder / ".venv/bin/python", f'exec "{sys.executable}" "{fake}" "$@"')
        script(self.compiler, "exit 0")
        (folder / "steps").touch()

    def start(self, *arguments, **environment):
        inherited = {name: it for name, it in os.environ.items() if name != "BACKROOM_COMPILE"}
        log = self.folder / f"{len(self.started)}.log"
        with log.open("w") as output:
            process = subprocess.Popen(
                [sys.executable, self.folder / "play", *arguments],
                env=inherited | {"CONTROLS": self.folder, "CC": self.compiler} | environment,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        self.started.append(process)
        return Play(process, log)

    def run(self, *arguments, status=0, **environment):
        play = self.start(*arguments, **environment)
        assert play.process.wait(PATIENCE) == status, play.said()
        return play.said()

    def serve(self):
        return self.start("--no-browser", "--port=0", f"--db=sqlite:///{self.folder}/tables.db")

    def hold(self, *steps):
        for step in steps:
            (self.folder / f"hold-{step}").touch()

    def fail(self, step, reason):
        (self.folder / f"fail-{step}").write_text(reason)

    def release(self, step):
        for control in self.folder.glob(f"*-{step}"):
            control.unlink()

    def runs_of(self, step):
        """The id of each process that began this step."""
        lines = map(str.split, (self.folder / "steps").read_text().splitlines())
        return [int(pid) for name, pid in lines if name == step]

    def builds(self):
        return list(self.folder.glob(".venv/compiled/*"))


class Play:
    def __init__(self, process, log):
        self.process = process
        self.said = log.read_text

    def says(self, pattern):
        eventually(lambda: re.search(pattern, self.said()) or self.process.poll() is not None)
        found = re.search(pattern, self.said())
        assert found, self.said()
        return found[0]

    def request(self, method, path, **more):
        url = self.says(r"http://127\.0\.0\.1:\d+") + path
        reply = httpx.request(method, url, timeout=PATIENCE, trust_env=False, verify=NO_TLS, **more)
        assert reply.status_code == 200, reply.text
        return reply

    def problem_of_a_job(self):
        path = "/api/workshop/auxiliary/versions/short/jobs"
        job = self.request("POST", path, json={"kind": "report", "players": 2}).json()["id"]
        return eventually(lambda: self.request("GET", f"/api/jobs/{job}").json()["problem"])

    def press_ctrl_c(self):
        os.killpg(self.process.pid, signal.SIGINT)
        return self.process.wait(PATIENCE)


@pytest.fixture
def project(tmp_path):
    project = Project(tmp_path)
    yield project
    for process in project.started:
        process.kill()
        process.wait()


@slow
def test_it_serves_first_and_says_what_is_on_its_way_and_what_has_arrived(project):
    project.hold("lab", "build")
    play = project.serve()
    play.request("GET", "/")
    play.says("On its way: the lab(?s:.*)On its way: the compiled rules")
    assert "./play is still installing them" in play.problem_of_a_job()
    assert "still compiling the rules, so this runs as pure Python" in project.run(*SIM)

    command = project.start("report", "no-such-game")
    command.says("Installing the lab's libraries first(?s:.*)Waiting for another command")
    project.release("lab")
    play.says("The lab is installed")
    command.says("Unknown game")

    project.release("build")
    play.says("The rules are compiled")
    assert [len(project.runs_of(step)) for step in ("base", "lab", "build")] == [1, 1, 1]
    assert not re.search("[Cc]ompiling the rules", project.run(*SIM))


@slow
def test_a_compiler_that_never_answers_delays_nothing_and_ends_with_the_server(project):
    noted = project.folder / "steps"
    script(project.compiler, f'sleep 600 & echo "cc $!" >> "{noted}"; wait')
    play = project.serve()
    play.request("GET", "/")
    [compiler] = eventually(lambda: project.runs_of("cc"))
    play.process.kill()
    eventually(lambda: has_ended(compiler))


@slow
def test_a_compiler_that_never_answers_is_given_up_on(project):
    limits = project.folder / "scripts/compiled_build.py"
    limits.write_text(re.sub(r"(?<=SECONDS_FOR_A_TRIAL = )\d+", "0.2", limits.read_text()))
    script(project.compiler, "sleep 600")
    assert "did not answer within 0.2 seconds" in project.run(*SIM)


@slow
def test_a_failed_compile_says_why_and_is_tried_again_when_the_compiler_changes(project):
    project.fail("build", "building\nrules.c:1: error: out of cheese\nstopping")
    for _ in range(2):
        said = project.run(*SIM)
        assert "could not be compiled" in said
        assert "rules.c:1: error: out of cheese" in said
    assert len(project.runs_of("build")) == 1
    project.run("--version", status=1, BACKROOM_COMPILE="1")
    assert len(project.runs_of("build")) == 2

    project.release("build")
    script(project.compiler, "exit 0 # a newer one")
    assert "could not be compiled" not in project.run(*SIM)
    assert len(project.builds()) == 1


@slow
def test_a_missing_compiler_is_named_and_none_is_needed_when_compiling_is_off(project):
    assert "no-such-cc" not in project.run(*SIM, CC="no-such-cc", BACKROOM_COMPILE="0")
    assert "There is no C compiler named no-such-cc" in project.run(*SIM, CC="no-such-cc")
    assert project.runs_of("mypyc") == []


@slow
def test_a_mistyped_game_is_refused_without_compiling(project):
    play = project.start("sim", "auxilary")
    play.says("Unknown game")
    assert project.runs_of("build") == []


@slow
def test_a_compiler_may_be_named_from_the_projects_folder(project):
    assert "could not be compiled" not in project.run(*SIM, CC="./cc")
    assert len(project.builds()) == 1


@slow
def test_with_no_network_it_serves_and_says_why_and_the_next_start_tries_again(project):
    for step in ("lab", "mypyc"):
        project.fail(step, "ERROR: no route to the index")
    play = project.serve()
    play.says("libraries could not be installed.*\n.*\n +ERROR: no route to the index")
    play.says("Downloading mypyc with pip failed.*\n.*no route.*\n.*\nIs the network down")
    assert "./play could not install them" in play.problem_of_a_job()
    play.press_ctrl_c()

    for step in ("lab", "mypyc"):
        project.release(step)
    play = project.serve()
    play.says("The lab is installed")
    play.says("The rules are compiled")


@slow
def test_ctrl_c_stops_each_step_and_a_second_play_takes_over_from_the_first(project):
    project.hold("base", "lab", "build")
    play = project.serve()
    [pip] = eventually(lambda: project.runs_of("base"))
    assert play.press_ctrl_c() == 130
    play.says("Setting up was interrupted")
    assert has_ended(pip)

    project.release("base")
    first = project.serve()
    steps = [eventually(lambda it=it: project.runs_of(it))[0] for it in ("lab", "build")]
    first.request("GET", "/")
    second = project.serve()
    second.request("GET", "/")
    second.says("Waiting for another ./play")
    first.press_ctrl_c()
    eventually(lambda: all(map(has_ended, steps)))
    assert project.builds() == []

    project.release("lab")
    project.release("build")
    second.says("The lab is installed")
    second.says("The rules are compiled")
    assert "Traceback" not in play.said() + first.said() + second.said()


@slow
def test_ctrl_c_pressed_again_still_waits_for_pip_to_be_stopped(project):
    project.hold("base")
    play = project.serve()
    [pip] = eventually(lambda: project.runs_of("base"))
    [task] = psutil.Process(play.process.pid).children()
    task.suspend()
    try:
        for _ in range(3):
            os.killpg(play.process.pid, signal.SIGINT)
            with pytest.raises(subprocess.TimeoutExpired):
                play.process.wait(0.5)
    finally:
        task.resume()
    assert (play.process.wait(PATIENCE), has_ended(pip)) == (130, True)
    assert "Traceback" not in play.said()


@slow
def test_an_edit_is_never_hidden_by_an_older_build(project):
    def edit(name, line):
        with (project.folder / "src/backroom" / name).open("a") as file:
            print(line, file=file)

    project.hold("build")
    play = project.start("--version", BACKROOM_COMPILE="1")
    eventually(lambda: project.runs_of("build"))
    edit("core/chance.py", "print('a rule changed meanwhile')")
    project.release("build")
    play.process.wait(PATIENCE)
    [outdated] = project.builds()

    assert "a rule changed meanwhile" in project.run(*SIM)
    assert not outdated.exists()
    edit("cli/sim.py", "print('a command changed')")
    assert "a command changed" in project.run(*SIM)
    assert len(project.runs_of("build")) == 2


@pytest.mark.parametrize(
    ("line", "command", "is_lab"),
    [
        ("", "serve", False),
        ("--port 1", "serve", False),
        ("--version", "--version", False),
        ("report --help", "--help", False),
        ("report miles", "report", True),
        ("sim miles", "sim", False),
        ("sim miles --out=games.csv", "sim", True),
        ("replay game.json", "replay", False),
        ("replay game.json --export story.html", "replay", False),
        ("replay game.json --export story.pdf", "replay", True),
        ("replay games.parquet --game 3", "replay", True),
    ],
)
def test_only_a_command_that_needs_the_lab_waits_for_it(line, command, is_lab):
    assert (command_of(line.split()), needs_the_lab(line.split())) == (command, is_lab)
