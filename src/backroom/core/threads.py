"""Lets a server play on while one of its threads is in a long stretch of compiled rules.

Python switches between threads only in code that it interprets, so this module is never compiled.
"""


def let_other_threads_run() -> None:
    """Call it about once a millisecond in work that grows with the cards or the map."""
