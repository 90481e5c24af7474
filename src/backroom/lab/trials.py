"""What a kind of move is worth, found by intervening.

Wherever a bot could make such a move, the game is forked. In one copy the move is forced; in the
other it is withheld, and the bot makes its best other move. Both go on with the same dice.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, partial

from backroom.bots.playouts import Opening, Playouts
from backroom.core.bot import SeatHandle
from backroom.core.generator import seeded
from backroom.core.hooks.study import Alarm, Kind, Sample, Topic, Trial
from backroom.core.position import Position
from backroom.lab.budget import Budget
from backroom.lab.job import Job
from backroom.lab.runs import Run
from backroom.lab.tracing import trace_game

_A_CLEAR_LOSS = 0.03
_MOST_SHOWN = 10


@cache
def misunderstood_topic(trial: Trial) -> Topic:
    sentence = (
        f"The bots do not understand a {trial.noun}: they pass over {{label}}, though always "
        "taking it would be worth {value} each time that it is offered."
    )
    return Topic(
        f"{trial.noun.capitalize()}s that the bots pass over",
        f"What a bot would gain, each time that the {trial.noun} is offered, by taking it "
        "whenever it now does not. A large gain is a fault of the bot, and not of the game.",
        Kind.GAIN,
        "change in the chance of winning",
        (Alarm(sentence, 4, above=_A_CLEAR_LOSS),),
        even=0.0,
        place=trial.topic.place,
        question=trial.topic.question,
        most_shown=_MOST_SHOWN,
    )


@dataclass(eq=False, kw_only=True)
class TrialRun(Run):
    """Against the clock, it stops trying the moves whose worth is known precisely enough."""

    trial: Trial
    only: frozenset[str] | None = None
    """The labels to try, if not all."""

    @classmethod
    def of(cls, trial: Trial, job: Job) -> "TrialRun":
        observe = partial(try_moves, trial=trial)
        return cls(trial.topic.title, job, observe, trial.share_of_games, trial.weight, trial=trial)

    def observer(self, budget: Budget) -> Callable[..., Iterable[Sample]]:
        is_surveying = budget.games is None and self.only is None
        known = self.precise_labels(self.trial.topic, budget) if is_surveying else frozenset()
        return partial(self.observe, only=self.only, known=known)


def try_moves(
    job: Job, number: int, trial: Trial, only: frozenset[str] | None, known: frozenset[str]
) -> list[Sample]:
    players, policy, study = job.game.players, job.policy, job.study
    playouts = Playouts(policy, players, None, trial.horizon)
    seeds = seeded(job.game_seed(number), "trials")
    misunderstood = misunderstood_topic(trial)
    samples: list[Sample] = []

    def fork(world: Position, seat: int, made: int) -> Iterator[Sample]:
        moves = world.moves(seat)
        names = {move: study.name_move(world, seat, move) for move in moves}
        offered = {
            it.removeprefix(trial.prefix) for it in names.values() if it.startswith(trial.prefix)
        }
        tried = sorted((offered if only is None else offered & only) - known)
        if not tried or len(set(names.values())) < 2:
            return
        scores = policy.score_moves(SeatHandle(world, seat, players), moves)
        best_first = sorted(moves, key=lambda move: (move != made, -scores[moves.index(move)]))
        seed = seeds.next_word()

        @cache
        def chance_after(move: int) -> float:
            return playouts.run(world, Opening(seat, move), seed).chances[seat]

        for label in tried:
            forced = next(move for move in best_first if names[move] == trial.prefix + label)
            withheld = next(move for move in best_first if names[move] != trial.prefix + label)
            gain = chance_after(forced) - chance_after(withheld)
            yield Sample(trial.topic, label, gain)
            yield Sample(misunderstood, label, 0.0 if forced == made else gain)

    def before_move(world: Position, seat: int, move: int) -> None:
        if trial.is_open(world):
            samples.extend(fork(world, seat, move))

    trace_game(job, number, detailed=False, has_events=False, on_move=before_move)
    return samples
