"""The bodies of requests."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from backroom.table.seating import Opening, Person, is_blank, tidy_name, tidy_text
from backroom.table.settings import Settings
from backroom.table.workshop.feedback_replies import Mark, QuestionKind

LAST_MOVE = 2**31 - 1
_LONGEST_ABSENCE_SECONDS = 30 * 24 * 3600
_LONGEST_LINK = 500
_MOST_SEATS = 100
_MOST_TOKENS = 1000
_MOST_GAMES = 1_000_000
_MOST_QUESTIONS = 12
_MOST_ANSWERS = 3 * _MOST_QUESTIONS
"""Some may be to questions that have since been changed."""
_LONGEST_QUESTION = 200
_LONGEST_REMARK = 2000
_SCALE = range(1, 6)
_OWN_TOKEN = "A random token of your own making, so that a lost reply cannot lose the seat."
_PACES = "slow, normal, fast or instant."


class _Message(BaseModel):
    model_config = ConfigDict(extra="forbid")


Name = Annotated[str, AfterValidator(tidy_name)]
Secret = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{32,64}$")]


class SeatedPlayer(_Message):
    seat: int
    name: Name
    token: Secret = Field(description=_OWN_TOKEN)


class Seating(_Message):
    seats: list[str] = Field(
        max_length=_MOST_SEATS, description='For each seat, "human" or a bot\'s name.'
    )
    pace: str = Field(Settings.pace, description=_PACES)
    absence_seconds: int = Field(
        Settings.absence_seconds,
        ge=1,
        le=_LONGEST_ABSENCE_SECONDS,
        description="How long a player may keep the rest waiting before a stand-in is allowed.",
    )
    hints: bool = Field(Settings.hints, description="Whether players may ask for hints.")
    one_vote_seats_a_newcomer: bool = Field(
        Settings.one_vote_seats_a_newcomer,
        description="Without this, two players must agree before a newcomer stands in.",
    )
    players: list[SeatedPlayer] = Field(
        [], max_length=_MOST_SEATS, description="Who sits down at once. The first is the host."
    )
    waits_for_host: bool = Field(
        False, description="Without this, play starts as soon as every seat is taken."
    )
    nonce: Secret | None = Field(
        None, description="A random word. A request that is sent again with it opens one table."
    )

    def opening(self) -> Opening:
        people = [Person(each.seat, each.name, each.token) for each in self.players]
        return Opening(people, self.waits_for_host, self.nonce)

    def settings(self) -> Settings:
        return Settings(self.pace, self.absence_seconds, self.hints, self.one_vote_seats_a_newcomer)


class NewTable(Seating):
    game: str
    options: dict[str, Any] = {}
    preset: str | None = None


class Fork(Seating):
    move: int = Field(description="The last move that the new table keeps.")
    keep_seats: list[int] = Field(
        [], max_length=_MOST_SEATS, description="Seats that stay with the tokens that held them."
    )


class Rematch(_Message):
    keep_seats: bool = Field(
        False,
        description="Each seat stays with its token. Play starts when all have taken their seats.",
    )


class Pace(_Message):
    pace: str = Field(description=_PACES)


class NewName(_Message):
    name: Name


class NewToken(_Message):
    token: Secret | None = Field(None, description=_OWN_TOKEN)


class NewPlayer(NewName, NewToken):
    pass


class Tokens(_Message):
    tokens: list[str] = Field(max_length=_MOST_TOKENS)


class Lineup(_Message):
    lineup: int | None = Field(
        None, description="The lobby's `lineup`. If it has changed since, nothing is done."
    )


class LineupWithBots(Lineup):
    bot: str = Field("normal", description="The name of the bot that is to sit down.")


class Offer(NewPlayer):
    tokens_held: list[str] = Field(
        [], max_length=_MOST_SEATS, description="Any tokens that this device has had at the table."
    )


class Vote(_Message):
    proposal: int = Field(description="The proposal's id.")
    agree: bool


class _Repeatable(_Message):
    nonce: str | None = Field(
        None,
        pattern=r"^[\w-]{1,40}$",
        description="Any word. A request that is sent again with the same one applies only once.",
    )


class Move(_Repeatable):
    decision: str | None = Field(None, description="The decision's id. A side input needs none.")
    action: str = Field(description="An action's id, or a free input's.")
    value: Any = Field(None, description="What is given to a free input.")


class NewDeletion(_Repeatable):
    pass


class DeletionVote(_Message):
    request: int = Field(description="The `id` of the table's `deletion`.")
    agree: bool


class Preview(_Message):
    input: str = Field(description="A free input's id.")
    draft: Any = Field(None, description="What has been chosen so far, in the game's own terms.")


class NamedMove(_Message):
    move: int = Field(description="The move's number.")


class Strike(_Message):
    """Give one of `move`, `note` and `seat`."""

    move: int | None = Field(None, description="The number of the move that holds the words.")
    note: int | None = Field(None, description="The number of a line of chat.")
    seat: int | None = Field(None, description="The seat whose player's name is to go.")
    field: str | None = Field(
        None,
        description='Which of a move\'s texts, as in "assets.0.name". With a note, "name" is the '
        "name in it of someone who has no seat.",
    )

    @model_validator(mode="after")
    def _check_names_one(self) -> Self:
        if [self.move, self.note, self.seat].count(None) != 2:
            raise ValueError("give one of move, note and seat")
        if self.seat is not None and self.field is not None:
            raise ValueError("a seat has no fields")
        return self


class NamedDecision(_Message):
    decision: str = Field(description="The decision's id.")


class ChatLine(_Repeatable):
    text: Annotated[str, AfterValidator(lambda text: tidy_text(text, "a line"))]


class Link(_Message):
    url: str = Field(max_length=_LONGEST_LINK, pattern=r"^https?://[!-~]+$")


class Subscription(_Message):
    """A WebSocket client's first message: whose view to send, and from which move and note on."""

    token: str | None = None
    after: int = Field(-1, ge=-1, le=LAST_MOVE)
    notes: int = Field(0, ge=0, le=LAST_MOVE)
    presence: bool = False
    strikes: int | None = Field(
        None,
        description="The table's `strikes` as last seen. If it is given, an update with another "
        "count has all the events and notes again.",
    )
    recent: bool = Field(
        False,
        description="Send no more than a page of events and notes at once. An update that has "
        "`earlier` holds the log's last page, in place of all that you were sent before.",
    )


class NewJob(_Message):
    kind: Literal["report", "compare", "print"]
    players: int = Field(2, ge=1, le=_MOST_SEATS)
    games: int | None = Field(None, ge=2, le=_MOST_GAMES)
    thorough: bool = Field(False, description="For a report: play for ten times as long.")
    against: str = Field("default", description="The id of the version to compare with.")
    format: Literal["pdf", "png", "tts"] = Field("pdf", description="For a kit.")
    since: str | None = Field(
        None, description="For a kit of only what has changed since the version of this id."
    )
    appendix: bool = Field(False, description="For a PDF: add the rulings and the options.")
    paper: Literal["a4", "letter"] = "a4"
    low_ink: bool = False
    font: str | None = Field(
        None, pattern=r"^[\w -]{1,80}$", description="An installed font's name."
    )


def _tidy_remark(text: str) -> str:
    """It may be empty, and keeps its lines."""
    lines = [tidy_text(line, "it") for line in text.splitlines() if not is_blank(line)]
    return "\n".join(lines)


Remark = Annotated[str, Field(max_length=_LONGEST_REMARK), AfterValidator(_tidy_remark)]
NoteId = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,40}$")]


class NewQuestion(_Message):
    text: Annotated[
        str,
        Field(max_length=_LONGEST_QUESTION),
        AfterValidator(lambda text: tidy_text(text, "a question")),
    ]
    kind: QuestionKind


class PlaytestChange(_Message):
    """Whatever is left out stays as it is."""

    questions: list[NewQuestion] | None = Field(None, max_length=_MOST_QUESTIONS)
    instead_of: list[NewQuestion] | None = Field(
        None, max_length=_MOST_QUESTIONS, description="Refuse if the questions are no longer these."
    )
    is_open: bool | None = Field(None, description="Whether its link opens new tables.")


class NewNote(_Message):
    id: NoteId = Field(description="Any word. A note of yours with the same one is replaced.")
    move: int = Field(ge=0, le=LAST_MOVE)
    mark: Mark
    words: Remark = ""

    @model_validator(mode="after")
    def _check_says_something(self) -> Self:
        if self.mark == "other" and not self.words:
            raise ValueError("a note needs a mark or some words")
        return self


class NewAnswer(NewQuestion):
    """With its question, which the designer may have changed since it was put."""

    answer: int | Remark

    @model_validator(mode="after")
    def _check_suits_its_question(self) -> Self:
        if not (self.answer in _SCALE if self.kind == "scale" else isinstance(self.answer, str)):
            raise ValueError("a scale takes a number from 1 to 5, and any other question words")
        return self


class NewAnswers(_Message):
    answers: list[NewAnswer] = Field(max_length=_MOST_ANSWERS)
