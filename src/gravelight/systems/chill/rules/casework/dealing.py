"""Which facts a result brings."""

from collections.abc import Collection, Sequence

from gravelight.systems.chill.rules.casework.methods import Result


def deal(result: Result, facts: Sequence[str], known: Collection[str]) -> list[str]:
    """List the new facts that a result finds. A share is of all, so two halves are no whole."""
    if result.quarters:
        share = -(-len(facts) * result.quarters // 4)
        return [id for id in facts[:share] if id not in known]
    return [id for id in facts if id not in known][: result.facts]


def sift(result: Result, true: Sequence[str], false: Sequence[str]) -> list[str]:
    """Pick the parts of a legend that a result settles. Short of a C, one at most is false."""
    if result.quarters:
        return [*true, *false]
    exposed = false[:1] if result.facts > 1 else ()
    return [*true[: result.facts - len(exposed)], *exposed]
