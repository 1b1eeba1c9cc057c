import pytest

from tests.systems.chill.bestiary.hunt import MIDNIGHT, Hunt, story


@pytest.fixture
def hunt(start):
    """Each keyword in `deeds` is a choice. A creature's `base` is its own id unless given."""

    def begin(
        ann=None, *, others=(), creatures=(), has="", knows="", clock=MIDNIGHT, seed=1, **deeds
    ):
        party = {"ann": ann or {}, **dict(others)}
        carrying = {"ann": has} if isinstance(has, str) else has
        body = story(party, deeds, dict(creatures), carrying, clock, knows)
        return Hunt(start(body, tuple(party), seed=seed))

    return begin
