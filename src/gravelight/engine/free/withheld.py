"""Keeps a sealed case's own creatures and things out of whatever the player types or is told."""

from dataclasses import replace
from functools import lru_cache

from gravelight.engine.improvised import context_with
from gravelight.engine.run import Run
from gravelight.story.adventure import Adventure
from gravelight.story.vocabulary import Context, Names

_SECRET = ("creatures", "items", "arenas", "characters")


def unmet(run: Run, section: str) -> frozenset[str]:
    """Return the ids in a section that are still secret."""
    if not run.state.is_sealed or section not in _SECRET:
        return frozenset()
    held = (id for items in run.state.carried.values() for id in items)
    known = {*(run.state.improvised or {}).get(section, ()), *held, *run.state.companions}
    return frozenset(run.adventure.context.raw(section).keys() - known)


def the_cases_people(run: Run) -> frozenset[str]:
    """Return the ids of a sealed case's own people, as against any that the player has added."""
    if not run.state.is_sealed:
        return frozenset()
    added = (run.state.improvised or {}).get("people", ())
    return frozenset(run.adventure.context.raw("people")).difference(added)


def is_secret(run: Run, id: str) -> bool:
    return any(id in unmet(run, section) for section in _SECRET)


def known_context(run: Run) -> Context:
    """Return what a typed line is checked against, so that no refusal can name a secret."""
    if not run.state.is_sealed:
        return run.adventure.context
    return _without(run.adventure, tuple((each, unmet(run, each)) for each in _SECRET))


@lru_cache(maxsize=8)
def _without(adventure: Adventure, hidden: tuple[tuple[str, frozenset[str]], ...]) -> Context:
    context = context_with(adventure, {})
    names, written = dict(context.names), dict(context.written)
    for section, ids in (each for each in hidden if each[1]):
        written[section] = {id: e for id, e in written[section].items() if id not in ids}
        own, left = context.vocabulary.names.get(section), written[section]
        names[section] = own.plus(left) if own else Names(names[section].kind, left)
    return replace(context, names=names, written=written)
