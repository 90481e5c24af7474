"""What a bot tells while a scene is played."""

from itertools import pairwise

from backroom.core.data import NOBODY

from ...state.board import Board
from ...state.memory import PastScene, recalled
from ...state.organizations import LEADER
from ...state.phrases import as_known, as_phrase
from ...state.story.blanks import told
from ...state.story.casting import is_in_trouble
from ...state.story.dealing import Occasion, line_for, line_for_attributes, needed_line, nth_line
from ...state.story.facts import place_of, reason_of_debt, scene_facts, speakers_facts
from ...state.story.plot import name_of
from .wording import passage, said, scenes_so_far, traits_of


def _has_led(scene: PastScene, seat: int, character: int) -> bool:
    return seat in (scene.framer, scene.target) and character in scene.roles[seat].present


def portrait(board: Board, seat: int) -> str:
    """Of a supporting character who leads for the first time. Leaders have been introduced."""
    character = board.scene.parts[seat].present[0]
    if character == LEADER or any(_has_led(scene, seat, character) for scene in board.past):
        return ""
    who = board.active_character(seat)
    facts = {"hero": who.name, "us": name_of(board, seat), "traits": traits_of(who)}
    line = nth_line(board, "portrait", seat * board.config.supporting_characters + character - 1)
    return said(line, facts | {"role": as_phrase(who.title).removeprefix("the ")})


def entrance(board: Board, seat: int, character: int) -> str:
    """Anyone but the Framer and the Target stays in the background until they take a side."""
    present = board.scene.parts[seat].present
    if not board.scene.is_principal(seat) or character != present[0]:
        return ""
    if len(present) == 1 or character != LEADER:
        return portrait(board, seat)
    arrivals = [
        role
        for scene in scenes_so_far(board)
        for role in (scene.roles[scene.framer], scene.roles[scene.target])
        if len(role.present) > 1 and role.present[0] == LEADER
    ]
    facts = {"hero": board.active_character(seat).name, "us": name_of(board, seat)}
    return said(nth_line(board, "arrival", len(arrivals) - 1), facts)


def summons(board: Board, debtor: int, is_big: bool) -> str:
    """Of a scene's first Ally. A character who is waiting to be rescued sends for nobody."""
    framer = board.scene.framer
    allies = [part for part in board.scene.parts if part.called_on]
    if len(allies) > 1 or board.active_character(framer).statuses:
        return ""
    earlier = [scene for scene in board.past if any(role.called_on for role in scene.roles)]
    facts = {
        "hero": board.active_character(framer).name,
        "us": name_of(board, framer),
        "them": name_of(board, debtor),
        "reason": reason_of_debt(board, debtor, framer, is_big),
    }
    return said(nth_line(board, "call", len(earlier)), facts)


def _needs_relief(board: Board, scene: PastScene, seat: int) -> bool:
    is_principal = seat in (scene.framer, scene.target)
    return is_principal and is_in_trouble(board, scene.script, seat == scene.framer)


def help_from_asset(board: Board, seat: int, asset: int) -> str:
    """A supporter's Asset goes untold, since telling how it helps would give away the side."""
    if not board.scene.is_principal(seat):
        return ""
    scenes = scenes_so_far(board)
    is_relief = _needs_relief(board, scenes[-1], seat)
    earlier = [
        Occasion(board.organizations[owner].assets[tagged].name, scene.attributes)
        for scene in scenes
        for owner in (scene.framer, scene.target)
        for tagged in scene.roles[owner].tagged
        if _needs_relief(board, scene, owner) == is_relief
        and not (scene is scenes[-1] and owner == seat and tagged == asset)
    ]
    name = board.organizations[seat].assets[asset].name
    line = line_for(
        board,
        "relief" if is_relief else "asset",
        [*earlier, Occasion(name, board.scene.attributes)],
    )
    facts = speakers_facts(board, seat, board.scene.opponent_of(seat))
    return said(line, facts | {"asset": as_known(name)})


def count_unscripted(board: Board) -> int:
    return len([it for it in board.past if board.config.stock.script(it.script) is None])


def climax(board: Board, seat: int) -> str:
    """The caller's opponent tells it, since a bot leaves the calling to a person if it can."""
    scene = board.scene
    is_due = seat == scene.opponent_of(scene.caller) and not scene.parts[seat].has_answered_call
    if not is_due or scene.contests:
        return ""
    script = board.config.stock.script(scene.script)
    if script is not None:
        return told(script.climax, scene_facts(board))
    facts = speakers_facts(board, seat, scene.caller)
    return said(needed_line(board, "climax", count_unscripted(board)), facts)


def _backers(scene: PastScene, side: int) -> int:
    return len([role for role in scene.roles if role.side == side])


def _scripted_deeds(board: Board, scene: PastScene, side: int) -> list[str]:
    script = board.config.stock.script(scene.script)
    return [] if script is None else script.deeds_for(side == scene.framer)


def _stock_helps(board: Board, scene: PastScene) -> int:
    """How many supporters the scene's script had no deed left for."""
    sides = (scene.framer, scene.target)
    return sum(
        [max(0, _backers(scene, it) - len(_scripted_deeds(board, scene, it))) for it in sides]
    )


def deed_for(board: Board, side: int, helper: str, earlier: int, pairs: list[list[int]]) -> str:
    """The script's next for this side, after `earlier` ones; or a stock line, dealt by `pairs`."""
    facts = scene_facts(board) | {"helper": helper}
    facts["friend"] = board.active_character(side).name
    facts["foe"] = board.active_character(board.scene.opponent_of(side)).name
    deeds = _scripted_deeds(board, recalled(board.scene), side)[earlier:]
    return (
        told(deeds[0], facts) if deeds else said(line_for_attributes(board, "help", pairs), facts)
    )


def pivotal_action(board: Board, seat: int) -> str:
    """Telling this is how a side is revealed."""
    scene, scenes = board.scene, scenes_so_far(board)
    side, name = scene.parts[seat].side, board.active_character(seat).name
    helper, turning = f"{name} of {name_of(board, seat)}", ""
    if scene.parts[seat].called_on and side == scene.target:
        line = nth_line(board, "betrayal", _count_betrayals(board, scenes))
        turning = said(line, scene_facts(board) | {"helper": helper})
    pairs = [it.attributes for it in scenes for _ in range(_stock_helps(board, it))]
    earlier = _backers(scenes[-1], side)
    deed = deed_for(board, side, name if turning else helper, earlier, [*pairs, scene.attributes])
    return passage([turning, deed, _motive(board, seat, side)])


def _count_betrayals(board: Board, scenes: list[PastScene]) -> int:
    seats = range(board.config.players)
    return len([seat for scene in scenes for seat in seats if scene.has_betrayed(seat)])


def _is_revenge(before: PastScene, framer: int, target: int, side: int) -> bool:
    """Whether the last scene's loser, in backing this side, is against the one who beat them."""
    return side != NOBODY and before.winner == (target if side == framer else framer)


def _motive(board: Board, seat: int, side: int) -> str:
    past, scene = board.past, board.scene
    if not past or past[-1].loser() != seat:
        return ""
    if not _is_revenge(past[-1], scene.framer, scene.target, side):
        return ""
    revenges = [
        after
        for before, after in pairwise(past)
        if _is_revenge(before, after.framer, after.target, after.roles[before.loser()].side)
    ]
    return said(
        nth_line(board, "motive", len(revenges)),
        {"them": name_of(board, past[-1].winner), "then": place_of(past[-1])},
    )
