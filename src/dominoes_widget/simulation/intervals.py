"""95% confidence intervals, for rounds that are independent of each other."""

from math import sqrt

import numpy as np

Z_95 = 1.96  # a normal variable is within this many standard deviations 95% of the time


def share_interval(count: int, size: int) -> tuple[float, float]:
    """Returns Wilson's interval for the share `count / size`."""
    centre, whole = count + Z_95**2 / 2, size + Z_95**2
    margin = Z_95 * sqrt(count * (size - count) / size + Z_95**2 / 4)
    return max(centre - margin, 0) / whole, (centre + margin) / whole


def mean_interval(values: np.ndarray) -> tuple[float, ...]:
    """Returns the normal interval for the mean of values that cannot be negative.

    Of fewer than 30 values it returns nothing, since the approximation would not hold.
    """
    if len(values) < 30:
        return ()
    mean, margin = values.mean(), Z_95 * values.std(ddof=1) / sqrt(len(values))
    return max(mean - margin, 0), mean + margin
