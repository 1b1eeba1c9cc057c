"""The transcript kept beside a flow, and how a new one differs from it."""

from bisect import bisect
from collections.abc import Iterator
from contextlib import suppress
from difflib import SequenceMatcher
from itertools import zip_longest
from pathlib import Path
from unicodedata import normalize

from gravelight.core.errors import GravelightError
from gravelight.core.events import Answer
from gravelight.core.grammar import counted
from gravelight.core.safe_text import printable
from gravelight.play.flows.result import FlowRun
from gravelight.storage.disk import write_atomically
from gravelight.story.sources.paths import is_inside, named, real
from gravelight.story.sources.source import read_text

_MOST_LINES = 60  # once the dice have moved, all that follows differs and says nothing
_MOST_COMPARED = (
    2000  # lines from the first change, or words; twice as many take four times as long
)
_CONTEXT_LINES, _CONTEXT_WORDS = 2, 4


def path_for(flow: Path) -> Path:
    return named(flow.parent, flow.with_suffix(".txt").name)


def kept(flow: Path) -> str | None:
    path = path_for(flow)
    if not (is_inside(path, flow.parent) or is_inside(path, real(flow).parent)):
        raise GravelightError(f"{path} is a link to a file outside the flow's folder")
    return printable(read_text(path)) if path.exists() else None


def keep(flow: Path, transcript: str) -> None:
    write_atomically(path_for(flow), transcript.encode())


def with_faults(played: FlowRun) -> str:
    """Return the flow's faults, and any earlier change in its transcript that led to them."""
    with suppress(GravelightError):
        told = _lines(played.transcript)[: played.line_of(len(played.events)) + 1]
        was = _lines(kept(played.path) or "")[: len(told)]
        if any(was) and was != told:
            return "\n".join([*played.faults, *_report(played, was, told)])
    return "\n".join(played.faults)


def difference(played: FlowRun, how_to_accept: str) -> str:
    """Describe how the transcript differs from the kept one. Empty if it does not."""
    try:
        old = kept(played.path)
    except GravelightError as error:
        return str(error)
    name = path_for(played.path).name
    if old is None:
        return f"There is no transcript {name}. Read `gravelight run`'s, then {how_to_accept}."
    was, now = _lines(old), _lines(played.transcript)
    if was == now:
        return ""
    lines = _report(played, was, now)
    return "\n".join([*lines, f"If the change is meant, {how_to_accept}."])


def _lines(transcript: str) -> list[str]:
    """Split it into lines, trimmed as an editor may have trimmed them."""
    return [line.rstrip() for line in normalize("NFC", transcript).rstrip().split("\n")]


def _report(played: FlowRun, was: list[str], now: list[str]) -> list[str]:
    line = next(n for n, pair in enumerate(zip_longest(was, now)) if pair[0] != pair[1])
    changes = list(_changes(was, now, line))
    if len(changes) > _MOST_LINES:
        changes[_MOST_LINES:] = [f"… and {counted(len(changes) - _MOST_LINES, 'more line')}"]
    name, where = path_for(played.path).name, _parting(played, line)
    return [f"The transcript parts from {name} {where}, at line {line + 1}.", *changes]


def _parting(played: FlowRun, line: int) -> str:
    turns = [at for at, event in enumerate(played.events) if isinstance(event, Answer)]
    turns = turns[len(turns) - played.answered :]  # a loaded page has answers of its own
    number = bisect(turns, line, key=played.line_of)
    if not number:
        return "before the first answer"
    answer = played.events[turns[number - 1]]
    assert isinstance(answer, Answer)
    return f"at answer {number}, '{answer.text}'"


def _changes(was: list[str], now: list[str], first: int) -> Iterator[str]:
    skipped = max(0, first - _CONTEXT_LINES)
    was, now = (lines[skipped : skipped + _MOST_COMPARED] for lines in (was, now))
    for group in SequenceMatcher(None, was, now, autojunk=False).get_grouped_opcodes(
        _CONTEXT_LINES
    ):
        yield f"@@ line {skipped + group[0][1] + 1}"
        for action, a, end_a, b, end_b in group:
            if action == "equal":
                yield from (f"  {_clipped(line)}".rstrip() for line in was[a:end_a])
                continue
            yield from (f"- {line}".rstrip() for line in was[a:end_a])
            yield from (f"+ {line}".rstrip() for line in now[b:end_b])
            if end_a - a == end_b - b:
                for old, new in zip(was[a:end_a], now[b:end_b], strict=True):
                    yield from _changed_words(old.split(), new.split())


def _clipped(line: str) -> str:
    return line if len(line) <= 96 else line[:95] + "…"


def _changed_words(old: list[str], new: list[str]) -> Iterator[str]:
    """Mark the words that changed, which are easy to miss in a paragraph's one long line."""
    words = SequenceMatcher(None, old[:_MOST_COMPARED], new[:_MOST_COMPARED], autojunk=False)
    for group in words.get_grouped_opcodes(_CONTEXT_WORDS) if words.ratio() > 0.7 else ():
        parts: list[str] = []
        for action, a, end_a, b, end_b in group:
            gone, come = " ".join(old[a:end_a]), " ".join(new[b:end_b])
            marked = (f"[-{gone}-]" if gone else "") + (f"{{+{come}+}}" if come else "")
            parts.append(gone if action == "equal" else marked)
        yield f"? {' '.join(parts)}"
