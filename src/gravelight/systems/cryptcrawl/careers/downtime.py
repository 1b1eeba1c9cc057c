"""Between adventures: rebirth, training, the shop and the lockers at the temple."""

from collections.abc import Callable, Sequence

from gravelight.core.events import Paragraph
from gravelight.engine.careers import WizardContext, next_purchase
from gravelight.engine.menus import DONE, choose, option
from gravelight.systems.cryptcrawl.catalog import STOCK
from gravelight.systems.cryptcrawl.rules import growth
from gravelight.systems.cryptcrawl.rules.beings import Warrior
from gravelight.systems.cryptcrawl.sheet import overview, worksheet
from gravelight.systems.cryptcrawl.temple import chalice, locker, shop, training
from gravelight.systems.cryptcrawl.temple.visit import Visit

_OPENING = "The baths have done their work. The temple is quiet, and the shop is open."
_SERVICES: dict[str, Callable[[Visit], None]] = {
    "training": training.train,
    "shop": shop.trade,
    "locker": locker.use_lockers,
}


def _prospect(warrior: Warrior) -> str:
    points = {"a 1-point Ace": 1, "an Adaption": min(e.points for e in STOCK.adaptions.values())}
    if set(STOCK.expertises.values()) - set(warrior.expertises):
        points["an Expertise"] = growth.next_expertise_cost(warrior)
    prices = ((name, growth.price(warrior, each)) for name, each in points.items())
    return next_purchase(warrior.short_name, warrior.rp, "RP", prices)


def between_cases(wizard: WizardContext, party: Sequence[Warrior]) -> Sequence[Warrior]:
    def show(warrior: Warrior) -> None:
        wizard.sheet = worksheet(warrior)
        wizard.prospects = [_prospect(warrior)] if answer == "training" else []

    answer = ""
    wizard.tell(Paragraph(_OPENING))
    visit = Visit(wizard, list(party), STOCK, show)
    chalice.bring_back(visit)
    options = [
        option("training", "Train", "spend role-playing points"),
        option("shop", "The shop"),
        option("locker", "The lockers", "store things, or hand them over"),
    ]
    while True:
        wizard.sheet = overview(visit.party)
        wizard.prospects = [_prospect(each) for each in visit.party if each.alive]
        answer = choose(wizard, "Before the next adventure", [*options, DONE], DONE.id)
        if answer == DONE.id:
            return visit.party
        _SERVICES[answer](visit)
