"""What a move costs in a game ten times the usual length.

The usual length is the median among `heuristic` bots. They then play a game that options and a
ban on some actions keep going. Its first tenth and its last are sent to a server, turn about.
Time runs until every seat has the update; bytes are those of the reply and of those updates.
"""

import tempfile
import time
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from statistics import mean, median

import backroom
from backroom.bots import find_bot
from backroom.core.definition import usual_players
from backroom.core.generator import seeded
from backroom.core.registry import find_game
from backroom.core.state import State, ask_bot
from benchmarks.common import GAMES, NO_RATE_LIMITS, empty_database
from tests.support.server import ServerProcess, stored_table

TIMES_AS_LONG = 10
GAMES_FOR_THE_MEDIAN = 9
SEEDS_TO_TRY = 20
LONGEST_TRACK = "players,length,red_lines\n2,200,150 100 50\n"
# Players, options, and the actions that would end the game too soon.
PROLONGED = {
    "auxiliary": (2, {"max_turns": 0, "propaganda_steps": 0}, ("joint",)),
    "miles": (4, {"end_condition": 50}, ("status",)),
    "smugglers": (
        2,
        {"max_turns": 0, "spotting_range": 0},
        ("stash", "throw", "attack", "deliver"),
    ),
}


@dataclass
class Costs:
    seconds: list[float] = field(default_factory=list)
    sizes: list[int] = field(default_factory=list)


def play(game: backroom.Game, seed: int, most_moves: int, banned: tuple[str, ...] = ()) -> State:
    state = game.new(seed=seed)
    bot = find_bot(game.definition, "heuristic")(seeded(seed, "bot"))
    while not state.is_over and state.moves_made < most_moves:
        seat = state.to_act()[0]
        liked = [ask_bot(state, bot, seat), *reversed(state.actions(seat))]
        state.apply(
            seat,
            next(
                (each for each in liked if not (each.fills or each.id).startswith(banned)), liked[0]
            ),
        )
    return state


def prolonged(name: str) -> tuple[backroom.Game, tuple[str, ...]]:
    """A game that goes on and on, so long as nobody takes the actions that are given with it."""
    players, options, banned = PROLONGED.get(name) or (usual_players(find_game(name)), {}, ())
    with tempfile.TemporaryDirectory() as cards:
        Path(cards, "track.csv").write_text(LONGEST_TRACK)
        game = backroom.load(name, players, cards=cards if name == "auxiliary" else None, **options)
    return game, banned


def long_game(name: str) -> tuple[backroom.Game, int, State]:
    game, banned = prolonged(name)
    usual_game = backroom.load(name, game.players)
    usual = median(
        play(usual_game, seed, 10_000).moves_made for seed in range(GAMES_FOR_THE_MEDIAN)
    )
    for seed in range(SEEDS_TO_TRY):
        state = play(game, seed, TIMES_AS_LONG * usual, banned)
        if not state.is_over:
            return game, seed, state
    raise SystemExit(f"No game of {name} went on for long enough. Say how in PROLONGED.")


def measure(server: ServerProcess, name: str) -> str:
    game, seed, played = long_game(name)
    history, usual = played.history(), played.moves_made // TIMES_AS_LONG
    late = game.new(seed=seed)
    for entry in history[1:-usual]:
        late.apply(entry.seat, entry.action, entry.value)
    seats = range(game.players)
    tables = [
        stored_table(server, game, state, ["human"] * game.players)
        for state in (game.new(seed=seed), late)
    ]
    costs = [Costs(), Costs()]
    with ExitStack() as stack:
        sockets = [[stack.enter_context(table.socket(seat)) for seat in seats] for table in tables]
        for socket in sockets[0] + sockets[1]:
            socket.recv()
        for entries in zip(history[1 : usual + 1], history[-usual:], strict=True):
            for table, own_sockets, cost, entry in zip(
                tables, sockets, costs, entries, strict=True
            ):
                decision = table.read(entry.seat)["decision"]["id"]
                start = time.perf_counter()
                reply = table.send(entry.seat, decision, entry.action, value=entry.value)
                reply.raise_for_status()
                updates = [socket.recv() for socket in own_sockets]
                cost.seconds.append(time.perf_counter() - start)
                cost.sizes.append(len(reply.content) + sum(map(len, updates)))
    times = [1000 * mean(cost.seconds) for cost in costs]
    sizes = [mean(cost.sizes) for cost in costs]
    return (
        f"{name}, {played.moves_made} moves: {times[0]:.1f} ms then {times[1]:.1f} ms "
        f"({times[1] / times[0]:.2f} times); {sizes[0]:.0f} bytes then {sizes[1]:.0f} "
        f"({sizes[1] / sizes[0]:.2f} times)"
    )


def main() -> None:
    with empty_database("sqlite") as database, ServerProcess(database, *NO_RATE_LIMITS) as server:
        for name in GAMES:
            print(measure(server, name), flush=True)


if __name__ == "__main__":
    main()
