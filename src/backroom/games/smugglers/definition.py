"""The game's entry point."""

from collections.abc import Callable
from pathlib import Path

from backroom.core.content import Content
from backroom.core.definition import AS_WRITTEN, GameDefinition, Preset
from backroom.core.errors import SetupError
from backroom.core.options import Options
from backroom.core.presentation import RULEBOOK

from .bots.policy import SmugglersPolicy
from .geometry.docks import DOCKS_SHEET, NARROWEST_FEET
from .geometry.docks_generator import generate_docks
from .lab.encoding import SmugglersEncoding
from .lab.odds import QUESTIONS
from .lab.study import STUDY
from .options import AUTOMATIC, DESIGNED_MAPS, GENERATED, OPTIONS
from .position import SmugglersRuleset
from .present.tutorial import TUTORIAL
from .print.designer import SmugglersDesigner
from .state.config import PROFILES_SHEET, STREAMS

_FOLDER = Path(__file__).parent


def _chosen_docks(options: Options, read_folder: Callable[[Path], Content]) -> Content:
    name, feet = str(options["map"]), int(options["width_feet"])
    if name == AUTOMATIC:
        name = DESIGNED_MAPS[0] if feet == NARROWEST_FEET else GENERATED
    if name == GENERATED:
        return {"docks": generate_docks(feet, int(options["map_seed"]), int(options["coracles"]))}
    if feet != NARROWEST_FEET:
        raise SetupError(
            f"The map {name} is {NARROWEST_FEET} feet wide. A wider one must be generated."
        )
    return read_folder(_FOLDER / "content" / name)


DEFINITION = GameDefinition(
    name="smugglers",
    title="Smugglers",
    summary=(
        "Slip your crew through the crowded docks, past the City Watch and your rivals, and be the "
        "first to get the goods aboard the Coracle. Played in free inches, with no grid."
    ),
    credit=(
        "A playtest scenario by Mike Thorp for his World of Twilight. "
        "The core rules are Backroom's reconstruction, and the maps are its own."
    ),
    min_players=2,
    max_players=6,
    rules_version=2,
    streams=STREAMS,
    build=SmugglersRuleset,
    options=OPTIONS,
    sheets=(PROFILES_SHEET, DOCKS_SHEET, RULEBOOK),
    content_for_options=_chosen_docks,
    presets=(
        AS_WRITTEN,
        Preset(
            "revised",
            "Revised",
            "Our own edition. Being Spotted slows you, a noisy dash or a Diversion can catch the "
            "leader, and a Whistle carries further.",
            {
                "spotted_move": 3,
                "spotting_dice": 3,
                "hide_dice": 3,
                "hide_move": 5,
                "noise_move": 10,
                "diversion_alarm": 2,
                "throw_range": 5,
                "whistle_range": 18,
                "whistle_move": 6,
            },
        ),
        Preset(
            "larger_forces",
            "Larger forces",
            "60 points each, from Riverfolk Crew and three profiles of our own invention.",
            {"points": 60},
            _FOLDER / "content" / "larger_forces",
            group="Forces",
        ),
        Preset(
            "wide_table",
            "Wide table",
            "For four to six players: five feet of docks, five of the Watch and two Coracles.",
            {"width_feet": 5, "coracles": 2},
            group="Table width",
        ),
    ),
    designer=SmugglersDesigner(),
    study=STUDY,
    encoding=SmugglersEncoding,
    tutorial=TUTORIAL,
    policy=SmugglersPolicy(_FOLDER / "bots" / "win_model.json"),
    odds=QUESTIONS,
    folder=_FOLDER,
)
