"""Plays games and checks, at every step, what must hold for any game."""

import json
import random
from pathlib import Path

from backroom.bots import instant_bots
from backroom.core.decisions import Action
from backroom.core.errors import RulesFault
from backroom.core.game import Game
from backroom.core.generator import seeded
from backroom.core.history import Entry
from backroom.core.state import State, ask_bot
from backroom.runtime.files import keep_record
from backroom.testing import integrity, secrecy

_MOST_MOVES = 20_000
_SHARE_OF_RANDOM_MOVES = 0.25


class ConformanceError(AssertionError):
    """A game broke the contract. `record` is a file that `backroom replay` opens."""

    def __init__(self, problem: str, record: Path) -> None:
        super().__init__(f"{problem}\nThe game so far is in {record}")
        self.record = record


def check_game(game: Game, *, games: int = 2, seed: int = 0) -> None:
    """Play some whole games, or raise `ConformanceError` at the first breach of the contract.

    It checks that there is no dead end; that clones are independent; that saving and replaying
    are exact at every step; that components are conserved; that a refused action changes nothing;
    that simultaneous choices may come in any order; and that no view, decision, refusal, event or
    bot's choice depends on what `resample` treats as hidden from that seat.

    The game's bots take turns to lead a game, with random moves mixed in.
    """
    bots = list(instant_bots(game.definition).values())
    for number in range(games):
        dice = random.Random(f"{seed}/{number}")
        state = game.new(seed=dice.getrandbits(62))
        leader = bots[number % len(bots)](seeded(seed, f"leader {number}"))
        components = state.components()
        saves = [state.save()]
        try:
            if number == 0:
                state, fresh = state.clone(), state  # so that a fault's record is of this game
                _check_that_it_ends(state, random.Random(seed))
                state = fresh
            secrecy.check_set_up(game, state, random.Random(number))
            dealt = secrecy.dealt_in_secret(state)
            secrets_hidden = [secrecy.hides_something_of(state, seat) for seat in dealt]
            while not state.is_over:
                integrity.require(len(saves) < _MOST_MOVES, "The game does not end.")
                integrity.check_no_dead_end(state, game.players)
                seat = dice.choice(state.to_act())
                is_random = dice.random() < _SHARE_OF_RANDOM_MOVES
                action = (
                    dice.choice(state.actions(seat)) if is_random else ask_bot(state, leader, seat)
                )
                entry = _check_step(game, state, seat, action, dice)
                if secrecy.makes_a_secret(action, entry) and not any(secrets_hidden):
                    secrets_hidden.append(secrecy.hides_something_of(state, seat))
                integrity.check_components(state, components)
                saves.append(state.save())
            integrity.require(
                any(secrets_hidden) or not secrets_hidden,
                "There are private draws or secret actions, but `resample` never hides one.",
            )
            integrity.check_ending(state, game.players)
            secrecy.check_position(game, state, dice)
            integrity.check_replay(game, state, saves)
        except Exception as fault:
            problem = str(fault) if isinstance(fault, AssertionError | RulesFault) else repr(fault)
            where = f"Game {number}, after move {state.moves_made}"
            raise ConformanceError(
                f"{where}: {problem}", keep_record(json.dumps(state.record()))
            ) from fault


def _check_that_it_ends(state: State, dice: random.Random) -> None:
    """With no other checks, so that a game with no end is found quickly."""
    while seats := state.to_act():
        integrity.require(state.moves_made < _MOST_MOVES, "The game does not end.")
        actions = state.actions(seats[0])
        if not actions:
            return  # a dead end, which the close look finds
        state.apply(seats[0], dice.choice(actions))


def _check_step(game: Game, state: State, seat: int, action: Action, dice: random.Random) -> Entry:
    """Check the position, then make the move and check what came of it."""
    state.scores()  # for an author's faults in these, which only a report would meet
    state.measures()
    integrity.check_refusals(state, game.players, action)
    integrity.check_any_order(game, state, dice)
    secrecy.check_position(game, state, dice)
    before = state.clone()
    entry = integrity.apply_beside_copies(game, state, seat, action)
    secrecy.check_events(game, before, state, action, entry, dice)
    secrecy.check_answers(game, before, state, action, entry, dice)
    return entry
