"""Tries each sign again, on fresh seeds and with a stronger player, until the answer is known.

A run is looked at a few times as it grows, and a sign is settled at the first look that can tell.
Bonferroni's correction covers every look at every sign. So the chance that any sign is wrongly
said to hold for the stronger player is at most `FALSE_ALARMS`, however the games were shared out.
"""

from collections import Counter

from backroom.bots import BEST_AT_ONCE
from backroom.lab.budget import Budget
from backroom.lab.job import Job
from backroom.lab.runners import Runner
from backroom.lab.runs import Run, fewest_games_for, next_in_line, play_equally
from backroom.lab.signs import Sign, Verdict
from backroom.lab.survey import Survey
from backroom.lab.trials import TrialRun

SERIES = 1
_LOOKS = (60, 240, 960, 3840, 30_720)
"""The games that a run has at each look. Its last look comes sooner if its budget runs out."""
_TIME_TO_SETTLE = 0.85
_GAMES_TO_QUOTE = 960
"""A finding that holds is told in the stronger player's figures, which a first look exaggerates."""
_WEIGHT_ONCE_IT_HOLDS = 0.1
"""What a sign is still worth, once another sign of the same fact holds."""


def _stronger(run: Run, survey: Survey, budget: Budget) -> Job:
    """The run's job, with the stronger player in it. A trial's playouts never search."""
    checker = BEST_AT_ONCE if isinstance(run, TrialRun) else survey.checker
    bots = [checker if at == run.checked_bot else bot for at, bot in enumerate(run.job.bots)]
    job = Job(run.job.game, [checker] if run.checked_bot is None else bots, run.job.seed)
    return survey.taught(job, budget)


def try_again(signs: list[Sign], survey: Survey, budget: Budget, runner: Runner) -> list[Run]:
    """Gives each sign its verdict. Returns the runs that it played."""
    of_each_fact = Counter(sign.fact for sign in signs)
    families = {sign: len(of_each_fact) * of_each_fact[sign.fact] * len(_LOOKS) for sign in signs}
    signs_of: dict[Run, list[Sign]] = {}
    for run in survey.runs:
        if own := [sign for sign in signs if sign.run is run]:
            signs_of[run.afresh(f"{run.purpose}, again", run.job, SERIES)] = own
    _settle(dict(signs_of), families, survey, budget.part(_TIME_TO_SETTLE), runner)
    quoted = [
        check
        for check, own in signs_of.items()
        if not isinstance(check, TrialRun) and any(it.verdict is Verdict.HOLDS for it in own)
    ]
    play_equally(quoted, min(budget.games or _GAMES_TO_QUOTE, _GAMES_TO_QUOTE), budget, runner)
    for check, own in signs_of.items():
        for sign in own:
            _judge(sign, check, families[sign], is_last_look=True)
    return [check for check in signs_of if check.games]


def _settle(
    pending: dict[Run, list[Sign]],
    families: dict[Sign, int],
    survey: Survey,
    budget: Budget,
    runner: Runner,
) -> None:
    most = min(budget.games or _LOOKS[-1], _LOOKS[-1])
    while pending and not budget.is_spent():
        _weigh(pending, list(families))
        check = next_in_line(list(pending))
        if check.games == 0:
            check.job = _stronger(check, survey, budget)
        if isinstance(check, TrialRun):
            check.only = frozenset(sign.claim.label for sign in pending[check])
        look = min(next(games for games in _LOOKS if games > check.games), most)
        check.advance(look, budget, runner)
        if check.games == look:
            for sign in pending[check]:
                _judge(sign, check, families[sign], is_last_look=False)
            pending[check] = [it for it in pending[check] if it.verdict is Verdict.UNCONFIRMED]
            if not pending[check] or look == most:
                del pending[check]


def _weigh(pending: dict[Run, list[Sign]], signs: list[Sign]) -> None:
    holding = {sign.fact for sign in signs if sign.verdict is Verdict.HOLDS}
    for check, open_signs in pending.items():
        check.weight = max(
            (1 + sign.claim.alarm.weight) ** 2
            * (_WEIGHT_ONCE_IT_HOLDS if sign.fact in holding else 1)
            for sign in open_signs
        )


def _judge(sign: Sign, check: Run, family: int, *, is_last_look: bool) -> None:
    """While there are games to come, a sign is dismissed only if it is clearly inside its limit."""
    claim, second = sign.claim, sign.claim.measured(check.tally, family)
    if second is None:
        return
    sign.check, sign.second, sign.tried_again = check, second, claim.played_in(check)
    if not is_last_look and check.games < fewest_games_for(claim.topic):
        return
    is_milder = claim.most_excess(second) < claim.least_excess(sign.first)
    seems_gone = is_last_look and is_milder and claim.excess(second.value) <= 0
    if claim.least_excess(second) > 0:
        sign.verdict = Verdict.HOLDS
    elif claim.most_excess(second) <= 0 or seems_gone:
        sign.verdict = Verdict.DEPENDS_ON_PLAYER
