"""Reads a 20.6 Miles story as a reader would: from its events and the sheets, and nothing else."""

import re
from dataclasses import dataclass, field
from functools import cache

import backroom
from backroom.bots import find_bot
from backroom.core.generator import seeded
from backroom.core.state import ask_bot, bots_remark
from backroom.lab.job import Job

STOCK = backroom.load("miles").content


@cache
def pattern_of(text):
    """Matches a cell of the stock, whatever has filled its blanks."""
    pieces = [re.escape(piece) for piece in re.split(r"\{\w+\}", text)]
    return re.compile(".+?".join(pieces), re.IGNORECASE)


def is_in(text, passage):
    longest = max(re.split(r"\{\w+\}", text), key=len)
    return longest.lower() in passage.lower() and pattern_of(text).search(passage) is not None


@dataclass
class Scene:
    framer: int
    target: int
    setting: dict = field(default_factory=dict)
    attributes: list = field(default_factory=list)
    entrances: list = field(default_factory=list)
    """Each character's name, and the Statuses that it came with."""
    words: list = field(default_factory=list)
    """Each text, its author, and the names of those who were there by then."""
    stakes: list = field(default_factory=list)
    winners: list = field(default_factory=list)
    winner: int | None = None
    after_results: list = field(default_factory=list)
    """For each Contest, the passages that followed it, with their authors."""
    traitors: list = field(default_factory=list)
    status: str = ""

    def script(self):
        rows = [row for row in STOCK["scenes"] if is_in(row["what"], self.setting["what"])]
        return rows[0] if rows else None

    def note(self, seat, text):
        self.words.append((text, seat, {name for name, _ in self.entrances}))


class Reading:
    def __init__(self, state):
        self.sheets = state.view(None)["organizations"]
        self.cast = [it["name"] for sheet in self.sheets for it in sheet["characters"]]
        self.scenes, self.passages, self.epilogues = [], [], {}
        self._statuses = {name: [] for name in self.cast}
        self._is_over = False
        for entry in state.history():
            if entry.action == "setting":
                self.scenes[-1].setting = entry.value
                self.scenes[-1].note(entry.seat, " ".join(entry.value.values()))
            elif entry.action == "contest":
                self.scenes[-1].stakes.append(entry.value)
                self.scenes[-1].note(entry.seat, entry.value)
            for event in entry.events:
                self._read(entry, event)

    def _read(self, entry, event):
        kind, data = event.kind, event.data
        scene = self.scenes[-1] if self.scenes else None
        if "character" in data:
            name = self.sheets[data["seat"]]["characters"][data["character"]]["name"]
        if kind == "turn":
            self.scenes.append(Scene(data["framer"], data["target"]))
        elif kind == "enter":
            scene.entrances.append((name, self._statuses[name]))
        elif kind in ("status", "cleared"):
            self._statuses[name] = [*self._statuses[name], entry.value] if kind == "status" else []
            scene.status = entry.value if kind == "status" else scene.status
        elif kind == "attributes":
            scene.attributes = data["attributes"]
        elif kind == "reveal":
            scene.traitors += [data["seat"]] * data["is_betrayal"]
        elif kind == "result":
            scene.after_results.append([])
            scene.winners.append(data["winner"])
        elif kind == "victory":
            scene.winner = data["seat"]
        elif kind == "waterloo":
            self._is_over = True
        elif kind == "narrate":
            self._read_passage(scene, entry.seat, entry.value)

    def _read_passage(self, scene, seat, text):
        self.passages.append(text)
        if self._is_over:
            self.epilogues[seat] = text
        elif scene is not None:
            scene.note(seat, text)
            for passages in scene.after_results[-1:]:
                passages.append((text, seat))


def bot_story(players, number, bot="heuristic", **settings):
    game = backroom.load("miles", players, **settings) if settings else usual_game(players)
    state = Job(game, [bot], 1).play_recorded(number)
    assert state.is_over
    return Reading(state)


@cache
def usual_game(players):
    return backroom.load("miles", players)


def bot_plays(game, state, seat):
    """One move, with what the bot says before and after it."""
    bot = find_bot(game.definition, "heuristic")(seeded(state.moves_made, "bot"))
    if remark := bots_remark(state, seat):
        state.apply(seat, *remark)
    entry = state.apply(seat, ask_bot(state, bot, seat))
    if remark := bots_remark(state, seat, entry):
        state.apply(seat, *remark)
