"""How messages name options and commands on the command line."""

import re

from saddlepoint.core.text import quoted
from saddlepoint.core.wording import Wording

_FLAGS = {"player": "as", "vary": "for", "worst_case": "worst-case"}
_COMMANDS = {"store": "solve GAME --json", "verify": "verify GAME SOLUTION.json"}


class CommandWording(Wording):
    reader = ""

    def option(self, name: str) -> str:
        return f"--{_FLAGS.get(name, name)}"

    def setting(self, name: str, value: object) -> str:
        if value is True:
            return self.option(name)
        shown = ("first", "second")[value == 1] if name == "player" else value
        if name == "skip" or (name == "columns" and not re.fullmatch(r"[\w=,.]+", str(value))):
            shown = quoted(value, 1000)
        return f"{self.option(name)} {shown}"

    def command(self, name: str) -> str:
        return f"`saddle {_COMMANDS.get(name, name)}`"

    def the_rest(self, listing: str) -> str:
        return f"--{listing} lists them all"
