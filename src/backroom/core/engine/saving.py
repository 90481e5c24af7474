"""Saves a board as JSON and loads it again, going by its fields.

A field that holds plain data needs no mention. One that holds objects is given a `Form`, which
says how they are saved. A field's name is its key in stored games, so it never changes.
"""

from collections.abc import Callable
from inspect import signature
from typing import Any, Final

from backroom.core.data import JsonObject
from backroom.core.outcome import Outcome


class Form:
    """How a value is saved. This one is for plain data: numbers, text, lists and dictionaries."""

    def save(self, value: Any, board: Any) -> Any:
        return _copied(value)

    def load(self, saved: Any, board: Any) -> Any:
        return _copied(saved)


def _copied(value: object) -> Any:
    if value is None or isinstance(value, (int, str, float)):
        return value
    if isinstance(value, list):
        return [_copied(item) for item in value]
    if isinstance(value, dict):
        return {key: _copied(item) for key, item in value.items()}
    raise TypeError(f"a field that holds a {type(value).__name__} needs a Form to be saved")


PLAIN: Final = Form()
UNSAVED: Final = Form()
"""For a field that follows from the others."""


class Converted(Form):
    """By two functions, which are also handed the board: a card as its index, and back."""

    def __init__(self, save: Callable[[Any, Any], Any], load: Callable[[Any, Any], Any]) -> None:
        self._save = save
        self._load = load

    def save(self, value: Any, board: Any) -> Any:
        return self._save(value, board)

    def load(self, saved: Any, board: Any) -> Any:
        return self._load(saved, board)


class Maybe(Form):
    """A value in this form, or None."""

    def __init__(self, form: Form) -> None:
        self._form = form

    def save(self, value: Any, board: Any) -> Any:
        return None if value is None else self._form.save(value, board)

    def load(self, saved: Any, board: Any) -> Any:
        return None if saved is None else self._form.load(saved, board)


class Each(Form):
    """A list of values in this form. The field `place_in`, if any, is an item's place in it."""

    def __init__(self, form: Form, place_in: str = "") -> None:
        self._form = form
        self._place_in = place_in

    def save(self, value: Any, board: Any) -> Any:
        saved = [self._form.save(item, board) for item in value]
        for item in saved if self._place_in else []:
            del item[self._place_in]
        return saved

    def load(self, saved: Any, board: Any) -> Any:
        if self._place_in:
            saved = [{**item, self._place_in: place} for place, item in enumerate(saved)]
        return [self._form.load(item, board) for item in saved]


class Fields(Form):
    """An object of this class, with a key for each field. Its constructor takes fields by name.

    `forms` may also name a property, and are loaded last, in the order given. A field in
    `optional` may be missing from an older save, and then keeps what the constructor gave it.
    """

    def __init__(self, kind: Any, optional: tuple[str, ...] = (), **forms: Form) -> None:
        self._kind = kind
        self._optional = optional
        self._forms = forms
        self._arguments = list(signature(kind).parameters)
        self._fields_by_names: dict[tuple[str, ...], list[tuple[str, Form]]] = {}

    def save(self, value: Any, board: Any) -> JsonObject:
        return {name: form.save(getattr(value, name), board) for name, form in self._fields(value)}

    def load(self, saved: Any, board: Any) -> Any:
        value = self._made(saved, board)
        self.fill(value, saved, board)
        return value

    def fill(self, value: Any, saved: JsonObject, board: Any) -> None:
        """Set the fields that the constructor does not take."""
        for name, form in self._fields(value):
            if name not in self._arguments and (name in saved or name not in self._optional):
                loaded, usual = form.load(saved[name], board), getattr(value, name)
                if form is PLAIN and usual is not None and type(loaded) is not type(usual):
                    raise TypeError(f"{name} should be of the type {type(usual).__name__}")
                setattr(value, name, loaded)

    def _made(self, saved: JsonObject, board: Any) -> Any:
        forms = self._forms
        return self._kind(*[forms.get(it, PLAIN).load(saved[it], board) for it in self._arguments])

    def _fields(self, value: Any) -> list[tuple[str, Form]]:
        """A compiled object has no `__dict__`, but its class lists its fields."""
        names = (*getattr(value, "__mypyc_attrs__", ()), *getattr(value, "__dict__", ()))
        if names not in self._fields_by_names:
            self._fields_by_names[names] = self._with_forms(names)
        return self._fields_by_names[names]

    def _with_forms(self, names: tuple[str, ...]) -> list[tuple[str, Form]]:
        plain = [(name, PLAIN) for name in names if name not in self._forms and name[0] != "_"]
        return plain + [(name, form) for name, form in self._forms.items() if form is not UNSAVED]


class Row(Fields):
    """An object that is saved as a list of its constructor's arguments."""

    def save(self, value: Any, board: Any) -> Any:
        return [
            self._forms.get(it, PLAIN).save(getattr(value, it), board) for it in self._arguments
        ]

    def load(self, saved: Any, board: Any) -> Any:
        return self._made(dict(zip(self._arguments, saved, strict=True)), board)


SEATS: Final = Converted(lambda seats, _: list(seats), lambda saved, _: tuple(saved))


def board_form(kind: Any, optional: tuple[str, ...] = (), **forms: Form) -> Fields:
    """The form of a `StepPosition` that keeps its game's options and content in `config`."""
    unsaved = dict.fromkeys(("chance", "events", "config"), UNSAVED)
    return Fields(kind, optional, **unsaved | {"asked": SEATS, "result": _RESULT} | forms)


_RESULT: Final = Maybe(Fields(Outcome))
