"""Makes the virtual environment that ./play and ./check run in, from the standard library alone."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)


def run_in_environment(extras: str, arguments: "list[str]") -> None:
    """Install the project with these extras if need be, and hand over to Python in there."""
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Backroom needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    try:
        _install(extras)
    except subprocess.CalledProcessError:
        sys.exit(
            f"Setting up {VENV} failed; the lines above say why. Mend that and run this again."
        )
    except KeyboardInterrupt:
        sys.exit("Setting up was interrupted. Run this again to finish it.")
    command = [str(PYTHON), *arguments]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


def _install(extras: str) -> None:
    recipe = b"".join(
        (ROOT / name).read_bytes() for name in ("pyproject.toml", "requirements.lock")
    )
    fingerprint = hashlib.sha256(recipe + os.fsencode(ROOT)).hexdigest()
    stamp = VENV / f"installed-{extras or 'base'}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == fingerprint:
        return
    print(f"Setting up {VENV}. This takes a minute, once.", file=sys.stderr, flush=True)
    if not (PYTHON.exists() and any(VENV.glob("installed-*"))):
        subprocess.run(
            [sys.executable, "-m", "venv", "--clear", VENV], check=True, stdout=sys.stderr
        )
    install = ["install", "--quiet", "--disable-pip-version-check", "-c", "requirements.lock"]
    project = f".[{extras}]" if extras else "."
    # An editable install is never compiled: a stale binary would hide every edit.
    environment = {**os.environ, "BACKROOM_COMPILE": "0"}
    command = [str(PYTHON), "-m", "pip", *install, "--editable", project]
    subprocess.run(command, check=True, cwd=ROOT, env=environment, stdout=sys.stderr)
    stamp.write_text(fingerprint)
