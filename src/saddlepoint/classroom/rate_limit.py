"""How often one sender may make requests."""

import time
from collections import OrderedDict
from collections.abc import Callable

from saddlepoint.web.guards import TooFast

_MOST_SENDERS = 10_000


class RateLimit:
    """A token bucket for each sender."""

    def __init__(self, per_second: int, burst: int, clock: Callable[[], float] = time.monotonic) -> None:
        self.per_second, self.burst, self._clock = per_second, burst, clock
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def __contains__(self, sender: str) -> bool:
        return sender in self._buckets

    def spend(self, sender: str) -> None:
        now = self._clock()
        left, then = self._buckets.pop(sender, (self.burst, now))
        left = min(left + (now - then) * self.per_second, self.burst)
        self._buckets[sender] = left - (left >= 1), now
        if len(self._buckets) > _MOST_SENDERS:
            self._buckets.popitem(last=False)
        if left < 1:
            raise TooFast(f"that is more than {self.per_second} requests a second. Wait a moment.")
