"""What keeps a random schedule safe."""

from saddlepoint.core import wording


def draw_cautions(seed: int | None, shares: str) -> list[str]:
    """`shares` is what the report calls the probabilities."""
    source = f"{wording.setting('seed', seed)}, so keep that secret"
    source = "the system's secure source" if seed is None else source
    return [
        f"Each day is drawn independently, from {source}.",
        f"The opponent may know the {shares}, but the guarantee is void if they learn the schedule.",
        f"The counts need not match the {shares}.",
        "If they had to, an observer could count the days so far and foresee the last ones.",
    ]
