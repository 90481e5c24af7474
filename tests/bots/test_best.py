"""What `best` learns, and how it plays with it."""

from collections import Counter

import pytest

import backroom
from backroom.authoring import define
from backroom.bots import find_bot, policy_for
from backroom.bots.hints import hint
from backroom.bots.learning.cache import known_lessons
from backroom.bots.learning.learned_policy import LearnedPolicy
from backroom.core.generator import seeded
from backroom.core.hooks.policy import OUT_OF_PLACE
from backroom.core.state import ask_bot, bare_position, seat_handle
from backroom.lab.job import Job
from backroom.lab.simulation import simulate
from backroom.testing import check_game
from examples.dead_drop.dead_drop import GAME as DEAD_DROP
from tests.support import small_games
from tests.support.exploitability import exploitability_of
from tests.support.games import GAMES, bot, played_by
from tests.support.small_games import KUHN, LEDUC, PENNIES, WAGER, WAGER_TO_WIN, game_of


def choices(game, name, state, seat, times):
    player = Job(game, [name], 0).make_bots(0)[0]
    return Counter(ask_bot(state, player, seat).id for _ in range(times))


@pytest.mark.parametrize("definition", [KUHN, LEDUC, PENNIES])
def test_the_small_games_conform(definition):
    check_game(game_of(definition), games=10)


@pytest.mark.statistics
@pytest.mark.parametrize(
    ("definition", "times_asked", "of_random_play", "most"),
    [(KUHN, 5000, 0.458, 0.03), (LEDUC, 300, 2.374, 0.3)],
    ids=["kuhn", "leduc"],
)
def test_it_is_hard_to_exploit_at_poker(definition, times_asked, of_random_play, most):
    """The known figure for random play shows that our games are OpenSpiel's."""
    assert exploitability_of("random", definition, times_asked) == pytest.approx(
        of_random_play, rel=0.05
    )
    assert exploitability_of("best", definition, times_asked) < most


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("has_the_other_chosen", [False, True])
def test_it_mixes_a_sealed_choice_whoever_answers_first(seat, has_the_other_chosen):
    game = game_of(PENNIES)
    state = game.new(seed=0)
    if has_the_other_chosen:
        state.apply(1 - seat, "heads")
    assert choices(game, "best", state, seat, 2000)["heads"] / 2000 == pytest.approx(0.4, abs=0.05)


@pytest.mark.statistics
def test_it_mixes_its_bids_in_a_duel():
    """Not in every one: some bids are plainly best."""
    game, is_mixed = backroom.load("miles", 2), []
    player = bot(game, "best:20")
    for seed in range(4):
        state = game.new(seed=seed)
        while not state.is_over:
            seat = state.to_act()[0]
            if len(state.actions(seat)) > 1 and state.actions(seat)[0].id.startswith("bid:"):
                is_mixed.append(len({ask_bot(state, player, seat).id for _ in range(10)}) > 1)
            state.apply(seat, ask_bot(state, player, seat))
    assert sum(is_mixed) > len(is_mixed) / 4


@pytest.mark.parametrize("name", ["best", "search"])
@pytest.mark.parametrize(("definition", "move"), [(WAGER, "throw"), (WAGER_TO_WIN, "settle")])
def test_it_plays_for_points_only_where_the_game_says_so(name, definition, move):
    game = game_of(definition)
    assert choices(game, name, game.new(seed=0), 0, 10) == {move: 10}


def test_a_hint_in_a_game_for_score_speaks_of_the_score():
    state = game_of(WAGER).new(seed=0)
    told = hint(bare_position(state), seat_handle(state, 0), policy_for(WAGER), seeded(0, ""), 1e6)
    assert told["action"] == "throw"
    assert "Compared with “Settle”, it scored about 1." in told["reason"]


def test_a_game_is_played_for_a_win_or_for_score():
    with pytest.raises(backroom.BackroomError, match="must be 'win' or 'score', not 'points'"):
        define(small_games.Kuhn, name="x", title="", summary="", credit="", plays_for="points")


@pytest.mark.parametrize("budget", ["best:", "best:-1", "best:1e99"])
def test_a_budget_must_be_a_count(budget):
    with pytest.raises(backroom.BackroomError, match="best:ITERATIONS takes a whole number"):
        bot(backroom.load("miles"), budget)


@pytest.mark.parametrize("name", GAMES)
def test_with_no_time_at_all_it_still_gives_a_legal_move(name):
    game = backroom.load(name, 3)
    state = played_by(game, ["heuristic"] * 3, moves=20)
    seat = state.to_act()[0]
    hurried = find_bot(game.definition, "best:10000000", seconds=0)(seeded(1, "bot"))
    assert ask_bot(state, hurried, seat) in state.actions(seat)


def test_a_rivals_cell_at_a_location_makes_a_mission_for_it_likelier():
    """Among the worlds that the seat cannot tell apart, by what it has learned of its rivals."""
    game = backroom.load("auxiliary")
    policy = LearnedPolicy(policy_for(game.definition), known_lessons(game), is_tactful=False)
    states = (played_by(game, ["heuristic"] * 2, moves=at) for at in range(40, 120))
    state = next(it for it in states if it.view(0)["area"] is None and _lone_location_of(it, 1))
    location = _lone_location_of(state, 1)
    by_mission = {True: [], False: []}
    for seed in range(200):
        world = bare_position(state.resample(0, seed))
        has_one = any(
            card.to_json().get("area") == location and card.strength and not card.needs
            for card in world.factions[1].hand
        )
        by_mission[has_one].append(policy.plausibility(policy.tells_in(world, 0, 2)))
    with_one, without = (sum(by_mission[it]) / len(by_mission[it]) for it in (True, False))
    assert with_one > without + 1


def _lone_location_of(state, seat):
    view = state.view(None)
    has_missions = view["factions"][seat]["cards"]["intelligence"] > 0
    places = [
        area["id"]
        for area in view["areas"][-4:]
        if any(spot["seat"] == seat for spot in area["spots"])
    ]
    return places[0] if has_missions and len(places) == 1 else None


@pytest.mark.statistics
def test_the_hard_level_keeps_to_a_tables_manners_and_best_need_not():
    game = backroom.load("miles", 3)
    policy, out_of_place = policy_for(game.definition), Counter()
    for name in ("hard", "best:0"):
        state = game.new(seed=1)
        player = find_bot(game.definition, name, seconds=0.01)(seeded(0, name))
        while not state.is_over:
            seat = seat_handle(state, state.to_act()[0])
            action = ask_bot(state, player, seat.seat)
            scores = policy.score_moves(seat, seat.moves())
            score = scores[[seat.describe(move).id for move in seat.moves()].index(action.id)]
            out_of_place[name] += score <= OUT_OF_PLACE < max(scores)
            state.apply(seat.seat, action)
    assert out_of_place["hard"] == 0 < out_of_place["best:0"]


@pytest.mark.statistics
@pytest.mark.parametrize("name", ["auxiliary", "miles"])
def test_its_lessons_alone_beat_the_rules_of_thumb(name):
    job = Job(backroom.load(name), ["best:0", "heuristic"], seed=1)
    assert simulate(job, 200)["win_share_by_bot"]["best:0"] > 0.7


@pytest.mark.statistics
def test_it_learns_a_game_that_is_too_large_to_solve_and_has_no_rules_of_thumb():
    job = Job(game_of(DEAD_DROP), ["best:0", "random"], seed=1).taught()
    assert not job.lessons.mixes
    assert simulate(job, 1000)["win_share_by_bot"]["best:0"] > 0.55  # three standard errors
