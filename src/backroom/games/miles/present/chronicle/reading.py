"""Goes through a game's moves, and puts what each one says where it belongs in the book.

The facts come from the events' data, and the players' words from the moves' values. A story that
was given no moves has only the events' sentences to take those words from.
"""

from collections import Counter
from typing import Any

from backroom.core.data import NOBODY, JsonObject
from backroom.core.definition import Story
from backroom.core.events import Event
from backroom.core.history import Entry
from backroom.core.wording import listed

from ...rules.presence import FITS_STATUS, STATUS_SUITS, WHO
from ...state.organizations import size_of
from ...state.phrases import as_sentence
from .book import Block, Chapter, Kind
from .bookkeeping import line_for
from .cast import Cast, words_on, words_on_character
from .scene import Scene
from .typed import STRUCK_STATUS, standing, status_in_words


class Reading:
    def __init__(self, story: Story) -> None:
        self.cast = Cast(story)
        self.prologue = Chapter("Prologue")
        self.opening_debts: list[Block] = []
        self.scenes: list[Scene] = []
        self.false_starts: list[Scene] = []
        self.afterwards: Chapter | None = None
        """What follows the last scene, but for the `epilogues`."""
        self.epilogues: list[list[Block]] = [[] for _ in story.names]
        self.talk: dict[str, list[Block]] = {}
        """By the part of the story during which it was sent."""
        self.rewordings: list[tuple[int, int, str]] = []
        """A seat, a place in its `words_on`, and the words that were there before."""
        self.resigned: list[int] = []
        self._words: list[list[str]] = [[] for _ in story.names]
        self.struck_statuses: list[str] = []
        """The marks that stand for them."""
        self._statuses: dict[tuple[int, int], list[str]] = {}
        self._disputed = ""
        self._yet_to_join = Counter(
            event.data["seat"] for event in story.events if event.kind == "new_character"
        )
        for entry in story.history or [Entry(0, NOBODY, "", None, [], story.events)]:
            self._read_sheets(entry)
            for event in entry.events_for(None):
                self._read(entry, event)

    def _place(self) -> Chapter | Scene:
        """What is written between two scenes closes the first of them."""
        return self.afterwards or (self.scenes[-1] if self.scenes else self.prologue)

    def _note(self, sentence: str) -> None:
        if sentence:
            self._place().folded.append(Block(Kind.ENTRY, as_sentence(sentence)))

    def _read(self, entry: Entry, event: Event) -> None:
        scene = self.scenes[-1] if self.scenes else None
        if event.kind == "debt" and scene is None:
            self._owe_from_the_start(entry, event)
            return
        self._note(line_for(event, self.cast, scene))
        match event.kind:
            case "narrate" | "say":
                self._read_passage(event)
            case "turn":
                self._begin_scene(event.data)
            case "new_character":
                self._welcome(event.data["seat"])
            case "resign":
                self.resigned += _seats_in(event)[:1]
                self._place().blocks.append(Block(Kind.NOTE, event.sentence(self.cast.players)))
            case "waterloo":
                self.afterwards = Chapter("Epilogues")
                self._note(event.sentence(self.cast.players))
            case _ if scene is not None:
                self._read_in_scene(scene, entry, event)

    def _read_in_scene(self, scene: Scene, entry: Entry, event: Event) -> None:
        data = event.data
        match event.kind:
            case "setting":
                is_typed = isinstance(entry.value, dict)
                scene.setting = entry.value if is_typed else {**data, "what": _last_words(event)}
            case "enter":
                who = (data["seat"], data["character"])
                scene.enter(*who, self._statuses.get(who, []))
            case "active" if entry.action:
                choice = entry.value if entry.action == "step_in" else entry.action
                scene.make_active(data["seat"], int(choice.removeprefix("active:")))
            case "call":
                scene.call_in(data["debtor"], data["is_big"])
            case "contest":
                scene.call_contest(data["seat"], _typed(entry.value, event, "At stake: "))
            case "reveal":
                scene.reveal(data["seat"], data["side"], data["is_betrayal"])
            case "result":
                scene.decide_contest(data["winner"], data["framer"] == data["target"])
            case "victory":
                scene.award_victory()
            case "cleared":
                statuses = self._statuses.pop((data["seat"], data["character"]), [STRUCK_STATUS])
                scene.change_status(f"{self._named(data)} is no longer {listed(statuses)}")
            case "status":
                self._give_status(scene, data, entry.value or _status_told_in(event))
            case "objection":
                self._disputed = data["claim"]
            case "ruling" if not data["stands"]:
                self._withdraw(scene)

    def _welcome(self, seat: int) -> None:
        """Characters are only ever added, so each newcomer is the next on the sheet."""
        index = len(self.cast.sheets[seat]["characters"]) - self._yet_to_join[seat]
        self._yet_to_join[seat] -= 1
        text = f"{self.cast.character(seat, index)} joins {self.cast.organization(seat)}"
        self._place().blocks.append(Block(Kind.DEED, as_sentence(text)))

    def _named(self, who: JsonObject) -> str:
        return self.cast.character(who["seat"], who["character"])

    def _read_passage(self, event: Event) -> None:
        """After Waterloo a passage is part of its writer's epilogue, whoever's turn it is."""
        seats, text, place = _seats_in(event), standing(_last_words(event)), self._place()
        if not text or not seats:
            return
        seat = seats[0]
        player = self.cast.players[seat]
        passage = Block(Kind.PASSAGE, text, player)
        if event.kind == "say":
            during = f"Scene {place.number}" if isinstance(place, Scene) else place.title
            self.talk.setdefault(during, []).append(Block(Kind.ENTRY, text, label=f"{player}:"))
        elif self.afterwards is not None:
            self.epilogues[seat].append(passage)
        elif isinstance(place, Scene):
            place.narrate(seat, passage)
        else:
            place.blocks.append(passage)

    def _owe_from_the_start(self, entry: Entry, event: Event) -> None:
        debtor, size = event.data["debtor"], size_of(event.data["is_big"])
        typed = entry.value[size]["reason"] if isinstance(entry.value, dict) else None
        creditor = self.cast.organization(event.data["creditor"])
        text = as_sentence(f"{self.cast.title(debtor)} owed {creditor} a {size} debt")
        reason = as_sentence(_typed(typed, event, " debt: "))
        signature = self.cast.players[debtor]
        self.opening_debts.append(Block(Kind.ENTRY, f"{text} {reason}".strip(), signature))

    def _begin_scene(self, data: JsonObject) -> None:
        scene = Scene(self.cast, data["scene"], data["framer"], data["target"])
        if self.scenes and self.scenes[-1].number == scene.number:
            self.false_starts.append(self.scenes.pop())
            scene.is_framed_anew = True
        self.scenes.append(scene)

    def _give_status(self, scene: Scene, data: JsonObject, typed: str) -> None:
        status = status_in_words(typed)
        if not standing(typed):
            self.struck_statuses.append(typed)
        self._statuses.setdefault((data["seat"], data["character"]), []).append(status)
        winner = scene.target if data["seat"] == scene.framer else scene.framer
        scene.change_status(f"{self._named(data)} is now {status}", self.cast.players[winner])

    def _withdraw(self, scene: Scene) -> None:
        kind, _, index = self._disputed.split(":")
        if kind == FITS_STATUS:
            scene.leave(*WHO.unpack(int(index)))
        elif kind == STATUS_SUITS:
            who = WHO.unpack(int(index))
            if self._statuses.get(who):
                name, status = self.cast.character(*who), self._statuses[who].pop()
                scene.take_back_status(f"The table thinks again: {name} is not {status} after all")

    def _read_sheets(self, entry: Entry) -> None:
        """No event tells of a rewording, so it is found by comparing the sheets."""
        seat = entry.seat
        if entry.action == "add_character":
            self._words[seat] += words_on_character(entry.value)
        elif entry.action in ("sheet", "reword"):
            before, self._words[seat] = self._words[seat], words_on(entry.value)
            for place, (old, new) in enumerate(zip(before, self._words[seat], strict=False)):
                if old != new and standing(old):
                    self.rewordings.append((seat, place, old))
                    change = f"changes “{old}” to “{new}”" if new else f"erases “{old}”"
                    self._note(f"{self.cast.players[seat]} {change}")


def _seats_in(event: Event) -> list[int]:
    return [word for word in event.words if isinstance(word, int)]


def _last_words(event: Event) -> str:
    return "".join(word for word in event.words[-1:] if isinstance(word, str))


def _status_told_in(event: Event) -> str:
    return _last_words(event).partition(" is now ")[2].removesuffix(".").strip("“”")


def _typed(value: Any, event: Event, lead_in: str) -> str:
    """A move's text; or with no move, what follows `lead_in` in the event's sentence."""
    return standing(_last_words(event).partition(lead_in)[2] if value is None else value)
