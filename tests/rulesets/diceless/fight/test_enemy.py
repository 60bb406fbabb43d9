"""What each monster can cost, from tables that were worked out apart from this code."""

import pytest

from tests.rulesets.diceless.staging import foes
from undercroft.rulesets.diceless.fight import enemy

DEAREST = {
    "Goblins": (4, 7, 10, 12),
    "Zombies": (4, 7, 10, 12),
    "Bats": (5, 8, 11, 14),
    "Ghosts": (5, 8, 11, 14),
    "Rats": (5, 8, 11, 14),
    "Skeletons": (5, 8, 11, 14),
    "Wights": (5, 8, 11, 14),
    "Wargs": (6, 9, 12, 16),
    "Apes": (7, 10, 13, 18),
    "Golems": (7, 10, 13, 18),
    "Spiders": (7, 10, 13, 18),
    "Blobs": (8, 11, 14, 20),
    "Octopi": (8, 11, 14, 20),
    "Basilisks": (9, 12, 15, 22),
    "Serpents": (9, 12, 15, 22),
    "Sorcerers": (9, 12, 15, 22),
    "Werewolves": (10, 13, 16, 24),
    "Rival Parties": (11, 14, 17, 26),
    "Vampires": (11, 14, 17, 26),
    "Ogres": (8, 14, 20, 24),
    "Demons": (14, 17, 20, 32),
    "Manticores": (20, 23, 26, 44),
    "Dragons": (26, 29, 32, 56),
}
"""Weak, average and strong alone, and as a strong gang. Missiles and magic are not counted."""


@pytest.mark.parametrize("kind", DEAREST)
def test_the_most_that_a_monster_can_cost(kind):
    costs = []
    for rounds, count in ((2, 1), (5, 1), (8, 1), (8, 2)):
        band = enemy.read(foes(kind, count=count))[0]
        blast = band.most_bonus if {"breath", "spikes"} & set(band.specials) else 0
        plan = enemy.Plan(rounds=rounds, bonus=(band.most_bonus,), blast=blast)
        costs.append(band.cost(plan) - band.extras())
    assert tuple(costs) == DEAREST[kind]
