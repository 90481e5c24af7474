"""Warnings about prompts, and the print kit's sheets."""

from backroom.core.data import JsonObject
from backroom.core.hooks.designer import Designer

from ..content_check import warnings_about_stock
from ..state.board import Board
from ..state.config import ATTRIBUTES, LEADER_SPREAD, SUPPORTING_SPREAD


class MilesDesigner(Designer[Board]):
    def warnings(self, world: Board) -> list[str]:
        config = world.config
        needed = {
            "organization": config.players,
            "name": config.players * (1 + config.supporting_characters),
        }
        too_few = [
            f"prompts: With fewer than {count} of the kind {kind}, suggestions will repeat."
            for kind, count in needed.items()
            if len(config.prompts[kind]) < count
        ]
        return too_few + warnings_about_stock(config)

    def kit_size(self, world: Board, view: JsonObject | None) -> int:
        """The debts and statuses to fill in, which alone grow with the story."""
        if view is None:
            return 0
        characters = [it for each in view["organizations"] for it in each["characters"]]
        return len(view["debts"]) + sum(len(it["statuses"]) for it in characters)

    def kit(self, world: Board, view: JsonObject | None) -> JsonObject:
        config = world.config
        return {
            "attributes": [name.title() for name in ATTRIBUTES],
            "spreads": [
                ", ".join(map(str, spread)) for spread in (LEADER_SPREAD, SUPPORTING_SPREAD)
            ],
            "end_condition": config.end_condition,
            "has_debts": not config.is_duel,
            "sheets": [_sheet(view, seat) for seat in range(config.players)],
        }


def _sheet(view: JsonObject | None, seat: int) -> JsonObject:
    if view is None:
        return {"name": "", "assets": [], "characters": [], "victories": 0, "owes": [], "owed": []}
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
