"""Making a Spirit Warrior (section 2)."""

from collections.abc import Collection

from gravelight.core.events import Paragraph
from gravelight.core.frozen import replace
from gravelight.core.grammar import short_name_of
from gravelight.core.prompts import Option, TextPrompt
from gravelight.core.referee import Referee
from gravelight.engine.careers import WizardContext
from gravelight.engine.menus import DONE, any_of, choose, option
from gravelight.engine.party import unused_id
from gravelight.engine.steps.base import WHO
from gravelight.systems.cryptcrawl.catalog import BASES, STOCK
from gravelight.systems.cryptcrawl.characters import warriors
from gravelight.systems.cryptcrawl.names import APPEARANCES, DATA
from gravelight.systems.cryptcrawl.rules import circles, growth
from gravelight.systems.cryptcrawl.rules.beings import FIRST_PURSE, Warrior
from gravelight.systems.cryptcrawl.rules.cards import Characteristics
from gravelight.systems.cryptcrawl.sheet import worksheet
from gravelight.systems.cryptcrawl.temple import chalice, locker, shop
from gravelight.systems.cryptcrawl.temple.training import Training
from gravelight.systems.cryptcrawl.temple.visit import Visit

_OPENING = (
    "Death did not suit you. The temple has drawn you back through its Chalice, and wants to know "
    "what sort of body to build."
)
_RANDOM = Option("random", "Random warrior", key="r")
_USUAL = Option("usual", "The usual hand", key="r")
_GENDERS = ("Female", "Male", "Other", "Undecided")


def create(wizard: WizardContext, taken: Collection[str], *, at_random: bool = False) -> Warrior:
    def show(warrior: Warrior) -> None:
        wizard.sheet = worksheet(warrior)

    wizard.tell(Paragraph(_OPENING))
    ways = [option("choose", "Choose everything", "a card, ten points of Aces, 400 gold"), _RANDOM]
    if at_random or choose(wizard, "How will you make this warrior?", ways, "choose") == _RANDOM.id:
        warrior = _at_random(wizard)
    else:
        visit = Visit(wizard, [_blank()], STOCK, show)
        _by_choice(visit)
        warrior = visit.warrior
    warrior = replace(warrior, id=unused_id(warrior.name, (*taken, *warriors(STOCK), *WHO)))
    show(warrior)
    wizard.note(
        f"{warrior.name} rises as a Spirit Warrior, with {warrior.lives} lives left.", "good"
    )
    return warrior


def _blank() -> Warrior:
    base, name, points = next(iter(BASES.values())), "A new warrior", circles.FIRST_POINTS
    bare = Warrior("", name, name, Characteristics(), base=base)
    return growth.totalled(replace(bare, spare_points=points, purse=FIRST_PURSE))


def _any_name(wizard: Referee) -> str:
    names = DATA["warriors.toml"]["names"]
    return f"{any_of(wizard, names['first'])} {any_of(wizard, names['last'])}"


def _named(warrior: Warrior, name: str) -> Warrior:
    return replace(warrior, name=name, short_name=short_name_of(name))


def _at_random(wizard: WizardContext) -> Warrior:
    """Make a warrior of any card and appearance, with a ready-made warrior's Aces and gear."""
    model = replace(any_of(wizard, list(warriors(STOCK).values())), about="")
    model = replace(_named(model, _any_name(wizard)), appearance=any_of(wizard, APPEARANCES))
    return growth.with_base(model, any_of(wizard, list(BASES.values())))


def _by_choice(visit: Visit) -> None:
    wizard = visit.referee
    chalice.choose_base(visit)
    offered = _any_name(wizard)
    question = TextPrompt(f"What is their name? (Enter for {offered})", default=offered)
    visit.keep(_named(visit.warrior, wizard.ask(lambda: question)))
    chalice.choose_appearance(visit)
    genders = [option(each.lower(), each) for each in _GENDERS]
    gender = visit.ask("Which gender?", genders, genders[-1].id)
    visit.keep(replace(visit.warrior, gender=gender.capitalize()))
    _choose_aces(visit)
    shop.trade(visit, refunds=True)
    ends = [option("ready", "Ready"), option("locker", "Leave something in the locker…")]
    if visit.ask("Anything else?", ends, "ready") == "locker":
        locker.use_lockers(visit)


def _choose_aces(visit: Visit) -> None:
    """Ask which Aces to buy. Points that are left over can be spent at the temple."""
    while points := visit.warrior.spare_points:
        answer = Training(visit).ace([_USUAL, DONE] if points == circles.FIRST_POINTS else [DONE])
        if answer == _USUAL.id:
            model = next(e for e in warriors(STOCK).values() if e.base == visit.warrior.base)
            visit.keep(replace(visit.warrior, hand=model.hand, spare_points=0))
        elif answer == DONE.id:
            return
