"""What is still open, and the hints that the player has asked for.

How many hints have been given is the player's bookkeeping, and no part of the game's state: it is
passed in and handed back as a count by lead id, beside the keys of `clue_hints.py`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from gravelight.core.errors import BadAnswer, StoryError
from gravelight.core.events import Paragraph
from gravelight.engine.clue_hints import ClueHints
from gravelight.engine.run import Run
from gravelight.story.validation.text import Text

Passage = tuple[Paragraph, ...]


@dataclass(frozen=True)
class OpenLead:
    id: str
    text: Passage
    hints: tuple[Passage, ...] = ()  # those that have been given
    hints_left: int = 0
    next_keys: tuple[str, ...] = ()  # of the next hint, if it is made from inferences


def open_leads(run: Run, hinted: Mapping[str, int]) -> list[OpenLead]:
    if run.state.ending:
        return []
    trial = run.what_if()
    found = (_if_open(trial, id, hinted) for id in run.adventure.leads)
    return [lead for lead in found if lead]


def with_hint(leads: Sequence[OpenLead], hinted: Mapping[str, int], id: str) -> dict[str, int]:
    """Return the counts of hints, with one more given for that lead."""
    lead = next((each for each in leads if each.id == id), None)
    if lead is None:
        raise BadAnswer("that lead is not open")
    if not lead.hints_left:
        raise BadAnswer("that lead has no more hints" if lead.hints else "that lead has no hints")
    if lead.next_keys:
        return {**hinted, **dict.fromkeys(lead.next_keys, max(hinted.values(), default=0) + 1)}
    return {**hinted, id: max(0, hinted.get(id, 0)) + 1}


def _if_open(run: Run, id: str, hinted: Mapping[str, int]) -> OpenLead | None:
    lead, count = run.adventure.leads[id], max(0, hinted.get(id, 0))
    try:
        if not run.holds(lead.when) or (lead.done and run.holds(lead.done)):
            return None
        text, own = lead.text.paragraphs(run), _passages(run, lead.hints)
        given, left = own[:count], len(own[count:])
        if not lead.question:
            return OpenLead(id, text, given, left)
        from_clues = ClueHints(run, id, lead.question)
        waiting = from_clues.waiting(hinted)
        next_keys = waiting[0] if waiting and not left else ()
        given += tuple(from_clues.given(hinted))
        return OpenLead(id, text, given, left + len(waiting), next_keys)
    except StoryError as error:  # a faulty lead must not stop the game, or hide the others
        fault = run.adventure.source_map.fault(("leads", id), str(error), code="play-stopped")
        return OpenLead(id, (Paragraph(str(fault)),))


def _passages(run: Run, texts: Sequence[Text]) -> tuple[Passage, ...]:
    return tuple(filter(None, (text.paragraphs(run) for text in texts)))
