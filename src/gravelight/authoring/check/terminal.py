"""Draws a report as text: each fault with its line, a caret and a hint, then the totals."""

from collections.abc import Iterator, Sequence
from unicodedata import combining, east_asian_width

from gravelight.authoring.check.report import DeepResult, Finding, Report
from gravelight.core.errors import Fault
from gravelight.core.grammar import counted
from gravelight.core.safe_text import printable

WIDEST_EXCERPT = 90  # a paragraph is often one line of the file
MOST_FACTS = 12
LONGEST_NOTE = 8  # lines of its route


def render(report: Report) -> str:
    notes = [*report.deep.notes, *report.deep.doubts] if report.deep else []
    blocks = ["\n".join(_finding(each)) for each in (*notes, *report.faults)]
    return "\n\n".join([*blocks, "\n".join(_summary(report))])


def _finding(each: Finding) -> Iterator[str]:
    yield Fault(each.file, each.line, each.column, each.message, each.code).labelled(each.severity)
    if each.source.strip() and each.column <= len(each.source) + 1:  # a very long line is cut
        before, rest = _excerpt(each.source.replace("\t", " "), each.column - 1)
        yield f"  {each.line} | {before}{rest}"
        yield f"  {' ' * len(str(each.line))} | {' ' * _width(before)}^"
    if each.route is not None and not each.route:
        yield "  route: from the start, with no choice made"
    moves = [f"{number}. {move}" for number, move in enumerate(each.route or (), 1)]
    if each.severity == "note" and len(moves) > LONGEST_NOTE:
        moves[: 1 - LONGEST_NOTE] = ["… (--json has the whole route)"]
    for index, move in enumerate(moves):
        yield f"  {'' if index else 'route:':6} {move}"
    if each.hint:
        yield f"  hint: {each.hint}"


def _excerpt(line: str, at: int) -> tuple[str, str]:
    """Cut a long line down, and split it at the caret."""
    start = max(0, min(at - WIDEST_EXCERPT // 2, len(line) - WIDEST_EXCERPT))
    end = start + WIDEST_EXCERPT
    before, rest = line[start:at], line[at:end]
    return f"…{before}" if start else before, f"{rest}…" if end < len(line) else rest


def _width(text: str) -> int:
    return sum(1 + (east_asian_width(each) in "WF") for each in text if not combining(each))


def _tracking(facts: Sequence[str]) -> Iterator[str]:
    if facts:
        yield f"  It was tracking {counted(len(facts), 'fact')}, the costliest first:"
        yield from (f"    {printable(fact)}" for fact in facts[:MOST_FACTS])
        if len(facts) > MOST_FACTS:
            yield f"    and {len(facts) - MOST_FACTS} more, which --json lists"
        yield "  hint: Allow more with --budget, or let fewer of them decide the way on."


def _despite(notes: Sequence[Finding]) -> str:
    """Count the notes, since "proved" alone reads as if victory could never be thrown away."""
    points = sum(each.code == "point-of-no-return" for each in notes)
    counts = [f"{counted(points, 'point')} of no return"] if points else []
    if late := len(notes) - points:
        counts.append(f"{counted(late, 'way')} to lose for time")
    return f", but with {' and '.join(counts)}" if counts else ""


def _verdict(deep: DeepResult) -> Iterator[str]:
    states = counted(deep.states, "state")
    if deep.verdict == "proved":
        yield f"Deep search: proved, over {states}{_despite(deep.notes)}."
        yield "  Play can always come to an ending, every linked ending can be reached,"
        yield "  and no one piece of bad luck rules out victory. That assumes that:"
        yield from (f"    - {printable(each)}" for each in deep.assumptions)
        if deep.notes:
            yield "  It does not prove that victory stays possible: each note shows how it is lost."
        return
    if deep.proved:
        why = f", over {states}"
    elif deep.out_of_budget:
        why = f". It ran out of budget after {states}, and there may be more to find"
    else:
        why = f". It is unsure of {counted(len(deep.doubts), 'thing')}, listed above"
    yield f"Deep search: {deep.verdict}{why}."
    yield from _tracking(deep.tracking)


def _summary(report: Report) -> Iterator[str]:
    for result in report.saves or ():
        if result.status == "whole":
            yield f"{result.file}: opens whole"
        elif result.status == "unreadable":
            yield f"{result.file}: not tried: {result.reason}"
    if report.saves is not None:
        statuses = [result.status for result in report.saves]
        tally = [f"{statuses.count(each)} {each}" for each in ("whole", "rewound", "refused")]
        yield f"Saves of this adventure: {', '.join(tally)}."
    if report.deep:
        yield from _verdict(report.deep)
    for option in report.skipped:
        yield f"{option} was skipped: mend the errors first."
    errors, warnings = report.count("error"), report.count("warning")
    totals = f"{counted(errors, 'error')}, {counted(warnings, 'warning')}."
    if report.faults:
        yield totals
    elif report.deep and not report.deep.proved:
        yield "Not decided: the story may have faults."
    elif report.deep and report.deep.notes:
        yield f"No faults found, but read the {counted(len(report.deep.notes), 'note')} above."
    else:
        yield "No faults found."
