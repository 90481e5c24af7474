"""The story's sheets, parsed. `sheets.py` says what each column means."""

from typing import Final

from backroom.core.content import Content, Row

from .blanks import shows_through

FIND_PRIZE: Final = "find_prize"
TAKE_PRIZE: Final = "take_prize"
KEEP_PRIZE: Final = "keep_prize"
FIND_WITNESS: Final = "find_witness"
TAKE_WITNESS: Final = "take_witness"
KEEP_WITNESS: Final = "keep_witness"
AGENDA: Final = "agenda"
FINALE: Final = "finale"
GRUDGE: Final = "grudge"
BETRAYAL: Final = "betrayal"
OWED: Final = "owed"
OWING: Final = "owing"
ASSET: Final = "asset"
SEQUEL: Final = "sequel"
RESCUE: Final = "rescue"
PRESSURE: Final = "pressure"

FOR_THE_PRIZE: Final = (FIND_PRIZE, TAKE_PRIZE, KEEP_PRIZE, FINALE)
FOR_THE_WITNESS: Final = (FIND_WITNESS, TAKE_WITNESS, KEEP_WITNESS)
THREADS: Final[tuple[str, ...]] = (
    *FOR_THE_PRIZE,
    *FOR_THE_WITNESS,
    AGENDA,
    GRUDGE,
    BETRAYAL,
    OWED,
    OWING,
    ASSET,
    SEQUEL,
    RESCUE,
    PRESSURE,
)


def items_in(cell: object) -> list[str]:
    """Those of a list that is joined by semicolons."""
    return [item.strip() for item in str(cell).split(";") if item.strip()]


def words_in(cell: object) -> list[str]:
    return items_in(str(cell).lower())


class Affair:
    """What everyone is after: a paper, and the one person who can read it."""

    def __init__(self, row: Row) -> None:
        self.prize = str(row["prize"])
        self.witness = str(row["witness"])
        self.rumour = str(row["rumour"])
        self.news = str(row["news"])


class Agenda:
    """What one Organization wants with the prize."""

    def __init__(self, row: Row) -> None:
        self.name = str(row["name"]).lower()
        self.aim = str(row["aim"])
        self.won = str(row["won"])
        self.lost = str(row["lost"])


class Script:
    """A whole scene, written for one thread of a plot. `number` is its place in the sheet."""

    def __init__(self, number: int, row: Row, attributes: tuple[str, ...]) -> None:
        self.number = number
        self.thread = str(row["thread"])
        self.fits = str(row["fits"]).lower()
        self.port = str(row["port"])
        self.where = str(row["where"])
        self.when = str(row["when"])
        self.what = str(row["what"])
        self.goal = str(row["goal"])
        self.stakes = str(row["stakes"])
        self.attributes = [attributes.index(name) for name in words_in(row["attributes"])]
        self.climax = str(row["climax"])
        self.help = items_in(row["help"])
        self.hindrance = items_in(row["hindrance"])
        self.won = str(row["won"])
        self.lost = str(row["lost"])
        self.statuses = words_in(row["statuses"])

    def is_behind(self, setting: dict[str, str]) -> bool:
        """Whether the setting has its complication, or else both its place and its goal."""
        if shows_through(self.what, setting["what"]):
            return True
        is_same_place = self.borrows_its_place() or shows_through(self.where, setting["where"])
        return is_same_place and shows_through(self.goal, setting["goal"])

    def deeds_for(self, is_framer: bool) -> list[str]:
        """What the first supporters of a side do."""
        return self.help if is_framer else self.hindrance

    def borrows_its_place(self) -> bool:
        return self.where.startswith("{")


class Line:
    def __init__(self, row: Row, attributes: tuple[str, ...]) -> None:
        self.fits = words_in(row["fits"])
        self.attributes = [attributes.index(name) for name in words_in(row["attributes"])]
        self.text = str(row["text"])

    def suits(self, subject: str) -> bool:
        """Whether one of its words begins a word of `subject`, which is in lower case."""
        for word in self.fits:
            if subject.startswith(word) or f" {word}" in subject:
                return True
        return False

    def calls_for(self, attributes: list[int]) -> bool:
        for at in attributes:
            if at in self.attributes:
                return True
        return False


class Stock:
    """With `prompts_come_first`, only scenes that borrow their place are offered."""

    def __init__(
        self, content: Content, attributes: tuple[str, ...], prompts_come_first: bool
    ) -> None:
        self.prompts_come_first = prompts_come_first
        self.affairs = [Affair(row) for row in content["affairs"]]
        self.agendas = [Agenda(row) for row in content["agendas"]]
        self.scripts = [Script(at, row, attributes) for at, row in enumerate(content["scenes"])]
        self.by_thread: dict[str, list[Script]] = {thread: [] for thread in THREADS}
        for script in self.scripts:
            if script.borrows_its_place() or not prompts_come_first:
                self.by_thread[script.thread].append(script)
        self.lines: dict[str, list[Line]] = {}
        for row in content["lines"]:
            self.lines.setdefault(str(row["kind"]), []).append(Line(row, attributes))

    def has_affairs(self) -> bool:
        return bool(self.by_thread[FIND_PRIZE])

    def script(self, number: int) -> Script | None:
        return self.scripts[number] if 0 <= number < len(self.scripts) else None

    def thread_of(self, number: int) -> str:
        """'' for a scene that had no script."""
        script = self.script(number)
        return "" if script is None else script.thread
