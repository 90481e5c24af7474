"""What the winner takes from a scene."""

from typing import Any, Final

from backroom.core.data import JsonObject
from backroom.core.decisions import Action, FreeInput, explained
from backroom.core.engine.inputs import read_text
from backroom.core.engine.step import Step
from backroom.core.errors import IllegalAction
from backroom.core.events import Words
from backroom.core.wording import counted

from ..state.board import Board, Claim
from ..state.config import ATTRIBUTES, LONGEST_NAME
from ..state.death import means_killed
from ..state.moves import PASS, SUGGESTIONS
from ..state.organizations import bare_status
from ..state.phrases import as_sentence, as_state
from ..state.suggestions import suggested_statuses
from .between_scenes import BetweenScenes, wait_for_everyone
from .contest import would_be_rescue
from .ending import status_would_end_story
from .presence import STATUS_SUITS, WHO, as_states

_HELD_ALREADY: Final = "The character has that Status already."


def _tally_in_words(board: Board, winner: int) -> str:
    """Why a scene of several Contests is this player's, or ''."""
    winners = [contest[-1] for contest in board.scene.contests]
    won = winners.count(winner)
    if len(winners) == 1 or board.config.rewards_per_contest:
        return ""
    if 2 * won == len(winners):
        return f": each has won {counted(won, 'Contest')}, so the last one decides"
    return f", having won {won} of the {len(winners)} Contests"


def award_victory(board: Board, winner: int) -> None:
    """Every character who is present on the winning side loses its Statuses."""
    scene = board.scene
    scene.winner = winner
    scene.was_rescue = would_be_rescue(board, winner)
    board.organizations[winner].victories += 1
    if board.events is not None:
        words: Words = [winner, f" gains a Victory{_tally_in_words(board, winner)}."]
        board.tell("victory", words, {"seat": winner}, beats=1)
    for seat, part in enumerate(scene.parts):
        for index in part.present if winner in (seat, part.side) else []:
            character = board.organizations[seat].characters[index]
            if character.statuses:
                if board.events is not None:
                    text = character.name + as_sentence(
                        f" is no longer {as_states(character.statuses)}"
                    )
                    board.tell("cleared", [text], {"seat": seat, "character": index}, beats=1)
                character.statuses = []


def _fate(board: Board, winner: int) -> JsonObject:
    """Who has beaten whom, for an event that may outlast its scene."""
    scene = board.scene
    loser = scene.opponent_of(winner)
    return {
        "seat": loser,
        "character": scene.parts[loser].present[0],
        "by": scene.parts[winner].present[0],
        "number": board.scenes_played + len(scene.contests),
    }


def _give_status(board: Board, seat: int, status: str) -> None:
    loser = board.scene.opponent_of(seat)
    index = board.scene.parts[loser].present[0]
    character = board.active_character(loser)
    character.statuses.append(status)
    board.scene.status = status
    still_open = board.claims if board.interruption else []
    board.claims = [*still_open, Claim(STATUS_SUITS, seat, WHO.pack(loser, index))]
    if board.events is not None:
        text = character.name + as_sentence(f" is now {as_state(status)}")
        board.tell("status", [text], _fate(board, seat), beats=2)


def _why_not_given(board: Board, winner: int, status: str) -> str:
    """The rule against this Status, or ''."""
    held = board.active_character(board.scene.opponent_of(winner)).statuses
    withdrawn = board.scene.withdrawn_statuses
    if board.config.rules_version < 2:
        return _HELD_ALREADY if status in held else ""
    if _is_among(status, withdrawn):
        return "That Status was taken back, so it cannot be given again in this scene."
    return _HELD_ALREADY if _is_among(status, held) else ""


def _is_among(status: str, statuses: list[str]) -> bool:
    return bool(statuses) and bare_status(status) in [bare_status(each) for each in statuses]


def _resume_step(board: Board) -> None:
    """Between scenes everyone is asked anew: they may doubt this Status too."""
    if board.interruption:
        board.end_interruption()
        if board.step == BetweenScenes.NAME:
            wait_for_everyone(board)


def warning_of_the_end(board: Board, winner: int) -> str:
    """What the winner should know before giving a Status, or ''."""
    if not status_would_end_story(board, board.scene.opponent_of(winner)):
        return ""
    if board.config.is_duel and board.config.rewards_per_contest:
        return "A Status ends the story, if it outlasts this scene."
    return "A Status ends the story."


class GiveStatus(Step[Board]):
    """When a Status has been taken back, this interrupts whatever step had followed it."""

    NAME: Final = "give_status"
    TASK = "decide the loser's fate"
    INPUT = FreeInput("status", "Give a Status", "text")

    def prompt(self, board: Board, seat: int) -> str:
        return f"{super().prompt(board, seat)} {warning_of_the_end(board, seat)}".rstrip()

    def moves(self, board: Board, seat: int) -> list[int]:
        statuses = suggested_statuses(board)
        return [*[it for it in SUGGESTIONS if not _why_not_given(board, seat, statuses[it])], PASS]

    def every_move(self, board: Board) -> dict[int, str]:
        return {PASS: "spare"} | SUGGESTIONS

    def play(self, board: Board, seat: int, move: int) -> None:
        if move != PASS:
            _give_status(board, seat, suggested_statuses(board)[move])
        elif board.events is not None:
            loser = board.active_character(board.scene.opponent_of(seat))
            text = f"{loser.name} {'is left as before' if loser.statuses else 'gets away'}."
            board.tell("spared", [text], _fate(board, seat), beats=1)
        _resume_step(board)

    def describe(self, board: Board, seat: int, move: int) -> Action:
        loser = board.active_character(board.scene.opponent_of(seat))
        name = loser.name
        if move == PASS:
            label = f"Give {name} no new Status" if loser.statuses else f"Let {name} go"
            return explained("pass", label)
        status = suggested_statuses(board)[move]
        warning = warning_of_the_end(board, seat)
        detail: JsonObject = {"note": warning} if warning else {}
        label = f"{name} is {as_state(status)}"
        return Action(f"ready:{move}", label, detail=detail, fills="status", value=status)

    def play_value(self, board: Board, seat: int, input_id: str, value: Any) -> None:
        status = read_text(value, "A Status", LONGEST_NAME)
        if means_killed(status, board.config.rules_version):
            raise IllegalAction("A character cannot be killed: a Status is never death.")
        rule = _why_not_given(board, seat, status)
        if rule:
            raise IllegalAction(rule)
        _give_status(board, seat, status)
        _resume_step(board)


def attributes_to_raise(board: Board) -> list[int]:
    values = board.active_character(board.scene.winner).attributes
    return [at for at in board.scene.attributes if values[at] < board.config.highest_attribute]


class RaiseAttribute(Step[Board]):
    NAME: Final = "raise_attribute"
    RULE = "The winner must raise one of the scene's two Attributes that is not at its highest."
    TASK = "raise an Attribute"

    def moves(self, board: Board, seat: int) -> list[int]:
        return attributes_to_raise(board)

    def every_move(self, board: Board) -> dict[int, str]:
        return dict(enumerate(ATTRIBUTES))

    def play(self, board: Board, seat: int, move: int) -> None:
        character = board.active_character(seat)
        character.attributes[move] += 1
        board.scene.parts[seat].adjustment -= 1  # this scene's points were taken before it
        if board.events is not None:
            attribute = ATTRIBUTES[move].title()
            text = f"{character.name}'s {attribute} rises to {character.attributes[move]}."
            board.tell("raised", [text], {"seat": seat, "attribute": move}, beats=1)

    def describe(self, board: Board, seat: int, move: int) -> Action:
        value = board.active_character(seat).attributes[move] + 1
        return explained(
            f"raise:{ATTRIBUTES[move]}", f"Raise {ATTRIBUTES[move].title()} to {value}"
        )
