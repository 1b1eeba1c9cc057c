"""Locks each link and jump that may depend on something that could not be carried over."""

import re
from collections import defaultdict
from collections.abc import Iterator

from gravelight.authoring.twee.assignments import assignment_step
from gravelight.authoring.twee.contents import Contents
from gravelight.authoring.twee.expressions import Translator, truth
from gravelight.authoring.twee.parts import (
    Assign,
    If,
    Jump,
    Leftover,
    Link,
    Part,
    Print,
    runs_any,
    walk,
)
from gravelight.authoring.twee.passages import Note
from gravelight.authoring.twee.terms import Term, Unsupported
from gravelight.story.reachability import reachable

_NAME = r"[A-Za-z]\w*+(?:\.\w++(?!\())*+"
_MUTATED = rf"[$_.]({_NAME})\.(?:push|pop|shift|unshift|pluck|splice|delete|set|add|clear)\w*\("
_SET = (
    rf"""[$_.]({_NAME})(?:\[[^\]\n]*\]|'s \w+)*\s*(?:to\b|[-+*/%]?=(?!=)|\+\+|--)"""
    rf"""|(?:\binto\s+|bind\s+|\(move:\s*|\+\+|--|["'])[$_]({_NAME})|\[["']({_NAME})["']\]\s*="""
    rf"|\bset\(\s*['\"]({_NAME})|{_MUTATED}"
)
_INCLUDED = re.compile(r"""<<(?!include|display)([\w-]+)|(?:include|display:?)\s*["']([^"'\n]+)""")
_LEFT_OUT = ""  # stands, among the variables, for all code that is left out


def lock(contents: Contents, translator: Translator) -> None:
    locks = _Locks(contents, translator)
    for parts in (contents.setup, *(parts for _, parts in contents.scenes.values())):
        locks.lock_page(parts)


class _Locks:
    def __init__(self, contents: Contents, translator: Translator) -> None:
        self.translator = translator
        self.variables = translator.variables
        self.notes = contents.notes
        self.unopened = dict(contents.sources)  # those that no left-out code is known to include
        self.affects: dict[str, set[str]] = defaultdict(set)
        self.named: dict[str, set[str]] = defaultdict(set)  # variables, by each way to write them
        for name in sorted(self.variables.mentioned):
            steps = name[1:].split(".")
            for count in range(1, len(steps) + 1):
                self.named[".".join(steps[:count])].add(name)
        for note in contents.notes:
            if note.spot not in contents.partly_kept:
                self.lose(_SET, note.spot.source)
        self.trace(contents.everything, set())
        self.lost = set(reachable(self.affects, [_LEFT_OUT]))  # their values cannot be trusted

    def lose(self, pattern: str, code: str) -> None:
        """Distrust each variable that this piece of code seems to change, or to have changed."""
        codes = [code]
        for each in codes if pattern == _SET else ():
            for widget, passage in _INCLUDED.findall(each):
                codes += filter(None, [self.unopened.pop(passage or f"<<{widget}>>", "")])
        for found in re.finditer(pattern, "\n".join(codes)):
            steps = found[found.lastindex or 0].split(".")
            for start in range(len(steps)):  # a script writes "State.variables.gold"
                self.affects[_LEFT_OUT] |= self.named.get(".".join(steps[start:]), set())

    def trace(self, parts: list[Part], guards: set[str]) -> None:
        """Record which variables each assignment depends on."""
        for part in parts:
            match part:
                case Leftover(spot, why, False) if why:
                    self.lose(_SET, spot.source)
                case Print(spot):
                    self.lose(_MUTATED, spot.source)
                case Link(_, _, body, _, locked):
                    self.trace(body, guards | {_LEFT_OUT} if locked else guards)
                case If(_, test, then, otherwise) if self.can_read(test):
                    self.trace([*then, *otherwise], guards | test.variables)
                case If(spot, _, then, otherwise):
                    self.lose(_SET, spot.source)
                    self.trace([*then, *otherwise], {_LEFT_OUT})
                case Assign(spot, name, term):
                    for source in guards | term.variables:
                        self.affects[source].add(name)
                    try:
                        assignment_step(name, term, self.translator)
                    except Unsupported:
                        self.affects[_LEFT_OUT] |= self.named[name[1:]]
                        self.lose(_MUTATED, spot.source)

    def can_read(self, test: Term) -> bool:
        try:
            truth(self.translator.code(test))
        except Unsupported:
            return False
        return True

    def lock_page(self, parts: list[Part]) -> None:
        """Lock the ways out of one passage, or of one link's body."""
        doubtful = list(self.doubtful(parts))
        for part in doubtful:
            for each in walk([part], clicked=False) if isinstance(part, If) else ():
                if isinstance(each, Link | Jump):
                    each.locked = True
        run = list(walk(parts, clicked=False))
        # A jump that may have been taken stands guard over everything else on the page.
        if guard := next((each for each in doubtful if runs_any([each], Jump)), None):
            position = next(index for index, each in enumerate(run) if each is guard)
            others = [
                each
                for index, each in enumerate(run)
                if isinstance(each, Link) or (isinstance(each, Jump) and index > position)
            ]
            if any(not each.locked for each in others):
                why = "this may jump away, so the other ways on from here are locked too"
                self.notes.append(Note(guard.spot, why))
            for each in others:
                each.locked = True
        for each in run:
            if isinstance(each, Link):
                self.lock_page(each.body)
                jumps = [e for e in walk(each.body, clicked=False) if isinstance(e, Jump)]
                each.locked |= bool(jumps) and all(jump.locked for jump in jumps)

    def doubtful(self, parts: list[Part]) -> Iterator[If | Jump]:
        """Yield the conditions that cannot be trusted, and the jumps that cannot be followed."""
        for part in walk(parts, clicked=False):
            if isinstance(part, Jump) and not part.is_known:
                yield part
            elif isinstance(part, If) and not self.can_read(part.test):
                yield part  # which is reported as its node is built
            elif isinstance(part, If) and (lost := sorted(part.test.variables & self.lost)):
                has_exits = runs_any([part], Link, Jump)
                result = "its links are locked" if has_exits else "this condition may be wrong"
                why = f"{lost[0]} depends on something that was left out, so {result}"
                self.notes.append(Note(part.spot, why))
                yield part
