"""Gathers the ids that an adventure's files define, and reports any that is defined twice."""

from collections.abc import Iterable, Mapping, Sequence

from gravelight.core.errors import Fault, FileRefused
from gravelight.story.sources.limits import MOST_ENTRIES, MOST_FAULTS, MOST_NODES
from gravelight.story.sources.source import Source

Definitions = Mapping[str, Mapping[str, Source]]  # section, then id, to the file that defines it


class FaultList(list[Fault]):
    """The faults found so far. Past MOST_FAULTS, adding one stops the reading."""

    def __init__(self, main: Source) -> None:
        self._main = main

    def add(self, *faults: Fault) -> None:
        self.extend(faults)
        if len(self) >= MOST_FAULTS:
            message = f"reading stopped after {MOST_FAULTS:,} faults; there may be more"
            raise FileRefused([*self[:MOST_FAULTS], self._main.too_large((), message)])


def gather(files: Sequence[Source], sections: Iterable[str], faults: FaultList) -> Definitions:
    """Map each id to the first file that defines it."""
    found: dict[str, dict[str, Source]] = {section: {} for section in sections}
    for file in files:
        for section in filter(found.__contains__, file.data):
            if not isinstance(file.data[section], dict):
                example = "[vars]" if section == "vars" else f"[{section}.ID]"
                message = f"write '{section}' as a table: {example}"
                faults.add(file.fault((section,), message, at_key=True, code="wrong-type"))
                continue
            most = MOST_NODES if section == "nodes" else MOST_ENTRIES
            for id in file.data[section]:
                first = found[section].setdefault(id, file)
                if len(found[section]) > most:
                    message = f"an adventure can have at most {most:,} {section}"
                    raise FileRefused([file.too_large((section, id), message)])
                if first is not file:
                    place = first.locate((section, id))
                    message = f"'{id}' is defined twice: also at {place.file}:{place.line}"
                    faults.add(file.fault((section, id), message, at_key=True, code="duplicate-id"))
    return found
