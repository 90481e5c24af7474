"""Runs a command. A fault in what was asked for is one line and a non-zero status."""

import io
import os
import sys

import typer

from backroom.cli.app import build_app
from backroom.core.errors import BackroomError
from backroom.runtime.workers import become_a_workshop_job, is_in_workshop, report_job_status

_FAILED = 1
_OWN_FLAGS = ("--help", "--version")


def run_command(arguments: list[str]) -> int:
    if is_in_workshop():
        become_a_workshop_job()
    if isinstance(sys.stdout, io.TextIOWrapper):  # a name may not fit the terminal's encoding
        sys.stdout.reconfigure(errors="backslashreplace")
    if not arguments or (arguments[0].startswith("--") and arguments[0] not in _OWN_FLAGS):
        arguments = ["serve", *arguments]  # plain `backroom` serves, so it takes serve's flags
    try:
        status = build_app(arguments)(arguments, prog_name="backroom", standalone_mode=False)
    except BackroomError as fault:
        _report_error(str(fault))
        status = _FAILED
    except typer.TyperException as fault:
        _report_error(" ".join(fault.format_message().replace("Value error, ", "").split()))
        status = fault.exit_code
    except typer.Abort:
        raise KeyboardInterrupt from None
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = _FAILED
    except OSError as fault:
        if fault.filename is None:
            raise
        _report_error(f"Cannot use {fault.filename}: {fault.strerror}.")
        status = _FAILED
    if is_in_workshop() and not status:
        report_job_status(state="done", progress=1.0)
    return status or 0


def _report_error(message: str) -> None:
    if is_in_workshop():
        report_job_status(state="failed", progress=1.0, problem=message)
    else:
        sys.stderr.writelines(f"Error: {line}\n" for line in message.splitlines())
