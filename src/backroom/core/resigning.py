"""What resigning does to a game's outcome."""

from backroom.core.outcome import Outcome
from backroom.core.position import Position


def outcome_after_resigning(
    position: Position, players: int, resigned: list[int]
) -> Outcome | None:
    """The last player left wins at once. Until then play goes on, and no resigner can win."""
    outcome = position.outcome()
    remaining = [seat for seat in range(players) if seat not in resigned]
    if len(remaining) == 1:
        reason = "The game ended by resignation."
        return Outcome(remaining, position.scores() or [0] * players, reason)
    if outcome is None or not outcome.winners:
        return outcome
    winners = [seat for seat in outcome.winners if seat in remaining]
    if winners:
        return Outcome(winners, outcome.scores, outcome.reason)
    best = max([outcome.scores[seat] for seat in remaining])
    return Outcome(
        [seat for seat in remaining if outcome.scores[seat] == best],
        outcome.scores,
        f"{outcome.reason} That player had resigned, so the best of the rest wins.",
    )
