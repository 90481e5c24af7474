"""Which devices want notices, and what has been told already. Use it from a thread."""

import time
from collections import defaultdict
from dataclasses import fields

import sqlalchemy as sa

from backroom.table.devices.device import Device
from backroom.table.devices.web_push import Recipient, new_key_pair
from backroom.table.errors import Conflict
from backroom.table.storage.database import insert_if_new, upsert
from backroom.table.storage.schema import device_seats, notices, push_keys, push_subscriptions
from backroom.table.storage.store import Store

_MOST_RECIPIENTS_OF_A_SEAT = 8
_here = device_seats.alias()
_IS_FORGOTTEN_HERE = sa.exists().where(
    _here.c.device_id == device_seats.c.device_id,
    _here.c.token_hash == device_seats.c.token_hash,
    _here.c.table_id == sa.bindparam("id"),
    ~_here.c.is_held,
)
_RECIPIENTS = (
    sa.select(device_seats.c.token_hash, push_subscriptions, push_keys.c.private_key)
    .distinct()
    .join_from(
        device_seats, push_subscriptions, device_seats.c.device_id == push_subscriptions.c.device_id
    )
    .join(push_keys, push_keys.c.public_key == push_subscriptions.c.public_key)
    .where(device_seats.c.token_hash.in_(sa.bindparam("hashes", expanding=True)))
    .where(device_seats.c.is_held, ~_IS_FORGOTTEN_HERE)
    .order_by(push_subscriptions.c.renewed_at.desc())
)
_SUBSCRIBED = (
    sa.select(device_seats.c.token_hash)
    .join(push_subscriptions, device_seats.c.device_id == push_subscriptions.c.device_id)
    .where(device_seats.c.token_hash.in_(sa.bindparam("hashes", expanding=True)))
)


class Subscriptions:
    def __init__(self, store: Store) -> None:
        self._store = store

    def public_key(self) -> str:
        """It is made on first use. If two processes each make one, both keys work."""
        with self._store.reading() as connection:
            stored: str | None = connection.scalar(sa.select(sa.func.min(push_keys.c.public_key)))
        if stored is not None:
            return stored
        public, private = new_key_pair()
        with self._store.writing() as connection:
            connection.execute(push_keys.insert().values(public_key=public, private_key=private))
        return public

    def add(self, device: Device, endpoint: str, *, public_key: str, **details: str) -> None:
        """An endpoint that is already known now belongs to this device."""
        with self._store.reading() as connection:
            known = set(connection.scalars(sa.select(push_keys.c.public_key)))
        if public_key not in known:
            raise Conflict("That subscription was made for another server. Turn notices on again.")
        row = {
            "device_id": device.id,
            "public_key": public_key,
            "renewed_at": time.time(),
        } | details
        with self._store.writing() as connection:
            insert = upsert(connection, push_subscriptions).values(endpoint=endpoint, **row)
            connection.execute(insert.on_conflict_do_update(index_elements=["endpoint"], set_=row))

    def remove(self, endpoint: str) -> None:
        with self._store.writing() as connection:
            connection.execute(
                push_subscriptions.delete().where(push_subscriptions.c.endpoint == endpoint)
            )

    def subscribed_among(self, token_hashes: list[str]) -> set[str]:
        """Those that may have `recipients`."""
        with self._store.reading() as connection:
            return set(connection.scalars(_SUBSCRIBED, {"hashes": token_hashes}))

    def recipients(self, table_id: str, token_hashes: list[str]) -> dict[str, list[Recipient]]:
        """By token. A device may hold it from an earlier table, and not know of this rematch."""
        found: dict[str, list[Recipient]] = defaultdict(list)
        with self._store.reading() as connection:
            for row in connection.execute(_RECIPIENTS, {"id": table_id, "hashes": token_hashes}):
                values = [getattr(row, each.name) for each in fields(Recipient)]
                found[row.token_hash].append(Recipient(*values))
        return {key: latest[:_MOST_RECIPIENTS_OF_A_SEAT] for key, latest in found.items()}

    def mark_told(self, table_id: str, token_hash: str, occasion: str) -> bool:
        """Returns whether it is news. Of all the processes that ask, only one hears that it is."""
        row = {"table_id": table_id, "token_hash": token_hash, "occasion": occasion}
        with self._store.writing() as connection:
            insert = insert_if_new(connection, notices).values(row).returning(notices.c.occasion)
            return connection.scalar(insert) is not None
