"""The three settings that a Framer is offered."""

from typing import Final

from backroom.core.data import NOBODY

from .board import Board
from .config import LONGEST_IN_A_SETTING
from .phrases import cut_to
from .scene import UNSCRIPTED
from .story import stock
from .story.blanks import filled, told
from .story.casting import subject_of_scene
from .story.facts import opening_facts, refuge_of
from .story.plot import Plot, agenda_of
from .story.threads import Offer, offers
from .suggestions import for_scene

_REASONS: Final[dict[str, str]] = {
    stock.FIND_PRIZE: "Nobody has {prize} yet. You might want {aim}.",
    stock.TAKE_PRIZE: "They have {prize}, and you want it.",
    stock.KEEP_PRIZE: "You have {prize}, and they want it.",
    stock.FINALE: "You have {prize}. This is your chance {aim}.",
    stock.FIND_WITNESS: "Only {witness} can read {prize}.",
    stock.TAKE_WITNESS: "They have {witness}, who can read {prize}.",
    stock.KEEP_WITNESS: "You have {witness}, who can read {prize}.",
    stock.AGENDA: "A useful step, if you want {aim}.",
    stock.GRUDGE: "They beat you {then}.",
    stock.BETRAYAL: "They betrayed you {then}.",
    stock.OWED: "They owe you a debt.",
    stock.OWING: "You owe them a debt.",
    stock.ASSET: "They lean on {asset}.",
    stock.SEQUEL: "It follows from the scene {then}.",
    stock.RESCUE: "{hero} is {status}. Win, and that is over.",
    stock.PRESSURE: "{rival} is {status}, and you can make use of that.",
}


class SuggestedSetting:
    """`offer` is None for one that is made of prompts."""

    def __init__(self, setting: dict[str, str], offer: Offer | None) -> None:
        for name, longest in LONGEST_IN_A_SETTING.items():
            setting[name] = cut_to(setting[name], longest)
        self.setting = setting
        self.offer = offer
        self.script = UNSCRIPTED if offer is None else offer.script.number


def suggested_setting(board: Board, suggestion: int) -> SuggestedSetting:
    """A whole scene that grows from the story; or when none is left, one made of prompts."""
    offered = offers(board, suggestion + 1)
    if suggestion < len(offered):
        return _from_script(board, offered[suggestion])
    return _from_prompts(board, suggestion - len(offered))


def reason_for(board: Board, offer: Offer) -> str:
    """Tells the Framer what the scene follows from."""
    facts = opening_facts(board, offer)
    facts["aim"] = filled(agenda_of(board, board.scene.framer).aim, facts)
    return told(_REASONS[offer.script.thread], facts)


def script_behind(board: Board, setting: dict[str, str]) -> int:
    """A scene keeps its script through a Framer's changes, or a strike, if enough of it is left."""
    for offer in offers(board):
        if _from_script(board, offer).setting == setting:
            return offer.script.number
    for script in board.config.stock.scripts:
        if script.is_behind(setting):
            return script.number
    return UNSCRIPTED


def _from_script(board: Board, offer: Offer) -> SuggestedSetting:
    script, cause = offer.script, offer.thread.cause
    facts = opening_facts(board, offer)
    what = told(script.what, facts)
    if script.thread == stock.FIND_PRIZE:
        what = f"{Plot(board).affair().news} {what}"
    setting = {
        "port": script.port or ("both" if cause is None else cause.setting.get("port", "both")),
        "where": filled(script.where, facts),
        "when": filled(script.when, facts),
        "what": what,
        "goal": filled(script.goal, facts),
    }
    return SuggestedSetting(setting, offer)


def _from_prompts(board: Board, suggestion: int) -> SuggestedSetting:
    place = for_scene(board, "place", suggestion)
    seat, character = subject_of_scene(board)
    setting = {
        "port": place.port,
        "where": place.text if seat == NOBODY else refuge_of(board, seat, character, suggestion),
        "when": for_scene(board, "time", suggestion).text,
        "what": for_scene(board, "complication", suggestion).text,
        "goal": for_scene(board, "goal", suggestion).text,
    }
    return SuggestedSetting(setting, None)
