"""The readers of records, called on any source as `rank` and `roster` call them."""

from saddlepoint.api.record_tables import opened
from saddlepoint.core import limits
from saddlepoint.formats.table.options import Options
from saddlepoint.rankings.reading import field, reader
from saddlepoint.rosters.reading import reader as site_reader


def _reading(function):
    def read(source, *arguments, **options):
        with opened(source, Options.of(**options), limits.CELLS) as table:
            return function(table, *arguments)

    return read


read_matchups, read_field, read_sites = map(
    _reading, (reader.read_matchups, field.read_field, site_reader.read_sites)
)
