import gc
import os
from contextlib import closing
from unittest.mock import patch

import pytest

from services.store.sqlite import open_sqlite
from tests.support.media_stand_in import media_stand_in
from tests.support.model_stand_in import model_stand_in
from tests.support.postgres import running_postgres
from tests.support.rules import Rules
from tests.support.table import Table


def pytest_collection_finish():
    # Otherwise each full collection walks every module and every test.
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_addoption(parser):
    parser.addoption("--soak", action="store_true", help="Many seeds of each seeded trial.")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"A skipped test fails CI: {report.longrepr}"
    return report


@pytest.fixture(scope="session", autouse=True)
def no_waiting_for_the_disk():
    """No test cuts the power. Those that start the real program have it as it is released."""
    with patch("services.store.sqlite.DURABILITY", "PRAGMA synchronous=OFF"):
        yield


@pytest.fixture(scope="session")
def postgres():
    with running_postgres() as server:
        yield server


@pytest.fixture
def database(tmp_path):
    with closing(open_sqlite(tmp_path / "kodranni.sqlite3")) as database:
        yield database


@pytest.fixture
def table(database):
    return Table(database)


@pytest.fixture
def rules():
    return Rules()


@pytest.fixture
def model():
    with model_stand_in() as server:
        yield server


@pytest.fixture
async def media():
    async with media_stand_in() as stand_in:
        yield stand_in
