import pytest

from tests.support.crawler_table import BRAN, crawler_table


@pytest.fixture
def table(database):
    return crawler_table(database)


@pytest.fixture
def pair(database):
    return crawler_table(database, BRAN)
