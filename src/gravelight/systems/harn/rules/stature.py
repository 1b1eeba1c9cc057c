"""Size, by weight."""

from fractions import Fraction

# For each size from 1: its heaviest weight in pounds, and its highest d100 roll.
_SIZES = (
    *((65, 2), (75, 5), (90, 10), (110, 22), (135, 37)),
    *((165, 63), (200, 78), (240, 90), (285, 97), (335, 100)),
)
_LIGHTEST = 61
MAN = 150  # pounds: the middle of size 6, whose factor is 1


def size(weight: int) -> int:
    """Return the size for a weight. Weights beyond the table take its nearest end."""
    return next((at + 1 for at, (most, _) in enumerate(_SIZES) if weight <= most), len(_SIZES))


def factor(weight: int) -> Fraction:
    """Return what a garment's weight is multiplied by, to fit someone of this weight."""
    return Fraction(size(weight) + 4, 10)


def rolled_size(roll: int) -> int:
    return next(at + 1 for at, (_, most) in enumerate(_SIZES) if roll <= most)


def weights(size: int) -> range:
    return range(_SIZES[size - 2][0] + 1 if size > 1 else _LIGHTEST, _SIZES[size - 1][0] + 1)
