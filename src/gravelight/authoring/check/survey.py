"""What each table of a draft does and asks about, gathered in one pass."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from gravelight.authoring.check.written import names_in
from gravelight.story.draft import Draft
from gravelight.story.expressions import Expression
from gravelight.story.steps import Step
from gravelight.story.tables import Table
from gravelight.story.text import Text

Entry = tuple[str, str]  # a section and an id

_SECTION_OF = {"goes to": "nodes", "calls": "routines"}
_SUGGESTED = re.compile(r"; did you mean '(.*)'\?$")


@dataclass
class Survey:
    """A faulty table is taken to do anything with every name in it, so that one fault does not
    set off false warnings."""

    links: dict[Entry, list[Entry]] = field(default_factory=dict)
    effects: dict[str, dict[str, Entry]] = field(default_factory=lambda: defaultdict(dict))
    reads: dict[str, Entry] = field(default_factory=dict)  # each with the first table to do so
    doubtful: set[str] = field(default_factory=set)  # names in faulty tables
    adrift: set[str] = field(default_factory=set)  # names that play may reach from anywhere

    @classmethod
    def of(cls, draft: Draft) -> "Survey":
        survey = cls(adrift=set(_names_adrift(draft)))
        survey.doubtful |= survey.adrift
        for section, tables in draft.tables.items():
            for id, table in tables.items():
                if table is None:
                    names = names_in(draft.context.written[section][id])
                    survey.doubtful |= names
                    survey.links[section, id] = entries_named(draft, names)
                else:
                    survey.links[section, id] = []
                    survey._note((section, id), table)
        return survey

    def _note(self, entry: Entry, table: Table) -> None:
        waiting: list[Any] = [table]
        while waiting:
            value = waiting.pop()
            kind = type(value)  # isinstance is slow against a pydantic class
            if kind is Text or kind is Expression:
                for name in value.reads:
                    self.reads.setdefault(name, entry)
            elif kind is list or kind is tuple:
                waiting += value
            elif kind is dict:
                waiting += value.values()
            elif Table in kind.__mro__:
                waiting += [getattr(value, key) for key in value.model_fields_set]
                for effect in value.effects() if Step in kind.__mro__ else ():
                    if section := _SECTION_OF.get(effect.verb):
                        self.links[entry].append((section, effect.id))
                    else:
                        self.effects[effect.verb].setdefault(effect.id, entry)


def entries_named(draft: Draft, names: set[str]) -> list[Entry]:
    sections = _SECTION_OF.values()
    return [(each, name) for each in sections for name in names if name in draft.declared[each]]


def _names_adrift(draft: Draft) -> Iterator[str]:
    """What a misspelling probably meant, and the names in tables that were never read."""
    if not draft.faults:
        return
    yield from (found[1] for each in draft.faults if (found := _SUGGESTED.search(each.message)))
    for file in draft.files:
        for section, entries in file.data.items():
            if section in draft.declared and isinstance(entries, dict):
                twins = (id for id in entries if draft.declared[section][id] is not file)
                yield from names_in([entries[id] for id in twins])
            elif draft.header is None or file is not draft.files[0]:
                yield from () if section in ("id", "title", "summary") else names_in(entries)
