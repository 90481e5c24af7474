"""All that an OpenSpiel state holds, in the forms in which OpenSpiel copies and stores it."""

import json
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from backroom.adapters._episode import Episode, NumberedGame, restore_episode
from backroom.adapters._memory import Memory
from backroom.core.chance import seeded_chance
from backroom.core.data import NOBODY, JsonObject
from backroom.core.generator import seeded
from backroom.loading.library import load

SEED_DIGITS = 4
SEED_BASE = 256
_GAMES_KEPT = 32


def numbered_game(arguments: str) -> NumberedGame:
    """From `load`'s arguments and `max_moves`, as JSON text. Cards are read afresh."""
    return _load(arguments) if "cards" in json.loads(arguments) else _load_once(arguments)


def _load(arguments: str) -> NumberedGame:
    given = json.loads(arguments)
    max_moves = given.pop("max_moves")
    return NumberedGame(load(**given), max_moves)


_load_once = lru_cache(_GAMES_KEPT)(_load)


@dataclass
class Deal:
    """It has no `episode` until the opening chance nodes have given every digit of its seed."""

    arguments: str
    numbered: NumberedGame
    digits: list[int]
    episode: Episode | None
    memory: Memory

    def apply(self, action: int) -> None:
        if self.episode is not None:
            self.memory.note(self.episode.seat(), action, self.episode.play(action))
            return
        self.digits = [*self.digits, action]
        if len(self.digits) == SEED_DIGITS:
            seed = int.from_bytes(bytes(self.digits), "big")
            self.episode, events = self.numbered.begin(seed)
            self.memory.note(NOBODY, None, events)

    def resampled(self, seat: int, seed: int) -> "Deal":
        """Its dice are new too, or else a search would learn the true ones."""
        memory = self.memory.as_known_to(seat)
        if self.episode is None:
            return replace(self, digits=[], memory=memory)
        numbered = self.numbered
        world = self.episode.position.clone(seeded_chance(seed, numbered.game.definition.streams))
        world.redeal(seat, seeded(seed, "resample"))
        episode = Episode(numbered, world, self.episode.moves_made)
        return replace(self, digits=[], episode=episode, memory=memory)

    def saved(self) -> JsonObject | None:
        return None if self.episode is None else self.episode.save()

    def __deepcopy__(self, memo: object) -> "Deal":
        episode = None if self.episode is None else self.episode.clone()
        return replace(self, episode=episode, memory=self.memory.clone())

    def __reduce__(self) -> tuple[Any, ...]:
        return _restored, (self.arguments, self.digits, self.saved(), self.memory.digests())


def new_deal(arguments: str, numbered: NumberedGame) -> Deal:
    blank = Memory(dict.fromkeys([NOBODY, *range(numbered.game.players)], ""))
    return Deal(arguments, numbered, [], None, blank)


def _restored(
    arguments: str, digits: list[int], saved: JsonObject | None, digests: dict[int, str]
) -> Deal:
    numbered = numbered_game(arguments)
    episode = None if saved is None else restore_episode(numbered, saved)
    return Deal(arguments, numbered, digits, episode, Memory(digests))
