"""What the game offers a designer."""

from backroom.core.content import fault_at
from backroom.core.data import JsonObject
from backroom.core.hooks.designer import BotGames, Component, Designer, Supply, dice

from ..geometry.docks import INCHES_PER_FOOT
from ..options import USUAL_LAST_TURN
from ..state.board import Board
from ..state.config import D6
from .components import components_of, most_in_a_force
from .drawings import diagram_of
from .examples import examples_on

_MOST_EXTRA_DICE = 2
"""In a spotting check: one for being Spotted, and one for being in sight."""


class SmugglersDesigner(Designer[Board]):
    def warnings(self, world: Board) -> list[str]:
        config = world.config
        problem = f"No force of {config.points} points can afford"
        return [
            fault_at("profiles", place, "points", f"{problem} {profile.name}.")
            for place, profile in enumerate(config.profiles)
            if profile.points > config.points
        ]

    def kit_size(self, world: Board, view: JsonObject | None) -> int:
        """The crews' bases. The options and the map's own limits bound the rest."""
        config = world.config
        return config.players * sum(most_in_a_force(config, it) for it in config.profiles)

    def components(self, world: Board, view: JsonObject | None) -> list[Component]:
        return components_of(world.config)

    def supplies(self, world: Board) -> list[Supply]:
        config = world.config
        markers = len(config.docks.markers)
        return [
            Supply("Bag or cup, for the counters", form="bag"),
            Supply("Tape measure, in inches"),
            dice(D6, config.spotting_dice + _MOST_EXTRA_DICE),
            *[dice(config.watch_die, purpose="for the Watch's move")] * (config.watch_die != D6),
            dice(markers, markers // 2, "as Patrol Dice"),
        ]

    def facts(self, world: Board) -> JsonObject:
        config = world.config
        crew = most_in_a_force(config, config.profiles[0])
        is_choice = len(config.profiles) > 1
        carried = crew * config.starting_contraband
        return {
            "crew": crew,
            "deliveries": config.deliveries if is_choice else min(config.deliveries, carried),
            "may_need_fewer": is_choice,
            "feet": int(config.ground.width) // INCHES_PER_FOOT,
            "markers": len(config.docks.markers),
            "last_turn": 0 if config.max_turns == USUAL_LAST_TURN else config.max_turns,
        }

    def diagram(self, world: Board) -> str:
        return diagram_of(world.config, most_in_a_force(world.config, world.config.profiles[0]))

    def examples(self, world: Board, bot_games: BotGames[Board]) -> dict[str, list[str]]:
        return examples_on(world, bot_games)
