"""The menu of what the party can try here."""

from collections.abc import Iterator

from gravelight.core.grammar import capitalised
from gravelight.core.prompts import Option
from gravelight.engine.attempts import common, lookout
from gravelight.engine.attempts.menu import submenu
from gravelight.engine.attempts.scopes import Aim
from gravelight.engine.run import Run
from gravelight.systems.unisystem.at_will.recipes import RECIPES
from gravelight.systems.unisystem.catalog import SKILLS
from gravelight.systems.unisystem.creatures import creature
from gravelight.systems.unisystem.fight import standing_orders
from gravelight.systems.unisystem.world import view_scene, world

_FIELDS = ("crime", "doctor", "occultism", "science", "mr-fix-it", "knowledge", "languages", "art")
_INQUIRIES = {"research": "Hit the books", "ask-around": "Ask around", "hack": "Try a computer"}


def _looking(run: Run) -> Iterator[Option]:
    yield RECIPES.entry(run, Aim("search"), "Search")
    yield RECIPES.entry(run, Aim("listen"), "Listen")
    fields = (RECIPES.entry(run, Aim("examine", about=id), SKILLS[id]["name"]) for id in _FIELDS)
    yield submenu("fields", "Study the place", fields, "with a skill")
    yield RECIPES.entry(run, Aim("hide"), "Keep out of sight")


def _topics(run: Run) -> dict[str, str]:
    """Return the names of what the party has met or holds, by id."""
    adventure, known = run.adventure, run.adventure.context.names["creatures"].ids
    met = {id: creature(adventure, id).name or id for id in world(run).met if id in known}
    held = {id: adventure.items[id].name for ids in run.state.carried.values() for id in ids}
    return {"": "What is going on", **met, **held}


def _inquiries(run: Run) -> Iterator[Option]:
    topics = _topics(run)
    for attempt, label in _INQUIRIES.items():
        if len(topics) == 1:
            yield RECIPES.entry(run, Aim(attempt), label)
            continue
        aims = ((Aim(attempt, about=id), capitalised(name)) for id, name in topics.items())
        entries = (RECIPES.entry(run, aim, name) for aim, name in aims)
        yield submenu(f"topics:{attempt}", label, entries, question="About what?")


def _spells(run: Run) -> Iterator[Option]:
    alive = (each for each in view_scene(run).heroes if each.hero.alive)
    for spell in {each.id: each for figure in alive for each in figure.kit.spells}.values():
        yield RECIPES.entry(run, Aim("cast", about=spell.id), spell.name, "strains the caster")


def _pauses(run: Run) -> Iterator[Option]:
    yield RECIPES.entry(run, Aim("first-aid"), "First aid", "Doctor")
    yield RECIPES.entry(run, Aim("rest"), "Rest", "ends the strain of casting")
    yield lookout.entry(RECIPES, run)
    yield from common.waits(RECIPES, run, "dusk", "dawn")


def at_will(run: Run) -> Iterator[Option]:
    yield from RECIPES.conversations(run, common.APPROACHES)
    yield submenu("looking", "Look about", _looking(run), "search, listen, study, hide")
    yield submenu("inquiries", "Find out", _inquiries(run), "books, people, computers")
    yield submenu("spells", "Cast a spell", _spells(run), if_empty="no one knows any")
    yield submenu("pauses", "Take time", _pauses(run), "first aid, rest, a watch, waiting")
    yield from standing_orders.at_will(run)
