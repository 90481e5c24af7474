"""A Status is never death."""

import re


def means_killed(status: str, rules_version: int) -> bool:
    return (
        re.search(r"\b(killed|slain|murdered|deceased)\b|^\W*dead\W*$", status.lower()) is not None
    )
