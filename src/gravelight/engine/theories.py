"""The questions of a mystery as they stand in a game: the clues, the theories and the truth."""

from gravelight.engine.run import Run
from gravelight.story.deduction import candidates_left
from gravelight.story.validation.questions import Inference, clue_kinds
from gravelight.story.validation.text import Text


def theory(run: Run, question: str) -> str:
    return run.state.theories.get(question, "")


def answer_to(run: Run, question: str) -> str:
    return str(run.adventure.questions[question].answer.evaluate(run))


def is_solved(run: Run, question: str) -> bool:
    return question in run.state.theories and theory(run, question) == answer_to(run, question)


def candidates_met(run: Run, question: str) -> list[str]:
    candidates = run.adventure.questions[question].candidates
    return [id for id, each in candidates.items() if run.holds(each.when)]


def clues_found(run: Run) -> list[str]:
    """List the handouts that have been revealed, and then the rule system's own clues."""
    context, found = run.adventure.context, list(run.state.known)
    for section, builtin in clue_kinds(context.vocabulary).items():
        if section != "handouts":
            is_found = context.vocabulary.builtins[builtin].evaluate
            found += (id for id in context.names[section].ids if is_found(run, id))
    return found


def where_found(run: Run, clue: str) -> str:
    """Return where the author says that a clue is to be found, or nothing."""
    adventure = run.adventure
    own = (adventure.system_tables.get(id, {}) for id in clue_kinds(adventure.context.vocabulary))
    table = next((each[clue] for each in (adventure.handouts, *own) if clue in each), None)
    where: Text | None = getattr(table, "where", None)
    return where.line(run) if where else ""


def true_inferences(run: Run) -> list[Inference]:
    """List the inferences that hold for this game's truth, whatever has been found."""
    return [each for each in run.adventure.inferences.values() if run.holds(each.when)]


def still_possible(run: Run, question: str) -> list[str]:
    """List the candidates, met or not, that the clues found so far do not rule out."""
    return candidates_left(run.adventure, question, true_inferences(run), set(clues_found(run)))
