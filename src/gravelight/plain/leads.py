"""The open leads as lines of text."""

from collections.abc import Iterator, Sequence

from gravelight.core.errors import BadAnswer
from gravelight.core.grammar import counted
from gravelight.engine.leads import OpenLead, Passage
from gravelight.plain.console import folded


def lead_lines(leads: Sequence[OpenLead]) -> Iterator[str]:
    yield "Leads:" if leads else "No lead is open."
    for number, lead in enumerate(leads, 1):
        left = f" ({counted(lead.hints_left, 'hint')} left)" if lead.hints_left else ""
        yield f"  {number}. {_words(lead.text)}{left}"
        yield from (f"     Hint {n}: {_words(hint)}" for n, hint in enumerate(lead.hints, 1))
    if any(lead.hints_left for lead in leads):
        yield f"Type /hint{' and a number' if len(leads) > 1 else ''} for a hint."


def lead_numbered(leads: Sequence[OpenLead], typed: str) -> OpenLead:
    """Return that lead; with no number, the first that has a hint to give."""
    if not leads:
        raise BadAnswer("no lead is open")
    if not typed:
        return next((lead for lead in leads if lead.hints_left), leads[0])
    numbered = {str(number): lead for number, lead in enumerate(leads, 1)}
    if (typed := folded(typed)) not in numbered:
        raise BadAnswer(f"there is no lead {typed}; /leads lists them")
    return numbered[typed]


def hint_lines(lead: OpenLead) -> Iterator[str]:
    """Yield the lead and its latest hint."""
    total = len(lead.hints) + lead.hints_left
    yield _words(lead.text)
    yield f"  Hint {len(lead.hints)} of {total}: {_words(lead.hints[-1])}"


def _words(passage: Passage) -> str:
    return " ".join(paragraph.text for paragraph in passage)
