"""What is in the casebook. It holds only what the party has met, and draws no inference."""

from dataclasses import dataclass

from gravelight.core.events import AnyParagraph, Document
from gravelight.engine import theories
from gravelight.engine.attempts import menu, showing
from gravelight.engine.attempts.answers import aim_of
from gravelight.engine.attempts.bystanders import name_of
from gravelight.engine.concluding import Conclude
from gravelight.engine.frames import steps_of
from gravelight.engine.improvised import TYPED
from gravelight.engine.run import Run
from gravelight.engine.state import Frame
from gravelight.engine.steps.telling import document
from gravelight.story.clock import clock_face


@dataclass(frozen=True)
class Clue:
    id: str
    title: str
    paragraphs: tuple[AnyParagraph, ...]
    tag: str  # its number, in the order found: "7", or "B2" for background
    origin: str = ""
    shown_to: tuple[str, ...] = ()


@dataclass(frozen=True)
class Candidate:
    id: str  # its question's id and its own, as in "who/orme"
    name: str
    question: str
    is_theory: bool = False


@dataclass(frozen=True)
class OpenQuestion:
    id: str
    text: str
    candidates: tuple[Candidate, ...]


@dataclass(frozen=True)
class Contents:
    questions: tuple[OpenQuestion, ...]
    clues: tuple[Clue, ...]
    background: tuple[Clue, ...]


def candidate_id(question: str, candidate: str) -> str:
    return f"{question}/{candidate}"


def contents(run: Run) -> Contents:
    handouts, order = run.adventure.handouts, {id: n for n, id in enumerate(run.state.origins)}
    found = sorted(theories.clues_found(run), key=lambda id: order.get(id, -1))
    background = [id for id in found if id in handouts and handouts[id].background]
    clues = [id for id in found if id not in background]
    return Contents(
        tuple(_question(run, id) for id in open_questions(run)),
        tuple(_clue(run, id, str(number)) for number, id in enumerate(clues, 1)),
        tuple(_clue(run, id, f"B{number}") for number, id in enumerate(background, 1)),
    )


def open_questions(run: Run) -> list[str]:
    asked = question_asked(run)
    return [
        id for id, each in run.adventure.questions.items() if id == asked or run.holds(each.when)
    ]


def question_asked(run: Run) -> str | None:
    """Return the question that a waiting `conclude` step has put to the player, if one has."""
    if not run.state.frames or run.state.ending:
        return None
    waiting = steps_of(run, run.frame)[run.frame.index : run.frame.index + 1]
    return next((step.conclude for step in waiting if isinstance(step, Conclude)), None)


def _question(run: Run, id: str) -> OpenQuestion:
    question, theory = run.adventure.questions[id], theories.theory(run, id)
    text = question.text.line(run)
    candidates = (
        Candidate(candidate_id(id, each), candidate_name(run, id, each), text, each == theory)
        for each in theories.candidates_met(run, id)
    )
    return OpenQuestion(id, text, tuple(candidates))


def candidate_name(run: Run, question: str, id: str) -> str:
    return run.adventure.questions[question].candidates[id].text.line(run) or id


def clue_document(run: Run, id: str) -> Document:
    """Return a handout, or one of the rule system's own clues."""
    if id in run.adventure.handouts:
        return document(run, id)
    own = getattr(run.system, "clue", None)  # a system from another package may be older than it
    return own(run, id) if own else Document(id, id, ())


def _clue(run: Run, id: str, tag: str) -> Clue:
    page, shown_to = clue_document(run, id), showing.shown_to(run, id)
    names = tuple(name_of(run, each) for each in shown_to)
    return Clue(id, page.title, page.paragraphs, tag, _origin(run, id), names)


def _origin(run: Run, id: str) -> str:
    if (origin := run.state.origins.get(id)) is None:
        return ""
    aim = aim_of(Frame(origin.owner))
    cause = f"From {name_of(run, aim.to)}" if aim and aim.to else origin.choice
    when, scene = clock_face(origin.clock, run.adventure.header.clock), origin.scene
    handout = run.adventure.handouts.get(id)
    if origin.owner.startswith(TYPED) and handout and handout.where:  # dealt in a sealed case
        scene = handout.where.line(run)
    return " · ".join(dict.fromkeys(filter(None, (scene, cause, when))))


def audience(run: Run, clue: str) -> dict[str, str]:
    """Map the id of each way to show the clue here, in the menu for acting at will, to a name."""
    attempts = (e for e in menu.leaves(menu.entries(run)) if isinstance(e, menu.Attempt))
    aims = (each.aim for each in attempts if each.aim.attempt == showing.SHOW)
    return {aim.id: name_of(run, aim.to) for aim in aims if aim.about == clue}
