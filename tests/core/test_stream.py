from collections import Counter
from itertools import pairwise

from rollunder.core.stream import Stream, seeded


def test_the_stream_is_xoshiro128_star_star():
    stream = Stream(1, 2, 3, 4)
    # A limit of 2**31 keeps all but the last bit of each of the reference outputs.
    published = [11520, 0, 5927040, 70819200, 2031721883, 1637235492]
    assert [stream.below(2**31) for _ in published] == [word // 2 for word in published]


def test_a_stream_goes_on_from_its_saved_words():
    stream = seeded(7)
    stream.total(5, 10)
    twin = Stream(*stream.words())
    assert [twin.below(100) for _ in range(20)] == [stream.below(100) for _ in range(20)]


def test_the_first_rolls_of_neighbouring_fights_are_even_and_unrelated():
    firsts = [seeded(1, fight).below(10) for fight in range(20_001)]
    pairs = Counter(pairwise(firsts))
    chi_squared = sum((pairs[a, b] - 200) ** 2 / 200 for a in range(10) for b in range(10))
    assert chi_squared < 150  # 99 degrees of freedom: a fair stream passes 999 times in 1,000


def test_no_two_seeds_or_fights_share_a_stream():
    seeds = [0, 1, 2, -1, 2**32, 2**32 + 1]
    streams = {tuple(seeded(seed, fight).words()) for seed in seeds for fight in range(100)}
    assert len(streams) == 600
