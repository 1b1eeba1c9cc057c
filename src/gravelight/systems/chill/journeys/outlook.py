"""The light and the weather, as the player and a fight are told them."""

from gravelight.engine.run import Run
from gravelight.systems.chill.rules.fight.state import Fight


def in_a_word(run: Run) -> str:
    return ""


def weathered(run: Run, fight: Fight) -> Fight:
    return fight
