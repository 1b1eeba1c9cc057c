"""The weather's drift along its chart, and what weatherlore makes of it."""

from collections.abc import Sequence

from gravelight.core.dice import Formula
from gravelight.core.frozen import frozen
from gravelight.core.referee import Referee
from gravelight.systems.harn.rules.mastery import Grade

_DRIFT = (-1, 0, 0, 1, 1, 2)  # lines down the chart, for each face of a d6
WINDS = ("calm", "light wind", "strong wind", "gale", "storm")  # by wind index


@frozen
class Weather:
    sky: str
    wind: int = 0
    foul: bool = False

    def __str__(self) -> str:
        return f"{self.sky}, {WINDS[self.wind]}"


def drift(referee: Referee, line: int, chart: Sequence[Weather]) -> int:
    """Roll the next watch's line of the chart, which wraps round at its foot."""
    return (line + _DRIFT[referee.roll(Formula(1, 6), "Weather", secret=True) - 1]) % len(chart)


def report(result: Grade, line: int, chart: Sequence[Weather]) -> Weather:
    """Return a forecast. An MS gets only the sky right, and an MF only the wind."""
    truth = chart[line]
    other = next(each for each in (*chart[line:], *chart) if each.foul != truth.foul)
    sky = truth if result in ("MS", "CS") else other
    wind = truth.wind if result in ("MF", "CS") else abs(truth.wind - 1)
    return Weather(sky.sky, wind, sky.foul)
