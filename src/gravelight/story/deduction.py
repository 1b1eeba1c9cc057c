"""What a set of clues implies. It knows nothing of play, and never reads an answer."""

from collections.abc import Collection, Iterable

from gravelight.story.adventure import Adventure
from gravelight.story.validation.questions import Inference


def drawn_from(inferences: Iterable[Inference], clues: Collection[str]) -> list[Inference]:
    """List those of the inferences that need no more than these clues."""
    return [each for each in inferences if all(clue in clues for clue in each.needs)]


def candidates_left(
    adventure: Adventure, question: str, inferences: Iterable[Inference], clues: Collection[str]
) -> list[str]:
    """List the candidates that the clues do not rule out, in written order.

    `inferences` are those that hold for the truth in hand.
    """
    drawn = drawn_from(inferences, clues)
    out = {id for each in drawn for id in each.rules_out.get(question, ())}
    return [id for id in adventure.questions[question].candidates if id not in out]
