"""What fills the blanks of a scene's script. No fact names a character who is not in the scene."""

from typing import Final

from backroom.core.data import NOBODY

from ..board import Board
from ..config import LONGEST_NAME
from ..memory import PastScene
from ..phrases import as_known, as_phrase, as_sentence, as_state, located
from . import stock
from .blanks import Facts
from .casting import is_in_trouble, places_for, subject_of_scene
from .plot import Plot, cause_of_status, name_of
from .threads import Offer, question_of

_IN_PORT: Final = {"dover": "in Dover", "calais": "in Calais", "both": "out in the Strait"}
_QUESTION_WORDS: Final = ("whether ", "who ", "whom ", "whose ", "which ", "what ", "where ")


def place_of(scene: PastScene | None) -> str:
    """To follow "the business". A table that began before scenes were remembered has no scene."""
    if scene is None:
        return "some time ago"
    where = scene.setting.get("where", "")
    is_usable = 0 < len(where) <= LONGEST_NAME
    return located(where) if is_usable else _IN_PORT[scene.setting.get("port", "both")]


def as_question(stakes: str) -> str:
    """To follow "the matter of". Words that would not read so are quoted."""
    phrase = as_phrase(stakes)
    return phrase if phrase.startswith(_QUESTION_WORDS) and phrase[-1] != "?" else f"“{phrase}”"


def as_purpose(goal: str) -> str:
    """To follow "set out"."""
    phrase = as_phrase(goal)
    return phrase if phrase.startswith("to ") else f"with one aim, “{phrase}”"


def refuge_of(board: Board, seat: int, character: int, variant: int) -> str:
    """A place that fits the character's Status. Neighbouring variants differ if they can."""
    who = board.organizations[seat].characters[character]
    places = places_for(board, who.statuses[-1])
    if places:
        return places[(board.scenes_played + variant) % len(places)]
    return f"the place where {who.name} is {as_state(who.statuses[-1])}"


def _common_facts(board: Board) -> Facts:
    scene = board.scene
    affair = Plot(board).affair()
    assets = board.organizations[scene.target].assets
    return {
        "us": name_of(board, scene.framer),
        "them": name_of(board, scene.target),
        "prize": affair.prize,
        "witness": affair.witness,
        "asset": as_known(assets[board.scenes_played % len(assets)].name),
    }


def opening_facts(board: Board, offer: Offer) -> Facts:
    """For the setting of a scene that is offered."""
    thread = offer.thread
    framer, target = board.scene.framer, board.scene.target
    facts = _common_facts(board)
    facts["hero"] = board.active_character(framer).name
    facts["then"] = place_of(thread.cause)
    seat, character = subject_of_scene(board)
    if seat != NOBODY:
        who = board.organizations[seat].characters[character]
        facts["rival"] = who.name
        facts["status"] = as_state(who.statuses[-1])
        facts["refuge"] = refuge_of(board, seat, character, offer.script.number)
    elif thread.name == stock.OWED:
        facts["reason"] = reason_of_debt(board, target, framer)
    elif thread.name == stock.OWING:
        facts["reason"] = reason_of_debt(board, framer, target)
    elif thread.name == stock.SEQUEL and thread.cause is not None:
        question = question_of(thread.cause)
        facts["old_place"] = thread.cause.setting["where"]
        facts["old_stakes"] = as_question(question) if question else "that day's quarrel"
    return facts


def reason_of_debt(board: Board, debtor: int, creditor: int, is_big: bool = True) -> str:
    """That of a debt of this size, or else of the other."""
    debt = board.debt(debtor, creditor, is_big) or board.debt(debtor, creditor, not is_big)
    return "" if debt is None else as_sentence(debt.reason)


def _protagonist(board: Board, seat: int) -> int:
    """The Active character; but in a scene about a Status, the one who has it."""
    present = board.scene.parts[seat].present
    if is_in_trouble(board, board.scene.script, seat == board.scene.framer):
        for character in present:
            if board.organizations[seat].characters[character].statuses:
                return character
    return present[0]


def scene_facts(board: Board) -> Facts:
    """For the rest of a scene, once both sides have a character in it."""
    facts = _common_facts(board)
    facts["status"] = "in trouble"
    for blank, seat in (("hero", board.scene.framer), ("rival", board.scene.target)):
        character = _protagonist(board, seat)
        who = board.organizations[seat].characters[character]
        facts[blank] = who.name
        if is_in_trouble(board, board.scene.script, seat == board.scene.framer):
            cause = cause_of_status(board, seat, character)  # a winner has shed it by now
            held = who.statuses if cause is None else [cause.status, *who.statuses]
            facts["status"] = as_state(held[-1]) if held else facts["status"]
    return facts


def speakers_facts(board: Board, seat: int, other: int) -> Facts:
    """For a stock line about what one seat's Active character does against another's."""
    return {
        "hero": board.active_character(seat).name,
        "foe": board.active_character(other).name,
        "us": name_of(board, seat),
        "them": name_of(board, other),
    }
