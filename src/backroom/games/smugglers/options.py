"""The rulings' switches and the scenario's numbers. Distances are in inches."""

from typing import Final

from backroom.core.options import ON_OFF, Option

DESIGNED_MAPS: Final[tuple[str, ...]] = ("eel_quay", "the_ropewalk", "customs_yard")
AUTOMATIC: Final = "automatic"
GENERATED: Final = "generated"
NO_LIMIT: Final = "no_limit"
BASIC_POINTS: Final = 40
FEWEST_LARGER_POINTS: Final = 50
BASIC_CREW: Final = 4
BASIC_NOISE_MOVE: Final = 6
USUAL_LAST_TURN: Final = 40
"""It is there to stop simulations, and is no rule for people."""

OPTIONS: Final[tuple[Option, ...]] = (
    Option(
        "map",
        AUTOMATIC,
        "The docks. Automatic is Eel Quay, or generated on a wider table.",
        choices=(AUTOMATIC, *DESIGNED_MAPS, GENERATED),
    ),
    Option("map_seed", 1, "Which generated docks.", low=0, high=999_999_999),
    Option("width_feet", 3, "The table's width. Each extra foot adds a Watch.", low=3, high=6),
    Option("coracles", 1, "Coracles on the river.", low=1, high=3),
    Option("crew", BASIC_CREW, "Smugglers in each crew, at 40 points.", low=3, high=7),
    Option("points", BASIC_POINTS, "The size of a force: 40, or 50 to 70.", low=40, high=70),
    Option("deliveries", 0, "Deliveries that win. 0 is half the crew, rounded up.", low=0, high=7),
    Option(
        "watch_acts",
        "each_combat_phase",
        "Whether the Watch acts in every Combat Phase, or only in the last of a turn.",
        choices=("each_combat_phase", "once_a_turn"),
    ),
    Option("chain", "on", "A model that a friend activates may activate another.", choices=ON_OFF),
    Option(
        "watch_instinct",
        "2,1",
        "The Erac and Oran that a Watch casts in a fight.",
        choices=("2,1", "1,2", "3,0"),
    ),
    Option("abilities", "off", "Whether the crew may use Hook.", choices=("off", "on")),
    Option("crew_fights", "on", "Rival crews engage and may fight each other.", choices=ON_OFF),
    Option(
        "coracle_start",
        "afloat",
        "A beached Coracle takes nothing until it has been whistled for.",
        choices=("afloat", "beached"),
    ),
    Option(
        "max_turns",
        USUAL_LAST_TURN,
        "Stop the game, unfinished, after this many turns. 0, a table's default, plays on.",
        low=0,
        high=10_000,
        table_default=0,
    ),
    Option("initiative_counters", 4, "Each player's counters in the bag.", low=1, high=8),
    Option(
        "combat_counters", 2, "Combat Counters in the bag. The last ends the turn.", low=1, high=4
    ),
    Option("friend_range", 3, "How far away a model can activate a friend.", low=0, high=12),
    Option("starting_contraband", 1, "Contraband that each smuggler starts with.", low=1, high=4),
    Option("carrying_limit", 2, "Contraband that a model can carry.", low=1, high=4),
    Option("spotting_range", 12, "How near the Watch a smuggler is checked.", low=0, high=36),
    Option("spotting_dice", 2, "Dice in a check, before modifiers.", low=1, high=5),
    Option(
        "pursuit_range", 12, "How near a spotted smuggler the Watch gives chase.", low=0, high=36
    ),
    Option("watch_die", 6, "Sides of the die for the Watch's move.", low=2, high=12),
    Option("watch_support", 1, "Stones that a Watch lends to another.", low=0, high=3),
    Option("watch_toughness", 4, "What a Watch must roll to save.", low=2, high=6),
    Option("most_stones", 6, "The most stones that a side casts in a fight.", low=3, high=10),
    Option("talk_stones", 3, "Stones that a smuggler casts when talking.", low=1, high=5),
    Option("watch_talk_erac", 1, "Erac that the Watch casts against talk.", low=0, high=3),
    Option("watch_talk_oran", 1, "Oran that the Watch casts against talk.", low=0, high=3),
    Option("release_move", 1, "How far a smuggler who is let go may step.", low=1, high=6),
    Option("noise_move", BASIC_NOISE_MOVE, "The move of Make Some Noise.", low=0, high=12),
    Option("hide_move", 3, "The move of Hide.", low=0, high=12),
    Option("hide_dice", 1, "Dice that a Hidden marker takes from a check.", low=1, high=3),
    Option(
        "spotted_move",
        NO_LIMIT,
        "Our own: the furthest that a Spotted smuggler may move.",
        choices=(NO_LIMIT,),
        low=1,
        high=6,
    ),
    Option("walk_move", 3, "The move of Nonchalant Walk.", low=0, high=12),
    Option("stash_move", 6, "The move of Stash the Goods.", low=0, high=12),
    Option("throw_range", 3, "How far Contraband can be thrown.", low=2, high=12),
    Option("diversion_move", 6, "How far a Diversion moves a Patrol Marker.", low=1, high=18),
    Option("diversion_range", 12, "How near the smuggler that marker must end.", low=1, high=36),
    Option(
        "diversion_alarm",
        0,
        "Our own: smugglers this near a diverted marker lose Hidden and are Spotted. 0 is none.",
        low=0,
        high=6,
    ),
    Option("whistle_move", 3, "How far a Whistle moves the Coracle.", low=1, high=12),
    Option("whistle_range", 3, "How near the water a smuggler must be to Whistle.", low=0, high=36),
    Option("coracle_wariness", 9, "How near a Watch the Coracle will not go.", low=0, high=18),
    Option("haul_alone", 3, "How far one small model hauls the Coracle.", low=1, high=12),
    Option("haul_together", 6, "How far two, or one larger, haul it.", low=1, high=12),
    Option(
        "engaged_actions",
        "standing_still",
        "Whether an engaged smuggler may take any special action standing still, or only the two "
        "that are cautious.",
        choices=("standing_still", "cautious_only"),
        since=2,
    ),
)
