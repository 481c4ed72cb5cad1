"""Seeded games by scripted players. `make soak` plays 200 for each."""

import pytest

from tests.support.chaos_players import aimless, careful, lives, reckless

pytestmark = pytest.mark.seeded


@pytest.fixture
def seeds(request):
    return range(200 if request.config.getoption("soak") else 12)


@pytest.mark.parametrize("player", [aimless, reckless])
def test_there_is_always_a_legal_move_and_every_choice_on_offer_is_accepted(seeds, player):
    games = [lives(seed, player, 100) for seed in seeds]
    assert {sum(life.turns for life in game) for game in games} == {100}
    assert any(len(game) > 1 for game in games)


def test_a_careful_player_usually_survives_a_first_job(seeds):
    assert sum(lives(seed, careful, 60)[0].jobs > 0 for seed in seeds) > 0.7 * len(seeds)
