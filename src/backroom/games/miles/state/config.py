"""The options and prompts of one game, in the form in which the rules read them."""

from typing import Final

from backroom.core.content import Column, Content, Sheet, fault_at, raise_faults
from backroom.core.options import Options

from .death import means_killed

STREAMS: Final[tuple[str, ...]] = ("coin", "prompts")
COIN: Final = 0
PROMPTS: Final = 1

ATTRIBUTES: Final[tuple[str, ...]] = (
    "fitness",
    "stealth",
    "network",
    "presentation",
    "cleverness",
    "intuition",
)
LEADER_SPREAD: Final[list[int]] = [4, 3, 2, 1, 1, 1]
SUPPORTING_SPREAD: Final[list[int]] = [3, 2, 1, 1, 1, 0]
PORTS: Final[tuple[str, ...]] = ("dover", "calais", "both")
DUEL: Final = 2
"""The number of players for which there are bids, and no debts."""

_ATTRIBUTES_IN_A_SCENE: Final = 2

LONGEST_NAME: Final = 80
LONGEST_LINE: Final = 300
LONGEST_PASSAGE: Final = 4000
LONGEST_IN_A_SETTING: Final = {
    "where": LONGEST_LINE,
    "when": LONGEST_LINE,
    "what": 2 * LONGEST_LINE,
    "goal": LONGEST_LINE,
}

_KINDS: Final[tuple[str, ...]] = (
    "organization",
    "name",
    "alias",
    "role",
    "descriptor",
    "asset",
    "place",
    "time",
    "goal",
    "complication",
    "stakes",
    "status",
    "reason",
)
_KINDS_OF_LINE: Final = ("place", "time", "goal", "complication", "stakes", "reason")

PROMPTS_SHEET: Final = Sheet(
    "prompts",
    "Period material for suggestions and for the bots.",
    [
        Column("kind", "What it suggests.", required=True, choices=_KINDS),
        Column("text", "The suggestion.", required=True),
        Column("port", "Where an Asset or a place is.", choices=PORTS),
        Column("fits", "For a Status, places where it lets a character appear, joined by ;."),
    ],
)


class Prompt:
    def __init__(self, text: str, port: str, fits: str) -> None:
        self.text = text
        self.port = port or "both"
        self.fits = fits


class Config:
    """Shared by every position of a game, and never changed. `options.py` explains each number."""

    def __init__(
        self, players: int, options: Options, content: Content, rules_version: int
    ) -> None:
        self.players = players
        self.rules_version = rules_version
        self.seats_from = [
            [(first + offset) % players for offset in range(players)] for first in range(players)
        ]
        self.is_duel = players == DUEL
        by_name = {"short": players, "long": 2 * players}
        condition = options["end_condition"]
        self.end_condition = by_name[condition] if isinstance(condition, str) else condition
        self.assets_per_scene = int(options["assets_per_scene"])
        self.double_agent_chooses = options["double_agent"] == "chooses"
        self.rescue_debt_replaces = options["rescue_debt"] == "replaces"
        self.rounds_before_status_ending = 1 if options["status_ending"] == "as_written" else 2
        self.rewards_per_contest = options["duel_rewards"] == "per_contest"
        self.assets = int(options["assets"])
        self.supporting_characters = int(options["supporting_characters"])
        self.target_points = int(options["target_points"])
        self.asset_points = int(options["asset_points"])
        self.highest_attribute = int(options["highest_attribute"])
        self.epilogue_minutes = int(options["epilogue_minutes"])

        self.prompts: dict[str, list[Prompt]] = {kind: [] for kind in _KINDS}
        faults: list[str] = []
        for place, row in enumerate(content["prompts"]):
            kind, text = str(row["kind"]), str(row["text"])
            self.prompts[kind].append(Prompt(text, str(row["port"]), str(row["fits"])))
            if kind not in _KINDS_OF_LINE and len(text) > LONGEST_NAME:
                problem = f"A {kind} may have at most {LONGEST_NAME} characters."
                faults.append(fault_at("prompts", place, "text", problem))
            if kind == "status" and means_killed(text, rules_version):
                problem = "A Status cannot be that a character is killed."
                faults.append(fault_at("prompts", place, "text", problem))
        faults += [f"prompts: There is no {kind}." for kind in _KINDS if not self.prompts[kind]]
        raise_faults(faults)

    def most_scene_points(self) -> int:
        from_assets = self.assets_per_scene * self.asset_points
        return _ATTRIBUTES_IN_A_SCENE * self.highest_attribute + from_assets + self.target_points
