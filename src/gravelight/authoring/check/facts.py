"""Finds a fact that is probably misspelt. Any other may be remembered by another adventure."""

import re
from collections import defaultdict
from collections.abc import Iterator

from gravelight.core.errors import Fault
from gravelight.core.matching import loose
from gravelight.engine.people.memory import MEMORIES
from gravelight.story.load_result import LoadResult
from gravelight.story.references import Reference

# A slip is looked for only in a word of five letters or more. "door_a" and "door_b", "case_1" and
# "case_2", and "met_tim" and "met_tom" are likely to be meant.
_WORD = re.compile(r"[^\W\d_]{5,}")


def misspelt_facts(loaded: LoadResult) -> Iterator[Fault]:
    uses: dict[str, list[Reference]] = defaultdict(list)
    for each in loaded.context.recorder.references:
        if each.mention.section == MEMORIES:
            uses[each.mention.id].append(each)
    remembered = {name for name in uses if any(each.mention.is_key for each in uses[name])}
    alike: dict[str, list[str]] = defaultdict(list)
    # The likeliest spelling comes first: one that is remembered here, and then the commonest.
    for name in sorted(uses, key=lambda name: (name not in remembered, -len(uses[name]))):
        meant = next((other for form in _shortened(name) for other in alike[form]), None)
        if meant is None:
            for form in _shortened(name):
                alike[form].append(name)
        elif name not in remembered:
            how = "remembers" if meant in remembered else "also asks for"
            message = f"nothing here remembers '{name}', but the story {how} '{meant}'"
            for path, _, part in loaded.names.places(uses[name][0]):
                yield loaded.fault(path, "misspelt-fact", message, part)


def _shortened(name: str) -> Iterator[str]:
    """Yield the name, and it without each letter. Names that are one slip apart share a form."""
    yield loose(name)
    for word in _WORD.finditer(name):
        yield from (loose(name[:at] + name[at + 1 :]) for at in range(*word.span()))
