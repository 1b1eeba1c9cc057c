"""Commands that go straight to what `do` has somewhere in its menus, such as `sense` and `rest`."""

from collections.abc import Iterable, Iterator
from functools import partial

from gravelight.core.errors import BadAnswer
from gravelight.core.prompts import Option
from gravelight.engine.attempts import answers, menu
from gravelight.engine.free import recovery
from gravelight.engine.free.command import Command, NotNow
from gravelight.engine.free.steps.forms import Shortcut, forms_of
from gravelight.engine.run import Run
from gravelight.engine.state import Frame
from gravelight.engine.system import System


def commands(system: System) -> Iterator[Command]:
    for each in forms_of(system).shortcuts:
        perform = partial(_perform, each)
        yield Command(each.word, each.group, each.about, perform, examples=(each.word,))


def _perform(shortcut: Shortcut, run: Run, rest: str) -> None:
    if rest:
        raise BadAnswer(f"'{shortcut.word}' takes nothing after it")
    everything = {e.id: e for e in (*_within(menu.entries(run)), *run.system.interludes(run))}
    meant = [
        each
        for id in shortcut.entries
        for each in everything.values()
        if id == each.id or each.id.startswith(f"{id}:")
    ]
    if not (possible := [each for each in meant if not each.locked]):
        raise NotNow(f"{meant[0].label}: {meant[0].locked}" if meant else shortcut.if_none)
    if frame := (
        menu.choose(run, lambda entry, owner: entry, possible)
        if possible[1:]
        else _frame_for(possible[0])
    ):
        recovery.watch(run)
        run.push(frame)


def _frame_for(entry: Option) -> Frame:
    return answers.frame_for(entry.aim) if isinstance(entry, menu.Attempt) else Frame(entry.id)


def _within(entries: Iterable[Option]) -> Iterator[Option]:
    for each in entries:
        yield from (
            _within(each.entries) if isinstance(each, menu.Submenu) else [menu.with_lock(each)]
        )
