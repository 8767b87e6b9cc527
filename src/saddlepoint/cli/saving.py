"""Writing a command's files after its answer is printed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def followed_by(save: Callable[[], object]) -> Iterator[None]:
    """Call `save` after a block that prints, even if the output was cut off, as it is by `| head`."""
    try:
        yield
    except OSError:
        save()
        raise
    save()
