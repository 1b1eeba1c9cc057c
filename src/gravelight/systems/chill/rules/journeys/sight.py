"""How far a person sees, by the light and through the weather."""

from collections.abc import Iterable, Mapping

from gravelight.core.frozen import frozen

LEAST_SIGHT, HORIZON = 5, 5280  # feet; at a mile, a figure can still be told for a person
# Feet that each kind of light shows; None is as far as need be.
LIGHTS: Mapping[str, int | None] = {
    "lit": None,
    "moonlight": 300,
    "headlights": 300,
    "flashlight": 75,
    "lantern": 60,
    "candle": 30,
    "torch": 30,
    "campfire": 30,
    "night": 30,
    "dark": LEAST_SIGHT,
}


@frozen
class Veil:
    """The limits that weather or foliage puts on sight."""

    day: int | None = None  # feet at most, whatever the light
    night: int | None = None
    thirds: int = 3  # of a lamp's reach


VEILS: Mapping[str, Veil] = {
    "light-precipitation": Veil(thirds=2),
    "heavy-precipitation": Veil(HORIZON // 2, thirds=1),
    "storm": Veil(45, 10, thirds=0),
    "light-fog": Veil(600, 50),
    "heavy-fog": Veil(300, 25),
    "dense-fog": Veil(LEAST_SIGHT, LEAST_SIGHT),
}


def seen(natural: int | None, lamp: int, veils: Iterable[Veil]) -> int | None:
    """Return the feet of sight under the worst veil. `natural` is with no lamp; None by day."""
    limits = [natural and max(LEAST_SIGHT, natural, lamp)]
    for veil in veils:
        limits.append(veil.day if natural is None else veil.night)
        limits.append(natural and max(LEAST_SIGHT, natural, lamp * veil.thirds // 3))
    return min(filter(None, limits), default=None)
