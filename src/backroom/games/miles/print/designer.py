"""What the game offers a designer."""

from backroom.core.data import JsonObject
from backroom.core.hooks.designer import BotGames, Component, Designer, Supply

from ..content_check import warnings_about_stock
from ..state.board import Board
from .components import components_of
from .diagram import diagram_of
from .examples import first_scene


class MilesDesigner(Designer[Board]):
    def warnings(self, world: Board) -> list[str]:
        config = world.config
        needed = {
            "organization": config.players,
            "name": config.players * (1 + config.supporting_characters),
        }
        too_few = [
            f"prompts: With fewer than {count} of the kind {kind}, suggestions will repeat."
            for kind, count in needed.items()
            if len(config.prompts[kind]) < count
        ]
        return too_few + warnings_about_stock(config)

    def kit_size(self, world: Board, view: JsonObject | None) -> int:
        """The debts and statuses to fill in, which alone grow with the story."""
        if view is None:
            return 0
        characters = [it for each in view["organizations"] for it in each["characters"]]
        return len(view["debts"]) + sum(len(it["statuses"]) for it in characters)

    def components(self, world: Board, view: JsonObject | None) -> list[Component]:
        return components_of(world.config, view)

    def supplies(self, world: Board) -> list[Supply]:
        return [Supply("Coin", form="coin"), Supply("Pencils, with erasers", world.config.players)]

    def diagram(self, world: Board) -> str:
        return diagram_of(world.config)

    def examples(self, world: Board, bot_games: BotGames[Board]) -> dict[str, list[str]]:
        return {"a scene": first_scene(bot_games)}
