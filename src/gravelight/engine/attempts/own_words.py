"""The menu's first entry, where the player types what the party does."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from gravelight.core.frozen import replace
from gravelight.core.grammar import capitalised
from gravelight.core.prompts import Option, OptionPrompt, TextPrompt
from gravelight.engine.attempts import answers
from gravelight.engine.attempts.entries import Attempt, Submenu
from gravelight.engine.attempts.wording import (
    Cues,
    Sentence,
    best_fits,
    phrasebook,
    stems,
    verbs_for,
)
from gravelight.engine.menus import BACK
from gravelight.engine.run import Run
from gravelight.story.validation.attempts import ALL

SAY = "say"
_MOST_OFFERED = 6


class OwnWords(Option):
    """The entry itself, which a front end may choose for a player who begins to type."""


def entry() -> Option:
    words = phrasebook()
    return OwnWords(SAY, words["label"], explain=lambda: words["detail"])


def ask(
    run: Run, top: Sequence[Option], shown: Callable[[Option], Option], typed: str = ""
) -> Option | None:
    """Return the entry that the player's words mean. If there is none, say why."""
    words = phrasebook()
    if not (typed := typed or run.ask(lambda: TextPrompt(words["question"]))):
        return None
    sentence = Sentence(typed)
    fits = best_fits(sentence, ((each, _cues(each)) for each in _every_entry(top)))
    titled = [replace(shown(each), label=cues.title) for each, cues, _ in fits]
    possible = [each for each in titled if not each.locked][:_MOST_OFFERED]
    is_sure = any(fit.is_sure for _, _, fit in fits)
    if choice := _listed_choice(run, sentence, int(fits[0][2].score) if fits else 0):
        run.note(words["listed"].format(what=choice))
    elif len(possible) == 1 and is_sure:
        return possible[0]
    elif possible:
        question = words["which" if is_sure else "nearest"]
        id = run.ask(lambda: OptionPrompt(question, (*possible, BACK)))
        return next((each for each in possible if each.id == id), None)
    elif is_sure:
        run.note(f"{titled[0].label}: {titled[0].locked}.")
    else:
        run.note(_why_not(run, sentence))
    return None


def _every_entry(options: Iterable[Option]) -> Iterator[Option]:
    for each in options:
        yield from _every_entry(each.entries) if isinstance(each, Submenu) else [each]


def _cues(entry: Option) -> Cues:
    if not isinstance(entry, Attempt):
        return Cues(entry.label, [entry.label, entry.id.rpartition(":")[2]])
    if entry.cues:
        return entry.cues()
    verbs = verbs_for(entry.aim.attempt) or [entry.aim.attempt]
    return Cues(entry.label, [entry.label, *verbs], what=[*filter(None, [entry.aim.about])])


def _listed_choice(run: Run, sentence: Sentence, to_beat: int) -> str:
    """Return the open choice that has most of the typed words, if it has more than `to_beat`."""
    if run.state.is_sealed:  # where no choice is listed
        return ""
    trial = run.what_if()
    labels = (each.choice.text.line(trial) for each in answers.open_choices(run))
    shared = {each: len(stems(each) & sentence.words) for each in labels}
    best = max(shared, key=shared.__getitem__, default="")
    is_close = best and shared[best] > to_beat and 2 * shared[best] >= len(sentence.words)
    return best if is_close else ""


def _why_not(run: Run, sentence: Sentence) -> str:
    for each in answers.open_answers(run, ALL):
        if each.answer.forbid:
            return f"{capitalised(each.answer.forbid.line(run.what_if()))}."
    by_verb = phrasebook()["nothing_to"]
    fitting = (reply for verb, reply in by_verb.items() if sentence.begins_with(verbs_for(verb)))
    return str(next(fitting, phrasebook()["nothing"]))
