"""From float probabilities to exact ones."""

import numpy as np

from saddlepoint.model.limbs import Floats


def decimal_weights(shares: Floats, places: int) -> list[int]:
    """Integers in nearly these proportions that add up to `10**places`, by largest remainders."""
    whole = 10**places
    scaled = shares / shares.sum() * whole
    weights = np.floor(scaled).astype(np.int64)
    weights[np.argsort(weights - scaled, kind="stable")[: max(whole - int(weights.sum()), 0)]] += 1
    weights[np.argmax(weights)] += whole - int(weights.sum())
    return weights.tolist()  # type: ignore[no-any-return]
