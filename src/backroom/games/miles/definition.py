"""The game's entry point."""

from pathlib import Path

from backroom.core.definition import AS_WRITTEN, GameDefinition, Preset
from backroom.core.presentation import RULEBOOK

from .bots.policy import MilesPolicy
from .lab.encoding import MilesEncoding
from .lab.study import STUDY
from .options import OPTIONS
from .position import MilesRuleset
from .present.chronicle import AS_PDF, as_html, as_markdown
from .present.tutorial import TUTORIAL
from .present.written_words import written_words
from .print.designer import MilesDesigner
from .sheets import SHEETS
from .state.config import STREAMS

DEFINITION = GameDefinition(
    name="miles",
    title="20.6 Miles",
    summary=(
        "Spies, smugglers and constables on either side of the Strait of Dover, in Napoleon's day. "
        "Frame scenes for each other, call in debts, and betray them. There is no game master."
    ),
    credit=(
        "Entry 15145 in the third stage of the Threeforged RPG Design Challenge. "
        "The prompts, plots and stock scenes are Backroom's own."
    ),
    min_players=2,
    max_players=5,
    rules_version=2,
    streams=STREAMS,
    build=MilesRuleset,
    options=OPTIONS,
    sheets=(*SHEETS, RULEBOOK),
    presets=(
        AS_WRITTEN,
        Preset(
            "revised",
            "Revised",
            "Our own edition. The Target has a real chance, above all against Allies, and a story "
            "for two lasts longer.",
            {
                "target_points": 3,
                "points_per_ally": 3,
                "supporting_characters": 2,
                "double_agent": "always_accrues",
                "end_condition": 5,
                "status_ending": "after_two_rounds",
                "tied_vote": "by_lot",
            },
        ),
        Preset("long", "Long game", "Twice as many Victories.", {"end_condition": "long"}),
    ),
    designer=MilesDesigner(),
    study=STUDY,
    encoding=MilesEncoding,
    tutorial=TUTORIAL,
    policy=MilesPolicy(Path(__file__).parent / "bots" / "win_model.json"),
    folder=Path(__file__).parent,
    strikable_inputs=("narrate", "say"),
    written_words=written_words,
    exports={"chronicle.md": as_markdown, "chronicle.html": as_html},
    typeset_exports={"chronicle.pdf": AS_PDF},
)
