"""The bodies of requests."""

import unicodedata
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from backroom.table.bot_seats import DEFAULT_PACE

LONGEST_NAME = 24
_UNPRINTABLE_CATEGORIES = {"Cc", "Cs", "Zl", "Zp"}


def _tidy_name(name: str) -> str:
    tidy = " ".join(name.split())
    categories = {unicodedata.category(character) for character in tidy}
    if categories <= {"Cf", "Zs"} or len(tidy) > LONGEST_NAME:
        raise ValueError(f"a name needs 1 to {LONGEST_NAME} characters")
    if categories & _UNPRINTABLE_CATEGORIES:
        raise ValueError("a name cannot hold control characters")
    return tidy


class _Message(BaseModel):
    model_config = ConfigDict(extra="forbid")


class NewTable(_Message):
    game: str
    seats: list[str] = Field(description='For each seat, "human" or a bot\'s name.')
    options: dict[str, Any] = {}
    preset: str | None = None
    pace: str = Field(DEFAULT_PACE, description="slow, normal, fast or instant.")


class NewPlayer(_Message):
    name: Annotated[str, AfterValidator(_tidy_name)]


class Move(_Message):
    decision: str | None = Field(None, description="The decision's id. A side input needs none.")
    action: str = Field(description="An action's id, or a free input's.")
    value: Any = Field(None, description="What is given to a free input.")


class Draft(_Message):
    input: str = Field(description="A free input's id.")
    draft: Any = Field(None, description="What has been chosen so far, in the game's own terms.")


class Strike(_Message):
    move: int = Field(description="The number of the move whose text is to be erased.")


class Watch(_Message):
    """The one message that a socket is sent: whose view to show, and from which move on."""

    token: str | None = None
    after: int = Field(-1, ge=-1)
