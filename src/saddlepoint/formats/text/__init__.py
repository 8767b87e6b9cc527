"""Games in plain text: outlines, and games in formulas."""

import re

# A table may have the same title, so the lines after it must show a colon or a statement, if there are any.
TEXT_START = re.compile(
    r"\ufeff?(?:\s|#[^\r\n]*+)*+players\s*+:[^\r\n]*+(?:\s*+\Z|.*?(?::|\b(?:let|choo?se|pick|get|see)s?\b))",
    re.IGNORECASE | re.DOTALL,
)
