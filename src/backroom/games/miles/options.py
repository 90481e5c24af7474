"""The rulings' switches and the rulebook's numbers."""

from typing import Final

from backroom.core.options import Option

OPTIONS: Final[tuple[Option, ...]] = (
    Option(
        "end_condition",
        "short",
        "Victories that end the game: short is one for each player, and long two.",
        choices=("short", "long"),
        low=1,
        high=50,
    ),
    Option("assets_per_scene", 1, "Assets that a player may tag in one scene.", low=1, high=2),
    Option(
        "double_agent",
        "chooses",
        "A double agent who could repay a debt or be owed one may choose, or is always owed.",
        choices=("chooses", "always_accrues"),
    ),
    Option(
        "rescue_debt",
        "adds",
        "The big debt for backing a Leader with a Status adds to the rest, or replaces it.",
        choices=("adds", "replaces"),
    ),
    Option(
        "status_ending",
        "as_written",
        "Whether Statuses can end the game after one round of scenes, or only after two.",
        choices=("as_written", "after_two_rounds"),
    ),
    Option(
        "duel_rewards",
        "per_scene",
        "With two players, whether a Victory is won by a scene or by each Contest.",
        choices=("per_scene", "per_contest"),
    ),
    Option(
        "tied_vote",
        "earliest_seat",
        "Who frames first if the vote for that is tied.",
        choices=("earliest_seat", "by_lot"),
    ),
    Option("assets", 2, "Assets that each Organization has.", low=1, high=4),
    Option("supporting_characters", 3, "The most supporting characters.", low=0, high=5),
    Option("target_points", 1, "The Target's extra Scene Points.", low=0, high=5),
    Option(
        "points_per_ally",
        0,
        "Our own: more Scene Points for the Target, for each Ally whom the Framer calls in.",
        low=0,
        high=5,
    ),
    Option("asset_points", 1, "Scene Points for tagging an Asset.", low=1, high=5),
    Option("highest_attribute", 4, "How high an Attribute can be raised.", low=4, high=9),
    Option(
        "epilogue_minutes", 3, "How long an epilogue should take. It only advises.", low=1, high=10
    ),
)
