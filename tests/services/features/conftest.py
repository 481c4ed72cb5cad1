import pytest

from tests.support.two_players import with_two_players


@pytest.fixture
def table(table):
    return with_two_players(table)
