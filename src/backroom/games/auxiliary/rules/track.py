"""Influence, the destabilization track, and the end of the game."""

from typing import Final

from backroom.core.outcome import Outcome

from ..present import narration
from ..state.board import Board

_MOST_INFLUENCE: Final = "The track reached zero, and the most influence wins."
_MOST_MISSIONS: Final = "Influence is tied, and the most completed missions win."
_MOST_PROPAGANDA: Final = "Influence and missions are tied, and the most propaganda wins."
_SHARED: Final = "Influence, missions and propaganda are all tied, so the victory is shared."


def change_influence(board: Board, seat: int, change: int) -> None:
    """Influence never falls below zero."""
    faction = board.factions[seat]
    change = max(change, -faction.influence)
    faction.influence += change
    narration.influence_changed(board, seat, change)


def lower_track(board: Board, seat: int, steps: int) -> None:
    """The last thing that an action does. It may end the game, or leave crackdowns due."""
    if steps == 0:
        return
    before = board.track
    board.track = max(0, before - steps)
    narration.track_fell(board, before - board.track)
    if board.track == 0:
        _begin_the_rising(board, seat)
        return
    for line in board.config.track.red_lines:
        if board.track <= line < before:
            board.crackdowns_due += 1


def _begin_the_rising(board: Board, seat: int) -> None:
    board.ended_by = seat
    board.tell_seat("rising", seat, "sets off the rising, and earns the bonus", beats=2)
    change_influence(board, seat, board.config.end_bonus)

    factions = board.factions
    scores = [faction.influence for faction in factions]
    winners = _leaders(list(range(len(factions))), scores)
    reason = _MOST_INFLUENCE
    if len(winners) > 1:
        winners = _leaders(winners, [faction.missions_completed for faction in factions])
        reason = _MOST_MISSIONS
    if len(winners) > 1:
        winners = _leaders(winners, [faction.propaganda_influence for faction in factions])
        reason = _MOST_PROPAGANDA if len(winners) == 1 else _SHARED
    _end(board, Outcome(winners, scores, reason))


def _leaders(seats: list[int], scores: list[int]) -> list[int]:
    best = max([scores[seat] for seat in seats])
    return [seat for seat in seats if scores[seat] == best]


def stop_unfinished(board: Board) -> None:
    scores = [faction.influence for faction in board.factions]
    reason = f"The game was stopped at its limit, after turn {board.turn}."
    _end(board, Outcome([], scores, reason, finished=False))


def _end(board: Board, outcome: Outcome) -> None:
    board.result = outcome
    board.step = ""
    narration.game_ended(board, outcome)
