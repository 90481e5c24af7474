"""The JSON that the routes of playtests send. `table/replies.py` says how these types are used."""

from typing import Literal

from typing_extensions import TypedDict

Mark = Literal["unclear", "dull", "loved", "other"]
QuestionKind = Literal["scale", "words"]


class Question(TypedDict):
    """A scale goes from 1 to 5."""

    text: str
    kind: QuestionKind


class Answer(Question):
    answer: int | str


class PlaytestInfo(TypedDict):
    id: str
    version: str
    questions: list[Question]
    is_open: bool
    games: int


class Invitation(TypedDict):
    """What anyone who has a playtest's link is told. `players` are the numbers that can play."""

    game: str
    own_title: str
    version: str
    players: list[int]
    is_open: bool


class PinnedNote(TypedDict):
    id: str
    move: int
    mark: Mark
    words: str


class OwnFeedback(TypedDict):
    """What one player has told the designer. `answers` is null until they have been sent."""

    questions: list[Question]
    notes: list[PinnedNote]
    answers: list[Answer] | None


class PlayedGame(TypedDict):
    """One that was `left` has stood still for long. One that is being played gives no `table`."""

    number: int
    table: str | None
    state: Literal["playing", "left", "finished"]
    players: list[str]
    bots: int
    began_at: int | None
    moves: int
    minutes: float | None
    winners: list[str]


class Moment(TypedDict):
    """A move in the game of that number, and the player who is meant."""

    game: int
    table: str
    move: int
    seat: int
    who: str


class Hesitation(TypedDict):
    """How long people took over one kind of decision. `usual_seconds` is the median."""

    task: str
    decisions: int
    usual_seconds: float
    longest_seconds: float
    longest: Moment


class Stop(Moment):
    """`task` is what they had to do just then, if anything."""

    how: Literal["resigned", "left"]
    task: str


class ReadNote(Moment):
    """`words` is null while they are sealed. `about` is what the log says of its move."""

    about: str
    mark: Mark
    words: str | None


class GivenAnswer(TypedDict):
    game: int
    who: str
    answer: int | str


class AnsweredQuestion(Question):
    """`is_asked` is false once the designer has reworded or removed it."""

    is_asked: bool
    answers: list[GivenAnswer]


class Figure(TypedDict):
    title: str
    meaning: str
    average: float


class Figures(TypedDict):
    """Averages over so many `games` that were played to their end."""

    players: int
    games: int
    figures: list[Figure]


class Feedback(TypedDict):
    """`sealed` counts the notes and sets of answers that are held back until their games end."""

    games: list[PlayedGame]
    hesitations: list[Hesitation]
    stops: list[Stop]
    notes: list[ReadNote]
    questions: list[AnsweredQuestion]
    figures: list[Figures]
    sealed: int
    damaged: int
