"""What a seat can see: everything, but for another's stones before they are cast."""

from backroom.core.data import NOBODY, JsonObject

from ..geometry import paths
from ..geometry.sizes import MEDIUM, TINY
from ..rules.no_trouble import NoTrouble
from ..rules.talking import Recast, StepAway, TalkToWatch
from ..rules.watch import quarry_of, way_of
from ..state.board import COMBAT_COUNTER, Board
from ..state.config import Config, Profile
from ..state.pieces import UNCHOSEN, Model, Side, Talk
from .forecast import chance_spotted, seen_by


def reference_for(config: Config) -> JsonObject:
    return {
        "docks": config.docks.to_json(),
        "token_radius": TINY,
        "coracle_radius": MEDIUM,
        "profiles": [_profile(profile) for profile in config.profiles],
        "watch_profile": _profile(config.watch_profile),
    }


def _profile(profile: Profile) -> JsonObject:
    return {
        "name": profile.name,
        "points": profile.points,
        "movement": profile.movement,
        "attack": profile.attack,
        "support": profile.support,
        "toughness": profile.toughness,
        "hook": profile.hook,
    }


def view_for(board: Board, seat: int) -> JsonObject:
    is_talking = board.step in (TalkToWatch.NAME, Recast.NAME, NoTrouble.NAME, StepAway.NAME)
    return {
        "seat": None if seat == NOBODY else seat,
        "turn": board.turn,
        "phase": "over" if board.result is not None else board.phase,
        "step": None if board.result is not None else board.step,
        "bag": _counters(sorted(board.bag)),
        "drawn": _counters(board.drawn),
        "deliveries_needed": board.deliveries_needed(),
        "delivered": list(board.delivered),
        "smugglers": [_smuggler(board, model) for model in board.models if not model.is_watch()],
        "watch": [_watch(board, model) for model in board.models if model.is_watch()],
        "markers": paths.to_json(board.markers),
        "contraband": paths.to_json(board.loose_contraband),
        "coracles": [
            {"at": it.centre.to_json(), "beached": it.is_beached} for it in board.coracles
        ],
        "activated": [board.models[index].name() for index in board.activated],
        "talker": board.models[board.talker].name() if is_talking else None,
        "talk": None if board.talk is None else _talk(board, board.talk),
        "latest_casts": [cast.to_json() for cast in board.latest_casts],
        "fight": [_side(board, side, seat) for side in board.fight],
    }


def _talk(board: Board, talk: Talk) -> JsonObject:
    names = [board.models[index].name() for index in (board.talker, talk.watch)]
    return {"models": names, "casts": [talk.own.to_json(), talk.against.to_json()]}


def _counters(counters: list[int]) -> list[int | None]:
    """An Initiative Counter is its seat, and a Combat Counter is None."""
    return [None if counter == COMBAT_COUNTER else counter for counter in counters]


def _model(board: Board, model: Model) -> JsonObject:
    return {
        "name": model.name(),
        "at": None if model.base is None else model.base.centre.to_json(),
        "radius": model.radius,
        "removed": model.is_removed,
        "engaged_with": [enemy.name() for enemy in board.engaged_with(model)],
    }


def _smuggler(board: Board, model: Model) -> JsonObject:
    base = model.base
    markers = {
        "spotted": model.spotted,
        "hidden": model.hidden,
        "nonchalant": model.nonchalant,
        "no_trouble": model.no_trouble,
    }
    chance = 0.0
    if base is not None and not model.no_trouble:
        chance = chance_spotted(board, base, model.hidden, model.spotted)
    return {
        **_model(board, model),
        "seat": model.seat,
        "profile": model.profile.name,
        "contraband": model.contraband,
        "markers": [name for name, is_held in markers.items() if is_held],
        "has_activated": model.has_activated,
        "chance_spotted": chance,
        "seen_by": [] if base is None else seen_by(board, base.centre),
    }


def _watch(board: Board, watch: Model) -> JsonObject:
    """`route` is the way that it would go if it moved now."""
    quarry = None if watch.base is None else quarry_of(board, watch)
    return {
        **_model(board, watch),
        "heading_for": watch.heading_for + 1,
        "pursuing": None if quarry is None else quarry.name(),
        "route": paths.rounded(way_of(board, watch)),
    }


def _side(board: Board, side: Side, seat: int) -> JsonObject:
    model = board.models[side.model]
    is_known = side.erac != UNCHOSEN and (model.is_watch() or model.seat == seat)
    return {
        "model": model.name(),
        "supporters": [board.models[index].name() for index in side.supporters],
        "stones": side.stones,
        "has_chosen": side.erac != UNCHOSEN,
        "erac": side.erac if is_known else None,
    }
