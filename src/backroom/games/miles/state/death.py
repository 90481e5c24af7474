"""A Status is never death."""

import re

from .organizations import bare_status


def means_killed(status: str, rules_version: int) -> bool:
    """No list of words can tell in general, so the rest is left to the loser's objection."""
    if rules_version >= 2:
        return bare_status(status) in ("killed", "dead")
    return (
        re.search(r"\b(killed|slain|murdered|deceased)\b|^\W*dead\W*$", status.lower()) is not None
    )
