import pytest

from tests.systems.chill.evil.adept import Witness, adept, document, victim, without_a_fight
from tests.systems.chill.fight.table import shooting_range


@pytest.fixture
def haunt(start):
    """Steps outside a fight. The thing has whatever disciplines they use."""

    def begin(*steps, dice=(), ann=None, others=None, foe=None, tables=None, choices=None):
        party = {"ann": ann or victim(), **(others or {})}
        every = [*steps, *(step for do in (choices or {}).values() for step in do)]
        foe = foe or adept(*(step["evil_way"] for step in every if "evil_way" in step))
        text = without_a_fight(steps, party, foe, tables, choices)
        return Witness(start(text, tuple(party), dice=dice))

    return begin


@pytest.fixture
def duel(start):
    """A fight in which the thing goes first. With `feet`, it is that far off, across a gap."""

    def begin(foe, ann=None, others=None, feet=None, opening=(), **keys):
        party = {"ann": ann or victim(), **(others or {})}
        keys |= {"map": shooting_range(feet)} if feet else {}
        text = document(party, {"initiative": "first", **foe}, **keys)
        return Witness(start(text, tuple(party), dice=opening))

    return begin
