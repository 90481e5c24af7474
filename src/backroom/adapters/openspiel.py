"""Importing this registers every game with OpenSpiel, as `backroom_NAME`."""

import json
from collections.abc import Callable
from typing import Any

from backroom.runtime.extras import require_extra

require_extra("openspiel", "The OpenSpiel adapter")

import numpy as np
import pyspiel

from backroom.adapters._deal import SEED_BASE, SEED_DIGITS, new_deal, numbered_game
from backroom.adapters._parameters import arguments_for, usual_parameters
from backroom.core.data import NOBODY, JsonObject
from backroom.core.definition import GameDefinition
from backroom.core.errors import IllegalAction, SetupError
from backroom.core.registry import find_game, working_games

__all__: list[str] = []

_SEEDS = 2**52


def _game_type(definition: GameDefinition) -> Any:
    return pyspiel.GameType(
        short_name=f"backroom_{definition.name}",
        long_name=definition.title,
        dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
        chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
        information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
        utility=pyspiel.GameType.Utility.GENERAL_SUM,  # a game may have no winner
        reward_model=pyspiel.GameType.RewardModel.TERMINAL,
        max_num_players=definition.max_players,
        min_num_players=definition.min_players,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=usual_parameters(definition),
    )


class _Game(pyspiel.Game):  # type: ignore[misc]
    game_name: str

    def __init__(self, parameters: JsonObject | None = None) -> None:
        definition = find_game(self.game_name)
        given = parameters or {}
        self.arguments = arguments_for(definition, given)
        self.numbered = numbered = numbered_game(self.arguments)
        facts = pyspiel.GameInfo(
            num_distinct_actions=len(numbered.encoding.action_names),
            max_chance_outcomes=SEED_BASE,
            num_players=numbered.game.players,
            min_utility=0.0,
            max_utility=1.0,
            max_game_length=numbered.max_moves,
        )
        super().__init__(_game_type(definition), facts, given)

    def __reduce__(self) -> tuple[Any, ...]:
        return _load_game, (str(self),)

    def new_initial_state(self) -> "_State":
        return _State(self)

    def max_chance_nodes_in_history(self) -> int:
        return SEED_DIGITS

    def make_py_observer(self, kind: Any = None, parameters: JsonObject | None = None) -> Any:
        if isinstance(kind, dict):  # OpenSpiel leaves the kind out when it wants the usual one
            kind, parameters = None, kind
        if parameters:
            raise SetupError("An observer takes no parameters.")
        is_one_seats = kind is None or (
            kind.public_info and kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        )
        if not is_one_seats:
            return _PartObserver(kind)
        has_recall = kind is not None and kind.perfect_recall
        return _Observer(0 if has_recall else len(self.numbered.feature_names), has_recall)


class _State(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: _Game) -> None:
        super().__init__(game)
        self.deal = new_deal(game.arguments, game.numbered)

    def current_player(self) -> Any:
        if self.deal.episode is None:
            return pyspiel.PlayerId.CHANCE
        seat = self.deal.episode.seat()
        return pyspiel.PlayerId.TERMINAL if seat == NOBODY else seat

    def is_terminal(self) -> bool:
        return self.deal.episode is not None and self.deal.episode.seat() == NOBODY

    def returns(self) -> list[float]:
        episode = self.deal.episode
        return [0.0] * self.num_players() if episode is None else episode.returns()

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return [(digit, 1 / SEED_BASE) for digit in range(SEED_BASE)]

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "_State":
        """It has no history, which would give the seed away."""
        twin = _State(self.get_game())
        twin.deal = self.deal.resampled(player, int(sampler() * _SEEDS))
        return twin

    def _legal_actions(self, player: int) -> list[int]:
        assert self.deal.episode is not None
        return sorted(self.deal.episode.legal())

    def _apply_action(self, action: int) -> None:
        if self.deal.episode is None and not 0 <= action < SEED_BASE:
            raise IllegalAction(f"A digit of the seed is from 0 to {SEED_BASE - 1}, not {action}.")
        self.deal.apply(action)

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return f"seed digit {action}"
        return self.deal.numbered.encoding.action_names[action]

    def __str__(self) -> str:
        return json.dumps(self.deal.saved() or {"seed_digits": self.deal.digits})


class _Observer:
    def __init__(self, features: int, has_recall: bool) -> None:
        self._has_recall = has_recall
        self.tensor = np.zeros(features, np.float32)
        self.dict = {"observation": self.tensor} if features else {}

    def set_from(self, state: _State, player: int) -> None:
        episode = state.deal.episode
        if self.tensor.size:
            self.tensor[:] = 0 if episode is None else episode.observation(player)

    def string_from(self, state: _State, player: int) -> str:
        return json.dumps(self._known_to(state, player))

    def _known_to(self, state: _State, seat: int) -> JsonObject:
        episode = state.deal.episode
        known: JsonObject = {"view": None if episode is None else episode.position.view(seat)}
        if self._has_recall:
            known["history"] = state.deal.memory.digests()[seat]
        return known


class _PartObserver(_Observer):
    """It has no tensor. What is public is a spectator's, and what is private is all the rest."""

    def __init__(self, kind: Any) -> None:
        super().__init__(0, kind.perfect_recall)
        self._has_public, self._private = kind.public_info, kind.private_info

    def string_from(self, state: _State, player: int) -> str:
        seats = {
            pyspiel.PrivateInfoType.SINGLE_PLAYER: [player],
            pyspiel.PrivateInfoType.ALL_PLAYERS: list(range(state.num_players())),
        }.get(self._private, [])
        public = self._known_to(state, NOBODY)
        private = {seat: _beyond(public, self._known_to(state, seat)) for seat in seats}
        return json.dumps((public if self._has_public else {}) | {"private": private})


def _beyond(public: Any, known: Any) -> Any:
    """The parts of what is known that differ from what is public, by key or by index."""
    if isinstance(public, list) and isinstance(known, list) and len(public) == len(known):
        public, known = dict(enumerate(public)), dict(enumerate(known))
    if not (isinstance(public, dict) and isinstance(known, dict)):
        return known
    return {key: _beyond(public.get(key), it) for key, it in known.items() if it != public.get(key)}


def _load_game(description: str) -> Any:
    """Unpickling imports this module to find it, and so registers the games."""
    return pyspiel.load_game(description)


def _register(name: str) -> None:
    """It must be a class: OpenSpiel keeps it until after Python has gone."""
    kind = type(f"_Game_{name}", (_Game,), {"game_name": name})
    pyspiel.register_game(_game_type(find_game(name)), kind)


for _name in working_games():
    _register(_name)
