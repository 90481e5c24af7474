"""The options, profiles and map of one game, in the form in which the rules read them."""

from typing import Final

from backroom.core.content import Column, Content, Row, Sheet, fault_at, raise_faults
from backroom.core.errors import SetupError, quote
from backroom.core.options import Options

from ..geometry.docks import read_docks
from ..geometry.docks_check import broken_rules, can_cross
from ..geometry.shapes import FAR
from ..geometry.sizes import RADIUS_BY_SIZE
from ..options import BASIC_CREW, BASIC_NOISE_MOVE, BASIC_POINTS, FEWEST_LARGER_POINTS

STREAMS: Final = ("bag", "spotting", "watch_move", "patrol", "stones", "saves", "redeploy")
BAG: Final = 0
SPOTTING: Final = 1
WATCH_MOVE: Final = 2
PATROL: Final = 3
STONES: Final = 4
SAVES: Final = 5
REDEPLOY: Final = 6
D6: Final = 6

_POINTS_PER_CREW: Final = BASIC_POINTS // BASIC_CREW

PROFILES_SHEET: Final = Sheet(
    "profiles",
    "The models that a force may use.",
    [
        Column("name", "The profile's name.", required=True),
        Column("points", "What one model costs.", required=True, low=5, high=70),
        Column("movement", "Inches in a normal move.", required=True, low=3, high=18),
        Column("attack", "Stones that it casts in a fight.", required=True, low=0, high=6),
        Column("support", "Stones that it lends to a friend.", required=True, low=0, high=6),
        Column("toughness", "What it must roll to save: 5 for 5+.", required=True, low=2, high=6),
        Column("size", "Its base.", required=True, choices=tuple(RADIUS_BY_SIZE)),
        Column("hook", "The reach of its Hook, if it has one.", high=6),
    ],
)


class Profile:
    def __init__(self, row: Row) -> None:
        self.name = str(row["name"])
        self.points = int(row["points"])
        self.movement = float(row["movement"])
        self.attack = int(row["attack"])
        self.support = int(row["support"])
        self.toughness = int(row["toughness"])
        self.radius = RADIUS_BY_SIZE[str(row["size"])]
        self.hook = float(row["hook"])


class Config:
    """Shared by every position of a game, and never changed. `options.py` explains each number."""

    def __init__(
        self, players: int, options: Options, content: Content, rules_version: int
    ) -> None:
        self.players = players
        self.rules_version = rules_version
        self.coracles = int(options["coracles"])
        self.docks = read_docks(content["docks"])
        self.ground = self.docks.ground
        self.profiles = [Profile(row) for row in content["profiles"]]
        self.points = int(options["points"])
        self.crew = int(options["crew"])
        costs = [profile.points for profile in self.profiles]
        self.is_by_points = self.points != BASIC_POINTS or costs != [_POINTS_PER_CREW]
        cost = costs[0] if len(costs) == 1 else _POINTS_PER_CREW
        usual_crew = self.points // cost if self.is_by_points else self.crew
        self.deliveries = int(options["deliveries"]) or (usual_crew + 1) // 2

        self.watch_acts_once = options["watch_acts"] == "once_a_turn"
        self.chain = options["chain"] == "on"
        self.abilities = options["abilities"] == "on"
        self.crew_fights = options["crew_fights"] == "on"
        self.acts_while_engaged = (
            rules_version >= 2 and options["engaged_actions"] == "standing_still"
        )
        self.starts_beached = options["coracle_start"] == "beached"
        self.max_turns = int(options["max_turns"])
        self.initiative_counters = int(options["initiative_counters"])
        self.combat_counters = int(options["combat_counters"])
        self.friend_range = float(options["friend_range"])
        self.starting_contraband = int(options["starting_contraband"])
        self.carrying_limit = int(options["carrying_limit"])
        self.spotting_range = float(options["spotting_range"])
        self.spotting_dice = int(options["spotting_dice"])
        self.pursuit_range = float(options["pursuit_range"])
        self.watch_die = int(options["watch_die"])
        self.most_stones = int(options["most_stones"])
        self.talk_stones = int(options["talk_stones"])
        self.watch_talk_erac = int(options["watch_talk_erac"])
        self.watch_talk_oran = int(options["watch_talk_oran"])
        self.release_move = float(options["release_move"])
        self.noise_move = float(options["noise_move"])
        self.noise_is_a_dash = self.noise_move > BASIC_NOISE_MOVE
        self.hide_dice = int(options["hide_dice"])
        limit = options["spotted_move"]
        self.spotted_move = float(limit) if isinstance(limit, int) else FAR
        self.hide_move = float(options["hide_move"])
        self.walk_move = float(options["walk_move"])
        self.stash_move = float(options["stash_move"])
        self.throw_range = float(options["throw_range"])
        self.diversion_move = float(options["diversion_move"])
        self.diversion_range = float(options["diversion_range"])
        self.diversion_alarm = float(options["diversion_alarm"])
        self.whistle_move = float(options["whistle_move"])
        self.whistle_range = float(options["whistle_range"])
        self.coracle_wariness = float(options["coracle_wariness"])
        self.haul_alone = float(options["haul_alone"])
        self.haul_together = float(options["haul_together"])

        erac, oran = [int(count) for count in str(options["watch_instinct"]).split(",")]
        self.watch_oran = oran
        watch: Row = {"name": "City Watch", "points": 0, "movement": 0, "size": "small", "hook": 0}
        watch["attack"] = erac + oran
        watch["support"] = options["watch_support"]
        watch["toughness"] = options["watch_toughness"]
        self.watch_profile = Profile(watch)

        self._check_forces()
        raise_faults(broken_rules(self.docks, self.coracles))
        problem = "is too wide to get to the quay."
        faults = [
            fault_at("profiles", place, "size", f"The base of {quote(profile.name)} {problem}")
            for place, profile in enumerate(self.profiles)
            if not can_cross(self.docks, profile.radius)
        ]
        raise_faults(faults)

    def largest_cast(self) -> int:
        """Of stones, in a fight or a talk. A Nonchalant Walk gives a talk one more."""
        return max(self.most_stones, self.talk_stones + 1)

    def _check_forces(self) -> None:
        if BASIC_POINTS < self.points < FEWEST_LARGER_POINTS:
            raise SetupError(f"Option points must be 40, or from 50 to 70, not {self.points}.")
        if self.is_by_points and self.crew != BASIC_CREW:
            raise SetupError("Option crew is for the basic forces. These are chosen by points.")
        if self.starting_contraband > self.carrying_limit:
            raise SetupError("Option starting_contraband cannot be more than carrying_limit.")
        names = [profile.name for profile in self.profiles]
        faults = [
            fault_at("profiles", place, "name", f"Two profiles are named {quote(name)}.")
            for place, name in enumerate(names)
            if name in names[:place]
        ]
        if not any(profile.points <= self.points for profile in self.profiles):
            faults.append(f"profiles: At least one must cost no more than {self.points} points.")
        raise_faults(faults)
