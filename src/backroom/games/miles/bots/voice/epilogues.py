"""What a bot tells of its Organization, before the first scene and after the last."""

from backroom.core.data import NOBODY

from ...state.board import Board
from ...state.memory import PastScene
from ...state.organizations import LEADER
from ...state.phrases import as_phrase, as_state
from ...state.story import stock
from ...state.story.blanks import Facts, filled, told
from ...state.story.dealing import Occasion, line_for, needed_line
from ...state.story.facts import as_purpose, place_of
from ...state.story.plot import Plot, affair_numbered, agenda_of, name_of
from .wording import passage, said, traits_of


def _about(board: Board, seat: int) -> Facts:
    return {"hero": board.organizations[seat].characters[LEADER].name, "us": name_of(board, seat)}


def introduction(board: Board, seat: int) -> str:
    organization = board.organizations[seat]
    facts = _about(board, seat)
    facts["traits"] = traits_of(organization.characters[LEADER])
    facts["asset"] = as_phrase(organization.assets[0].name)
    who = said(needed_line(board, "introduction", seat), facts)
    if not board.config.stock.has_affairs():
        return who
    affair = affair_numbered(board, 0)
    facts["aim"] = filled(agenda_of(board, seat).aim, {"prize": affair.prize})
    purpose = said(needed_line(board, "agenda", seat), facts)
    return passage([affair.rumour if seat == 0 else "", who, purpose])


def epilogue(board: Board, seat: int) -> str:
    """What became of the agenda, one or two real scenes, and what became of the Leader."""
    plot = Plot(board)
    facts = _about(board, seat)
    witness = ""
    if plot.witness_holder() == seat:
        facts["witness"] = plot.affair().witness
        witness = said(needed_line(board, "witness", 0), facts)
    return passage(
        [_agenda_settled(board, plot, seat), witness, *_recalled(board, seat), _ending(board, seat)]
    )


def _agenda_settled(board: Board, plot: Plot, seat: int) -> str:
    """By the latest prize that the Organization won; or if it won none, the last of the story."""
    holders = [scene.winner for scene in plot.finales]
    holders += [] if plot.prize_holder() == NOBODY else [plot.prize_holder()]
    if not holders:
        return ""
    won = [number for number, holder in enumerate(holders) if holder == seat]
    number = won[-1] if won else len(holders) - 1
    facts = {
        "prize": affair_numbered(board, number).prize,
        "us": name_of(board, seat),
        "holder": name_of(board, holders[number]),
    }
    agenda = agenda_of(board, seat)
    return told(agenda.won if won else agenda.lost, facts)


class _Memory:
    """`kind` is what a line of recall must fit, and `other` the Organization on the other side."""

    def __init__(self, kind: str, scene: PastScene, other: int) -> None:
        self.kind = kind
        self.scene = scene
        self.other = other


def _drama(board: Board, seat: int) -> list[_Memory]:
    """The latest betrayal that the seat was party to, or else its latest rescue."""
    for scene in reversed(board.past):
        if scene.has_betrayed(seat):
            return [_Memory("traitor", scene, scene.framer)]
        for other in range(board.config.players):
            if scene.framer == seat and scene.has_betrayed(other):
                return [_Memory("betrayed", scene, other)]
    for scene in reversed(board.past):
        is_rescue = board.config.stock.thread_of(scene.script) == stock.RESCUE
        if is_rescue and scene.framer == seat == scene.winner and scene.active(seat) != LEADER:
            return [_Memory("rescued", scene, scene.target)]
    return []


def _is_worth_recalling(board: Board, scene: PastScene) -> bool:
    """As a win. One that only got rid of a Status is not."""
    thread = board.config.stock.thread_of(scene.script)
    return bool(scene.setting.get("goal")) and thread not in (stock.RESCUE, stock.PRESSURE)


def _memories(board: Board, seat: int) -> list[_Memory]:
    """And the seat's latest win, or else its latest defeat."""
    drama = _drama(board, seat)
    own = [
        scene
        for scene in board.past
        if seat in (scene.framer, scene.target) and not (drama and drama[0].scene is scene)
    ]
    wins = [scene for scene in own if scene.winner == seat and _is_worth_recalling(board, scene)]
    if wins:
        return [
            _Memory("won" if wins[-1].framer == seat else "held", wins[-1], wins[-1].loser()),
            *drama,
        ]
    defeats = [scene for scene in own if scene.winner != seat]
    return [*[_Memory("lost", scene, scene.winner) for scene in defeats[-1:]], *drama]


def _recalled(board: Board, seat: int) -> list[str]:
    kinds = [memory.kind for earlier in range(seat) for memory in _memories(board, earlier)]
    sentences: list[str] = []
    for memory in _memories(board, seat):
        kinds.append(memory.kind)
        scene = memory.scene
        facts = _about(board, seat) | {
            "them": name_of(board, memory.other),
            "then": place_of(scene),
            "goal": as_purpose(scene.setting.get("goal", "")),
            "comrade": board.organizations[seat].characters[scene.active(seat)].name,
        }
        sentences.append(said(line_for(board, "recall", [Occasion(it) for it in kinds]), facts))
    return sentences


def _standing(board: Board, seat: int) -> str:
    organization = board.organizations[seat]
    if organization.characters[LEADER].statuses:
        return "marked"
    most = max([each.victories for each in board.organizations])
    return "triumph" if organization.victories == most else "survivor"


def _ending(board: Board, seat: int) -> str:
    line = line_for(board, "ending", [Occasion(_standing(board, it)) for it in range(seat + 1)])
    statuses = board.organizations[seat].characters[LEADER].statuses
    return said(line, _about(board, seat) | {"status": as_state("".join(statuses[-1:]))})
