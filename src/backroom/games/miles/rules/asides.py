"""What a player may do out of turn."""

from typing import Any

from backroom.core.data import NOBODY
from backroom.core.decisions import FreeInput
from backroom.core.engine.inputs import read_choice, read_confirmation, read_text

from ..state.board import Board
from ..state.config import LONGEST_PASSAGE
from ..state.phrases import as_sentence
from . import interruptions
from .characters import read_character, read_sheet
from .contest import manoeuvre_in_play, ways_to_step_in
from .presence import describe_manoeuvre, manoeuvres


def _aside(input_id: str, label: str, kind: str) -> FreeInput:
    return FreeInput(input_id, label, kind, side=True)


def asides_for(board: Board, seat: int) -> list[FreeInput]:
    asides = [_aside("narrate", "Narrate", "text"), _aside("say", "Table talk", "text")]
    characters = board.organizations[seat].characters
    if characters:
        asides.append(_aside("reword", "Change the words on your sheets", "sheet"))
    is_paused = board.paused_by != NOBODY
    if not is_paused:
        asides.append(_aside("pause", "Pause", "confirm"))
    elif seat != board.paused_by or board.is_pause_set_aside:
        asides.append(_aside("go_on", "End the pause", "confirm"))
    is_between_scenes = interruptions.is_between_scenes(board)
    stays_open = is_between_scenes and board.config.rules_version >= 2
    if (is_paused or board.interruption) and not stays_open:
        return asides
    if is_between_scenes and len(characters) <= board.config.supporting_characters:
        asides.append(_aside("add_character", "Fill in a supporting character", "character"))
    if board.interruption:
        return asides
    if seat not in board.asked and ways_to_step_in(board, seat):
        arrival = "Bring in a character" if board.scene.parts[seat].present else "Join the scene"
        asides.append(_aside("step_in", f"{arrival}, or tag an Asset", "choice"))
    if interruptions.claims_open_to(board, seat):
        asides.append(_aside("object", "Object", "choice"))
    if interruptions.may_propose_ending(board, seat):
        asides.append(_aside("propose_ending", "Propose to end the story", "confirm"))
    return asides


def play_aside(board: Board, seat: int, input_id: str, value: Any) -> None:
    organization = board.organizations[seat]
    if input_id in ("narrate", "say"):
        passage = read_text(value, "A passage", LONGEST_PASSAGE)
        beats = 0 if input_id == "say" else 3
        board.tell(input_id, [seat, ": ", passage], {"seat": seat}, beats)
    elif input_id == "reword":
        board.organizations[seat] = read_sheet(value, board.config, organization)
    elif input_id == "add_character":
        organization.characters.append(read_character(value, False))
        text = organization.characters[-1].name + as_sentence(f" joins {organization.name}")
        board.tell("new_character", [text], {"seat": seat}, beats=1)
    elif input_id == "step_in":
        by_id = {describe_manoeuvre(board, seat, move).id: move for move in manoeuvres(board, seat)}
        manoeuvre_in_play(board, seat, by_id[read_choice(value, "choice", list(by_id))])
    elif input_id == "object":
        claims = {claim.id(): claim for claim in interruptions.claims_open_to(board, seat)}
        claim = claims[read_choice(value, "choice", list(claims))]
        interruptions.raise_objection(board, seat, claim)
    else:
        read_confirmation(value, input_id)
        _play_confirmed(board, seat, input_id)


def _play_confirmed(board: Board, seat: int, input_id: str) -> None:
    if input_id == "go_on":
        interruptions.end_pause(board)
    elif input_id == "pause":
        board.paused_by = seat
        board.tell("pause", ["The story is paused."])
    else:
        interruptions.propose_ending(board, seat)
