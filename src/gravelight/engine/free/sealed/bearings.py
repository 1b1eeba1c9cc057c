"""Tells the player of a sealed case where the party can go, and what it can do there."""

from collections.abc import Iterator

from gravelight.core.events import Document, Paragraph
from gravelight.core.line_prompt import HELP
from gravelight.engine.attempts import answers
from gravelight.engine.attempts.bystanders import name_of
from gravelight.engine.free.helping import listing
from gravelight.engine.free.sealed import town
from gravelight.engine.free.sealed.settings import common
from gravelight.engine.run import Run

_TOLD = "bearings"  # the owner of the marks for the lines that were last told


def tell_what_is_new(run: Run) -> None:
    told, lines = run.state.spent.get(_TOLD), tuple(_lines(run))
    if told is None:
        run.tell(how_to_play())
    _tell(run, [each for each in lines if each not in (told or ())])
    run.update(spent={**run.state.spent, _TOLD: (*lines, "")})  # never empty, or it would be lost


def tell_all(run: Run) -> None:
    _tell(run, list(_lines(run)))


def _tell(run: Run, lines: list[str]) -> None:
    if lines:
        run.tell(Document(HELP, common("bearings")["title"], (listing(lines),)))


def how_to_play() -> Document:
    words = common("help")
    return Document(HELP, words["title"], (Paragraph(words["text"]), listing(words["commands"])))


def _lines(run: Run) -> Iterator[str]:
    words, trial = common("bearings"), run.what_if()
    if places := {*town.places(trial), run.node.place}:
        in_order = dict.fromkeys(e.place for e in run.adventure.nodes.values() if e.place in places)
        yield words["places"].format(" · ".join(map(str, in_order)))
    if people := [name_of(run, each) for each in answers.present(trial)]:
        yield words["people"].format(" · ".join(people))
    if theories := [each.option.label for each in town.theories(trial).values()]:
        yield words["theories"].format(" · ".join(theories))
    if openings := [each.option.label for each in town.openings(trial) if not each.option.locked]:
        yield words["openings"].format(" · ".join(openings))
