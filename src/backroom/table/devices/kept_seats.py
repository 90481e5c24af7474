"""The server's copy of a device's seats and usual name. Use these functions from a thread."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass

import sqlalchemy as sa
from pydantic import TypeAdapter

from backroom.table.devices.device import Device
from backroom.table.devices.replies import DeviceMemory, KeptSeat
from backroom.table.errors import Damaged, NotSeated
from backroom.table.seating import Attendance, Seat, Visitor, hashed, identify
from backroom.table.storage.database import upsert
from backroom.table.storage.rows import decoding
from backroom.table.storage.schema import device_seats, devices, seats, states
from backroom.table.storage.store import Store

_ATTENDANCE = TypeAdapter(Attendance)


@dataclass(frozen=True)
class _Seating:
    seats: list[Seat]
    attendance: Attendance

    def visitor(self, token: str) -> Visitor | None:
        try:
            return identify(self.seats, self.attendance, token)
        except NotSeated:
            return None

    def has_known(self, token: str) -> bool:
        ended = {*self.attendance.past_stand_ins, *self.attendance.ended_tokens}
        return self.visitor(token) is not None or hashed(token) in ended


def recall(store: Store, device: Device) -> DeviceMemory:
    """Each seat has its present number. One that was freed or revoked is no longer held.

    One at a table that is damaged or missing stays held, since a restore may bring that back.
    """
    its_own = device_seats.c.device_id == device.id
    with store.reading() as connection:
        rows = connection.execute(device_seats.select().where(its_own)).all()
        name = connection.scalar(sa.select(devices.c.name).where(devices.c.id == device.id))
    seatings = _readable_seatings(store, {row.table_id for row in rows})
    kept: list[KeptSeat] = []
    for row in rows:
        token = device.cipher.decrypt(row.encrypted_token).decode()
        visitor = seatings[row.table_id].visitor(token) if row.table_id in seatings else None
        kept.append(
            {
                "table": row.table_id,
                "token": token,
                "seat": row.seat if visitor is None or visitor.seat is None else visitor.seat,
                "is_held": row.is_held and (visitor is not None or row.table_id not in seatings),
                "changed_at": row.changed_at,
            }
        )
    return {"is_recognised": True, "seats": kept, "name": name or ""}


def keep_seats(store: Store, device: Device, changes: list[KeptSeat]) -> None:
    """A token that its table has never known is ignored, and so is a change that comes late."""
    already = sa.select(device_seats.c.table_id, device_seats.c.token_hash).where(
        device_seats.c.device_id == device.id
    )
    seatings = _readable_seatings(store, {change["table"] for change in changes})
    with store.reading() as connection:
        kept = {(row.table_id, row.token_hash) for row in connection.execute(already)}
    rows = {
        key: _row(device, change)
        for change in changes
        if (key := (change["table"], hashed(change["token"]))) in kept
        or (change["table"] in seatings and seatings[change["table"]].has_known(change["token"]))
    }
    if not rows:
        return
    with store.writing() as connection:
        insert = upsert(connection, device_seats)
        unless_late = insert.on_conflict_do_update(
            index_elements=device_seats.primary_key,
            set_={name: insert.excluded[name] for name in ("seat", "is_held", "changed_at")},
            where=insert.excluded.changed_at > device_seats.c.changed_at,
        )
        # In one order, so that two tabs' transactions cannot wait for each other.
        connection.execute(unless_late, [rows[key] for key in sorted(rows)])


def keep_name(store: Store, device: Device, name: str) -> None:
    with store.writing() as connection:
        insert = upsert(connection, devices).values(id=device.id, name=name)
        connection.execute(
            insert.on_conflict_do_update(index_elements=devices.primary_key, set_={"name": name})
        )


def _row(device: Device, kept: KeptSeat) -> dict[str, object]:
    return {
        "device_id": device.id,
        "table_id": kept["table"],
        "token_hash": hashed(kept["token"]),
        "encrypted_token": device.cipher.encrypt(kept["token"].encode()).decode(),
        "seat": kept["seat"],
        "is_held": kept["is_held"],
        "changed_at": kept["changed_at"],
    }


def _readable_seatings(store: Store, ids: set[str]) -> dict[str, _Seating]:
    """A table at which damage hides who sits there is left out."""
    with suppress(Damaged), decoding(), store.reading() as connection:
        return _seatings(connection, ids)
    seatings: dict[str, _Seating] = {}
    for table_id in ids:
        with suppress(Damaged), decoding(), store.reading() as connection:
            seatings |= _seatings(connection, {table_id})
    return seatings


def _seatings(connection: sa.Connection, ids: set[str]) -> dict[str, _Seating]:
    """Who sits at each of those tables, without loading its game."""
    seated: dict[str, list[Seat]] = defaultdict(list)
    in_order = seats.select().where(seats.c.table_id.in_(ids)).order_by(seats.c.seat)
    for row in connection.execute(in_order):
        seated[row.table_id].append(Seat(row.kind, row.name, row.token_hash))
    query = sa.select(states.c.table_id, states.c.attendance).where(states.c.table_id.in_(ids))
    return {
        table_id: _Seating(seated[table_id], _ATTENDANCE.validate_python(attendance or {}))
        for table_id, attendance in connection.execute(query)
    }
