"""The options, prompts and stock of one game, in the form in which the rules read them."""

from typing import Final

from backroom.core.content import Content
from backroom.core.options import Options

from .story.stock import Stock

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

KINDS_OF_PROMPT: Final[tuple[str, ...]] = (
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


class Prompt:
    def __init__(self, text: str, port: str, fits: str) -> None:
        self.text = text
        self.port = port or "both"
        self.fits = fits


class Config:
    """Shared by every position of a game, and never changed. `options.py` explains each number."""

    def __init__(
        self,
        players: int,
        options: Options,
        content: Content,
        rules_version: int,
        prompts_come_first: bool,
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
        self.tied_vote_is_by_lot = options["tied_vote"] == "by_lot"
        self.assets = int(options["assets"])
        self.supporting_characters = int(options["supporting_characters"])
        self.target_points = int(options["target_points"])
        self.points_per_ally = int(options["points_per_ally"])
        self.asset_points = int(options["asset_points"])
        self.highest_attribute = int(options["highest_attribute"])
        self.epilogue_minutes = int(options["epilogue_minutes"])

        self.prompts: dict[str, list[Prompt]] = {kind: [] for kind in KINDS_OF_PROMPT}
        for row in content["prompts"]:
            prompt = Prompt(str(row["text"]), str(row["port"]), str(row["fits"]))
            self.prompts[str(row["kind"])].append(prompt)
        self.statuses = {it.text.lower(): it.text for it in self.prompts["status"]}
        """By their wording in lower case."""
        self.stock = Stock(content, ATTRIBUTES, prompts_come_first)

    def most_scene_points(self) -> int:
        from_assets = self.assets_per_scene * self.asset_points
        as_target = self.target_points + self.points_per_ally * (self.players - DUEL)
        return _ATTRIBUTES_IN_A_SCENE * self.highest_attribute + from_assets + as_target
