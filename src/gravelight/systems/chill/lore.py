"""What there is to know of a creature, in words: for the bestiary panel, and for the docs."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gravelight.core.grammar import counted, listed
from gravelight.core.views import Section, Sheet
from gravelight.engine.run import Run
from gravelight.engine.sheets import filled
from gravelight.story.adventure import Adventure
from gravelight.systems.chill import bestiary
from gravelight.systems.chill.catalog import EVIL_WAY
from gravelight.systems.chill.rules.beings import Creature
from gravelight.systems.chill.rules.traits import Rite, Traits
from gravelight.systems.chill.world import change, learn_weak_spots, world

TOPICS = {
    "attack": "How it attacks",
    "defence": "What it can take",
    "wards": "What holds it off",
    "end": "What ends it",
    "ways": "Its Evil Way",
    "habits": "Its habits",
}

# By topic, each trait's line; {} is the trait's value.
_LINES = {
    "attack": {
        "chilling": "Its touch can take the breath away for a round.",
        "lurks": "It cannot miss someone who has not noticed it.",
        "flutters": "With it about, every action takes an Agility check.",
        "poison": "Its bite is venomous, at strength {}.",
        "disease": "Its bite carries disease {} times in a hundred.",
        "drinks_blood": "It drinks from sleepers, and those who die of it rise as its kind.",
        "omen": "Only one person sees it, and death tries for them within a day.",
        "haunts": "It comes to its host each midnight. A host who dies becomes its kind.",
    },
    "defence": {
        "incorporeal": "Walls do not stop it, and weapons do not harm it.",
        "woundless": "Blows tire it, but do not wound it.",
        "wounded_by": "It can be wounded by {}.",
        "steadfast": "No blow knocks it down or holds it.",
        "rises": "Felled, it gets up whole in {} rounds.",
        "regenerates": "It regains {} Stamina a round, even while it lies senseless.",
        "comes_apart": "A limb that is cut off fights on by itself.",
        "vanishes": "It escapes to its resting place {}, and is whole again within a day.",
        "frail": "Any blow kills it.",
    },
    "wards": {
        "fears": "It must nerve itself to attack anyone near {}.",
        "turned_by": "It can be turned aside by {}.",
        "hates": "It will go out of its way to break any {}.",
        "shuns_sphere": "A Sphere of Protection drives it off.",
        "shuns_running_water": "It cannot cross running water on foot.",
    },
    "end": {
        "slain_by": "Any hit with a {} bullet destroys it.",
        "weak_spot": "A bullet in the {} destroys it.",
        "perishes_in": "A minute of {} destroys it.",
        "haunts": "It is destroyed if its host risks their life for another.",
    },
    "habits": {
        "sleeps_by_day": "By day it lies helpless in its lair.",
        "casts_no_image": "No mirror or camera will show it.",
        "shifts": "It changes shape in an instant.",
        "mortal_shapes": "In another shape, it can be killed as that shape can.",
        "slips": "It slides through the crack of any door.",
        "tireless": "It sprints without tiring.",
        "mindless": "It has no mind to read, and can neither shoot nor charge.",
        "feels": "What it feels: {}",
    },
}
_PASSED_ON = {
    "lycanthropy": "Whoever lives through its bite will change at the full moon.",
    "wasting": "One touch, and its victim wastes away while it grows a copy of them in its grave. "
    "There it can be killed.",
}
_DOES = {"destroys": "destroys", "pins": "pins", "scalds": "wounds", "ignites": "burns"}
_ON = {"any": "", "held": "while it is down or held", "pinned": "once it is pinned"}
_BLOW = {"none": "", "hit": "with a hit", "colossal": "with a C, unless it is helpless"}
_ARTICLE = re.compile(r"^(?:the|an?) ", re.IGNORECASE)
_BETWEEN_SENTENCES = re.compile(r"(?<=[.!?])(?<!\b[A-Z][a-z]\.)(?<!\bMrs\.)\s+")  # not after "Dr."


class LoreLine(NamedTuple):
    topic: str
    id: str
    text: str


def lore_lines(adventure: Adventure | None, id: str) -> Iterator[LoreLine]:
    traits, keys = bestiary.creature(adventure, id).traits, bestiary.creature_keys(adventure, id)
    if traits.strikes and traits.attack:
        yield LoreLine("attack", "attack", _attack(traits))
    if traits.passes_on:
        yield LoreLine("attack", "passes_on", _PASSED_ON[traits.passes_on])
    for topic, lines in _LINES.items():
        for trait, line in lines.items():
            if value := getattr(traits, trait):
                shown = _things(value, "or") if isinstance(value, tuple) else value
                yield LoreLine(topic, trait, line.format(shown))
    for rite in traits.rites:
        yield LoreLine("end", rite.fact, _rite(rite))
    for way in map(EVIL_WAY.__getitem__, traits.disciplines):
        yield LoreLine(
            "ways", way.id, way.name + (" (automatic)" if way.id in traits.automatic else "")
        )
    if habits := keys.get("habits"):
        yield LoreLine("habits", "habits", habits)


def _things(kinds: Iterable[str], joiner: str) -> str:
    return listed([kind.replace("-s-", "'s ").replace("-", " ") for kind in kinds], joiner)


def _attack(traits: Traits) -> str:
    harm = "" if traits.armed else ", unarmed"
    if traits.worst_wound != "critical":
        worst = traits.worst_wound
        harm = (
            ", which does no harm in itself" if worst == "none" else f", at worst a {worst} wound"
        )
    tries = {"hold": " It grapples.", "strangle": " It strangles.", None: ""}[traits.called_shot]
    return f"{traits.attack_name}: {traits.attacks} a round at {traits.attack}{harm}.{tries}"


def _rite(rite: Rite) -> str:
    terms = [
        rite.needs and f"needs {_things(rite.needs, 'and')}",
        rite.where and f"at the {_things([rite.where], 'or')}",
        rite.at_sunrise and "at sunrise",
        _ON[rite.on],
        _BLOW[rite.blow],
        rite.rounds > 1 and counted(rite.rounds, "round"),
    ]
    details = "; ".join(str(each) for each in terms if each)
    aside = f" ({details})" if details else ""
    return f"{rite.text.replace('{}', 'it')}{aside}. That {_DOES[rite.does]} it."


def notice(run: Run, kind: str, fact: str) -> None:
    change(run, unseen=world(run).unseen.noticing(kind, fact, run.state.clock))


def study(run: Run, id: str, topics: Iterable[str] = TOPICS) -> None:
    kind = bestiary.creature(run.adventure, id).kind
    learnt = [fact.id for fact in lore_lines(run.adventure, id) if fact.topic in topics]
    for fact in (f"as {id}", *learnt):
        notice(run, kind, fact)
    if "end" in topics:
        learn_weak_spots(run, [kind])


def encountered(run: Run) -> list[Creature]:
    """List the creatures that the envoys have met or read of."""
    unseen = world(run).unseen
    ids = (id for id in run.adventure.context.names["creatures"].ids if unseen.has_heard_of(id))
    return [bestiary.creature(run.adventure, id) for id in ids]


def unlearnt(run: Run, creature: Creature) -> list[LoreLine]:
    unseen = world(run).unseen
    return [
        f
        for f in lore_lines(run.adventure, creature.entry)
        if not unseen.knows(creature.kind, f.id)
    ]


def pages(run: Run) -> list[Sheet]:
    """Creatures of one name, such as a foe when whole and when maimed, share the fullest page."""
    alike: dict[str, list[Sheet]] = defaultdict(list)
    for creature in encountered(run):
        alike[creature.name].append(_page(run, creature))
    return [max(each, key=_fullness) for each in alike.values()]


def _fullness(page: Sheet) -> tuple[bool, int]:
    return page.summary == "destroyed", sum(len(each.rows) for each in page.sections)


def _page(run: Run, creature: Creature) -> Sheet:
    now, unknown = world(run), unlearnt(run, creature)
    known = [fact for fact in lore_lines(run.adventure, creature.entry) if fact not in unknown]
    told = [(fact.topic, _without_strangers(run, creature, fact.text)) for fact in known]
    sections = (
        Section(title, tuple((text, "") for about, text in told if about == topic and text))
        for topic, title in TOPICS.items()
    )
    met = now.unseen.knows(creature.kind, "met")
    summary = "destroyed" if creature.entry in now.destroyed else "met" if met else "heard of"
    about = bestiary.creature_keys(run.adventure, creature.entry).get("about", "")
    about = _without_strangers(run, creature, about)
    return Sheet(creature.entry, creature.name, summary, about, filled(*sections))


def _without_strangers(run: Run, creature: Creature, text: str) -> str:
    """Leave out each sentence that names one of the story's creatures not yet met or read of."""
    ids, unseen = run.adventure.system_tables["creatures"], world(run).unseen
    strangers = (bestiary.creature(run.adventure, id) for id in ids if not unseen.has_heard_of(id))
    names = {_ARTICLE.sub("", name) for each in strangers for name in (each.name, each.short_name)}
    own = f"{creature.name} {creature.short_name}"
    hidden = [name for name in names if not _mentions(own, name)]
    sentences = _BETWEEN_SENTENCES.split(text)
    return " ".join(each for each in sentences if not any(_mentions(each, name) for name in hidden))


def _mentions(text: str, name: str) -> bool:
    return bool(re.search(rf"\b{re.escape(name)}\b", text, re.IGNORECASE))
