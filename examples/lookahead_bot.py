"""A bot of your own, for any game. Name it as examples.lookahead_bot:Lookahead."""

from backroom import Action, Turn

TRIALS = 3
LONGEST_TRIAL = 60


class Lookahead:
    """Tries each action in a few sampled games, which it plays on at random."""

    def choose(self, turn: Turn) -> Action:
        if len(turn.actions) == 1:
            return turn.actions[0]
        return max(turn.actions, key=lambda it: sum(self.trial(turn, it) for _ in range(TRIALS)))

    def trial(self, turn: Turn, action: Action) -> float:
        state = turn.sample()
        state.apply(turn.seat, action)
        for _ in range(LONGEST_TRIAL):
            if state.is_over:
                break
            seat = state.to_act()[0]
            state.apply(seat, turn.random.choice(state.actions(seat)))
        scores = state.scores()
        return scores[turn.seat] - sum(scores) / turn.players if scores else 0.0
