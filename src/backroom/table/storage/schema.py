"""The database's tables as the latest migration leaves them."""

import sqlalchemy as sa

metadata = sa.MetaData()


def _table_id() -> sa.Column[str]:
    return sa.Column("table_id", sa.String(32), sa.ForeignKey("tables.id"), primary_key=True)


# Cards and other sheets, compressed. Tables that have the same ones share a row.
contents = sa.Table(
    "contents",
    metadata,
    sa.Column("id", sa.String(64), primary_key=True),
    sa.Column("size", sa.Integer, nullable=False),
    sa.Column("data", sa.LargeBinary, nullable=False),
)
tables = sa.Table(
    "tables",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
    sa.Column("setup", sa.JSON, nullable=False),
    sa.Column("pace", sa.String(16), nullable=False),
    sa.Column("rematch_id", sa.String(32), index=True),
    sa.Column("absence_seconds", sa.Integer, nullable=False, server_default="600"),
    sa.Column("hints", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("one_vote_seats_a_newcomer", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("is_upload", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("forked_from", sa.String(32), index=True),
    sa.Column("forked_at", sa.Integer),
    sa.Column("content_id", sa.String(64), sa.ForeignKey("contents.id"), index=True),
    sa.Column("version_name", sa.Text, nullable=False, server_default=""),
    sa.Column("playtest_id", sa.String(32), index=True),
)
seats = sa.Table(
    "seats",
    metadata,
    _table_id(),
    sa.Column("seat", sa.Integer, primary_key=True),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("name", sa.Text),
    sa.Column("token_hash", sa.String(64), index=True),
)
packs = sa.Table(
    "packs",
    metadata,
    _table_id(),
    sa.Column("last_move", sa.Integer, primary_key=True),
    sa.Column("first_move", sa.Integer, nullable=False),
    sa.Column("size", sa.Integer, nullable=False),
    sa.Column("data", sa.LargeBinary, nullable=False),
)
notes = sa.Table(
    "notes",
    metadata,
    _table_id(),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("note", sa.JSON, nullable=False),
)
# What a move changes. A table exists only while it has this row, so a large table can be written
# in several transactions, with this row last, and deleted in several, with this row first.
states = sa.Table(
    "states",
    metadata,
    _table_id(),
    sa.Column("outcome", sa.JSON),
    sa.Column("attendance", sa.JSON),
    sa.Column("note_count", sa.Integer, nullable=False, server_default="0"),
    sa.Column("changed_at", sa.Double, nullable=False, server_default="0"),
    sa.Column("revision", sa.Integer, nullable=False, server_default="0"),
    sa.Column("edition", sa.String(32), nullable=False, server_default=""),
    sa.Column("strikes", sa.Integer, nullable=False, server_default="0"),
    sa.Column("moves", sa.Integer, nullable=False, server_default="0"),
    sa.Column("history_bytes", sa.Integer, nullable=False, server_default="0"),
    sa.Column("struck", sa.JSON),
    sa.Column("position", sa.LargeBinary),
)
# Tables that have been deleted, and whether all their rows have gone. A table that has been
# restored since has a state again, and its row here then means nothing.
deletions = sa.Table(
    "deletions",
    metadata,
    sa.Column("table_id", sa.String(32), primary_key=True),
    sa.Column("is_cleared", sa.Boolean, nullable=False, index=True),
)
# Who is connected to each running process. It is in no backup.
servers = sa.Table(
    "servers",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("seen_at", sa.Double, nullable=False),
    sa.Column("present", sa.JSON, nullable=False),
)
# The workshop's. A table copies what it needs, and never refers to one.
versions = sa.Table(
    "versions",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("game", sa.Text, nullable=False),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("saved_at", sa.Double, nullable=False),
    sa.Column("options", sa.JSON, nullable=False),
    sa.Column("content", sa.JSON, nullable=False),
    sa.Column("revision", sa.Integer, nullable=False, server_default="1"),
    sa.UniqueConstraint("game", "name"),
)
# What each version was before it was saved again.
earlier_saves = sa.Table(
    "earlier_saves",
    metadata,
    sa.Column("version_id", sa.String(32), primary_key=True),
    sa.Column("revision", sa.Integer, primary_key=True),
    sa.Column("saved_at", sa.Double, nullable=False),
    sa.Column("options", sa.JSON, nullable=False),
    sa.Column("content", sa.JSON, nullable=False),
)
# Cards' pictures, by their hashes. Versions and tables name them in their content.
pictures = sa.Table(
    "pictures",
    metadata,
    sa.Column("id", sa.String(64), primary_key=True),
    sa.Column("added_at", sa.Double, nullable=False),
    sa.Column("size", sa.Integer, nullable=False),
    sa.Column("data", sa.LargeBinary, nullable=False),
)
# The workshop's. They and their files are in no backup.
jobs = sa.Table(
    "jobs",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("game", sa.Text, nullable=False),
    sa.Column("started_at", sa.Double, nullable=False),
    sa.Column("order", sa.JSON, nullable=False),
    sa.Column("state", sa.String(16), nullable=False),
    sa.Column("status", sa.JSON, nullable=False),
    sa.Column("server_id", sa.String(32), nullable=False),
    sa.Column("seen_at", sa.Double, nullable=False),
    sa.Column("crashes", sa.Integer, nullable=False),
    sa.Column("is_closed", sa.Boolean, nullable=False),
    sa.Column("cures", sa.JSON, nullable=False),
    sa.Column("size", sa.BigInteger, nullable=False),
)
job_files = sa.Table(
    "job_files",
    metadata,
    sa.Column("job_id", sa.String(32), primary_key=True),
    sa.Column("name", sa.String(32), primary_key=True),
    sa.Column("piece", sa.Integer, primary_key=True),
    sa.Column("data", sa.LargeBinary, nullable=False),
)
# Each has its own copy of its version. A preset's has no content.
playtests = sa.Table(
    "playtests",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("game", sa.Text, nullable=False),
    sa.Column("version_id", sa.Text, nullable=False),
    sa.Column("revision", sa.Integer, nullable=False),
    sa.Column("title", sa.Text, nullable=False),
    sa.Column("options", sa.JSON, nullable=False),
    sa.Column("content", sa.Text),
    sa.Column("players", sa.JSON, nullable=False),
    sa.Column("questions", sa.JSON, nullable=False),
    sa.Column("is_open", sa.Boolean, nullable=False),
    sa.Column("opened_at", sa.Double, nullable=False),
    sa.UniqueConstraint("game", "version_id", "revision"),
)
# What players at a playtest's table have told the designer: each note, and each set of answers.
feedback = sa.Table(
    "feedback",
    metadata,
    _table_id(),
    sa.Column("seat", sa.Integer, primary_key=True),
    sa.Column("stand_in", sa.Integer, primary_key=True),  # which of the seat's; 0 is its owner
    sa.Column("id", sa.String(40), primary_key=True),
    sa.Column("sent_at", sa.Double, nullable=False),
    sa.Column("said", sa.JSON, nullable=False),
)
# How long people took over their moves, at a playtest's table.
timings = sa.Table(
    "timings",
    metadata,
    _table_id(),
    sa.Column("move", sa.Integer, primary_key=True),
    sa.Column("seat", sa.Integer, nullable=False),
    sa.Column("made_at", sa.Double, nullable=False),
    sa.Column("seconds", sa.Double, nullable=False),
    sa.Column("task", sa.Text, nullable=False),
    sa.Column("is_resignation", sa.Boolean, nullable=False),
)
# A device is a browser, known by the hash of the secret in its cookie.
devices = sa.Table(
    "devices",
    metadata,
    sa.Column("id", sa.String(64), primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
)
# Each token is encrypted with a key that only the device's secret gives.
device_seats = sa.Table(
    "device_seats",
    metadata,
    sa.Column("device_id", sa.String(64), primary_key=True),
    sa.Column("table_id", sa.String(32), primary_key=True, index=True),
    sa.Column("token_hash", sa.String(64), primary_key=True, index=True),
    sa.Column("encrypted_token", sa.Text, nullable=False),
    sa.Column("seat", sa.Integer, nullable=False),
    sa.Column("is_held", sa.Boolean, nullable=False),
    sa.Column("changed_at", sa.Double, nullable=False),
)
# A subscription works only with the key that it was made for, so a restore adds its own keys.
push_keys = sa.Table(
    "push_keys",
    metadata,
    sa.Column("public_key", sa.String(128), primary_key=True),
    sa.Column("private_key", sa.Text, nullable=False),
)
push_subscriptions = sa.Table(
    "push_subscriptions",
    metadata,
    sa.Column("endpoint", sa.Text, primary_key=True),
    sa.Column("device_id", sa.String(64), nullable=False, index=True),
    sa.Column("p256dh", sa.Text, nullable=False),
    sa.Column("auth", sa.Text, nullable=False),
    sa.Column("public_key", sa.String(128), nullable=False),
    sa.Column("contact", sa.Text, nullable=False),
    sa.Column("renewed_at", sa.Double, nullable=False),
)
# What each player has been told by a notice, or has seen for themselves. It is in no backup.
notices = sa.Table(
    "notices",
    metadata,
    sa.Column("table_id", sa.String(32), primary_key=True),
    sa.Column("token_hash", sa.String(64), primary_key=True),
    sa.Column("occasion", sa.String(64), primary_key=True),
)
