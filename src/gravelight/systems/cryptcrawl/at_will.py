"""What the party can try at any story prompt, with or without a card (section 22)."""

from collections.abc import Iterator

from gravelight.core.prompts import Option
from gravelight.engine.attempts import common, lookout
from gravelight.engine.attempts.menu import submenu
from gravelight.engine.attempts.recipes import SURE, Recipe, Recipes, always
from gravelight.engine.attempts.scopes import Aim
from gravelight.engine.attempts.vocabulary import AttemptKind
from gravelight.engine.run import Run
from gravelight.story.clock import MINUTE
from gravelight.systems.cryptcrawl import first_aid
from gravelight.systems.cryptcrawl.catalog import catalog_of
from gravelight.systems.cryptcrawl.interludes import ORDERS, Tend
from gravelight.systems.cryptcrawl.names import DATA
from gravelight.systems.cryptcrawl.steps.check import CheckStep
from gravelight.systems.cryptcrawl.world import world

_LISTED_DEEDS = ("senses", "hiding", "oratory")  # which have entries of their own
_SENSES, _HIDING, _ORATORY = (always(CheckStep, check=each) for each in _LISTED_DEEDS)
_LOOKING = {"search": "Search", "listen": "Listen", "smell": "Sniff the air", "hide": "Hide"}


def _against_tending(run: Run, aim: Aim) -> str:
    party = world(run).party
    if run.node.safe is False:
        return "too dangerous here"
    return "" if first_aid.remedies(party, party) else "no potion or Ace would help"


RECIPES = Recipes(
    {
        "search": Recipe(common.HOURLY, _SENSES, 10 * MINUTE),
        **dict.fromkeys(("listen", "smell"), Recipe(common.HOURLY, _SENSES, MINUTE)),
        "hide": Recipe(common.HOURLY, _HIDING, MINUTE),
        "deed": Recipe(
            AttemptKind(about=("deeds",)),
            lambda run, aim: CheckStep.model_construct(check=aim.about),
            MINUTE,
        ),
        **common.dealings(_ORATORY, _SENSES),
        "tend": Recipe(SURE, always(Tend), objection=_against_tending),
        "watch": lookout.WATCH,
        "wait": common.waiting(),
    },
    DATA,
)


def at_will(run: Run) -> Iterator[Option]:
    yield from RECIPES.conversations(run, common.APPROACHES)
    looking = (RECIPES.entry(run, Aim(id), label) for id, label in _LOOKING.items())
    yield submenu("looking", "Look about", looking, "search, listen, sniff, hide")
    deeds = {k: v for k, v in catalog_of(run.adventure).deeds.items() if k not in _LISTED_DEEDS}
    entries = (RECIPES.entry(run, Aim("deed", about=id), name) for id, name in deeds.items())
    yield submenu("deeds", "Try a deed here", entries, ", ".join(deeds.values()).lower())
    yield RECIPES.entry(run, Aim("tend"), "Tend wounds", "potions and healing Aces")
    yield lookout.entry(RECIPES, run)
    yield from common.waits(RECIPES, run)
    yield ORDERS
