"""Fuzz one parser for some seconds. An input that fails is saved in the current folder as crash-*."""

import contextlib
import os
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["saddlepoint"], enable_loader_override=False):
    from fuzz.targets import SMALL_LIMITS, TARGETS, WORDS, seeds
    from saddlepoint import SaddlepointError


def main(parser: str, seconds: str) -> None:
    def attempt(data: bytes) -> None:
        with contextlib.suppress(SaddlepointError):
            TARGETS[parser](data)

    corpus = Path(tempfile.gettempdir(), "saddlepoint-fuzz", parser)  # a later run goes on from here
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds(parser)):
        (corpus / f"seed-{number}").write_bytes(seed)
    words = corpus.with_suffix(".dict")
    words.write_text(
        "".join('"' + "".join(f"\\x{byte:02x}" for byte in word.encode()) + '"\n' for word in WORDS)
    )
    os.environ.update(SMALL_LIMITS)
    atheris.Setup(
        [
            sys.argv[0],
            str(corpus),
            f"-max_total_time={seconds}",
            f"-dict={words}",
            "-timeout=10",
            "-max_len=2000",
        ],
        attempt,
    )
    atheris.Fuzz()


if __name__ == "__main__":
    if len(sys.argv) != 3 or sys.argv[1] not in TARGETS:
        sys.exit(f"Usage: python -m fuzz {{{','.join(TARGETS)}}} SECONDS")
    main(*sys.argv[1:])
