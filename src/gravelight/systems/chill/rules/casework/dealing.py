"""Which facts a result brings."""

from collections.abc import Collection, Sequence

from gravelight.systems.chill.rules.casework.methods import Result


def deal(result: Result, facts: Sequence[str], known: Collection[str]) -> list[str]:
    """A share is of the whole subject, so two halves of a translation do not make a whole."""
    if result.quarters:
        share = -(-len(facts) * result.quarters // 4)
        return [id for id in facts[:share] if id not in known]
    return [id for id in facts if id not in known][: result.facts]


def sift(result: Result, true: Sequence[str], false: Sequence[str]) -> list[str]:
    """Of a legend's parts that are still in doubt. Short of a C, one at most is a false one."""
    if result.quarters:
        return [*true, *false]
    exposed = false[:1] if result.facts > 1 else ()
    return [*true[: result.facts - len(exposed)], *exposed]
