"""The sockets that are open at one table, and the order in which they hear of a change."""

from collections import Counter
from typing import Protocol

from backroom.table.live.giving_way import call_after_giving_way

_WOKEN_AT_ONCE = 8
"""In one turn of the event loop. Sending to so many takes well under a millisecond."""


class Subscriber(Protocol):
    def wake(self) -> None:
        """There may be something to send."""


class Audience:
    """Arriving and leaving cost the same in any crowd, unless they change who is present."""

    def __init__(self) -> None:
        self._players: dict[Subscriber, int] = {}
        self._spectators: set[Subscriber] = set()
        self._sockets_by_seat: Counter[int] = Counter()
        self._elsewhere: frozenset[int] = frozenset()
        self._players_to_wake: list[Subscriber] = []
        self._spectators_to_wake: list[Subscriber] = []
        self._spectators_are_behind = False
        self._is_waking = False

    def __len__(self) -> int:
        return len(self._players) + len(self._spectators)

    @property
    def present_here(self) -> list[int]:
        return sorted(self._sockets_by_seat)

    def present(self) -> set[int]:
        """The seats that have a page open, in any process."""
        return {*self._elsewhere, *self._sockets_by_seat}

    def note_present_elsewhere(self, seats: frozenset[int]) -> None:
        if seats != self._elsewhere:
            before = self.present()
            self._elsewhere = seats
            self._announce_unless_present(before)

    def admit(self, subscriber: Subscriber, seat: int | None) -> None:
        """Also for one that is here already, and now has another seat."""
        before = self.present()
        self._forget(subscriber)
        if seat is None:
            self._spectators.add(subscriber)
        else:
            self._players[subscriber] = seat
            self._sockets_by_seat[seat] += 1
        self._announce_unless_present(before)

    def remove(self, subscriber: Subscriber) -> None:
        before = self.present()
        self._forget(subscriber)
        self._announce_unless_present(before)

    def _forget(self, subscriber: Subscriber) -> None:
        self._spectators.discard(subscriber)
        if (seat := self._players.pop(subscriber, None)) is not None:
            self._sockets_by_seat -= Counter([seat])

    def _announce_unless_present(self, seats: set[int]) -> None:
        if self.present() != seats:
            self.announce()

    def announce(self, mover: int | None = None) -> None:
        """Wake the other players, then the `mover`, and then the spectators."""
        players = self._players
        self._players_to_wake = sorted(players, key=lambda each: players[each] != mover)
        self._spectators_are_behind = True
        if not self._is_waking:
            self._wake_a_few()

    def _wake_a_few(self) -> None:
        """Other tables have their turn before the next few."""
        self._is_waking = False
        for _ in range(_WOKEN_AT_ONCE):
            if (subscriber := self._next_to_wake()) is None:
                return
            subscriber.wake()
        self._is_waking = True
        call_after_giving_way(self._wake_a_few)

    def _next_to_wake(self) -> Subscriber | None:
        """One round of the spectators ends before the next begins, so quick moves starve nobody."""
        if self._players_to_wake:
            return self._players_to_wake.pop()
        if self._spectators_are_behind and not self._spectators_to_wake:
            self._spectators_to_wake = list(self._spectators)
            self._spectators_are_behind = False
        return self._spectators_to_wake.pop() if self._spectators_to_wake else None
