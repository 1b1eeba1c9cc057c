"""Potions and healing Aces outside a fight."""

from collections.abc import Iterator, Sequence

from gravelight.core.beats import Beat
from gravelight.core.frozen import frozen, replace
from gravelight.core.prompts import Option
from gravelight.core.safe_text import slug
from gravelight.engine.menus import DONE, choose, option
from gravelight.engine.run import Run
from gravelight.systems.cryptcrawl.rules import gear, harm
from gravelight.systems.cryptcrawl.rules.beings import Warrior
from gravelight.systems.cryptcrawl.rules.cards import ACES, Card, charged, drain
from gravelight.systems.cryptcrawl.rules.gear import Gear
from gravelight.systems.cryptcrawl.world import put, world

_ROUNDS_TO_LIVE = 2  # each gives each companion one try


@frozen
class Remedy:
    owner: Warrior
    patient: Warrior
    means: Gear | Card

    @property
    def name(self) -> str:
        return self.means.name if isinstance(self.means, Gear) else str(self.means)

    @property
    def id(self) -> str:
        return f"{slug(self.name)} {self.patient.id}"

    @property
    def heals(self) -> int:
        if isinstance(self.means, Gear):
            return harm.dose(self.means, self.patient)[0]
        return min(self.means.healing, harm.mendable(self.patient))

    @property
    def is_wise(self) -> bool:
        """Whether to advise it: an Ace if little is wasted, a potion only for the badly hurt."""
        if isinstance(self.means, Card):
            return 4 * self.heals >= 3 * self.means.healing
        return 2 * self.patient.toughness <= self.patient.total.toughness and self.heals >= 5


def remedies(party: Sequence[Warrior], patients: Sequence[Warrior]) -> list[Remedy]:
    """List one remedy of each kind for each patient, worst hurt first, and their own if any."""
    found: dict[str, Remedy] = {}
    for patient in sorted(patients, key=lambda each: each.toughness):
        for remedy in _remedies_for(party, patient):
            if remedy.heals:
                found.setdefault(remedy.id, remedy)
    return list(found.values())


def _remedies_for(party: Sequence[Warrior], patient: Warrior) -> Iterator[Remedy]:
    for healer in (each for each in party if each.able):
        yield from (Remedy(healer, patient, card) for card in charged(healer.hand, "healing"))
    for owner in (patient, *party):
        yield from (Remedy(owner, patient, each) for each in gear.of_kind(owner.pack, "potion"))


def _current(run: Run, warrior: Warrior) -> Warrior:
    return next(each for each in world(run).party if each.id == warrior.id)


def _apply(run: Run, remedy: Remedy) -> None:
    owner, means = remedy.owner, remedy.means
    if isinstance(means, Gear):
        put(run, replace(owner, pack=gear.stow(owner.pack, means, -1)))
        amount, kinds = harm.dose(means, remedy.patient)
    else:
        put(run, replace(owner, hand=drain(owner.hand, means)))
        amount, kinds = means.healing, harm.ORDINARY
    put(run, harm.heal(run, _current(run, remedy.patient), amount, kinds))
    spent = ACES if isinstance(means, Card) else means.name
    run.mark_also(Beat("harm", owner.short_name, what=spent, amount=1))


def _offer(run: Run, text: str, offered: Sequence[Remedy], advice: str, refusal: Option) -> bool:
    """Offer the remedies and apply the one chosen. Return whether one was."""
    options = [
        option(each.id, f"{each.name} for {each.patient.short_name}", f"heals {each.heals}")
        for each in offered
    ]
    marked = (replace(each, sensible=each.id == advice) for each in (*options, refusal))
    answer = choose(run, text, marked, advice)
    for remedy in (each for each in offered if each.id == answer):
        _apply(run, remedy)
    return answer != refusal.id


def tend(run: Run) -> None:
    while offered := remedies(world(run).party, world(run).party):
        advice = next((each.id for each in offered if each.is_wise), DONE.id)
        if not _offer(run, "Tend wounds", offered, advice, DONE):
            return


def rescue(run: Run, fallen: Warrior) -> None:
    """Offer remedies for someone dying outside a fight, who dies if they fail (section 23)."""
    for _ in range(_ROUNDS_TO_LIVE * sum(each.able for each in world(run).party)):
        offered = remedies(world(run).party, [_current(run, fallen)])
        if not offered or _current(run, fallen).standing:
            break
        best = max(offered, key=lambda each: each.heals).id
        refusal = option("let-go", "Leave it to the Chalice", harm.lives_left(fallen))
        if not _offer(run, f"{fallen.short_name} is dying", offered, best, refusal):
            break
    if not _current(run, fallen).standing:
        put(run, harm.die(run, _current(run, fallen)))
