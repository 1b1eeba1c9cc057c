"""Asks for a command's values one at a time, for a player who has chosen it from the menu."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from gravelight.core.grammar import capitalised
from gravelight.core.prompts import Option, OptionPrompt, Prompt, TextPrompt
from gravelight.engine.free.steps import values
from gravelight.engine.free.steps.forms import Form
from gravelight.engine.free.steps.keys import Key
from gravelight.engine.menus import BACK
from gravelight.engine.run import Run

_TYPE_IT = Option("/type", "Something else…", key="t")
_SKIP = Option("/skip", "Leave it out", key="d", sensible=True)

Odds = Callable[[str], str | None]  # of the line so far; None if no one could try it


def ask_for(run: Run, form: Form, slots: Sequence[Key], odds: Odds | None) -> str | None:
    """Return the words that give each slot, or None if the player goes back."""
    words: list[str] = []
    example = form.examples[0]
    for key in slots:
        is_needed = key.is_required or not words
        asked = key if words else replace(key, about=form.about)
        answer = _value(run, asked, example, is_needed, odds and partial(_after, odds, words))
        if answer is None:
            return None
        if answer and key.value:
            amount = _value(run, key.value, example, True, None)
            if amount is None:
                return None
            answer += f" {amount}"
        elif answer and key.name == form.counted and not answer[0].isdecimal():
            count = run.ask(lambda: TextPrompt("How many? (Enter for one)", default="1"))
            answer = f"{count} {answer}"
        words += [f"{key.name} {answer}" if words else answer] if answer else []
    return " ".join(words)


def _after(odds: Odds, words: Sequence[str], word: str) -> str | None:
    return odds(" ".join((*words, word)))


def _value(run: Run, key: Key, example: str, is_needed: bool, odds: Odds | None) -> str | None:
    question = key.about or capitalised(key.name)
    if values.suggested(run, key):
        answer = run.ask(partial(_menu, run, key, question, is_needed, odds))
        if answer != _TYPE_IT.id:
            return {BACK.id: None, _SKIP.id: ""}.get(answer, answer)
    nothing = "go back" if is_needed else "leave it out"
    text = f"{question} (As in: {example}. Enter alone to {nothing}.)"
    return run.ask(lambda: TextPrompt(text)) or (None if is_needed else "")


def _menu(run: Run, key: Key, question: str, is_needed: bool, odds: Odds | None) -> Prompt:
    options = []
    for id in values.suggested(run, key):
        if (detail := odds(id) if odds else "") is not None:
            label = capitalised(id.replace("-", " "))
            options.append(Option(id, label, explain=partial(str, detail)))
    return OptionPrompt(question, (*options, _TYPE_IT, *([] if is_needed else [_SKIP]), BACK))
