"""Puts into words what deeds have cost."""

from collections import Counter, defaultdict

from gravelight.core.grammar import capitalised, counted
from gravelight.core.retelling.deeds import Deed, Toll, toll_of


def with_cost(sentence: str, deed: Deed, reasons: str, *, wasted: int = 0) -> str:
    """Put what a deed cost before its full stop, and how many attacks it was if it was several.

    Any `reasons` come last, or the cost would read as their price. `wasted` counts further attacks,
    which did nothing and are not told.
    """
    if deed.harms and not sentence:
        return f"{capitalised(cost_of(toll_of([deed])))}."
    cost = ": ".join(filter(None, (_repeats(deed, wasted), _own_cost(deed))))
    return with_terms(sentence, "; ".join(filter(None, (cost, reasons))))


def with_terms(sentence: str, terms: str) -> str:
    if not (sentence and terms):
        return sentence
    return f"{sentence[:-1]} ({terms})." if sentence.endswith(".") else f"{sentence} ({terms})"


def times(count: int) -> str:
    return "" if count == 1 else "twice" if count == 2 else f"{count} times"


def quantity(amount: int, gauge: str) -> str:
    """Give so much of a gauge, which may have a plural: see `Beat`."""
    forms = gauge.split("|")
    return f"{amount} {forms[0 if amount == 1 else -1]}".rstrip()


def _repeats(deed: Deed, wasted: int) -> str:
    count = len(deed.events) if deed.kind == "attack" else 1
    if wasted:
        return f"{counted(count, 'hit')} of {count + wasted}"
    return f"{count} hits" if count > 1 and deed.harms else times(count)


def _own_cost(deed: Deed) -> str:
    """Whoever it was done to is not named again."""
    toll, beat = toll_of([deed]), deed.beat
    if not (beat and deed.harms):
        return ""
    if beat.kind == "trial" and deed.events[1:] and _is_the_same_for_all(deed, toll):
        return f"{losses_of(beat.who, toll)} each"
    is_their_own = beat.kind in ("trial", "aside", "harm") and len(deed.events) == 1
    only = beat.who if is_their_own else beat.whom or beat.who
    return losses_of(only, toll) if list(toll.losses) == [only] else cost_of(toll)


def _is_the_same_for_all(deed: Deed, toll: Toll) -> bool:
    names = {each.beat.who for each in deed.events if each.beat}
    return names == set(toll.losses) and len({losses_of(who, toll) for who in names}) == 1


def cost_of(toll: Toll) -> str:
    """List losses by person; or by gauge, which is shorter, if they share one and have no wound."""
    gauges: dict[str, list[str]] = defaultdict(list)
    for who, losses in toll.losses.items():
        for gauge, amount in losses.items():
            gauges[gauge.rpartition("|")[2]].append(f"{who} −{amount}")
    if all(gauges) and not toll.wounds and len(gauges) < len(toll.losses):
        return "; ".join(f"{gauge}: {', '.join(lost)}" for gauge, lost in gauges.items())
    return "; ".join(f"{who}: {losses_of(who, toll)}" for who in toll.losses)


def losses_in_short(who: str, toll: Toll) -> str:
    """Count their wounds without naming them, if those are all that they lost."""
    wounds = len(toll.wounds.get(who, ()))
    return f"{wounds} wounds" if wounds > 1 and not toll.losses[who] else losses_of(who, toll)


def losses_of(who: str, toll: Toll) -> str:
    amounts = [f"−{quantity(amount, what)}" for what, amount in toll.losses[who].items()]
    # A reservation, such as "but …", ends the list.
    wounds = Counter(sorted(toll.wounds.get(who, ()), key=lambda each: each.startswith("but ")))
    return ", ".join([*amounts, *(f"{e} ×{n}" if n > 1 else e for e, n in wounds.items())])
