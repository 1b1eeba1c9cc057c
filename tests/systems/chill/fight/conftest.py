import pytest

from tests.systems.chill.fight.table import Table, story


@pytest.fixture
def fight(start):
    """`others` are the envoys besides Ann; `opening` is the dice that fall before any prompt."""

    def begin(ann=None, foe=None, others=None, opening=(), exact=True, **keys):
        party = {"ann": ann or {}, **(others or {})}
        return Table(start(story(party, foe or {}, **keys), tuple(party), dice=opening), exact)

    return begin
