"""Documents and pictures as the page receives them."""

import base64
import io
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from saddlepoint.report.diagram import Diagram
from saddlepoint.report.document import Block, Section


def blocks_data(blocks: Iterable[Block]) -> list[Any]:
    """What `blocks.js` shows. A diagram is left out, as no sentence relies on one."""
    return [_block_data(block) for block in blocks if not isinstance(block, Diagram)]


def _block_data(block: Block) -> Any:
    if isinstance(block, Section):
        return {"section": blocks_data(block.parts)}
    return block if isinstance(block, str) else {type(block).__name__.lower(): asdict(block)}


def picture_data(result: Any) -> str:
    """The result's plot, as a PNG file in base64."""
    from saddlepoint.api.plotting import plot

    plot(result).savefig(picture := io.BytesIO(), format="png")
    return base64.b64encode(picture.getvalue()).decode()
