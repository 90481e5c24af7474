"""The game as numbers. Its words have none: a step that takes text offers three suggestions."""

from collections.abc import Mapping

from backroom.core.data import JsonObject
from backroom.core.hooks.encoding import Features, StepEncoding, padded

from ..state.board import BETWEEN_SCENES, Board
from ..state.config import ATTRIBUTES

_SIZES = ("small", "big")
_MANY_SCENES = 50
_MANY = 5


class MilesEncoding(StepEncoding[Board]):
    def __init__(self, world: Board) -> None:
        super().__init__(world)
        self._config = world.config
        self._seats = range(world.config.players)
        self._characters = range(world.config.supporting_characters + 1)

    def add_step(self, step: str, names_of_moves: Mapping[int, str]) -> None:
        """The time between scenes is for people, and an agent never meets it."""
        if step != BETWEEN_SCENES:
            super().add_step(step, names_of_moves)

    def observe(self, view: JsonObject, features: Features) -> None:
        features.one_of("seat", view["seat"], self._seats)
        features.one_of("step", view["step"], self.steps)
        features.number("scenes played", view["scenes_played"], _MANY_SCENES)
        for seat, organization in enumerate(view["organizations"]):
            self._organization(f"seat {seat}", organization, features)
        for is_big, size in enumerate(_SIZES):
            owed = [
                (it["debtor"], it["creditor"]) for it in view["debts"] if it["is_big"] == is_big
            ]
            pairs = [(debtor, creditor) for debtor in self._seats for creditor in self._seats]
            features.counts(f"{size} debts by debtor and creditor", owed, pairs, _MANY)
        self._scene(view["scene"] or {}, features)

    def _organization(self, name: str, organization: JsonObject, features: Features) -> None:
        config = self._config
        features.number(f"{name} victories", organization["victories"], config.end_condition)
        tagged = [asset["tagged"] for asset in organization["assets"]]
        features.numbers(f"{name} assets tagged", padded(tagged, config.assets, False), 1)
        nobody = {"attributes": [0] * len(ATTRIBUTES), "statuses": []}
        for at, one in enumerate(padded(organization["characters"], len(self._characters), nobody)):
            character = f"{name} character {at}"
            features.numbers(f"{character} attributes", one["attributes"], config.highest_attribute)
            features.number(f"{character} statuses", len(one["statuses"]), _MANY)

    def _scene(self, scene: JsonObject, features: Features) -> None:
        most = self._config.most_scene_points()
        for role in ("framer", "target", "caller", "winner"):
            features.one_of(role, scene.get(role), self._seats)
        features.flag("is aimed", scene.get("is_aimed"))
        features.counts("scene's attributes", scene.get("attributes", []), range(len(ATTRIBUTES)))
        features.number("passes", scene.get("passes"), len(self._seats))
        winners = [winner for *_, winner in scene.get("contests", [])]
        features.counts("contests won", winners, self._seats, _MANY)
        for seat, part in enumerate(padded(scene.get("parts", []), len(self._seats), {})):
            name, present = f"seat {seat}", part.get("present", [])
            features.counts(f"{name} present", present, self._characters)
            features.counts(f"{name} active", present[:1], self._characters)
            features.counts(f"{name} tagged", part.get("tagged", []), range(self._config.assets))
            features.one_of(f"{name} called on", part.get("called_on"), _SIZES)
            features.number(f"{name} points", part.get("points"), most)
            features.one_of(f"{name} side", part.get("side"), self._seats)
            features.one_of(f"{name} bid", part.get("bid"), range(most + 1))
