"""A game's history: one entry for the set-up, then one for each move."""

import re
from typing import Any, Final

from backroom.core.chance import ChanceResult
from backroom.core.data import EVERYONE, JsonObject
from backroom.core.errors import RecordError
from backroom.core.events import Event
from backroom.core.fields import is_kind, read_field

STRUCK: Final = "[struck]"
"""What is left of a passage. Other words leave a numbered mark, so that no two names collide."""
STRUCK_MARK: Final = r"\[struck(?: \d+)?\]"

# The actions that every game has. No game's own may begin with this mark.
UNDO: Final = "!undo"
RESIGN: Final = "!resign"


class Entry:
    """A move and all that came of it. The set-up is number 0, by `NOBODY`. It never changes."""

    def __init__(
        self,
        number: int,
        seat: int,
        action: str,
        value: Any,
        chance: list[ChanceResult],
        events: list[Event],
    ) -> None:
        self.number = number
        self.seat = seat
        self.action = action
        self.value = value
        self.chance = chance
        self.events = events

    def __reduce__(self) -> tuple[Any, ...]:
        return Entry, (self.number, self.seat, self.action, self.value, self.chance, self.events)

    def events_for(self, seat: int | None) -> list[Event]:
        """The events that a seat, or for None a spectator, may be told."""
        return [event for event in self.events if event.is_for(seat)]

    def struck(self) -> "Entry":
        """The same move with its text erased. It still replays, since wording is not compared."""
        events = [
            Event(
                event.kind,
                [self.seat, ": ", STRUCK],
                event.data,
                audience=event.audience,
            )
            for event in self.events
        ]
        return Entry(self.number, self.seat, self.action, STRUCK, self.chance, events)

    def to_json(self) -> JsonObject:
        return {
            "seat": self.seat,
            "action": self.action,
            "value": self.value,
            "chance": [_result_to_json(result) for result in self.chance],
            "events": [event.to_json() for event in self.events],
        }


def is_struck(text: str) -> bool:
    """Whether nothing is left of a text but a mark, such as "[struck]" or "[struck 2]"."""
    return re.fullmatch(STRUCK_MARK, text) is not None


def standing_entries(history: list[Entry]) -> list[Entry]:
    """The history without the moves that were taken back, and without the taking back."""
    undone = {entry.value for entry in history if entry.action == UNDO}
    return [entry for entry in history if entry.action != UNDO and entry.number not in undone]


def _result_to_json(result: ChanceResult) -> JsonObject:
    stored: JsonObject = {"stream": result.stream, "value": result.value}
    if result.seen_by != EVERYONE:
        stored["seen_by"] = result.seen_by
    return stored


def _read_result(stored: Any) -> ChanceResult:
    stream = read_field(stored, "stream", str)
    seen_by = read_field(stored, "seen_by", int) if "seen_by" in stored else EVERYONE
    return ChanceResult(stream, read_field(stored, "value", int), seen_by)


def _read_event(stored: Any, players: int) -> Event:
    words = read_field(stored, "words", list)
    audience = None if stored.get("audience") is None else read_field(stored, "audience", list)
    seats = [word for word in words if not isinstance(word, str)] + (audience or [])
    if not all(is_kind(seat, int) and 0 <= seat < players for seat in seats):
        raise RecordError("an event names a seat that is not at the table")
    return Event(
        read_field(stored, "kind", str),
        words,
        read_field(stored, "data", dict),
        audience=audience,
        beats=read_field(stored, "beats", int),
    )


def read_entry(number: int, stored: Any, players: int) -> Entry:
    """The reverse of `Entry.to_json`. Raises `RecordError` if it is damaged."""
    try:
        return Entry(
            number,
            read_field(stored, "seat", int),
            read_field(stored, "action", str),
            stored.get("value"),
            [_read_result(result) for result in read_field(stored, "chance", list)],
            [_read_event(event, players) for event in read_field(stored, "events", list)],
        )
    except RecordError as fault:
        raise RecordError(f"in move {number}, {fault}") from None
