"""Tasks for tests of worker processes. A worker imports this module, so it is kept light."""

import os
import threading

from backroom.table.errors import TooLarge


def refuse():
    raise TooLarge("Too much.", "some")


def wait_for_ever(file):
    file.write_text(str(os.getpid()))
    threading.Event().wait()


def fail_with(secret):
    raise KeyError(secret)
