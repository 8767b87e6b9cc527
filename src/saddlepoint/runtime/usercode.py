"""Users' Python files: loading them, and saying where they failed."""

import hashlib
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Self

from saddlepoint.core.errors import MODULE_PREFIX, InputError, failure_text
from saddlepoint.core.text import listed, quoted
from saddlepoint.runtime.files import read_bytes

_added_folders: set[str] = set()


@dataclass(frozen=True)
class Source:
    """A file's code, which can travel to a worker that does not have the file."""

    path: str
    code: bytes

    @classmethod
    def read(cls, path: str) -> Self:
        code = read_bytes(Path(path))
        return cls(str(Path(path).resolve()), code)

    def module(self) -> ModuleType:
        """Run the code, under a name that cannot hide another module."""
        name = MODULE_PREFIX + hashlib.sha256(ascii(self.path).encode() + self.code).hexdigest()[:16]
        module = sys.modules[name] = ModuleType(name)
        module.__file__ = self.path
        try:
            with _own_neighbours(Path(self.path).parent):
                exec(compile(self.code, self.path, "exec", dont_inherit=True), module.__dict__)
        except (Exception, SystemExit) as error:
            del sys.modules[name]
            fix = ' Put `input()` under `if __name__ == "__main__":`.' * isinstance(error, EOFError)
            raise InputError(f"loading it raised {failure_text(error)}{fix}") from error
        return module

    def named(self, name: str) -> object:
        module = self.module()
        if not hasattr(module, name):
            homes = {key: getattr(thing, "__module__", "") for key, thing in vars(module).items()}
            own = [key for key, home in homes.items() if home == module.__name__]
            fix = f"It defines {listed(own)}." if own else "Define it there."
            raise InputError(f"the file has nothing named {quoted(name)}. {fix}")
        return getattr(module, name)


@contextmanager
def _own_neighbours(folder: Path) -> Iterator[None]:
    """Let a file import the modules beside it, without their standing in for another folder's namesakes."""
    for earlier in _added_folders & set(sys.path):
        sys.path.remove(earlier)
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
        _added_folders.add(str(folder))
    known = set(sys.modules)
    try:
        yield
    finally:
        for name in set(sys.modules) - known:
            if Path(getattr(sys.modules[name], "__file__", None) or os.devnull).parent == folder:
                del sys.modules[name]


def split_reference(text: str) -> tuple[str, str, str] | None:
    """The file, the name and the settings in `file.py:name:settings`. The last two may be empty."""
    found = re.fullmatch(r"([^\n]*?\.py)(?::(\w*)(?::(.*))?)?", text[:5000], re.I)
    return (found[1], found[2] or "", found[3] or "") if found else None
