"""Setting a scene: who, where, the debts that are called in, and the two Attributes."""

from typing import Any, ClassVar, Final

from backroom.core.decisions import Action, FreeInput, explained
from backroom.core.engine.inputs import InField, read_fields, read_text
from backroom.core.engine.moves import Packing, numbered
from backroom.core.engine.step import Step
from backroom.core.events import Words
from backroom.core.wording import counted, listed

from ..state.board import Board, Claim
from ..state.config import ATTRIBUTES, LONGEST_IN_A_SETTING
from ..state.moves import PASS, SUGGESTIONS
from ..state.organizations import LEADER, size_of
from ..state.phrases import as_phrase, as_sentence, capitalised
from ..state.scene import UNSCRIPTED
from ..state.settings import reason_for, script_behind, suggested_setting
from ..state.story.casting import suiting_attributes
from . import presence
from .characters import read_port

_WITH_SEAT: Final = Packing(10)
NOT_AIMED: Final = -1


def _targeting(target: int, aimed_at: int) -> int:
    return _WITH_SEAT.pack(aimed_at - NOT_AIMED, target)


def target_and_aim(move: int) -> tuple[int, int]:
    """The Target's seat; and the character at whose Status the scene is aimed, or `NOT_AIMED`."""
    aim, target = _WITH_SEAT.unpack(move)
    return target, aim + NOT_AIMED


class ChooseTarget(Step[Board]):
    NAME: Final = "choose_target"
    RULE = "The Target is another player, and you choose their character only by its Status."
    TASK = "choose the scene's Target"

    def moves(self, board: Board, seat: int) -> list[int]:
        moves: list[int] = []
        for target in board.seats_from(seat)[1:]:
            moves.append(_targeting(target, NOT_AIMED))
            for at, character in enumerate(board.organizations[target].characters):
                if character.statuses and at in presence.characters_to_send(board, target, seat):
                    moves.append(_targeting(target, at))
        return moves

    def every_move(self, board: Board) -> dict[int, str]:
        seats = numbered("seat", board.config.players)
        return seats | {
            _targeting(seat, at): f"{name} of seat {seat}"
            for seat in seats
            for at, name in presence.every_character(board).items()
        }

    def play(self, board: Board, seat: int, move: int) -> None:
        target, aim = target_and_aim(move)
        board.claims = []
        board.scene.target = target
        board.scene.is_aimed = aim != NOT_AIMED
        if board.events is not None:
            number = board.scenes_played + 1
            words: Words = [f"Scene {number}: ", seat, " frames it, against ", target, "."]
            board.tell("turn", words, {"scene": number, "framer": seat, "target": target}, beats=1)
        if aim != NOT_AIMED:
            presence.bring_in(board, target, aim, seat)

    def describe(self, board: Board, seat: int, move: int) -> Action:
        target, aim = target_and_aim(move)
        organization = board.organizations[target]
        if aim == NOT_AIMED:
            return explained(f"target:{target}", f"Target {organization.name}")
        character = organization.characters[aim]
        note = as_sentence(f"The scene must fit being {presence.as_states(character.statuses)}")
        label = f"Aim at {character.name} of {organization.name}"
        return explained(f"aim:{target}:{aim}", label, note)


class _Sending(Step[Board]):
    """A move is a character."""

    def moves(self, board: Board, seat: int) -> list[int]:
        everyone = list(range(len(board.organizations[seat].characters)))
        return presence.characters_to_send(board, seat, seat) or everyone

    def every_move(self, board: Board) -> dict[int, str]:
        return presence.every_character(board)

    def play(self, board: Board, seat: int, move: int) -> None:
        presence.bring_in(board, seat, move, seat)

    def describe(self, board: Board, seat: int, move: int) -> Action:
        return presence.character_action(board, seat, move, "Play")


class FramersCharacter(_Sending):
    NAME: Final = "framers_character"
    TASK = "choose who leads the scene"


def _set_scene(board: Board, setting: dict[str, str], script: int) -> None:
    board.scene.setting = setting
    board.scene.script = script
    if board.events is not None:
        port = "The Strait" if setting["port"] == "both" else setting["port"].title()
        place = [as_phrase(part) for part in (setting["where"], setting["when"]) if part]
        goal = f"The goal: {as_phrase(setting['goal'])}" if setting["goal"] else ""
        sentences = [", ".join([port, *place]), setting["what"], goal]
        text = " ".join([as_sentence(sentence) for sentence in sentences if sentence])
        board.tell("setting", [text], {"port": setting["port"]}, beats=4)


class SetScene(Step[Board]):
    NAME: Final = "set_scene"
    TASK = "set the scene"
    INPUT = FreeInput("setting", "The setting", "setting")
    MOVES: ClassVar = SUGGESTIONS

    def play(self, board: Board, seat: int, move: int) -> None:
        suggested = suggested_setting(board, move)
        _set_scene(board, suggested.setting, suggested.script)

    def describe(self, board: Board, seat: int, move: int) -> Action:
        suggested = suggested_setting(board, move)
        setting = suggested.setting
        label = capitalised(f"{as_phrase(setting['where'])}, {setting['when']}")
        detail = {} if suggested.offer is None else {"note": reason_for(board, suggested.offer)}
        return Action(f"ready:{move}", label, detail=detail, fills="setting", value=setting)

    def play_value(self, board: Board, seat: int, input_id: str, value: Any) -> None:
        """The words may be left blank by a group that says them aloud."""
        fields = read_fields(value, "A setting", ["port", *LONGEST_IN_A_SETTING])
        with InField("port"):
            setting = {"port": read_port(fields.get("port"))}
        for name, longest in LONGEST_IN_A_SETTING.items():
            with InField(name):
                setting[name] = read_text(
                    fields.get(name, ""), f"The scene's {name}", longest, may_be_blank=True
                )
        _set_scene(board, setting, script_behind(board, setting))


def debts_to_call(board: Board) -> list[int]:
    """As moves."""
    scene = board.scene
    return [
        _WITH_SEAT.pack(int(is_big), debtor)
        for debtor in board.seats_from(scene.framer)
        for is_big in (False, True)
        if debtor != scene.target
        and not scene.parts[debtor].called_on
        and board.debt(debtor, scene.framer, is_big) is not None
        and (not is_big or presence.may_send(board, debtor, LEADER, scene.framer))
    ]


def debt_called(move: int) -> tuple[int, bool]:
    """The debtor, and whether it is a big debt."""
    is_big, debtor = _WITH_SEAT.unpack(move)
    return debtor, bool(is_big)


class CallInDebts(Step[Board]):
    NAME: Final = "call_in_debts"
    RULE = "You may call in one debt from each Organization that owes you, except the Target."
    TASK = "call in any debts"

    def moves(self, board: Board, seat: int) -> list[int]:
        return [*debts_to_call(board), PASS]

    def every_move(self, board: Board) -> dict[int, str]:
        return {PASS: "no more"} | {
            _WITH_SEAT.pack(int(is_big), seat): f"{size_of(is_big)} from seat {seat}"
            for seat in range(board.config.players)
            for is_big in (False, True)
        }

    def play(self, board: Board, seat: int, move: int) -> None:
        if move == PASS:
            return
        debtor, is_big = debt_called(move)
        board.scene.parts[debtor].called_on = size_of(is_big)
        if board.events is not None:
            words: Words = [seat, f" calls in a {size_of(is_big)} debt from ", debtor, "."]
            board.tell("call", words, {"debtor": debtor, "is_big": is_big}, beats=1)
        if is_big:
            presence.bring_in(board, debtor, LEADER, seat)
        if debts_to_call(board):
            board.ask(self.NAME, seat)

    def describe(self, board: Board, seat: int, move: int) -> Action:
        if move == PASS:
            has_called = any(part.called_on for part in board.scene.parts)
            return explained("pass", "Call in no more" if has_called else "Call in no debts")
        debtor, is_big = debt_called(move)
        size = size_of(is_big)
        may_turn = board.owes(debtor, board.scene.target)
        note = "Beware: they owe the Target too." if may_turn else "They must back you."
        if board.config.points_per_ally and not board.scene.parts[debtor].called_on:
            note += f" The Target gains {counted(board.config.points_per_ally, 'Scene Point')}."
        label = f"Call in the {size} debt of {board.organizations[debtor].name}"
        return explained(f"call:{debtor}:{size}", label, note)


class SendCharacter(_Sending):
    NAME: Final = "send_character"
    TASK = "choose who is in the scene"


_PAIR: Final = Packing(10)
_PAIRS: Final[list[int]] = [
    _PAIR.pack(second, first) for second in range(len(ATTRIBUTES)) for first in range(second)
]


def pair_of(move: int) -> list[int]:
    second, first = _PAIR.unpack(move)
    return [first, second]


def is_among(move: int, attributes: list[int]) -> bool:
    second, first = _PAIR.unpack(move)
    found = 0
    for at in attributes:
        if at in (first, second):
            found += 1
    return found > 1


class ChooseAttributes(Step[Board]):
    NAME: Final = "choose_attributes"
    RULE = "A scene turns on two different Attributes."
    TASK = "choose the scene's two Attributes"

    def moves(self, board: Board, seat: int) -> list[int]:
        allowed = [
            pair for pair in _PAIRS if not board.is_barred(presence.ATTRIBUTES_SUIT, seat, pair)
        ]
        return allowed or _PAIRS

    def every_move(self, board: Board) -> dict[int, str]:
        return {pair: " and ".join([ATTRIBUTES[at] for at in pair_of(pair)]) for pair in _PAIRS}

    def play(self, board: Board, seat: int, move: int) -> None:
        board.scene.attributes = pair_of(move)
        board.claims.append(Claim(presence.ATTRIBUTES_SUIT, seat, move))
        if board.events is not None:
            names = listed([ATTRIBUTES[at].title() for at in pair_of(move)])
            text = f"The scene turns on {names}."
            board.tell("attributes", [text], {"attributes": pair_of(move)}, beats=2)

    def describe(self, board: Board, seat: int, move: int) -> Action:
        names = [ATTRIBUTES[at] for at in pair_of(move)]
        own, other = [
            sum([board.active_character(each).attributes[at] for at in pair_of(move)])
            for each in (seat, board.scene.target)
        ]
        as_target = board.config.target_points + board.points_against_allies()
        note = f"You {own}, Target {other + as_target}."
        label = listed([name.title() for name in names])
        action = explained(f"attributes:{'+'.join(names)}", label, note, margin=own - other)
        if board.scene.script != UNSCRIPTED and is_among(move, suiting_attributes(board)):
            action.detail["suits"] = True
        return action
