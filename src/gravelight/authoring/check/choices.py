"""Finds choices that load, but are probably not what their author meant."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from gravelight.core.errors import Fault
from gravelight.story.load_result import LoadResult
from gravelight.story.sources.positions import headers
from gravelight.story.sources.source import Source

_NODE_HEADER = re.compile(
    r"""\[\[?\s*nodes\s*\.\s*(?P<id>[\w-]+|"[^"]*"|'[^']*')\s*"""
    r"(?:(?P<own>\])|(?P<choice>\.\s*choices\s*\]\]))"
)


def duplicate_labels(loaded: LoadResult) -> Iterator[Fault]:
    for id in loaded.tables["nodes"]:
        choices = loaded.context.raw("nodes", id).get("choices")
        earlier: dict[str, list[Mapping[str, Any]]] = defaultdict(list)
        for index, choice in enumerate(choices if isinstance(choices, list) else ()):
            if isinstance(choice, dict) and isinstance(choice.get("text"), str):
                label = " ".join(choice["text"].split())
                twins = earlier[label.casefold()]
                if twins and any(_shown_together(twin, choice) for twin in twins):
                    message = f"another choice of '{id}' also reads '{label}'"
                    path = ("nodes", id, "choices", index, "text")
                    yield loaded.fault(path, "duplicate-label", message)
                twins.append(choice)


def _shown_together(first: Mapping[str, Any], second: Mapping[str, Any]) -> bool:
    """Whether both can be offered at once. Different conditions are taken to exclude each other."""
    always = (not each.get("once") and "when" not in each for each in (first, second))
    return any(always) or first.get("when") == second.get("when")


def misfiled_choices(source: Source) -> Iterator[Fault]:
    # Telling a header from a line of text is slow, and is done only if something looks amiss.
    text = source.text
    if any(_strays(_NODE_HEADER.finditer(text))):
        matches = (_NODE_HEADER.match(text, offset) for offset, _ in headers(text))
        for header, id, above in _strays(filter(None, matches)):
            message = f"this choice stands under '{above}', but its header gives it to '{id}'"
            yield source.fault_at(range(*header.span("id")), message, "misfiled-choice")


def _strays(matches: Iterable[re.Match[str]]) -> Iterator[tuple[re.Match[str], str, str]]:
    above = ""
    for header in matches:
        id = header["id"].strip("\"'")
        if header["own"]:
            above = id
        elif above and above != id:
            yield header, id, above
