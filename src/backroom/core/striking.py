"""Takes a player's words out of a history, and out of all that has come of them.

The moves that hold the words are given a mark instead. The game is then played again, so that its
events and its position are what they would have been had the player written the mark.
"""

from collections.abc import Iterator
from typing import Any, Final

from backroom.core.chance import ReplayedChance
from backroom.core.definition import GameDefinition
from backroom.core.errors import IllegalAction, RecordError
from backroom.core.everyday_words import everyday_words
from backroom.core.game import Game
from backroom.core.history import STRUCK, Entry, is_struck
from backroom.core.hooks.written import Written, with_text_at
from backroom.core.quotation import Quotation
from backroom.core.state import State, bots_remark

_SHORT_MARK: Final = "…"
"""For a text that would grow too long with the usual mark."""


class Rewritten:
    """A history without some words. `state` is where it leads, or None if that is unchanged."""

    def __init__(self, history: list[Entry], state: State | None) -> None:
        self.history = history
        self.state = state


def written_pieces(definition: GameDefinition, history: list[Entry]) -> list[Written]:
    """Every text that a move was given, oldest first, blank and struck ones too."""
    pieces = [
        Written(entry, "", "Passage", f"passage {entry.number}")
        for entry in history
        if entry.action in definition.strikable_inputs
    ]
    if definition.written_words is not None:
        pieces += definition.written_words(history)
    return sorted(pieces, key=_move_of)


def _move_of(piece: Written) -> int:
    return piece.move


def is_erased(piece: Written) -> bool:
    return not piece.text or is_struck(piece.text)


def copies_of(piece: Written, pieces: list[Written]) -> list[Written]:
    """The piece, each time that it was sent."""
    return [each for each in pieces if each.slot == piece.slot and each.text == piece.text]


def without_piece(game: Game, history: list[Entry], piece: Written, bots: list[int]) -> Rewritten:
    """Raises `RecordError` if the game has to be played again, and cannot be.

    Nothing quotes a passage. `bots` are the seats that bots have played.
    """
    if history[piece.move].action in game.definition.strikable_inputs:
        return Rewritten([it.struck() if it.number == piece.move else it for it in history], None)
    if is_erased(piece):
        return Rewritten(history, None)
    erased = copies_of(piece, written_pieces(game.definition, history))
    return _Striking(game, history, quotation_in(game, piece.text), erased, bots).rewritten()


def without_quotation(game: Game, history: list[Entry], quotation: Quotation) -> Rewritten:
    """For words that no move brought into the game, such as a player's own name."""
    return _Striking(game, history, quotation, [], []).rewritten()


def quotation_in(game: Game, text: str) -> Quotation:
    return Quotation(text, everyday_words(game.content))


class _Striking:
    """Distinctive words go wherever they are. Others go only where the game has quoted them.

    To tell where that is, the game is also played with the words traced: spelt so that they mean
    the same, but can be recognised in what it suggests and in what its bots say.
    """

    def __init__(
        self,
        game: Game,
        history: list[Entry],
        quotation: Quotation,
        erased: list[Written],
        bots: list[int],
    ) -> None:
        self._game = game
        self._history = history
        self._quotation = quotation
        self._bots = bots
        pieces = written_pieces(game.definition, history)
        self._marks = _unused_marks(" ".join([piece.text for piece in pieces]))
        self._mark = next(self._marks)
        self._erased = {(piece.move, piece.field) for piece in erased}
        self._suspects: dict[int, list[Written]] = {}
        for piece in pieces:
            may_quote = quotation.is_distinctive or (bool(erased) and piece.move > erased[0].move)
            if self._is_to_erase(piece) or (may_quote and quotation.is_in(piece.text)):
                self._suspects.setdefault(piece.move, []).append(piece)

    def _is_to_erase(self, piece: Written) -> bool:
        return (piece.move, piece.field) in self._erased

    def rewritten(self) -> Rewritten:
        if not self._suspects:
            return Rewritten(self._history, None)
        after = self._begun()
        traced = None if self._quotation.is_distinctive else self._begun()
        history = self._history[:1]
        for stored in self._history[1:]:
            texts: dict[str, str] = {}
            traced_texts: dict[str, str] = {}
            for piece in self._suspects.get(stored.number, []):
                text, traced_text = self._new_texts(piece, traced)
                if text != piece.text:
                    texts[piece.field], traced_texts[piece.field] = text, traced_text
            entry = self._play(after, stored, texts)
            history.append(entry.struck() if self._is_struck_passage(entry) else entry)
            if traced is not None:
                self._play(traced, stored, traced_texts)
        return Rewritten(history, after)

    def _begun(self) -> State:
        results = [result for entry in self._history for result in entry.chance]
        return self._game.new(chance=ReplayedChance(results, self._game.definition.streams))

    def _is_passage(self, entry: Entry) -> bool:
        return entry.action in self._game.definition.strikable_inputs

    def _is_struck_passage(self, entry: Entry) -> bool:
        return self._is_passage(entry) and entry.value == STRUCK

    def _new_texts(self, piece: Written, traced: State | None) -> tuple[str, str]:
        """What the piece is to say; and what it says in the game whose words are traced."""
        quotation, text, mark = self._quotation, piece.text, self._mark
        if self._is_to_erase(piece):
            return mark, quotation.traced(text, mark)
        if traced is None:
            return quotation.replaced(text, mark), text
        for said in self._own_words(traced, piece.seat):
            gapped = quotation.without_traced(said, mark)
            if quotation.fills(gapped, mark, text):
                return (gapped if mark in gapped else text), said
        # A bot's line from an earlier release is not one that it would say today.
        is_a_bots = piece.seat in self._bots and self._is_passage(self._history[piece.move])
        if is_a_bots and not quotation.is_trivial:
            return quotation.replaced(text, mark), text
        return text, text

    def _own_words(self, state: State, seat: int) -> list[str]:
        """Every text that the game would now put in this seat's mouth."""
        remarks = [bots_remark(state, seat)] if seat in state.to_act() else []
        moves = [entry for entry in state.history() if not self._is_passage(entry)]
        if moves[-1].seat == seat:
            remarks.append(bots_remark(state, seat, moves[-1]))
        said = [remark[1] for remark in remarks if remark is not None]
        return said + _texts_in([action.value for action in state.actions(seat)])

    def _play(self, state: State, stored: Entry, texts: dict[str, str]) -> Entry:
        for attempt in self._attempts(texts):
            value = stored.value
            for field, text in attempt.items():
                value = with_text_at(value, field, text)
            try:
                entry = state.apply(stored.seat, stored.action, value)
            except IllegalAction:
                continue
            if _outline(entry) == _outline(stored):
                return entry
            break
        raise RecordError(f"Move {stored.number} does not replay.")

    def _attempts(self, texts: dict[str, str]) -> Iterator[dict[str, str]]:
        """With its marks a text may be too long, or the same as another that it must not be."""
        yield texts
        yield {
            field: text if text == self._mark else text.replace(self._mark, _SHORT_MARK)
            for field, text in texts.items()
        }
        yield {field: next(self._marks) for field in texts}


def _unused_marks(all_written: str) -> Iterator[str]:
    number = 0
    while True:
        number += 1
        mark = f"[struck {number}]"
        if mark not in all_written:
            yield mark


def _texts_in(value: Any) -> list[str]:
    if isinstance(value, dict):
        return _texts_in(list(value.values()))
    if isinstance(value, list):
        return [text for each in value for text in _texts_in(each)]
    return [value] if isinstance(value, str) else []


def _outline(entry: Entry) -> list[object]:
    """What no wording may change."""
    return [len(entry.chance), [(event.kind, event.audience) for event in entry.events]]
