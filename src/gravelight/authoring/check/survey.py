"""Gathers where each table leads, and what its steps change."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from gravelight.core.matching import nearest, rationed_suggestions
from gravelight.story.expansion.answers import SECTION as AT_WILL
from gravelight.story.load_result import LoadResult
from gravelight.story.sources.positions import KeyPath
from gravelight.story.sources.strings import strings_in
from gravelight.story.validation.steps import LEADS_TO, Step, walk

_WORD = re.compile(r"\w+")
_QUOTED = re.compile(r"""\(\s*['"](.*?)['"]\s*\)""")


@dataclass
class Survey:
    """The links between entries, and the ids that steps act on.

    A faulty table is taken to do anything with every name in it, so that one fault does not set
    off false warnings.
    """

    links: dict[KeyPath, list[KeyPath]] = field(default_factory=lambda: defaultdict(list))
    effects: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))  # by verb
    has_visits: bool = False  # some step makes one, or ends one
    doubtful: set[str] = field(default_factory=set)  # names in faulty tables
    unowned: set[str] = field(default_factory=set)  # names that play may reach from anywhere

    @classmethod
    def of(cls, loaded: LoadResult) -> "Survey":
        survey = cls(unowned=set(_unowned_names(loaded)))
        survey.doubtful |= survey.unowned
        for section, tables in loaded.tables.items():
            for id in (id for id in tables if tables[id] is None):
                names = _possible_names(loaded.context.written[section][id])
                survey.doubtful |= names
                survey.links[section, id] = entries_named(loaded, names)
        for path, steps in lists_of_steps(loaded):
            for step in walk(steps):
                for effect in step.effects():
                    survey.has_visits |= effect.verb in ("visits", "goes back")
                    if effect.verb in LEADS_TO:
                        survey.links[path[:2]].append((LEADS_TO[effect.verb], effect.id))
                    else:
                        survey.effects[effect.verb].add(effect.id)
        for id, table in loaded.tables.get(AT_WILL, {}).items():
            homes = [("nodes", node) for node in table.nodes] or [(AT_WILL, id)] if table else []
            for home in homes:
                survey.links[home] += (("routines", each) for each in table.routines)
        return survey


def lists_of_steps(loaded: LoadResult) -> Iterator[tuple[KeyPath, Sequence[Step]]]:
    """Yield the path and steps of each sound node, choice, routine, trigger and item."""
    for id, node in loaded.tables["nodes"].items():
        if node:
            yield ("nodes", id), node.steps
            for index, choice in enumerate(node.choices):
                yield ("nodes", id, "choices", index), choice.steps
    for section in ("routines", "triggers", "items"):
        yield from (((section, id), each.do) for id, each in loaded.tables[section].items() if each)


def entries_named(loaded: LoadResult, names: set[str]) -> list[KeyPath]:
    sections = LEADS_TO.values()
    names = names.union(*(cards for deck, cards in loaded.context.decks.items() if deck in names))
    return [(each, name) for each in sections for name in names if name in loaded.tables[each]]


def _unowned_names(loaded: LoadResult) -> Iterator[str]:
    """Yield what each misspelling probably meant, and the names in tables that were never read."""
    if not loaded.faults:
        return
    names = loaded.context.names
    wrong = [
        (section, id) for section, id in loaded.names.references if not names[section].find(id)
    ]
    with rationed_suggestions():
        meant = [nearest(id, names[section].ids) for section, id in wrong]
    yield from filter(None, meant)
    defined = loaded.source_map.definitions
    for file in loaded.files:
        for section, entries in file.data.items():
            if section in defined and isinstance(entries, dict):
                twins = (id for id in entries if defined[section][id] is not file)
                yield from _possible_names([entries[id] for id in twins])
            elif loaded.header is None or file is not loaded.files[0]:
                yield from () if section in ("id", "title", "summary") else _possible_names(entries)


def _possible_names(raw: object) -> set[str]:
    """Return all that could be an id or a variable, in a table whose meaning is not known."""
    names: set[str] = set()
    for path, text in strings_in(raw):
        names.add(text)
        names.update(_QUOTED.findall(text))
        is_prose = bool(path) and path[-1] in ("text", "title", "again", "say") and "{" not in text
        names.update(() if is_prose else _WORD.findall(text))
    return names
