import pytest

from tests.support.chaos_table import chaos_table


@pytest.fixture
def table(database):
    return chaos_table(database)
