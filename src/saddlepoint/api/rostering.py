"""A patrol roster from a list of sites."""

from datetime import date, datetime, timedelta
from numbers import Integral

from saddlepoint.api.record_tables import TableLike, html_with_warnings, table_name
from saddlepoint.core import display, limits, wording
from saddlepoint.core.errors import InputError, error_context, warn
from saddlepoint.formats.datasets.sites import read_sites
from saddlepoint.formats.table.sheet import Options
from saddlepoint.rosters.report import roster_report
from saddlepoint.rosters.roster import Roster, make_roster


def roster(
    sites: TableLike,
    teams: int,
    *,
    days: int = 0,
    start: date | str | None = None,
    seed: int | None = None,
    worst_case: bool = False,
    sheet: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
) -> Roster:
    """Find how often several teams should guard each site, and draw a schedule.

    An attack on a site costs `value * (1 - detection * coverage)`. The coverage minimises the largest such
    loss or, if the sites have gains, the loss to an attacker who maximises gain.

    Args:
        sites: A table with a name and a `value` or `loss` for each site, and optionally its `detection`,
            `gain` and `minimum`. It is a path, text of several lines, a data frame, a list of tuples or
            dicts, or a dict.
        teams: How many teams patrol each day.
        days: The length of the schedule. Each day is drawn independently.
        start: The first day, as a date or as text such as "2027-01-31". The default is today.
        seed: Makes the schedule repeatable. Without it, the system's secure source is used.
        worst_case: Minimise the largest loss even though the sites have gains.
        sheet: The sheet of a workbook that holds the sites.
        separator: What separates their cells: "comma", "semicolon", "tab", "bar" or "space".
        decimal: The decimal mark, "point" or "comma".

    Returns:
        The `Roster`, with its `coverage`, `worst_case` and `schedule`.

    Examples:
        >>> import saddlepoint as sp
        >>> sites = [("site", "value", "detection"), ("Dock", 300, "80%"), ("Gate", 200, "60-90%")]
        >>> sp.roster(sites, teams=1).coverage
        {'Dock': Fraction(11, 18), 'Gate': Fraction(7, 18)}
    """
    teams, days = _count(teams, "teams", 1), _count(days, "days", 0)
    limits.DAYS.check(days, "the schedule")
    limits.VISITS.check(days * teams, "the schedule")
    dates, seed = _dates(start, days), None if seed is None else _count(seed, "seed", None)
    with error_context(table_name(sites)):
        listed = read_sites(sites, Options(None if sheet is None else str(sheet), separator, decimal))
        limits.SITES.check(len(listed.sites), "the list")
        found = make_roster(listed, teams, worst_case, dates, seed)
    for doubt in listed.reading.warnings:
        warn(doubt)
    return found


def _count(count: int, name: str, least: int | None) -> int:
    if not isinstance(count, Integral) or isinstance(count, bool) or (least is not None and count < least):
        bound = "" if least is None else f", and at least {least}"
        raise InputError(f"must be a whole number{bound}.", wording.option(name))
    return int(count)


def _dates(start: date | str | None, days: int) -> list[date]:
    option = wording.option("start")
    if start is not None and not days:
        raise InputError(f"needs {wording.option('days')}, the length of the schedule.", option)
    if isinstance(start, datetime):
        start = start.date()
    try:
        first = (
            start if isinstance(start, date) else date.today() if start is None else date.fromisoformat(start)
        )
    except (TypeError, ValueError):
        raise InputError("must be a date, written as 2027-01-31.", option) from None
    if days > (date.max - first).days + 1:
        raise InputError("the schedule must end before the year 10000.", option)
    return [first + timedelta(day) for day in range(days)]


def _notebook_html(thing: object) -> str | None:
    if not isinstance(thing, Roster):
        return None
    return html_with_warnings(roster_report(thing), thing.study.listed.reading)


display.renderers.append(_notebook_html)
