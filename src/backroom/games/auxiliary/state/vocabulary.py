"""The words of a sentence: when it applies, whom it affects, and what it counts.

What a sentence does is one of the effects in `rules/effects`.
"""

from typing import Final

Names = tuple[str, ...]

# What a sentence can belong to. The first six are the roles of cards.
ITEM: Final = "item"
TACTIC: Final = "tactic"
MISSION: Final = "mission"
INFLUENCE: Final = "influence"
ENEMY: Final = "enemy"
CRACKDOWN: Final = "crackdown"
FACTION: Final = "faction"
LOCATION: Final = "location"

# Moments
KEPT: Final = "kept"
ROLL_FAILS: Final = "roll_fails"
ALWAYS: Final = "always"
GAME_BEGINS: Final = "game_begins"
TURN_BEGINS: Final = "turn_begins"
RECRUITED: Final = "recruited"
PROPAGANDA_HEARD: Final = "propaganda_heard"
RECONNOITRED: Final = "reconnoitred"
MISSION_BEGINS: Final = "mission_begins"
HIT: Final = "hit"
MISSION_COMPLETED: Final = "mission_completed"
MISSION_FAILED: Final = "mission_failed"
MISSION_ABANDONED: Final = "mission_abandoned"
RED_LINE_CROSSED: Final = "red_line_crossed"


class Moment:
    """`lead` opens a sentence, and has {at} where a location or a type of enemy may be named."""

    def __init__(self, roles: Names, lead: str, help: str) -> None:
        self.roles = roles
        self.lead = lead
        self.help = help


_ON_A_MISSION: Final[Names] = (FACTION, LOCATION, MISSION)
MOMENTS: Final[dict[str, Moment]] = {
    KEPT: Moment((INFLUENCE,), "", "An influence card is kept, and so played."),
    ROLL_FAILS: Moment(
        (ITEM, TACTIC), "on a failed roll{at}", "An item or a tactic is played on a failed roll."
    ),
    ALWAYS: Moment((FACTION, LOCATION), "", "It holds for the whole game."),
    GAME_BEGINS: Moment((FACTION,), "as the game begins", "Before the first turn."),
    TURN_BEGINS: Moment((FACTION,), "as each turn begins", "Before any cell is placed."),
    RECRUITED: Moment((FACTION,), "after you act at Recruitment", "A cell acts at Recruitment."),
    PROPAGANDA_HEARD: Moment(
        (FACTION,), "when your propaganda is heard", "The propaganda die shows a cell's number."
    ),
    RECONNOITRED: Moment(
        (FACTION, LOCATION), "when you reconnoitre safely{at}", "Reconnaissance earns a marker."
    ),
    MISSION_BEGINS: Moment(
        (TACTIC, *_ON_A_MISSION),
        "as a mission begins{at}",
        "Before the first enemy. A tactic is played then.",
    ),
    HIT: Moment((*_ON_A_MISSION, ENEMY), "when you take a hit{at}", "A cell is wounded or lost."),
    MISSION_COMPLETED: Moment(
        _ON_A_MISSION, "when you complete a mission{at}", "After its influence is paid."
    ),
    MISSION_FAILED: Moment(_ON_A_MISSION, "when you fail a mission{at}", "Its last cell is lost."),
    MISSION_ABANDONED: Moment(
        _ON_A_MISSION, "when you abandon a mission{at}", "Its cells have got out."
    ),
    RED_LINE_CROSSED: Moment(
        (CRACKDOWN, FACTION), "after each crackdown", "A crackdown card is drawn."
    ),
}
USUAL_MOMENTS: Final[dict[str, str]] = {
    INFLUENCE: KEPT,
    ITEM: ROLL_FAILS,
    TACTIC: ROLL_FAILS,
    MISSION: MISSION_COMPLETED,
    ENEMY: HIT,
    CRACKDOWN: RED_LINE_CROSSED,
    FACTION: ALWAYS,
    LOCATION: ALWAYS,
}
"""For a sentence that names none."""
MISSION_ENDS: Final[Names] = (MISSION_COMPLETED, MISSION_FAILED, MISSION_ABANDONED)
FACING_AN_ENEMY: Final[Names] = (ROLL_FAILS, HIT)
AT_A_LOCATION: Final[Names] = (RECONNOITRED, MISSION_BEGINS, *FACING_AN_ENEMY, *MISSION_ENDS)

# Whom
YOU: Final = "you"
RIVALS: Final = "rivals"
RIVALS_AHEAD: Final = "rivals_ahead"
RIVALS_BEHIND: Final = "rivals_behind"
ALL_FACTIONS: Final = "everyone"
WHOM: Final[dict[str, str]] = {
    YOU: "you",
    RIVALS: "each rival",
    RIVALS_AHEAD: "each faction ahead of you",
    RIVALS_BEHIND: "each faction behind you",
    ALL_FACTIONS: "each faction",
}

# Counts. Anyone at the table can take each of them, so no sentence gives away a secret.
ACTIVE_CELLS: Final = "active_cells"
SLEEPERS: Final = "sleepers"
COMPLETED_MISSIONS: Final = "completed_missions"
MARKERS: Final = "markers"
ITEMS: Final = "items"
TACTICS: Final = "tactics"
MISSIONS_IN_HAND: Final = "missions_in_hand"
FACTIONS_AHEAD: Final = "factions_ahead"
WOUNDED_CELLS: Final = "wounded_cells"
ENEMIES_PASSED: Final = "enemies_passed"


class Count:
    """`one` and `many` follow "you have". `each` follows "for each", and may hold {you_have}."""

    def __init__(self, one: str, many: str, each: str) -> None:
        self.one = one
        self.many = many
        self.each = each


COUNTS: Final[dict[str, Count]] = {
    ACTIVE_CELLS: Count("active cell", "active cells", "active cell {you_have}"),
    SLEEPERS: Count("sleeper", "sleepers", "sleeper {you_have}"),
    COMPLETED_MISSIONS: Count(
        "completed mission", "completed missions", "mission {you_have} completed"
    ),
    MARKERS: Count("marker", "markers", "marker {you_have}"),
    ITEMS: Count("item in hand", "items in hand", "item {you_have} in hand"),
    TACTICS: Count("tactic in hand", "tactics in hand", "tactic {you_have} in hand"),
    MISSIONS_IN_HAND: Count("mission in hand", "missions in hand", "mission {you_have} in hand"),
    FACTIONS_AHEAD: Count("rival ahead", "rivals ahead", "rival that {you_have} ahead"),
    WOUNDED_CELLS: Count(
        "wounded cell on the mission", "wounded cells on the mission", "wounded cell on the mission"
    ),
    ENEMIES_PASSED: Count("enemy passed", "enemies passed", "enemy that {you_have} passed"),
}
COUNTS_OF_A_MISSION: Final[Names] = (WOUNDED_CELLS, ENEMIES_PASSED)
LARGEST_AMOUNT: Final = 99
"""No sentence does more at once, whatever it counts."""

# What a modifier changes
UNMODIFIED: Final = 0
ENEMY_NUMBERS: Final = 1
MISSION_STRENGTH: Final = 2
CARDS_DRAWN: Final = 3
CLOSURE: Final = 4
