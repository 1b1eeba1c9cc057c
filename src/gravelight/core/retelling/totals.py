"""Adds up what many deeds cost, and what was regained, for the end of a summary."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from gravelight.core.grammar import capitalised, listed
from gravelight.core.retelling.costs import cost_of, losses_in_short, losses_of, quantity
from gravelight.core.retelling.deeds import Deed, Toll


def lost_in_all(deeds: Sequence[Deed], felled: set[str], foes: set[str]) -> str:
    """Say who hurt whom and how much, then what else was lost, and then what was spent.

    The blows on the `felled` are told with their falls, and a felled foe's other losses are moot.
    """
    dealt, suffered = Toll(), Toll()
    dealers: dict[str, set[str]] = defaultdict(set)
    paid: dict[str, list[Deed]] = defaultdict(list)
    for deed in deeds:
        for harm in deed.harms:
            if harm.who in felled and (harm.who in foes or deed.dealer_of(harm)):
                continue
            if harm.price:
                paid[harm.who].append(deed)
            elif dealer := deed.dealer_of(harm):
                dealers[harm.who].add(dealer)
                dealt.add(harm)
            else:
                suffered.add(harm)
    victims: dict[tuple[str, ...], list[str]] = defaultdict(list)  # by who hurt them
    for who, names in dealers.items():
        cost = losses_in_short(who, dealt) if who in foes else losses_of(who, dealt)
        victims[tuple(sorted(names))].append(f"{who} ({cost})")
    clauses = [
        f"{listed(names)} {'hurt' if names[1:] else 'hurts'} {listed(hurt)}"
        for names, hurt in victims.items()
    ]
    clauses += [f"there are other losses ({cost_of(suffered)})"] if suffered.losses else []
    clauses += [f"{who} spends {_spending(who, bought)}" for who, bought in paid.items()]
    return "; ".join(clauses)


def _spending(who: str, deeds: Sequence[Deed]) -> str:
    """Say what someone paid for these deeds, and for what unless a power failed."""
    prices: Counter[str] = Counter()
    for harm in (harm for deed in deeds for harm in deed.harms if harm.price and harm.who == who):
        prices[harm.what] += harm.amount
    beats = [each.beat for each in deeds if each.beat]
    named = dict.fromkeys(e.what for e in beats if e.what and e.kind in ("aside", "power"))
    spent = listed([quantity(amount, what) for what, amount in prices.items()])
    has_failed = any(each.how == "power_fails" for each in beats)
    return f"{spent} on {listed(list(named))}" if named and not has_failed else spent


def regained_in_all(deeds: Sequence[Deed]) -> str:
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    for beat in (each.beat for each in deeds if each.beat and each.kind == "gain"):
        totals[beat.who][beat.what] += beat.amount
    clauses = (
        f"{who} regains {listed([quantity(amount, what) for what, amount in own.items()])}"
        for who, own in totals.items()
    )
    return capitalised("; ".join(clauses))
