"""A character at a glance and in full, and what has been seen of a creature."""

from collections.abc import Iterator

from gravelight.core.events import Document, Paragraph
from gravelight.core.grammar import capitalised, listed
from gravelight.core.narration import signed
from gravelight.core.views import Gauge, Section, Sheet, Status
from gravelight.engine.builtins import today
from gravelight.engine.run import Run
from gravelight.engine.sheets import filled, item_lines, item_names, prose
from gravelight.systems.harn import body_diagram
from gravelight.systems.harn.catalog import CONVOCATIONS, DEITIES
from gravelight.systems.harn.creatures import creature
from gravelight.systems.harn.fight.board import circumstances
from gravelight.systems.harn.powers import powers
from gravelight.systems.harn.rules import almanac, stature
from gravelight.systems.harn.rules.beings import ATTRIBUTES, Being
from gravelight.systems.harn.rules.gear import ASPECTS, Weapon
from gravelight.systems.harn.steps.surroundings import held, in_words
from gravelight.systems.harn.world import light, outfitted, party, region, weather, world

_SCALE = 50  # points of injury or fatigue that empty a gauge: few are on their feet by then


def gauges(being: Being) -> tuple[Gauge, ...]:
    health, vigour = (
        max(0, _SCALE - points) if being.alive else 0
        for points in (being.body.injury, being.body.tiredness)
    )
    return Gauge("health", "HLT", health, _SCALE), Gauge("vigour", "VIG", vigour, _SCALE)


def conditions(being: Being) -> list[str]:
    body = being.body
    if not being.alive:
        return ["dead"]
    marks = {
        "unconscious": not being.standing,
        "in shock": body.shock,
        "bleeding": body.bleeders,
        "arm useless": body.useless("arm"),
        "lame": body.useless("leg"),
        "hungry": body.hunger.lost,
        "thirsty": body.thirst.lost,
    }
    return [word for word, holds in marks.items() if holds]


def is_near_death(being: Being) -> bool:
    """Whether they are bleeding, unable to defend themselves for shock, or at half health."""
    body = being.body
    return being.alive and bool(body.bleeders or body.shock or 2 * body.injury >= _SCALE)


def statuses(run: Run) -> list[Status]:
    fight, found = world(run).fight, []
    for being in party(run):
        fighters = [e for e in fight.fighters if e.id == being.id and being.alive] if fight else []
        now = [word for each in fighters if fight for word in circumstances(each, fight)]
        arms = dict.fromkeys(each.name for each in being.weapons if not (each.broken or each.item))
        gear = (*map(capitalised, arms), *item_names(run, being.id))
        marks = (*conditions(being), *now)
        names = being.id, being.name, being.short_name
        found.append(Status(*names, gauges(being), marks, gear, is_near_death(being)))
    return found


def _weapon(being: Being, weapon: Weapon) -> str:
    name, level = capitalised(weapon.name), being.skills.get(weapon.skill, 0)
    if weapon.broken:
        return f"{name}: broken"
    impact = ", ".join(f"{aspect} {points}" for aspect, points in weapon.impact.items())
    use = f"shoots at {level}" if weapon.shoots else f"attack {level + weapon.attack}"
    guard = f", block {level + weapon.defence}, quality {weapon.quality}" if weapon.quality else ""
    return f"{name}: {use}{guard}; {impact}"


def _condition(being: Being) -> Iterator[tuple[str, str]]:
    body = being.body
    yield "Endurance", str(being.endurance)
    yield "Injury points", str(body.injury)
    yield "Fatigue points", str(body.tiredness)
    yield f"Load, {being.load} lb", str(being.load // being.endurance)
    yield "Physical penalty", signed(-being.penalty) if being.penalty else "0"
    yield "Endurance index", str(body.index)
    yield "Mobility", f"{being.mobility} hexes"
    passing = {
        "Blood lost": body.blood and f"{body.blood} of {2 * being.endurance}",
        "Shock": body.shock and f"healing rate {body.shock}",
        "Starved": body.hunger.lost and f"{body.hunger.lost}%",
        "Parched": body.thirst.lost and f"{body.thirst.lost}%",
        "Prayer": being.blessing and f"+{being.blessing}",
        "Ward": being.ward and f"+{being.ward}",
    }
    yield from ((name, value) for name, value in passing.items() if value)


def _person(being: Being) -> Iterator[tuple[str, str]]:
    month, day = being.born
    yield "Born", f"{day} {almanac.MONTHS[month - 1]}"
    yield "Sunsign", almanac.sunsign(month, day)
    yield "Height", "{} ft {} in".format(*divmod(being.height, 12))
    yield "Weight", f"{being.weight} lb, size {stature.size(being.weight)}"
    yield "Morality", str(being.morality)
    if being.deity:
        yield f"Piety to {DEITIES[being.deity].name}", str(being.piety)


def _belongings(run: Run, being: Being) -> Iterator[Section]:
    known = [each for each in powers(run.adventure).values() if each.is_known_to(being)]
    used = {each.id: " (used today)" if each.id in being.today else "" for each in known}
    yield prose(
        "Spells and invocations",
        [": ".join(filter(None, (each.name + used[each.id], each.about))) for each in known],
    )
    yield prose("Carried", item_lines(run, being.id))


def sheet(being: Being, run: Run | None = None) -> Sheet:
    being = outfitted(run, being) if run else being
    ranked = sorted(being.skills.items(), key=lambda each: (each[0] not in being.chosen, each[0]))
    arts = (f"{id.title()}: {CONVOCATIONS[id]}" for id in CONVOCATIONS if being.skills.get(id))
    worn = listed([each.name for each in being.armour])
    sections = filled(
        prose("Body", body_diagram.draw(being)),
        Section("Condition", tuple(_condition(being))),
        Section(
            "Skills (* chosen)",
            tuple((id.title() + ("*" if id in being.chosen else ""), str(n)) for id, n in ranked),
        ),
        Section("Attributes", tuple((id.title(), str(being.attributes[id])) for id in ATTRIBUTES)),
        Section("Person", tuple(_person(being))),
        prose(
            "Arms",
            [_weapon(being, each) for each in being.weapons] + ([f"Wears {worn}."] if worn else []),
        ),
        prose("Convocation", arts),
        *(_belongings(run, being) if run else ()),
        prose("Journeys", being.journeys),
    )
    summary = " · ".join(filter(None, (being.calling, *conditions(being))))
    return Sheet(being.id, being.name, summary, being.about, sections)


def bestiary(run: Run) -> Iterator[Sheet]:
    known = run.adventure.context.names["creatures"].ids  # an edit may have taken one away
    for id in (each for each in world(run).met if each in known):
        being = creature(run.adventure, id)
        stops = ", ".join(f"{e} {being.protection('thorax', e)}" for e in ASPECTS)
        seen = [*(_weapon(being, each) for each in being.weapons), f"Armour on the body: {stops}"]
        summary = ", ".join(being.traits)
        yield Sheet(id, capitalised(being.name), summary, being.about, (prose("Seen", seen),))


def papers(run: Run) -> Iterator[Document]:
    lines = [
        f"{capitalised(in_words(e, held(run, e)))}." for e in world(run).stores if held(run, e)
    ]
    if world(run).region:
        sky = f" {capitalised(str(weather(run)))}." if region(run).has_a_sky else ""
        lines.insert(0, f"{today(run)}, {_watch(run)}.{sky}")
    if lit := light(run):
        minutes = (lit.until - run.state.clock) // almanac.MINUTE
        lines.append(f"Alight: {lit.name}, {lit.feet} feet, for {minutes} minutes more.")
    if world(run).forecast:
        lines.append(f"Expected next watch: {world(run).forecast}.")
    if lines:
        yield Document("party:stores", "The day, and the stores", tuple(map(Paragraph, lines)))


def _watch(run: Run) -> str:
    return f"{almanac.WATCHES[almanac.watch(run.state.clock) - 1]} watch"


def outlook(run: Run) -> str:
    if not world(run).region:
        return ""
    return f"{_watch(run)}, {weather(run).sky}" if region(run).has_a_sky else _watch(run)
