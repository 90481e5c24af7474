"""Gives an error in somebody's own rules a record, in which they can see how it came about."""

import json
import random

from backroom.core.errors import RulesFault
from backroom.core.game import Game
from backroom.core.state import State
from backroom.runtime.files import keep_record

_WHERE = "The game before that is in"
_GAMES_TO_TRY = 200


def with_record(fault: RulesFault, state: State) -> RulesFault:
    return RulesFault(f"{fault} {_WHERE} {keep_record(json.dumps(state.record()))}")


def met_again(fault: RulesFault, game: Game) -> RulesFault:
    """For one that a bot met while it only imagined a game. Random play looks for a real one."""
    for seed in range(0 if _WHERE in str(fault) else _GAMES_TO_TRY):
        dice, state = random.Random(seed), game.new(seed)
        try:
            while seats := state.to_act():
                state.apply(seats[0], dice.choice(state.actions(seats[0])))
        except RulesFault as again:
            return with_record(again, state)
    return fault
