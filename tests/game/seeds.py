import pytest


def half_long(seeds):
    """Parameters of which the second half run only with --long."""
    first = len(seeds) // 2
    return [*seeds[:first], *(pytest.param(seed, marks=pytest.mark.long) for seed in seeds[first:])]
