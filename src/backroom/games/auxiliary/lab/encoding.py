"""The game as numbers."""

from backroom.core.data import JsonObject
from backroom.core.hooks.encoding import Features, StepEncoding, padded

from ..rules.crackdowns import Comply, is_giving_up_a_cell
from ..rules.mission_start import furthest_look
from ..state import moves
from ..state.board import Board
from ..state.names import DECK_IDS
from ..state.vocabulary import CRACKDOWN, ENEMY, INFLUENCE, MISSION, UNMODIFIED

_LONG_GAME_TURNS = 200
_HIGH_INFLUENCE = 150
_MANY = 12
_MANY_COPIES = 4
_BOTH_CELLS = 2
_LOSE_A_CELL = "comply_with_raid"


class AuxiliaryEncoding(StepEncoding[Board]):
    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self._config = config = board.config
        self.add_step(_LOSE_A_CELL, {moves.READY_CELL: "a ready cell"} | config.spot_names())
        self._held = [card.name for card in config.cards_to_hold]
        self._missions = [card.name for card in config.cards if card.role == MISSION]
        self._enemies = [card.name for card in config.cards if card.role == ENEMY]
        self._crackdowns = [card.name for card in config.cards if card.role == CRACKDOWN]
        self._lasting = [
            card.name
            for card in config.cards
            if card.role == INFLUENCE and any(it.modifies != UNMODIFIED for it in card.sentences)
        ]
        self._most_cells = max(sum(config.cells_of(sheet)) for sheet in config.factions)
        self._seats = range(config.players)

    def step_of(self, world: Board) -> str:
        is_a_cell = world.step == Comply.NAME and is_giving_up_a_cell(world)
        return _LOSE_A_CELL if is_a_cell else world.step

    def observe(self, view: JsonObject, features: Features) -> None:
        features.one_of("seat", view["seat"], self._seats)
        features.one_of("step", view["step"], self.steps)
        features.one_of("area", view["area"], self._config.areas.ids)
        features.one_of("start player", view["start_player"], self._seats)
        features.number("turn", view["turn"], _LONG_GAME_TURNS)
        features.number("track", view["track"]["space"], view["track"]["length"])
        for area in view["areas"]:
            features.flag(f"{area['id']} closed", area["closed"])
            for number, spot in enumerate(area["spots"], 1):
                features.one_of(f"{area['id']} {number}", spot["seat"], self._seats)
        for seat, faction in enumerate(view["factions"]):
            self._faction(f"faction {seat}", faction, features)
        self._cards(view, features)
        self._mission(view["mission"] or {}, features)

    def _faction(self, name: str, faction: JsonObject, features: Features) -> None:
        if self._config.factions_differ:
            features.one_of(name, faction["name"], [it.name for it in self._config.factions])
        features.number(f"{name} influence", faction["influence"], _HIGH_INFLUENCE)
        features.number(f"{name} missions", faction["missions_completed"], _MANY)
        cells = [faction["ready"], faction["sleepers"], faction["spare"]]
        features.numbers(f"{name} ready, sleeping and spare cells", cells, self._most_cells)
        features.numbers(f"{name} cards by deck", faction["cards"].values(), _MANY)
        features.numbers(f"{name} markers", faction["markers"].values(), _MANY)
        features.counts(f"{name} shown", faction["shown"], self._held, _MANY_COPIES)

    def _cards(self, view: JsonObject, features: Features) -> None:
        features.counts("hand", view["hand"], self._held, _MANY_COPIES)
        features.counts("drawn", view["drawn"], self._held, _MANY_COPIES)
        for name, full in zip(DECK_IDS, self._config.full_decks, strict=True):
            deck = view["decks"][name]
            sizes = [deck["cards"], deck["discards"]]
            features.numbers(f"{name} cards and discards", sizes, len(full))
        seen = [card for deck in view["decks"].values() for card in deck["seen_discards"]]
        every_card = [*self._held, *self._enemies, *self._crackdowns]
        features.counts("seen discards", seen, every_card, _MANY_COPIES)
        features.one_of("crackdown", view["crackdown"], self._crackdowns)
        by_seat: dict[int | None, list[str]] = {seat: [] for seat in (None, *self._seats)}
        for condition in view["conditions"]:
            by_seat[condition.get("seat")].append(condition["card"])
        features.counts("conditions", by_seat[None], self._crackdowns)
        for seat in self._seats if self._lasting else ():
            features.counts(f"faction {seat} in force", by_seat[seat], self._lasting)
        for place, enemy in enumerate(padded(view["next_enemies"], furthest_look(self._config))):
            features.one_of(f"next enemy {place + 1}", enemy, self._enemies)

    def _mission(self, mission: JsonObject, features: Features) -> None:
        features.one_of("mission seat", mission.get("seat"), self._seats)
        features.one_of("mission", mission.get("card"), self._missions)
        features.one_of("enemy", mission.get("enemy"), self._enemies)
        features.counts("prerequisites", mission.get("prerequisites", []), self._held)
        features.number("enemies beaten", len(mission.get("beaten", [])), _MANY)
        features.number("mission strength", mission.get("strength"), _MANY)
        features.number("unhurt cells", mission.get("unhurt"), _BOTH_CELLS)
        features.number("wounded cells", mission.get("wounded"), _BOTH_CELLS)
        features.number("number to beat", mission.get("number"), self._config.mission_die)
        features.number("roll", mission.get("roll"), self._config.mission_die)
