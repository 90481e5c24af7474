"""The game's entry point."""

from pathlib import Path

from backroom.core.definition import AS_WRITTEN, GameDefinition, Preset

from .bots.policy import AuxiliaryPolicy
from .lab.encoding import AuxiliaryEncoding
from .lab.odds import QUESTIONS
from .lab.study import STUDY
from .options import OPTIONS
from .position import AuxiliaryRuleset
from .present.tutorial import TUTORIAL
from .print.designer import AuxiliaryDesigner
from .sheets import SHEETS
from .state.names import STREAMS

_FOLDER = Path(__file__).parent

DEFINITION = GameDefinition(
    name="auxiliary",
    title="The Auxiliary Units",
    summary=(
        "London, 1950, ten years occupied. Send your resistance cells to gather arms and secrets, "
        "risk them on missions, and be the faction that leads the rising."
    ),
    credit=(
        "From the draft rules that its designer posted at northofreality.blogspot.com in 2010. "
        "The cards, the track and the factions' names and powers are Backroom's own."
    ),
    min_players=2,
    max_players=4,
    rules_version=2,
    streams=STREAMS,
    build=AuxiliaryRuleset,
    options=OPTIONS,
    sheets=SHEETS,
    presets=(
        AS_WRITTEN,
        Preset(
            "short",
            "Short game",
            "Our own variant: two cells each to start with, and a track of half the length.",
            {"starting_cells": 2},
            _FOLDER / "content" / "short",
        ),
        Preset(
            "revised",
            "Revised",
            "Our own edition. Factions have powers, a mission is a gamble that you can back out "
            "of, and propaganda pays.",
            {
                "cards_per_mission": 1,
                "abandoned_mission": "kept",
                "propaganda_influence": 11,
                "cells": 4,
                "starting_cells": 3,
                "recruitment_spots": 3,
                "intelligence_spots": 3,
                "two_player_spots": 2,
            },
            _FOLDER / "content" / "revised",
        ),
    ),
    designer=AuxiliaryDesigner(),
    study=STUDY,
    encoding=AuxiliaryEncoding,
    tutorial=TUTORIAL,
    policy=AuxiliaryPolicy(_FOLDER / "bots" / "win_model.json"),
    odds=QUESTIONS,
    folder=_FOLDER,
)
