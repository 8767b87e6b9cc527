"""A plugin for pytest under Wine. Wine 8 cannot load calamine, so a test skips when it reads a workbook."""

import pytest

try:
    import python_calamine  # noqa: F401
except ImportError:

    @pytest.fixture(autouse=True)
    def _no_workbooks(monkeypatch):
        monkeypatch.setattr(
            "saddlepoint.formats.table.workbook.Worker", lambda **_: pytest.skip("Wine cannot load calamine")
        )
