"""Bytes in and out: size limits, encodings, and writing a file whole or not at all."""

import math
import os
import re
import secrets
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from saddlepoint.core import limits, wording
from saddlepoint.core.errors import InputError, OutputError
from saddlepoint.core.text import printable, quoted

_ENCODINGS = {"ascii": "", "utf_8": "", "utf_16": "UTF-16", "utf_32": "UTF-32", "cp1252": "Windows-1252"}
_BINARY = re.compile(r"[\0-\x08]")
_CHUNK = 1 << 24


def read_bytes(path: Path) -> bytes:
    try:
        limits.FILE_BYTES.check(path.stat().st_size, "the file")
        with path.open("rb") as stream:
            return read_stream(stream)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot be read: {getattr(error, 'strerror', error)}.") from None


def read_input(name: str | os.PathLike[str]) -> bytes:
    """The bytes of a file, or for `-` of standard input."""
    if name != "-":
        return read_bytes(Path(name))
    if sys.stdin is None:
        raise InputError("it is closed. Pipe a table in, or name a file.")
    return read_stream(sys.stdin.buffer)


def read_stream(stream: IO[bytes]) -> bytes:
    chunks, size = [], 0
    while chunk := stream.read(_CHUNK):
        size += len(chunk)
        limits.FILE_BYTES.check(size, "the input")
        chunks.append(chunk)
    return b"".join(chunks)


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text, and the name of its encoding unless that is UTF-8."""
    if encoding:
        try:
            return data.decode(encoding), encoding
        except (LookupError, ValueError) as error:
            fault = "is not a known encoding" if isinstance(error, LookupError) else "does not fit the file"
            raise InputError(
                f"{quoted(encoding)} {fault}. Name another.", wording.option("encoding")
            ) from None
    from charset_normalizer import from_bytes

    # Tables do not look like prose, so the sample is too short to judge: what decodes as UTF-8 is UTF-8.
    found = from_bytes(data, steps=1, chunk_size=1, threshold=math.inf, cp_isolation=[*_ENCODINGS]).best()
    if found is None or len(_BINARY.findall(str(found), 0, 4096)) > 2 or data.startswith(b"%PDF"):
        raise InputError(
            "this is binary data, or text in an unusual encoding. "
            f"Save it as CSV in UTF-8 or as xlsx, or {wording.choose('encoding')}."
        )
    return str(found).rstrip("\x1a\0"), _ENCODINGS[found.encoding]


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A stream that becomes the file at `path` only if the block ends well."""
    check_writable(path)
    try:
        if (descriptor := _open_as(path)) is not None:
            for printed in filter(None, (sys.stdout, sys.stderr)):
                printed.flush()
            # A reader that has seen enough, as `head` does, must not cost the files that come next.
            with suppress(BrokenPipeError), open(descriptor, "wb", closefd=False) as stream:
                yield stream
            return
        if path.exists() and not path.is_file():  # a device or a pipe must not be replaced
            with path.open("wb") as stream:
                yield stream
            return
        target = path.resolve()
        draft = target.with_name(f".{secrets.token_hex(6)}.part")
        try:
            with draft.open("xb") as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise OutputError(f"cannot be written: {error.strerror}.", printable(str(path))) from None


def _open_as(path: Path) -> int | None:
    """The descriptor to which this process already writes that file, as after `>> log.txt`."""
    named = [int(path.name)] if path.parent.name == "fd" and path.name.isdecimal() else []
    for descriptor in (*named, 1, 2):
        with suppress(OSError, OverflowError):
            if (found := path.stat()).st_ino and os.path.samestat(found, os.fstat(descriptor)):
                return descriptor
    return None


def picture_format(path: Path) -> str:
    if (kind := path.suffix.lower()[1:]) not in ("png", "svg", "pdf"):
        raise InputError(
            "a picture is saved as .png, .svg or .pdf. Change the extension.", printable(str(path))
        )
    return kind


def check_writable(path: Path) -> None:
    """Refuse before a long job what could not be saved after it."""
    try:
        folder = path.resolve().parent
        is_device = _open_as(path) is not None or (path.exists() and not (path.is_file() or path.is_dir()))
        fault = "it is a folder" if path.is_dir() else "" if folder.is_dir() else "its folder does not exist"
        fault = fault or ("" if os.access(folder, os.W_OK) else "its folder is read-only")
        if path.is_file() and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
            fault = "it is read-only"
        fault *= not is_device
    except (OSError, ValueError) as error:
        fault = str(getattr(error, "strerror", error))
    if fault:
        raise OutputError(f"cannot be written: {fault}.", printable(str(path)))


def is_same_file(path: Path, name: str) -> bool:
    """Whether both name one regular file, through any links. `name` is any text, or - for standard input."""
    try:
        if name == "-" and not sys.stdin:
            return False
        other = os.fstat(sys.stdin.fileno()) if name == "-" else Path(name).stat()
        return path.is_file() and os.path.samestat(path.stat(), other)
    except (OSError, ValueError):
        return False


def check_spared(path: Path, name: str, what: str) -> None:
    """Refuse to write over a file that was read, which holds `what`."""
    if is_same_file(path, name):
        raise InputError(f"saving there would replace {what}. Choose another name.", printable(str(path)))


def write_text(path: Path, pieces: Iterable[str]) -> None:
    with replacing(path) as stream:
        for piece in pieces:
            stream.write(piece.encode("utf-8", errors="backslashreplace"))
