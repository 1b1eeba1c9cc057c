"""The menu of what the party can try here."""

from collections.abc import Iterator

from gravelight.core.grammar import capitalised
from gravelight.core.prompts import Option
from gravelight.engine.attempts import common, lookout
from gravelight.engine.attempts.menu import submenu
from gravelight.engine.attempts.scopes import Aim
from gravelight.engine.run import Run
from gravelight.systems.harn.at_will.recipes import POWER_TABLES, RECIPES, power_for
from gravelight.systems.harn.catalog import CONVOCATIONS, LIGHTS
from gravelight.systems.harn.rules.magic import Power
from gravelight.systems.harn.scores import knows_any
from gravelight.systems.harn.standing_orders import STANDING_ORDERS
from gravelight.systems.harn.world import able, light, living, stock

_LORES = ("physician", "herblore", "woodcraft", "metalcraft", "hidework", "ritual", *CONVOCATIONS)


def _entry(run: Run, id: str, label: str, terms: str = "") -> Option:
    return RECIPES.entry(run, Aim(id), label, terms)


def _looking(run: Run) -> Iterator[Option]:
    yield _entry(run, "search", "Search")
    yield _entry(run, "listen", "Listen")
    yield _entry(run, "track", "Look for tracks")
    known = (id for id in _LORES if any(knows_any(each, [id]) for each in able(run)))
    lores = (RECIPES.entry(run, Aim("examine", about=id), capitalised(id)) for id in known)
    yield submenu("lores", "Study the place", lores, "with a craft or a lore")
    yield _entry(run, "weatherlore", "Read the sky", "Weatherlore · the next watch's weather")
    yield _entry(run, "hide", "Keep out of sight")


def _camp_work(run: Run) -> Iterator[Option]:
    yield _entry(run, "forage", "Forage")
    yield _entry(run, "fish", "Fish")
    yield _entry(run, "herbs", "Gather herbs", "for tending wounds")
    yield _entry(run, "tend", "Tend wounds", "Physician · for faster healing")
    yield _entry(run, "mend", "Mend broken weapons")
    for id, lamp in LIGHTS.items():
        if left := stock(run, id):
            terms = f"{lamp.feet} feet for {lamp.hours} hours · {left} left"
            yield RECIPES.entry(run, Aim("light", about=id), f"Light a {lamp.name}", terms)
    if light(run):
        yield RECIPES.entry(run, Aim("light", about="out"), "Put out the light")
    yield lookout.entry(RECIPES, run)


def _resting(run: Run) -> Iterator[Option]:
    yield from common.waits(RECIPES, run, "dusk", "dawn")
    yield _entry(run, "sleep", "Sleep until dawn", "sheds weariness")


def _devotions(run: Run) -> Iterator[Option]:
    yield _entry(run, "pray", "Pray", "20% each for a point of piety")
    yield _entry(run, "mass", "Say the daily mass", "30% each for 2 piety")
    yield _entry(run, "pray-for-luck", "Pray for luck", "piety, for the next test of a skill")
    yield _entry(run, "intervention", "Beg a god for healing", "costs piety, and may anger the god")


def _effect(power: Power) -> str:
    effects = {"heals": power.heals, "wards": power.wards, "light": power.shines}
    return ", ".join([*filter(effects.get, effects), "tiring" if power.is_spell else "once a day"])


def _powers(run: Run) -> Iterator[Option]:
    for attempt, table in POWER_TABLES.items():
        for id in run.adventure.system_tables[table]:
            power = power_for(run, aim := Aim(attempt, about=id))
            if any(map(power.is_known_to, living(run))):
                yield RECIPES.entry(run, aim, power.name, _effect(power))


def at_will(run: Run) -> Iterator[Option]:
    if not living(run):
        return
    yield from RECIPES.conversations(run, common.APPROACHES)
    yield submenu("looking", "Look about", _looking(run), "search, listen, track, read the sky")
    yield submenu("camp", "Camp work", _camp_work(run), "food, wounds, mending, light, a watch")
    yield submenu("resting", "Wait or sleep", _resting(run))
    yield submenu("devotions", "Turn to the gods", _devotions(run), "prayer, mass, a plea")
    yield submenu("powers", "Cast or invoke", _powers(run), if_empty="no one knows how")
    yield STANDING_ORDERS
