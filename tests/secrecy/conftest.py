import pytest

from rollunder.web.table.forecast import Forecast
from tests.secrecy.pairs import odds_at_once


@pytest.fixture(autouse=True)
def no_workers(monkeypatch):
    monkeypatch.setattr(Forecast, "odds", odds_at_once)
