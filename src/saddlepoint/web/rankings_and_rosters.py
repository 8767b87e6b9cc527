"""Rankings and rosters for the page. These run in worker processes."""

import json
from collections.abc import Iterable
from typing import Any

from saddlepoint.api.ranking import rank
from saddlepoint.api.rostering import roster
from saddlepoint.rankings.export import ranking_csv, ranking_data
from saddlepoint.rankings.report import ranking_report
from saddlepoint.report.document import Block, Document, Title
from saddlepoint.rosters.export import roster_csv, roster_data
from saddlepoint.rosters.report import roster_report
from saddlepoint.web.blocks import blocks_data, picture_data
from saddlepoint.web.fields import Fields, field, number, seed, table_settings, uploaded_file


def run_rank(request: Fields) -> Fields:
    opponents = field(request, "field", str, "").strip()
    ranking = rank(
        _table(request),
        observed=field(request, "observed", bool, False),
        same=[line for line in field(request, "same", str, "").splitlines() if line.strip()],
        minimise=field(request, "minimise", bool, False),
        field=f"{opponents}\n" if opponents else None,
        seed=seed(request),
        **table_settings(request),
    )
    shown = _shown("Ranking", ranking_report(ranking), ranking_csv(ranking), ranking_data(ranking))
    return shown | {"picture": picture_data(ranking)}


def run_roster(request: Fields) -> Fields:
    days = number(request, "days", 0, 1000, 0)
    found = roster(
        _table(request),
        number(request, "teams", 1, 1000),
        days=days,
        start=(field(request, "start", str, "") or None) if days else None,
        seed=seed(request),
        margin=field(request, "margin", str, "").strip() or None,
        worst_case=field(request, "worst_case", bool, False),
        **table_settings(request),
    )
    shown = _shown("Roster", roster_report(found), roster_csv(found), roster_data(found))
    return shown | {"picture": picture_data(found)}


def _table(request: Fields) -> str | bytes:
    """Text from a request gets a line end, so that it is never taken for a path."""
    return uploaded_file(request) if "file" in request else field(request, "text", str) + "\n"


def _shown(title: str, report: list[Block], csv: Iterable[str], data: dict[str, Any]) -> Fields:
    handout = Document([Title(title), *report, *(f"Warning: {doubt}" for doubt in data["warnings"])])
    files = {"csv": "".join(csv), "json": json.dumps(data), "md": handout.markdown, "tex": handout.latex}
    return {"report": blocks_data(report), "warnings": data["warnings"], "files": files}
