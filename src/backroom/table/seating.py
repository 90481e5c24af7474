"""Who sits where and under what name, who stands in for whom, and what each token proves."""

import hashlib
import secrets
import unicodedata
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Annotated, NamedTuple

from pydantic import Field

from backroom.table.errors import NotFound, NotSeated

HUMAN = "human"
_TOKEN_BYTES = 24
_LONGEST_NAME = 24
_ENDED_TOKENS_KEPT = 32
_REVOKED = "This seat has a new private link. The old one no longer opens it."
_UNPRINTABLE_CATEGORIES = {"Cc", "Cs", "Zl", "Zp"}


def is_blank(text: str) -> bool:
    return all(it.isspace() or unicodedata.category(it) == "Cf" for it in text)


def tidy_text(text: str, what: str) -> str:
    tidy = " ".join(text.split())
    if is_blank(tidy):
        raise ValueError(f"{what} cannot be empty")
    if {unicodedata.category(character) for character in tidy} & _UNPRINTABLE_CATEGORIES:
        raise ValueError(f"{what} cannot hold control characters")
    return tidy


def tidy_name(name: str) -> str:
    tidy = tidy_text(name, "a name")
    if len(tidy) > _LONGEST_NAME:
        raise ValueError(f"a name needs 1 to {_LONGEST_NAME} characters")
    return tidy


def numbered_name(name: str, seat: int) -> str:
    """For the second player of one name. It is shortened, if need be, to stay a valid name."""
    number = f" ({seat + 1})"
    return name[: _LONGEST_NAME - len(number)].rstrip() + number


def new_token() -> str:
    return secrets.token_urlsafe(_TOKEN_BYTES)


def hashed(token: str) -> str:
    """A token is random and long, so it needs no salt."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


@dataclass(frozen=True)
class Seat:
    """`kind` is "human" or a bot's name. A seat that nobody has taken yet has no `name`."""

    kind: str
    name: str | None = None
    token_hash: str | None = None

    def is_held_by(self, token_hash: str) -> bool:
        return self.token_hash is not None and secrets.compare_digest(self.token_hash, token_hash)


@dataclass(frozen=True)
class Proposal:
    """A proposal that `stand_in` should play an absent player's seat."""

    id: int
    seat: int
    stand_in: Seat
    opened_at: float
    agreed: tuple[int, ...] = ()
    answer_by: float | None = None
    """Set once the table has agreed, if the player's page is open: they have until then."""


@dataclass(frozen=True)
class DeletionRequest:
    """A request to delete the table. It knows people by token, since a lobby renumbers seats."""

    id: int
    agreed: tuple[str, ...]
    """The hashes of their tokens. The first is that of the player who asked."""


@dataclass(frozen=True)
class Lobby:
    """What is settled before play starts."""

    host: int | None = None
    """As of the last change. `host_of` says who it is now."""
    waits_for_host: bool = False
    awaited: tuple[int, ...] = ()
    """Seats that are kept for the players of an earlier table, who have yet to come."""
    lineup: int = 0
    """Counts changes of who sits where, so that a request meant for an earlier one is refused."""
    is_fork: bool = False
    deals_at_start: bool = False
    """Whether the set-up that can be read in the lobby is replaced as play starts."""


class Person(NamedTuple):
    seat: int
    name: str
    token: str


class Opening(NamedTuple):
    """Who sits down as a table opens. Requests with the same `nonce` open the same table."""

    people: list[Person]
    waits_for_host: bool
    nonce: str | None


@dataclass(frozen=True)
class EndedToken:
    """Why a token no longer works, in words for its holder, and whose secrets it has shown."""

    reason: str
    seat_seen: int | None = None


@dataclass(frozen=True)
class Revocation:
    """One token takes another's place at every table, as a rematch or a fork may have kept it."""

    old_hash: str
    new_hash: str


@dataclass(frozen=True)
class Attendance:
    """What changes about the seats during play. Times are in seconds since 1970."""

    awaited_since: dict[int, float] = field(default_factory=dict)
    last_moves: dict[int, int] = field(default_factory=dict)
    last_moves_of_stand_ins: dict[int, int] = field(default_factory=dict)
    nonces: dict[int, tuple[str, ...]] = field(default_factory=dict)
    """The ids of each seat's latest requests, so that one that is sent again is ignored."""
    stand_ins: dict[int, Seat] = field(default_factory=dict)
    past_stand_ins: dict[str, int] = field(default_factory=dict)
    """The seat whose secrets each former stand-in has seen, by the hash of their token."""
    proposal: Annotated[Proposal | None, Field(alias="motion")] = None  # its name in the database
    lobby: Lobby = Lobby()
    ended_tokens: dict[str, EndedToken] = field(default_factory=dict)
    """The latest few, by hash."""
    deletion: DeletionRequest | None = None
    deletion_nonces: tuple[str, ...] = ()
    """Those of the latest requests, so that one that is sent again does not open another."""

    def with_token_ended(
        self, holder: Seat, reason: str, seat_seen: int | None = None
    ) -> "Attendance":
        if holder.token_hash is None:
            return self
        ended = [*self.ended_tokens.items(), (holder.token_hash, EndedToken(reason, seat_seen))]
        return replace(self, ended_tokens=dict(ended[-_ENDED_TOKENS_KEPT:]))

    def with_token_revoked(self, token_hash: str, seat: int) -> "Attendance":
        """If that token agreed to delete the table, the request ends: it may have been stolen."""
        ended = self.with_token_ended(Seat(HUMAN, token_hash=token_hash), _REVOKED, seat)
        has_agreed = self.deletion is not None and token_hash in self.deletion.agreed
        return replace(ended, deletion=None) if has_agreed else ended

    def without_proposal(self, reason: str) -> "Attendance":
        """A newcomer who made it is given the `reason`."""
        if self.proposal is None:
            return self
        return replace(self.with_token_ended(self.proposal.stand_in, reason), proposal=None)


@dataclass(frozen=True)
class Visitor:
    """Whoever makes a request. A spectator has no seat."""

    seat: int | None = None
    is_stand_in: bool = False
    is_replaced: bool = False
    """The seat is theirs, but a stand-in has it until they take it back."""

    def seated(self) -> int:
        if self.seat is None:
            raise NotSeated("Only a player may do that. Send your seat's token as a Bearer token.")
        return self.seat


def identify(seats: list[Seat], attendance: Attendance, token: str | None) -> Visitor:
    """A newcomer whose offer is still being voted on is a spectator."""
    if token is None:
        return Visitor()
    token_hash = hashed(token)
    for number, seat in enumerate(seats):
        if seat.is_held_by(token_hash):
            return Visitor(number, is_replaced=number in attendance.stand_ins)
    for number, stand_in in attendance.stand_ins.items():
        if stand_in.is_held_by(token_hash):
            return Visitor(number, is_stand_in=True)
    if attendance.proposal is not None and attendance.proposal.stand_in.is_held_by(token_hash):
        return Visitor()
    if token_hash in attendance.ended_tokens:
        raise NotSeated(attendance.ended_tokens[token_hash].reason)
    raise NotSeated("That token holds no seat at this table.")


def check_seat_number(seats: list[Seat], number: int) -> None:
    if not 0 <= number < len(seats):
        raise NotFound(f"There is no seat {number}. Seats count from 0 to {len(seats) - 1}.")


def seat_held_by(seats: list[Seat], token: str) -> int | None:
    token_hash = hashed(token)
    return next((number for number, seat in enumerate(seats) if seat.is_held_by(token_hash)), None)


def owners(seats: list[Seat]) -> dict[str, int]:
    """The seat of each person who has one, whoever plays it now, by the hash of their token."""
    return {seat.token_hash: number for number, seat in enumerate(seats) if seat.token_hash}


def has_started(seats: list[Seat], lobby: Lobby) -> bool:
    return is_full(seats, lobby) and not lobby.waits_for_host


def is_full(seats: list[Seat], lobby: Lobby) -> bool:
    return all(seat.name is not None for seat in seats) and not lobby.awaited


def host_of(seats: list[Seat], lobby: Lobby) -> int | None:
    """The first person to sit down. When they leave, it is the one in the first seat."""
    here = [n for n, seat in enumerate(seats) if seat.token_hash and n not in lobby.awaited]
    return lobby.host if lobby.host in here else next(iter(here), None)


def with_person(seats: list[Seat], number: int, name: str, token_hash: str | None) -> list[Seat]:
    """The seats with a person in one of them, under a name that no other has."""
    before, after = seats[:number], seats[number + 1 :]
    if any(other.name == name for other in before + after):
        name = numbered_name(name, number)
    return [*before, Seat(HUMAN, name, token_hash), *after]


def named_seats(kinds: list[str]) -> list[Seat]:
    """Bots are named as bots, and numbered if there are several."""
    several = len([kind for kind in kinds if kind != HUMAN]) > 1
    names = (f"Bot {number}" if several else "Bot" for number in count(1))
    return [Seat(HUMAN) if kind == HUMAN else Seat(kind, next(names)) for kind in kinds]
