"""Finds what is wrong between the keys of one setting or plot."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from gravelight.cases.parts import (
    CANDIDATES,
    CIRCLES,
    PLACE_KINDS,
    Lore,
    NarrowingClue,
    Plot,
    Setting,
    Telling,
    loosely_ruled_out,
    tellings_in,
)
from gravelight.core.grammar import listed
from gravelight.core.matching import suggestion
from gravelight.story.sources.positions import KeyPath
from gravelight.story.validation.tables import Problem

PLOT_TELLERS = ("contact", "bystander")
_FEWEST_WITH_SECRETS = CANDIDATES + 2  # the suspects, the prey and a bystander
_SHAPES = {
    dict: "a table, whose header has [single brackets]",
    list: "a list, whose headers have [[double brackets]]",
    str: "text in quotes",
    int: "a whole number",
    bool: "true or false",
}


def of_setting(setting: Setting, lore: Lore) -> Iterator[Problem]:
    for kind in (each for each in PLACE_KINDS if each not in setting.places):
        yield Problem(("places",), f"a setting needs [places.{kind}]", code="missing-key")
    for id in (each for each in setting.places if each in setting.words.key_names()):
        message = f"this place needs another id, since <{id}> is one of the [words]"
        yield Problem(("places", id), message, at_key=True, code="duplicate-id")
    yield from _people(setting)
    witnesses = [id for id in setting.people if id not in setting.suspects]
    yield from _unknown(("contact",), setting.contact, "person without a secret", witnesses)
    for path, telling in tellings_in(setting):
        # Anyone else may be the culprit, or dead, when the clue is needed.
        yield from _placing(path, telling, setting.places, witnesses)
    for sign in setting.signs:
        yield from _unknown(("signs", sign), sign, "sign", lore.signs)
    for id, oddity in setting.oddities.items():
        yield from _unknown(("oddities", id, "sign"), oddity.sign, "sign", lore.signs)
    for id, circle in setting.circles.items():
        if "<members>" not in circle.names.text.lower():
            message = "this text needs <members>, where the three names go"
            yield Problem(("circles", id, "names", "text"), message, code="bad-value")
    for id, opening in setting.openings.items():
        if "<suspects>" not in opening.arrival.lower():
            message = "this text needs <suspects>, where the four names go"
            yield Problem(("openings", id, "arrival"), message, code="bad-value")
        for at, each in enumerate(opening.circles):
            yield from _unknown(("openings", id, "circles", at), each, "circle", setting.circles)
        if 0 < len(set(opening.circles)) < CIRCLES:
            message = f"a case needs {CIRCLES} different circles"
            yield Problem(("openings", id, "circles"), message, code="bad-value")
    yield from _fairness("lair_clues", setting.lair_clues, setting.lairs, "lair")


def of_plot(
    plot: Plot, tables: Mapping[str, Any], lore: Lore, scenes: Mapping[str, str]
) -> Iterator[Problem]:
    yield from _unknown(("creature",), plot.creature, "creature", lore.creatures)
    for path, telling in tellings_in(plot):
        if path[0] != "signs" or telling.at or telling.by:
            yield from _placing(path, telling, PLACE_KINDS, PLOT_TELLERS)
    if creature := lore.creatures.get(plot.creature):
        for id, clue in plot.signs.items():
            noun = f"sign of the {plot.creature} called"
            yield from _unknown(("signs", id, "sign"), clue.sign, noun, creature.signs)
    yield from _fairness("means_clues", plot.means_clues, plot.means, "means")
    if misshapen := list(_shapes(tables)):
        yield from misshapen
        return
    for id, job in scenes.items():
        if id not in tables.get("nodes", {}):
            yield Problem(("nodes",), f"a plot needs [nodes.{id}]: {job}", code="missing-key")


def _shapes(tables: Mapping[str, Any]) -> Iterator[Problem]:
    """Check what a case must be able to take for granted before it is put together."""
    for section, entries in tables.items():
        if not isinstance(entries, dict):
            yield _wrong_shape((section,), dict)
        elif section != "vars":
            for id, entry in entries.items():
                if not isinstance(entry, dict):
                    yield _wrong_shape((section, id), dict)
                elif not isinstance(entry.get("choices", []), list):
                    yield _wrong_shape((section, id, "choices"), list)


def clashes(case: Mapping[str, Any], plot: Mapping[str, Any], *above: str) -> Iterator[Problem]:
    """Find where a plot would replace something of the frame's with another kind of thing."""
    for key in (each for each in plot if each in case):
        if type(plot[key]) is not type(case[key]):
            yield _wrong_shape((*above, key), type(case[key]), ", as it is in every case")
        elif isinstance(case[key], dict):
            yield from clashes(case[key], plot[key], *above, key)


def _wrong_shape(path: KeyPath, kind: type, why: str = "") -> Problem:
    return Problem(path, f"'{path[-1]}' must be {_SHAPES[kind]}{why}", True, code="wrong-type")


def of_skills(part: Setting | Plot, known: Collection[str]) -> Iterator[Problem]:
    for path, telling in tellings_in(part):
        for at, skill in enumerate(telling.skills):
            yield from _unknown((*path, "skills", at), skill, "skill", known)


def _people(setting: Setting) -> Iterator[Problem]:
    if len(setting.suspects) < _FEWEST_WITH_SECRETS:
        message = f"at least {_FEWEST_WITH_SECRETS} of a setting's people need a 'secret'"
        yield Problem(("people",), message, code="missing-key")
    for id, person in setting.people.items():
        yield from _unknown(("people", id, "place"), person.place, "place", setting.places)
        for key in ("alibi", "named", "denies", "accused", "breaks", "shaken", "gone"):
            if person.secret and not getattr(person, key):
                message = f"a person with a 'secret' needs '{key}' too"
                yield Problem(("people", id), message, at_key=True, code="missing-key")


def _placing(
    path: KeyPath, telling: Telling, places: Collection[str], tellers: Collection[str]
) -> Iterator[Problem]:
    if bool(telling.at) == bool(telling.by):
        message = "a clue is either found 'at' a place or told 'by' a person; give one of them"
        yield Problem(path, message, at_key=True, code="conflicting-keys")
    elif telling.at:
        yield from _unknown((*path, "at"), telling.at, "place", places)
    else:
        yield from _unknown((*path, "by"), telling.by, "one who can tell this called", tellers)
    if not telling.label:
        message = "a clue needs a 'label', for the choice that finds it"
        yield Problem(path, message, at_key=True, code="missing-key")


def _fairness(
    section: str, clues: Mapping[str, NarrowingClue], candidates: Collection[str], noun: str
) -> Iterator[Problem]:
    for id, clue in clues.items():
        for at, each in enumerate(clue.fits):
            yield from _unknown((section, id, "fits", at), each, noun, candidates)
        if len(set(clue.fits)) < 2:
            message = "a clue must fit two or more, or it would settle the question alone"
            yield Problem((section, id, "fits"), message, code="bad-value")
    for truth in candidates:
        dealt = (clue.fits for clue in clues.values() if truth in clue.fits)
        if loose := loosely_ruled_out([each for each in candidates if each != truth], dealt):
            message = (
                f"when the {noun} is '{truth}', fewer than two of these clues rule out "
                + listed([f"'{each}'" for each in loose])
            )
            yield Problem((section,), message, code="bad-value")


def _unknown(path: KeyPath, name: str, noun: str, known: Collection[str]) -> Iterator[Problem]:
    if name not in known:
        hint = suggestion(name, known) or "; use " + listed([f"'{id}'" for id in known], "or")
        yield Problem(path, f"there is no {noun} '{name}'{hint}", code="unknown-name")
