"""Seeded streams."""

from collections import Counter
from itertools import pairwise

import backroom
from backroom.core.chance import seeded_chance
from backroom.core.generator import Generator, seeded


def test_the_generator_gives_the_algorithms_reference_sequence():
    generator = Generator(1, 2, 3, 4)
    expected = [11520, 0, 5927040, 70819200, 2031721883, 1637235492]
    assert [generator.next_word() for _ in expected] == expected


def test_neighbouring_seeds_are_unrelated():
    firsts = [seeded(seed, "d6").below(6) for seed in range(18_001)]
    pairs = Counter(pairwise(firsts))
    chi_square = sum((count - 500) ** 2 / 500 for count in pairs.values())
    assert len(pairs) == 36
    assert chi_square < 75


def test_one_stream_is_not_disturbed_by_the_use_of_another():
    alone, shared = (seeded_chance(5, ("a", "b")) for _ in range(2))
    for _ in range(50):
        shared.roll(1, 6)
        assert alone.roll(0, 20) == shared.roll(0, 20)


def test_without_a_seed_games_differ_and_hold_no_generator():
    game = backroom.load("auxiliary", 4)
    deals = {str(game.new().view(None)["factions"]) for _ in range(30)}
    assert len(deals) > 1
    assert game.new().save()["chance"] is None
