"""Gathers where each table of a draft leads, and what its steps change."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from gravelight.core.matching import nearest, rationed_suggestions
from gravelight.story.draft import Draft
from gravelight.story.positions import KeyPath
from gravelight.story.steps import Step, walk
from gravelight.story.strings import strings_in

_SECTION_OF = {"goes to": "nodes", "calls": "routines"}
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
    doubtful: set[str] = field(default_factory=set)  # names in faulty tables
    unowned: set[str] = field(default_factory=set)  # names that play may reach from anywhere

    @classmethod
    def of(cls, draft: Draft) -> "Survey":
        survey = cls(unowned=set(_unowned_names(draft)))
        survey.doubtful |= survey.unowned
        for section, tables in draft.tables.items():
            for id in (id for id in tables if tables[id] is None):
                names = _possible_names(draft.context.written[section][id])
                survey.doubtful |= names
                survey.links[section, id] = entries_named(draft, names)
        for path, steps in lists_of_steps(draft):
            for step in walk(steps):
                for effect in step.effects():
                    if effect.verb in _SECTION_OF:
                        survey.links[path[:2]].append((_SECTION_OF[effect.verb], effect.id))
                    else:
                        survey.effects[effect.verb].add(effect.id)
        return survey


def lists_of_steps(draft: Draft) -> Iterator[tuple[KeyPath, Sequence[Step]]]:
    """Yield the path and steps of each sound node, choice, routine and trigger."""
    for id, node in draft.tables["nodes"].items():
        if node:
            yield ("nodes", id), node.steps
            for index, choice in enumerate(node.choices):
                yield ("nodes", id, "choices", index), choice.steps
    for section in ("routines", "triggers"):
        yield from (((section, id), each.do) for id, each in draft.tables[section].items() if each)


def entries_named(draft: Draft, names: set[str]) -> list[KeyPath]:
    sections = _SECTION_OF.values()
    return [(each, name) for each in sections for name in names if name in draft.tables[each]]


def _unowned_names(draft: Draft) -> Iterator[str]:
    """Yield what each misspelling probably meant, and the names in tables that were never read."""
    if not draft.faults:
        return
    names = draft.context.names
    wrong = [(section, id) for section, id in draft.names.references if not names[section].find(id)]
    with rationed_suggestions():
        meant = [nearest(id, names[section].ids) for section, id in wrong]
    yield from filter(None, meant)
    defined = draft.source_map.definitions
    for file in draft.files:
        for section, entries in file.data.items():
            if section in defined and isinstance(entries, dict):
                twins = (id for id in entries if defined[section][id] is not file)
                yield from _possible_names([entries[id] for id in twins])
            elif draft.header is None or file is not draft.files[0]:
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
