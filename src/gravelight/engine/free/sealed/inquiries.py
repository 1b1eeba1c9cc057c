"""Searching a place and questioning a person: a roll, and on a success one of the case's clues."""

from collections.abc import Sequence
from typing import Any

from gravelight.engine.attempts import answers
from gravelight.engine.attempts.bystanders import name_of
from gravelight.engine.attempts.scopes import Aim, Written
from gravelight.engine.casebook.contents import contents
from gravelight.engine.free.command import start_step
from gravelight.engine.free.sealed.settings import own
from gravelight.engine.free.sealed.town import (
    SEARCH,
    TALK,
    discoveries,
    steps_for,
    without_cost,
)
from gravelight.engine.free.spelling import stems
from gravelight.engine.run import Run
from gravelight.engine.state import Frame
from gravelight.engine.steps.telling import Say
from gravelight.story.validation.attempts import ANY_TOPIC
from gravelight.story.validation.schema import Choice
from gravelight.story.validation.steps import Effect, walk

_LEAD_IN = 1  # telling word, as in "It occurs to you to"


def search(run: Run, words: str = "") -> None:
    """Roll even where nothing is left, so that only a success can show it."""
    written = list(answers.open_answers(run, SEARCH))
    if clues := [each for each in written if _clues_in(run, each)]:
        _roll_for(run, SEARCH, _meant(run, clues, words), words)
    elif written and written[0].answer.success:
        _roll_for(run, SEARCH, written[0])
    else:
        run.push(answers.frame_for(Aim(SEARCH)))


def question(run: Run, person: str, words: str = "") -> None:
    """Meet the person, if that is still to come, and then roll for what they can tell."""
    theirs = [each for each in answers.open_answers(run, TALK) if each.answer.to == person]
    clues = [each for each in theirs if _clues_in(run, each)]
    others = [each for each in theirs if each not in clues and steps_for(run, each)]
    greetings = [each for each in others if not each.answer.about]
    shrugs = [each for each in others if each.answer.about == ANY_TOPIC]
    if clues:
        _roll_for(run, TALK, _meant(run, clues, words), words)
    if said := greetings or ([] if clues else shrugs):  # pushed last, so that it is played first
        answers.use_up(run, said[0].answer)
        run.push(Frame(answers.owner_of(said[0].answer)))
    elif not clues:
        run.push(answers.frame_for(Aim(TALK, person)))


def _clues_in(run: Run, written: Written) -> set[Effect]:
    found = discoveries(steps_for(run, written))
    return {each for each in found if each.verb == "reveals" and each.id not in run.state.known}


def _choice_for(run: Run, written: Written) -> Choice | None:
    """Return the choice that finds the same clue when the case is played by its menus."""
    clues, choices = _clues_in(run, written), run.node.keyed_choices.values()
    return next((each for each in choices if clues & discoveries(each.steps)), None)


def _meant(run: Run, clues: Sequence[Written], words: str) -> Written:
    """Return the clue that the player's words come nearest to asking for, or else the first."""
    asked, found = stems(words), contents(run.onlooker()).clues

    def nearness(written: Written) -> tuple[int, ...]:
        mentions = written.answer.when.mentions if written.answer.when else ()
        followed = [each for each in found if any(e.id == each.id for e in mentions)]
        label = _subject(run, written)
        titles = stems(" ".join(each.title for each in followed))
        texts = stems(" ".join(e.text for each in followed for e in each.paragraphs))
        return tuple(len(asked & each) for each in (label | titles, label, texts))

    return max(clues, key=nearness)


def _label(run: Run, written: Written) -> str:
    """Return the words of the choice that finds the clue, without the time that it takes."""
    choice = _choice_for(run, written)
    return without_cost(choice.text.line(run.what_if())) if choice else ""


def _subject(run: Run, written: Written) -> frozenset[str]:
    """Return what the label is about: its words, less the verb and the person who is asked."""
    return stems(_label(run, written).partition(" ")[2]) - stems(name_of(run, written.answer.to))


def _dealing(run: Run, written: Written, words: str) -> list[Any]:
    """Return an answer's steps, less a first line that only repeats what the player asked for."""
    routine, subject = written.answer.do or written.answer.success, _subject(run, written)
    first, label = next(iter(steps_for(run, written)), None), stems(_label(run, written))
    is_asked_for = subject and 2 * len(subject & stems(words)) >= len(subject)
    if is_asked_for and isinstance(first, Say):
        said = stems(first.say.line(run.what_if()))
        if label <= said and len(said - label) <= _LEAD_IN:
            return list(run.adventure.context.raw("routines", routine)["do"][1:])
    return [{"call": routine}]


def _roll_for(run: Run, attempt: str, written: Written, words: str = "") -> None:
    rules, answer, choice = own(run)[attempt], written.answer, _choice_for(run, written)
    tested = (getattr(step, "tested", ()) for step in walk(choice.steps if choice else ()))
    failure = rules["failure"].format(who=name_of(run, answer.to))
    in_vain = [] if _clues_in(run, written) else [{"time": rules["barren"]}]
    outcomes = {
        "success": [*_dealing(run, written, words), *in_vain],
        "failure": [{"say": failure}, {"time": rules["wasted"]}],
    }
    skills = list(next(filter(None, tested), rules["check"]))
    start_step(run, {"check": skills, "who": "best", "on": outcomes})
    run.system.after_choice(run)
