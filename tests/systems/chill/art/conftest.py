import pytest

from gravelight.systems.chill.catalog import DISCIPLINES
from tests.systems.chill.fight.conftest import fight

__all__ = ["fight"]

ART = ", ".join(f'"{id}"' for id in DISCIPLINES)
# The book's example: Communication 75, Restoration 60, Protection 54, Sense 14.
LUCY = f"""
[characters.lucy]
name = "Lucy Sparkle"
abilities = {{ STR = 48, DEX = 50, AGL = 50, PER = 78, PCN = 72, WPR = 60, LUCK = 36, STA = 50 }}
art = [{ART}]
"""


@pytest.fixture
def lucy(scene):
    """A scene with Lucy, who has every discipline, and Ada, who has none."""

    def begin(do="", *, party="lucy ada", more="", **parts):
        return scene(do, party=party, more=LUCY + more, **parts)

    return begin
