"""The kinds of move and the circumstances from which `best` learns.

Its scores count only Scene Points and Victories. Whether a move suits the story is left out.
"""

from typing import Final

from backroom.core.data import NOBODY
from backroom.core.hooks.appraisal import Appraisal, facts_of, level_of
from backroom.core.hooks.policy import OUT_OF_PLACE

from ..rules import framing
from ..rules.aftermath import GiveStatus
from ..rules.contest import Bid, ChooseSide, LastChance, PlayScene, would_be_rescue
from ..rules.debts import SettleDebts
from ..rules.ending import status_would_end_story
from ..rules.presence import MAKE_ACTIVE, MANOEUVRE, TAG
from ..state.board import Board
from ..state.moves import GO_AHEAD, PASS
from ..state.organizations import LEADER, Character
from ..state.scene import UNCHOSEN
from . import heuristic
from .plotting import best_edge, points_of

_AN_ALLY: Final = 3.0
_A_DOUBLE_AGENT: Final = 1.0
_AN_ASSET: Final = 1.0
_IDLE: Final = -1.0
_BIDS: Final[list[str]] = ["bid 0", "bid 1", "bid 2", "bid 3", "bid 4", "bid 5", "bid more"]
_NUMBERS: Final[list[str]] = ["0", "1", "2", "3"]
_STANDINGS: Final[list[str]] = ["behind", "level", "ahead", "about to win"]


def appraise(board: Board, seat: int, moves: list[int]) -> Appraisal:
    at = board.current_step()
    if at == framing.SetScene.NAME:  # they differ only in their words
        scores = [OUT_OF_PLACE if place else 0.0 for place in range(len(moves))]
        return Appraisal(at, [], scores, [""] * len(moves))
    if board.scene.framer == NOBODY:
        kinds = ["own seat" if move == seat else "" for move in moves]
        return Appraisal(at, [], heuristic.scores(board, seat, moves), kinds)
    facts = facts_of(_circumstances(board, seat))
    if at in (PlayScene.NAME, LastChance.NAME):
        scores = [_manoeuvring(board, seat, move) for move in moves]
        kinds = [_kind_of_manoeuvre(board, seat, move) for move in moves]
        return Appraisal(_manoeuvring_as(board, seat), facts, scores, kinds)
    if at == framing.ChooseAttributes.NAME:
        return Appraisal(at, facts, _choosing_attributes(board, moves), [""] * len(moves))
    kinds = [_kind_of(board, seat, at, move) for move in moves]
    return Appraisal(at, facts, _scores(board, seat, at, moves), kinds)


def _to_win(board: Board, seat: int) -> int:
    return board.config.end_condition - board.organizations[seat].victories


def _circumstances(board: Board, seat: int) -> list[int]:
    scene = board.scene
    nearest = min([_to_win(board, rival) for rival in board.config.seats_from[seat][1:]])
    own = [0, _to_win(board, seat), level_of(nearest - _to_win(board, seat))]
    if scene.target == NOBODY:
        return own
    framer, target = _to_win(board, scene.framer), _to_win(board, scene.target)
    margin = board.scene_points(scene.framer) - board.scene_points(scene.target)
    if board.config.is_duel:
        return own + _of_a_duel(board, seat)
    return [
        *own,
        framer,
        target,
        level_of(framer - target),
        level_of(margin // 2),
        (seat - scene.framer) % board.config.players,
        _balance_of_others(board, seat),
        int(framer <= 1) + 2 * int(target <= 1) + 4 * int(_to_win(board, seat) <= 1),
        _in_the_story(board, seat),
    ]


def _balance_of_others(board: Board, seat: int) -> int:
    """A level for each number of others who are bound to back the Framer, and who are free."""
    bound = free = 0
    for other, part in enumerate(board.scene.parts):
        if other != seat and not board.scene.is_principal(other):
            is_bound = bool(part.called_on) and not board.is_double_agent(other)
            bound += is_bound
            free += not is_bound and bool(part.present or part.called_on)
    return 3 * min(bound, 2) + min(free, 2)


def _in_the_story(board: Board, seat: int) -> int:
    """One level for each of the things that may hang on this scene besides a Victory."""
    scene = board.scene
    if scene.winner == seat:
        loser = scene.opponent_of(seat)
        return 1 + int(board.has_leader_present(loser)) + int(status_would_end_story(board, loser))
    if not scene.attributes or scene.winner != NOBODY:
        return 0
    return 4 + int(would_be_rescue(board, scene.framer)) + 2 * would_be_rescue(board, scene.target)


def _of_a_duel(board: Board, seat: int) -> list[int]:
    scene = board.scene
    own, other = board.scene_points(seat), board.scene_points(scene.opponent_of(seat))
    lead = 0
    for contest in scene.contests:
        lead += 1 if contest[-1] == seat else -1
    has_won_last = bool(scene.contests) and scene.contests[-1][-1] == seat
    return [
        own,
        other,
        level_of(own - other + lead),
        level_of(lead),
        int(has_won_last) + 2 * int(scene.caller == seat) + 4 * int(scene.passes > 0),
        _in_the_story(board, seat),
    ]


def _scores(board: Board, seat: int, at: str, moves: list[int]) -> list[float]:
    cast = board.organizations[seat].characters
    if at == framing.ChooseTarget.NAME:
        return [_targeting(board, seat, move) for move in moves]
    if at == framing.FramersCharacter.NAME:
        rivals = _who_could_lead(board, board.scene.target)
        return [float(best_edge([cast[move]], rivals)) for move in moves]
    if at == framing.SendCharacter.NAME:
        hero = [board.active_character(board.scene.framer)]
        return [float(-best_edge(hero, [cast[move]])) for move in moves]
    if at == framing.CallInDebts.NAME:
        return [0.0 if move == PASS else _help_from(board, move) for move in moves]
    if at == GiveStatus.NAME:
        return [0.0 if move in (moves[0], PASS) else OUT_OF_PLACE for move in moves]
    return heuristic.scores(board, seat, moves)


def _kind_of(board: Board, seat: int, at: str, move: int) -> str:
    if move == PASS:
        return "pass"
    if at == framing.ChooseTarget.NAME:
        target, aim = framing.target_and_aim(move)
        standing = _standing(board, target, seat)
        return standing if aim == framing.NOT_AIMED else f"{standing}, aimed at"
    if at in (framing.FramersCharacter.NAME, framing.SendCharacter.NAME):
        return _kind_of_character(board, seat, move)
    if at == framing.CallInDebts.NAME:
        debtor, is_big = framing.debt_called(move)
        if board.owes(debtor, board.scene.target):
            return "a double agent's big debt" if is_big else "a double agent's small debt"
        return "a big debt" if is_big else "a small debt"
    if at == ChooseSide.NAME:
        return _kind_of_side(board, seat, move)
    if at == Bid.NAME:
        return _BIDS[min(move, len(_BIDS) - 1)]
    return _NUMBERS[move] if at == SettleDebts.NAME else ""


def _kind_of_side(board: Board, seat: int, side: int) -> str:
    is_repaying = board.owes(seat, side)
    if side == board.scene.framer:
        return "the Framer, who is a creditor" if is_repaying else "the Framer"
    return "the Target, who is a creditor" if is_repaying else "the Target"


def _standing(board: Board, rival: int, seat: int) -> str:
    if _to_win(board, rival) <= 1:
        return _STANDINGS[-1]
    lead = _to_win(board, seat) - _to_win(board, rival)
    return _STANDINGS[1 + min(max(lead, -1), 1)]


def _kind_of_character(board: Board, seat: int, character: int) -> str:
    if board.organizations[seat].characters[character].statuses:
        return "the Leader, with a Status" if character == LEADER else "another, with a Status"
    return "the Leader" if character == LEADER else "another"


def _who_could_lead(board: Board, seat: int) -> list[Character]:
    """A Leader who is present stays Active, and so does a character who is aimed at."""
    scene = board.scene
    if board.has_leader_present(seat) or (seat == scene.target and scene.is_aimed):
        return [board.active_character(seat)]
    return board.organizations[seat].characters


def _targeting(board: Board, seat: int, move: int) -> float:
    target, aim = framing.target_and_aim(move)
    rivals = board.organizations[target].characters
    cast = board.organizations[seat].characters
    worth = float(best_edge(cast, rivals if aim == framing.NOT_AIMED else [rivals[aim]]))
    for ally in board.config.seats_from[seat]:
        if ally not in (seat, target) and board.owes(ally, seat):
            worth += _A_DOUBLE_AGENT if board.owes(ally, target) else _AN_ALLY
    return worth


def _help_from(board: Board, move: int) -> float:
    debtor, _ = framing.debt_called(move)
    return _A_DOUBLE_AGENT if board.owes(debtor, board.scene.target) else _AN_ALLY


def _choosing_attributes(board: Board, moves: list[int]) -> list[float]:
    """Each side may yet change who leads. An Ally who must back the Framer counts too."""
    scene = board.scene
    bound = [
        seat
        for seat in board.others_in_scene()
        if scene.parts[seat].called_on and not board.is_double_agent(seat)
    ]
    friends = [_who_could_lead(board, seat) for seat in [scene.framer, *bound]]
    rivals = _who_could_lead(board, scene.target)
    scores: list[float] = []
    for move in moves:
        pair = framing.pair_of(move)
        lead = -_most_points(rivals, pair)
        for cast in friends:
            lead += _most_points(cast, pair)
        scores.append(float(lead))
    return scores


def _most_points(cast: list[Character], attributes: list[int]) -> int:
    most = 0
    for character in cast:
        most = max(most, points_of(character, attributes))
    return most


def _manoeuvring_as(board: Board, seat: int) -> str:
    scene = board.scene
    if scene.is_principal(seat):
        return "manoeuvre as the Framer" if seat == scene.framer else "manoeuvre as the Target"
    return "manoeuvre as an Ally" if scene.parts[seat].called_on else "manoeuvre as an onlooker"


def _manoeuvring(board: Board, seat: int, move: int) -> float:
    if move < 0:
        return heuristic.calling_contest(board, seat) / 2 if move == GO_AHEAD else 0.0
    kind, which = MANOEUVRE.unpack(move)
    if kind == TAG:
        return _AN_ASSET if board.scene.is_principal(seat) else _IDLE
    who = board.organizations[seat].characters[which]
    points = points_of(who, board.scene.attributes)
    if not board.scene.parts[seat].present:
        return float(points)
    if which != LEADER and kind != MAKE_ACTIVE:
        is_a_way_to_lead = board.config.rules_version < 2 and who in _who_could_lead(board, seat)
        if not is_a_way_to_lead:
            return _IDLE if who.statuses else OUT_OF_PLACE
    gain = points - points_of(board.active_character(seat), board.scene.attributes)
    return float(gain + 1 if gain > 0 else gain - 1)


def _kind_of_manoeuvre(board: Board, seat: int, move: int) -> str:
    if move < 0:
        return "call the Contest" if move == GO_AHEAD else "pass"
    kind, which = MANOEUVRE.unpack(move)
    if kind == TAG:
        return "tag an Asset"
    return _kind_of_character(board, seat, which) if board.scene.parts[seat].present else "join"


def tells(world: Board, rival: int) -> list[str]:
    """What a rival has sealed, and how things stood."""
    scene = world.scene
    part = scene.parts[rival]
    if part.bid != UNCHOSEN:
        return [f"bids {part.bid}", f"bids {part.bid} of {world.scene_points(rival)}"]
    if part.side == NOBODY or part.is_revealed:
        return []
    role = "the Framer" if part.side == scene.framer else "the Target"
    return [
        f"backs {role}",
        f"backs whoever is {_standing(world, part.side, scene.opponent_of(part.side))}",
    ]
