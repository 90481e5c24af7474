"""An author's sheets of cards, and their presets."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from backroom.core import content, definition
from backroom.core.content import IMAGE, keyword
from backroom.core.errors import SetupError, quote, unknown
from backroom.core.options import OptionValue

_MOST_COPIES = 99
_LONGEST_NAME = 60
NAME = content.Column("name", "No two cards may share one.", required=True, longest=_LONGEST_NAME)
COUNT = content.Column(
    "count",
    "How many copies there are.",
    high=_MOST_COPIES,
    added_later=True,
    if_empty=1,
    other_names=("quantity", "qty", "copies", "number", "amount"),
)
TEXT = content.Column(
    "text", "What the card says. {a_column} stands for that column's value.", added_later=True
)
_TAKEN = (NAME.name, COUNT.name, TEXT.name, IMAGE.name, "sheet")


def check_kinds(what: str, things: object, kind: type) -> None:
    if not isinstance(things, Sequence) or not all(isinstance(it, kind) for it in things):
        raise SetupError(f"{what} must be a list, in which each is {kind.__name__}(...).")


class Column:
    """A whole number if `high` is given, a word if `choices` are, and otherwise any text.

    Its name and its choices are kept in lower case, with `_` for each space.
    """

    def __init__(
        self,
        name: str,
        help: str = "",
        *,
        low: int = 0,
        high: int | None = None,
        choices: Sequence[str] = (),
        required: bool = False,
        is_printed: bool = True,
    ) -> None:
        if keyword(name) in _TAKEN or not keyword(name).isidentifier():
            raise SetupError(
                f"A column cannot be named {quote(name)}. Its name must be a word, and every "
                f"card already has these: {', '.join(_TAKEN)}."
            )
        if (high is None and low) or (high is not None and (choices or high < max(low, 1))):
            raise SetupError(
                f"The column {quote(name)} needs either choices, or a high of at least 1 and "
                "at least its low."
            )
        if isinstance(choices, str):
            raise SetupError(f"The choices of the column {quote(name)} must be a list of words.")
        self._is_printed = is_printed
        self._column = content.Column(
            keyword(name),
            help,
            required or low > 0,
            tuple(map(keyword, choices)),
            low,
            high or 0,
        )


class Sheet:
    """The cards in `content/NAME.csv`. Each has a name, a count, a text and an image as well.

    `corner` and `colour` each name one of its `columns`, to mark the cards with.
    """

    def __init__(
        self,
        name: str,
        columns: Sequence[Column] = (),
        *,
        corner: str = "",
        colour: str = "",
        is_tokens: bool = False,
    ) -> None:
        check_kinds(f"The columns of the sheet {quote(name)}", columns, Column)
        own = {column._column.name: column for column in columns}
        if len(own) < len(columns):
            raise SetupError(f"Two columns of the sheet {quote(name)} have the same name.")
        self._corner, self._colour = keyword(corner), keyword(colour)
        for marking in filter(None, (self._corner, self._colour)):
            if marking not in own:
                raise SetupError(unknown("column", marking, own))
        self._printed = [it for it, column in own.items() if column._is_printed]
        self._is_tokens = is_tokens
        self._sheet = content.Sheet(
            keyword(name),
            f"A row for each kind of {'token' if is_tokens else 'card'}.",
            [NAME, COUNT, *(column._column for column in columns), TEXT, IMAGE],
        )


class Preset:
    """A named version of the game. `cards` is a folder of sheets, inside the game's own."""

    def __init__(
        self,
        name: str,
        title: str,
        help: str = "",
        *,
        options: Mapping[str, OptionValue] | None = None,
        cards: str = "",
    ) -> None:
        self._name, self._title, self._help = name, title, help
        self._options, self._cards = dict(options or {}), cards

    def _in(self, folder: Path) -> definition.Preset:
        cards = folder / self._cards if self._cards else None
        return definition.Preset(self._name, self._title, self._help, self._options, cards)
