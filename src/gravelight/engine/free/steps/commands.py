"""A command for each step of a system, and for each kind of table that a player can add."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

from gravelight.core.dice import Formula
from gravelight.core.errors import BadAnswer, GravelightError
from gravelight.core.grammar import capitalised, listed
from gravelight.core.line_prompt import AS_A_LINE
from gravelight.engine.frames import steps_of
from gravelight.engine.free import recovery
from gravelight.engine.free.command import Command, KeyHelp, NotNow, start_step
from gravelight.engine.free.steps import asking, newcomers, values
from gravelight.engine.free.steps.forms import Form, Forms, forms_of
from gravelight.engine.free.steps.keys import Key, in_plain_words, keys_of
from gravelight.engine.free.steps.reader import Reader
from gravelight.engine.registry import with_common_words
from gravelight.engine.run import Run
from gravelight.engine.system import System

_MOST_LISTED = 12  # of a key's names, in its help
_NEED_NO_NAME = {"modifier": "[±MODIFIER]", "who": "[WHO]"}


def commands(system: System) -> Iterator[Command]:
    forms, vocabulary = forms_of(system), with_common_words(system.vocabulary)
    for form in forms.steps.values():
        if form.word in vocabulary.steps:
            form = replace(
                form, about=form.about or in_plain_words(forms.glossary["Step"][form.word])
            )
            yield _StepCommand(form, forms, vocabulary.steps, form.word).command()
    for section, form in forms.new.items():
        yield _NewCommand(form, forms, vocabulary.tables, section).command()


@dataclass
class _TableCommand:
    """Reads a line as a table. Its model is imported only when the command is first used."""

    written: Form
    forms: Forms
    models: Mapping[str, Any]
    name: str  # among `models`

    def command(self) -> Command:
        form = self.written
        return Command(
            form.word,
            form.group,
            form.about,
            self.perform,
            usage=form.usage,
            examples=tuple(form.examples),
            details=tuple(form.details),
            complete=self.complete,
            compose=self.compose,
            describe=self.describe,
        )

    def perform(self, run: Run, rest: str) -> None:
        form, words = self.form, rest or self._unsaid(run)
        if words is None:
            return
        self.use(run, self.read(run, words))
        if form.says:
            run.note(capitalised(form.says.format(words.replace("-", " "))))
        if form.heals:
            recovery.watch(run, remedy=form.word if form.says else "")

    def _unsaid(self, run: Run) -> str | None:
        """Find the rest of a line that has only the command's word: by default, a die or a menu."""
        if len(usual := self.form.alone) > 1:
            face = run.roll(Formula(1, len(usual)), capitalised(self.form.word))
            run.mark("working")
            return usual[face - 1]
        if usual:
            return usual[0]
        if words := self.compose(run):
            run.note(f"{self.form.word} {words}", topic=AS_A_LINE)
        return words

    def use(self, run: Run, table: dict[str, Any]) -> None:
        raise NotImplementedError

    @cached_property
    def form(self) -> Form:
        """The form, with the slots that go without saying: the step's own key, and those needed."""
        keys = keys_of(self.models[self.name], self.written, self.forms.glossary)
        keys.sort(key=lambda key: key.name != self.name)
        needed = [key.name for key in keys if key.is_required and not key.is_flag]
        return replace(self.written, slots=self.written.slots or needed)

    @cached_property
    def keys(self) -> list[Key]:
        return keys_of(self.models[self.name], self.form, self.forms.glossary)

    @property
    def slots(self) -> list[Key]:
        return [key for key in self.keys if key.name in self.form.slots]

    def read(self, run: Run, rest: str) -> dict[str, Any]:
        introduce = partial(newcomers.introduce, run, self.forms)
        reader = self._reader(run, *([] if self.form.known_only else [introduce]))
        reader.read(rest)
        needed = (e for e in self.slots if e.is_required or not reader.given)
        lacking = (e for e in needed if e.name not in {*reader.given, *self.form.defaults})
        if next(lacking, None):
            form = self.form
            raise BadAnswer(f"write it as '{form.word} {form.usage}', such as: {form.examples[0]}")
        return reader.table()

    def _reader(self, run: Run, *introduce: Any) -> Reader:
        return Reader(run, self.form, self.keys, self.forms, *introduce)

    def complete(self, run: Run, words: list[str]) -> list[str]:
        reader = self._reader(run)
        if words and (key := reader.key_named(words[-1])) and not key.is_flag:
            return values.suggested(run, key)
        with suppress(BadAnswer):
            reader.read(" ".join(words))
        slots = reader.open_slots
        if slots and slots[0].is_required and not reader.given:
            return values.suggested(run, slots[0])
        if slots and slots[0].value and values.listed_value(run, slots[0], "".join(words[-1:])):
            return values.suggested(run, slots[0].value)
        unused = [key for key in self.keys if key.name not in (*reader.given, self.name)]
        bare = [*(key for key in unused if key.is_who), *slots]
        names = [key.name for key in unused if not key.is_who]
        return [*(each for key in bare for each in values.suggested(run, key)), *names]

    def compose(self, run: Run) -> str | None:
        return asking.ask_for(run, self.form, self.slots, None)

    def describe(self, run: Run) -> KeyHelp:
        others = {e.name: e for e in self.keys if e not in self.slots and e.name != self.name}
        usage = [words for name, words in _NEED_NO_NAME.items() if others.pop(name, None)]
        slots = (_choices(run, key, _MOST_LISTED) for key in self.slots)
        more = {
            name: f"{key.about} {_choices(run, key, 3)}".strip() for name, key in others.items()
        }
        return KeyHelp(usage, [each for each in slots if each], more)


class _StepCommand(_TableCommand):
    def use(self, run: Run, table: dict[str, Any]) -> None:
        for key in self.keys:
            if key.path == (self.name,) and key.is_flag:
                table[key.name] = True
            elif key.path == ("who",) and key.default == "actor":  # no one is, with no script
                table.setdefault("who", "choose")
        start_step(run, table)
        if reason := steps_of(run, run.frame)[0].obstacle(run):
            raise NotNow(reason)
        if self.models[self.name].has_odds:  # an attempt, like a choice in an adventure
            run.system.after_choice(run)

    def compose(self, run: Run) -> str | None:
        odds = partial(self._odds, run) if self.models[self.name].has_odds else None
        return asking.ask_for(run, self.form, self.slots, odds)

    def _odds(self, run: Run, rest: str) -> str | None:
        trial = run.what_if()
        try:
            start_step(trial, self.read(trial, rest))
        except GravelightError:  # it needs more than this word
            return ""
        step = steps_of(trial, trial.frame)[0]
        return None if step.obstacle(trial) else step.forecast(trial).rpartition(" · ")[2]


class _NewCommand(_TableCommand):
    @cached_property
    def keys(self) -> list[Key]:
        keys, name = super().keys, self.form.slots[0]
        if any(key.name == name for key in keys):
            return [replace(key, is_required=key.name in self.form.slots) for key in keys]
        return [Key(name, (name,), str, is_required=True), *keys]

    def use(self, run: Run, table: dict[str, Any]) -> None:
        key = self.form.slots[0]
        name = table[key] = capitalised(table[key])
        if key not in self.models[self.name].key_names():  # then its id is all the name it has
            del table[key]
        newcomers.add(run, self.form, name, table)


def _choices(run: Run, key: Key, most: int) -> str:
    words = values.suggested(run, key)
    if key.sections and len(words) > most:
        return f"Such as {', '.join(words[:most])}. Tab lists all {len(words)}."
    return f"One of {listed(words, 'or')}." if words else ""
