"""Traces a fault in a written case back to the setting or the plot that caused it."""

from collections.abc import Iterator
from functools import reduce
from operator import getitem
from typing import Any

from gravelight.authoring.check.report import Finding
from gravelight.cases.drafting import Draft
from gravelight.cases.slots import SLOT, Slots, filled, texts_behind
from gravelight.core.errors import Fault
from gravelight.core.matching import suggestion
from gravelight.story.sources.positions import KeyPath
from gravelight.story.sources.source import Source
from gravelight.story.sources.strings import strings_in, values_in

_SHORTEST_TRACED = 3  # characters: less could be anyone's
_WHOLE_VALUES = ("<allies>",)  # the slots for authors that are not text


def faulty_slots(draft: Draft) -> Iterator[Fault]:
    """Find the slots that cannot be filled, in the parts that this case does not use too."""
    texts = {name: each for name, each in draft.slots.items() if isinstance(each, str)}
    for source in (draft.pairing.setting.source, draft.pairing.plot.source):
        for path, value in values_in(source.data):
            if not path or path[0] == "maps" or path[-1] == "map":
                continue
            known = {**texts, "members": ""} if path[0] == "circles" else texts
            for message, _, code in _slot_faults(str(path[-1]), known):
                yield source.fault(path, message, at_key=True, code=code)
            if isinstance(value, str) and value not in _WHOLE_VALUES:
                for message, slot, code in _slot_faults(value, known):
                    yield source.fault(path, message, near=slot, code=code)


def _slot_faults(text: str, known: Slots) -> Iterator[tuple[str, str, str]]:
    """Yield each fault's message, slot and code."""
    for slot in SLOT.finditer(text):
        name = slot[1].lower()
        if (whole := f"<{name}>") in _WHOLE_VALUES:
            yield (
                f'{whole} is not text; write it alone, as {name} = "{whole}"',
                slot[0],
                "bad-value",
            )
        elif name not in known:
            yield f"there is no slot {slot[0]}{suggestion(name, known)}", slot[0], "unknown-name"
        elif any(text in each for each in texts_behind(name, known)):
            yield f"{slot[0]} cannot be used here, since it is made from this", slot[0], "bad-value"


def traced(finding: Finding, draft: Draft, text: str) -> Fault:
    """Place a finding in an author's file. What cannot be traced is put at the top of the plot."""
    setting, plot = draft.pairing.setting, draft.pairing.plot
    message = f"{finding.message} (with the setting '{setting.id}' and the plot '{plot.id}')"
    path = _path_at(Source.parse(text, finding.file), finding)
    found = _among_maps(draft, path) or _in_plot(draft, path) or _by_its_words(draft, path)
    source, origin = found or (plot.source, ())
    return source.fault(origin, message, at_key=len(origin) == 2, code=finding.code)


def _path_at(written: Source, finding: Finding) -> KeyPath:
    def covers(path: KeyPath) -> bool:
        spans = (written.locate(path), written.locate(path, at_key=True))
        at = finding.line, finding.column
        return any((e.line, e.column) <= at < (e.end_line, e.end_column) for e in spans)

    return max((path for path, _ in values_in(written.data) if covers(path)), key=len, default=())


def _among_maps(draft: Draft, path: KeyPath) -> tuple[Source, KeyPath] | None:
    """An arena is the plot's, but its map is the setting's unless the plot draws one."""
    match path:
        case ("arenas", str(id), "map") if id in dict(draft.setting.maps):
            if "map" not in draft.pairing.plot.tables.get("arenas", {}).get(id, {}):
                return draft.pairing.setting.source, ("maps", id)
    return None


def _in_plot(draft: Draft, path: KeyPath) -> tuple[Source, KeyPath] | None:
    """The plot's tables go into the case as they are, so each can be known again."""
    if path[:1] == ("vars",) and path[1:] and path[1] in draft.plot_tables.get("vars", {}):
        return draft.pairing.plot.source, path
    own = {id(e): at for at, e in values_in(draft.plot_tables) if isinstance(e, dict) and at[1:]}
    for depth in range(len(path), 1, -1):
        if at := own.get(id(_value_at(draft, path[:depth]))):
            return draft.pairing.plot.source, (*at, *path[depth:])
    return None


def _by_its_words(draft: Draft, path: KeyPath) -> tuple[Source, KeyPath] | None:
    faulty = _value_at(draft, path)
    found = [
        (len(text), source, at)
        for source in (draft.pairing.setting.source, draft.pairing.plot.source)
        for at, text in strings_in(source.data)
        if isinstance(faulty, str) and len(text) >= _SHORTEST_TRACED
        if str(filled(text.partition("<members>")[0], draft.slots)) in faulty
    ]
    return max(found, key=lambda each: each[0])[1:] if found else None


def _value_at(draft: Draft, path: KeyPath) -> Any:
    data: Any = draft.data
    return reduce(getitem, path, data)
