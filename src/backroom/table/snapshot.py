"""All that the server ever says about a game in progress, built from one seat's view."""

from backroom.core.data import JsonObject
from backroom.table.bot_seats import SECONDS_PER_BEAT
from backroom.table.room import Room


def snapshot(room: Room, seat: int | None, after: int | None) -> JsonObject:
    """The table as a seat or a spectator sees it, with the events of the moves past `after`.

    The cursor counts moves, which are public. A count of events would betray the private ones.
    """
    state = room.state
    outcome = state.outcome()
    is_playing = room.has_started and outcome is None
    decision = state.decision(seat) if is_playing and seat is not None else None
    side_inputs = state.side_inputs(seat) if is_playing and seat is not None else []
    tasks = state.tasks() if is_playing else {}
    return {
        "game": room.game.definition.name,
        "seats": [{"kind": held.kind, "name": held.name} for held in room.seats],
        "seat": seat,
        "started": room.has_started,
        "seconds_per_beat": SECONDS_PER_BEAT[room.pace],
        "moves": state.moves_made,
        "view": state.view(seat),
        "waiting_for": [{"seat": asked, "task": task} for asked, task in tasks.items()],
        "decision": None if decision is None else decision.to_json(),
        "side_inputs": [free.to_json() for free in side_inputs],
        "events": [] if after is None else _events(room, seat, after),
        "struck": sorted(room.struck),
        "outcome": None if outcome is None else outcome.to_json(),
        "rematch": room.rematch_id,
    }


def _events(room: Room, seat: int | None, after: int) -> list[JsonObject]:
    return [
        {"move": entry.number, **event.to_json()}
        for entry in room.history[after + 1 :]
        for event in entry.events_for(seat)
    ]
