"""What a seat is asked, and the answers that it may give."""

from typing import Any

from backroom.core.data import JsonObject


class Action:
    """One ready-made answer to a decision.

    `id` is stable: a record stores it. `detail` holds whatever a board needs to show the action in
    place, such as a card or its odds. `secret` promises that no other seat learns which secret
    action was chosen. An action that `fills` a free input stands for `value` given to that input,
    and is recorded as such.
    """

    def __init__(
        self,
        id: str,
        label: str,
        *,
        detail: JsonObject | None = None,
        secret: bool = False,
        fills: str = "",
        value: Any = None,
    ) -> None:
        self.id = id
        self.label = label
        self.detail: JsonObject = {} if detail is None else detail
        self.secret = secret
        self.fills = fills
        self.value = value

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Action) and self.to_json() == other.to_json()

    def __hash__(self) -> int:
        return hash(self.id)

    def __repr__(self) -> str:
        return f"Action({self.id!r}, {self.label!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        fields = (self.id, self.label, self.detail, self.secret, self.fills, self.value)
        return _rebuild_action, fields

    def to_json(self) -> JsonObject:
        described: JsonObject = {"id": self.id, "label": self.label, "detail": self.detail}
        if self.fills:
            described["fills"] = self.fills
            described["value"] = self.value
        return described


def _rebuild_action(
    id: str, label: str, detail: JsonObject, secret: bool, fills: str, value: Any
) -> Action:
    return Action(id, label, detail=detail, secret=secret, fills=fills, value=value)


def explained(
    action_id: str, label: str, note: str = "", chance: float | None = None, **shown: Any
) -> Action:
    """An action with a line of explanation, which says what `chance` is the chance of.

    `shown` tells a board where the action belongs: `card="Sten"`.
    """
    detail: JsonObject = {"note": note} if note else {}
    if chance is not None:
        detail["chance"] = round(chance, 4)
    return Action(action_id, label, detail=detail | shown)


class FreeInput:
    """An action that takes a value of the player's own, which the rules then check.

    `kind` tells a client how to ask for it, such as "path" or "text". A `side` input, such as
    narration, is open out of turn and answers no decision.
    """

    def __init__(self, id: str, label: str, kind: str, *, side: bool = False) -> None:
        self.id = id
        self.label = label
        self.kind = kind
        self.side = side

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild_input, (self.id, self.label, self.kind, self.side)

    def to_json(self) -> JsonObject:
        return {"id": self.id, "label": self.label, "kind": self.kind}


def _rebuild_input(id: str, label: str, kind: str, side: bool) -> FreeInput:
    return FreeInput(id, label, kind, side=side)


class Decision:
    """A question that one seat must answer. Its id is never used again in that game."""

    def __init__(
        self, id: str, prompt: str, actions: list[Action], inputs: list[FreeInput]
    ) -> None:
        self.id = id
        self.prompt = prompt
        self.actions = actions
        self.inputs = inputs

    def __reduce__(self) -> tuple[Any, ...]:
        return Decision, (self.id, self.prompt, self.actions, self.inputs)

    def to_json(self) -> JsonObject:
        return {
            "id": self.id,
            "prompt": self.prompt,
            "actions": [action.to_json() for action in self.actions],
            "inputs": [free.to_json() for free in self.inputs],
        }
