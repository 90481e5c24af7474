"""The sheets and tokens of the kit. `components.typ` draws them."""

from backroom.core.data import JsonObject
from backroom.core.hooks.designer import PAGE_SIZE, Component

from ..state.config import ATTRIBUTES, LEADER_SPREAD, SUPPORTING_SPREAD, Config

_TOKEN_SIZE = (19.0, 19.0)


def components_of(config: Config, view: JsonObject | None) -> list[Component]:
    """With a `view`, each player's sheets are filled in."""
    if view is None:
        blank = {"name": "", "assets": [], "characters": [], "victories": 0, "owes": [], "owed": []}
        sheets = _sheets(config, blank, config.players)
    else:
        filled = [_filled_in(view, seat) for seat in range(config.players)]
        sheets = [sheet for each in filled for sheet in _sheets(config, each, 1)]
    point, count = {"draw": "point"}, config.players * config.most_scene_points()
    group = "Scene Point tokens"
    points = Component("Scene Point", group, "token", _TOKEN_SIZE, point, None, count, group)
    return [*sheets, points]


def _sheets(config: Config, written: JsonObject, count: int) -> list[Component]:
    organization = {it: written[it] for it in ("name", "assets", "victories", "owes", "owed")} | {
        "draw": "organization",
        "end_condition": config.end_condition,
        "asset_count": config.assets,
        "has_debts": not config.is_duel,
    }
    characters = {
        "draw": "characters",
        "characters": written["characters"],
        "character_count": 1 + config.supporting_characters,
        "attributes": [name.title() for name in ATTRIBUTES],
        "spreads": [", ".join(map(str, it)) for it in (LEADER_SPREAD, SUPPORTING_SPREAD)],
    }
    return [
        Component(title, f"{title} sheets", "sheet", PAGE_SIZE, face, count=count)
        for title, face in [("Organization", organization), ("Characters", characters)]
    ]


def _filled_in(view: JsonObject, seat: int) -> JsonObject:
    organizations = view["organizations"]

    def debts(own_side: str, other_side: str) -> list[JsonObject]:
        return [
            {
                "who": organizations[debt[other_side]]["name"],
                "is_big": debt["is_big"],
                "reason": debt["reason"],
            }
            for debt in view["debts"]
            if debt[own_side] == seat
        ]

    return {
        **organizations[seat],
        "owes": debts("debtor", "creditor"),
        "owed": debts("creditor", "debtor"),
    }
