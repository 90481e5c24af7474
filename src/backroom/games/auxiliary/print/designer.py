"""What the game offers a designer."""

from backroom.core.data import JsonObject
from backroom.core.hooks.designer import BotGames, Component, Designer, EffectHelp, Supply, dice
from backroom.core.wording import counted

from ..options import USUAL_LAST_TURN
from ..state.board import Board
from ..state.names import PROPAGANDA
from .components import components_of, has_faction_cards
from .diagram import diagram_of
from .examples import examples_from
from .guide import guide, vocabulary
from .warnings import warnings_for


class AuxiliaryDesigner(Designer[Board]):
    def warnings(self, world: Board) -> list[str]:
        return warnings_for(world.config)

    def left_out(self, world: Board) -> str:
        return world.config.design.left_out_in_words()

    def effects(self) -> list[EffectHelp]:
        return guide()

    def vocabulary(self) -> JsonObject:
        return vocabulary()

    def kit_size(self, world: Board, view: JsonObject | None) -> int:
        return sum(card.printed_copies for card in world.config.cards)

    def components(self, world: Board, view: JsonObject | None) -> list[Component]:
        return components_of(world.config)

    def supplies(self, world: Board) -> list[Supply]:
        return [
            dice(world.config.propaganda_spots, purpose="for propaganda"),
            dice(world.config.mission_die, purpose="for missions and reconnaissance"),
            Supply("Pencil"),
        ]

    def facts(self, world: Board) -> JsonObject:
        config = world.config
        return {
            "track_length": config.track.length,
            "spots": [counted(len(spots), "spot") for spots in config.spots_of_area[:PROPAGANDA]],
            "has_faction_cards": has_faction_cards(config),
            "kept": min(config.cards_kept, config.cards_drawn),
            "last_turn": 0 if config.max_turns == USUAL_LAST_TURN else config.max_turns,
        }

    def diagram(self, world: Board) -> str:
        return diagram_of(world.config)

    def examples(self, world: Board, bot_games: BotGames[Board]) -> dict[str, list[str]]:
        return examples_from(bot_games)
