"""The debrief after an ending: the answers, and how each could have been known."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gravelight.core.events import Event, Heading, Note, Paragraph
from gravelight.core.grammar import counted, listed
from gravelight.engine import theories
from gravelight.engine.casebook.contents import candidate_name, clue_document
from gravelight.engine.run import Run
from gravelight.story.validation.questions import Inference

_UNMET = "A question that is not in your casebook"


@dataclass(frozen=True)
class Chapter:
    """Its `title` and `summary` give nothing away, so that a player can open only some."""

    title: str
    summary: str
    solution: tuple[Event, ...]
    is_solved: bool = False


def debrief(run: Run) -> list[Chapter]:
    """Return a chapter for each question, and one for the false leads if there are any."""
    chapters = [_question(run, id) for id in run.adventure.questions]
    if explained := [each for each in theories.true_inferences(run) if each.explains]:
        solution = tuple(_false_leads(run, explained))
        chapters.append(Chapter("False leads", "What had an innocent explanation.", solution))
    return chapters


def _question(run: Run, id: str) -> Chapter:
    question, theory = run.adventure.questions[id], theories.theory(run, id)
    said = f"You said: {candidate_name(run, id, theory)}" if theory else "You gave no answer."
    if theory or run.holds(question.when):
        return Chapter(
            question.text.line(run), said, tuple(_solution(run, id)), theories.is_solved(run, id)
        )
    return Chapter(_UNMET, said, (*question.text.paragraphs(run), *_solution(run, id)))


def _solution(run: Run, id: str) -> Iterator[Event]:
    answer = theories.answer_to(run, id)
    if answer not in run.adventure.questions[id].candidates:
        yield Paragraph("The game ended before the story had chosen its answer.")
        return
    yield Paragraph(f"The answer: {candidate_name(run, id, answer)}")
    if theory := theories.theory(run, id):
        yield (
            Note("You were right.", "good") if theory == answer else Note("You were wrong.", "bad")
        )
    found = set(theories.clues_found(run))
    bearing = [each for each in theories.true_inferences(run) if id in each.rules_out]
    if bearing:
        yield Note(_how_near(run, id, {clue for each in bearing for clue in each.needs}, found))
    for each in sorted(bearing, key=lambda each: len(set(each.needs) - found)):
        names = [candidate_name(run, id, candidate) for candidate in each.rules_out[id]]
        yield Heading(f"Ruled out: {listed(names)}")
        yield from _reasoning(run, each, found)


def _how_near(run: Run, question: str, needed: set[str], found: set[str]) -> str:
    tally = f"You had {len(needed & found)} of the {counted(len(needed), 'clue')} on this"
    left = [candidate_name(run, question, each) for each in theories.still_possible(run, question)]
    if len(left) > 1:
        return f"{tally}, which left {listed(left)} still possible."
    return f"{tally}, which was enough to settle it."


def _false_leads(run: Run, inferences: Sequence[Inference]) -> Iterator[Event]:
    found = set(theories.clues_found(run))
    leads = sorted(
        dict.fromkeys(each.explains or "" for each in inferences), key=lambda id: id not in found
    )
    for lead in leads:
        yield Heading(clue_document(run, lead).title)
        if lead not in found:
            yield Note("You never came across this.")
        for each in (each for each in inferences if each.explains == lead):
            yield from _reasoning(run, each, found)


def _reasoning(run: Run, inference: Inference, found: set[str]) -> Iterator[Event]:
    yield from inference.because.paragraphs(run)
    for id in inference.needs:
        title = clue_document(run, id).title
        if id in found:
            yield Note(f"Found: {title}", "good")
        else:
            where = theories.where_found(run, id)
            yield Note(" · ".join(filter(None, (f"Missed: {title}", where))), "bad")
