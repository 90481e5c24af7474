"""The workshop's requests that hold cards. They may be large, so workers parse them."""

import json
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from backroom.core.definition import Preset
from backroom.table.bodies import NOT_JSON, malformed, read_json_body
from backroom.table.errors import Malformed
from backroom.table.seating import tidy_text

LONGEST_TITLE = 60
_LONGEST_ID = 100


class Sketch(BaseModel):
    """A version that is being edited in the workshop, and has not been saved."""

    model_config = ConfigDict(extra="forbid")

    options: dict[str, Any] = Field({}, description="Those that are changed.")
    content: dict[str, list[dict[str, str | int]]] = Field(
        {}, description="The changed sheets' rows."
    )

    @classmethod
    def read(cls, body: Path, most_nesting: int) -> Self:
        try:
            return cls.model_validate(json.loads(read_json_body(body, most_nesting)))
        except ValidationError as fault:
            first = fault.errors()[0]
            raise malformed(first["loc"], first) from None
        except ValueError:
            raise Malformed(NOT_JSON) from None

    def as_preset(self, title: str = "") -> Preset:
        return Preset("", title, "", self.options, content=self.content)


class NewVersion(Sketch):
    name: Annotated[
        str,
        Field(max_length=LONGEST_TITLE),
        AfterValidator(lambda text: tidy_text(text, "a name")),
    ]
    replaces: str | None = Field(
        None, max_length=_LONGEST_ID, description="The id of a version of that name to replace."
    )
    revision: int | None = Field(
        None,
        ge=1,
        description="The `revision` of that version when it was opened. If it has been saved "
        "since, this is refused.",
    )
