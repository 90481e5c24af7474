"""The rulings' switches and the rulebook's numbers."""

from typing import Final

from backroom.core.options import ON_OFF, Option

USUAL_LAST_TURN: Final = 200
"""It is there to stop simulations, and is no rule for people."""

OPTIONS: Final[tuple[Option, ...]] = (
    Option(
        "one_location",
        "on",
        "All of a faction's special operations in one turn go to one location.",
        choices=ON_OFF,
    ),
    Option(
        "joint_mission",
        "share_hits",
        "Two cells on a mission share its hits, or also keep the best of two dice.",
        choices=("share_hits", "best_of_two"),
    ),
    Option(
        "wounded_victor",
        "sleeps",
        "What becomes of a wounded cell that completes its mission.",
        choices=("sleeps", "recovers"),
    ),
    Option(
        "prerequisites",
        "kept_if_unused",
        "What becomes of a mission's prerequisite items after a success.",
        choices=("kept_if_unused", "consumed"),
    ),
    Option(
        "abandoned_mission",
        "discarded",
        "Our own, if kept: an abandoned mission and its unused prerequisites go back to the hand.",
        choices=("discarded", "kept"),
    ),
    Option(
        "cards_per_mission",
        "no_limit",
        "Our own: the most items and tactics that may be played on failed rolls in one mission.",
        choices=("no_limit",),
        low=1,
        high=6,
    ),
    Option("recon_value", 2, "How far a reconnaissance marker lowers a roll.", low=1, high=5),
    Option(
        "start_player",
        "first_seat",
        "Who holds the start player marker on the first turn.",
        choices=("first_seat", "random"),
    ),
    Option(
        "max_turns",
        USUAL_LAST_TURN,
        "Stop the game, unfinished, after this many turns. 0, a table's default, plays on.",
        low=0,
        high=10_000,
        table_default=0,
    ),
    Option("cells", 5, "Cell tokens that each faction owns.", low=1, high=8),
    Option("starting_cells", 1, "Cells that each faction starts with active.", low=1, high=8),
    Option(
        "starting_sleepers",
        0,
        "Our own: cells that each faction starts with asleep.",
        low=0,
        high=4,
    ),
    Option(
        "head_start",
        0,
        "Our own: influence to start with, for each faction that goes before yours.",
        low=0,
        high=6,
    ),
    Option("recruitment_spots", 2, "Spots at Recruitment.", low=1, high=4),
    Option("procurement_spots", 1, "Spots at Procurement.", low=1, high=4),
    Option("intelligence_spots", 2, "Spots at Intelligence.", low=1, high=4),
    Option("training_spots", 1, "Spots at Training.", low=1, high=4),
    Option(
        "two_player_spots",
        1,
        "Spots that are open at Recruitment and at Intelligence with two players.",
        low=1,
        high=2,
    ),
    Option("propaganda_spots", 6, "Spots at Propaganda, and sides of its die.", low=2, high=12),
    Option("location_spots", 2, "Spots at each location whose row gives no number.", low=1, high=2),
    Option(
        "cards_drawn", 3, "Cards drawn at Procurement, Intelligence or Training.", low=1, high=6
    ),
    Option("cards_kept", 1, "How many of those cards are kept.", low=1, high=3),
    Option("propaganda_influence", 3, "Influence for successful propaganda.", low=0, high=20),
    Option("propaganda_steps", 1, "Track steps for successful propaganda.", low=0, high=5),
    Option("mission_die", 20, "Sides of the die for missions and reconnaissance.", low=12, high=30),
    Option("recon_number", 19, "Reconnaissance must roll below this.", low=2, high=31),
    Option("end_bonus", 3, "Influence for bringing the track to zero.", low=0, high=20),
)
