"""The words that an adventure may use: the engine's, its rule system's and its own."""

from collections.abc import Callable, Collection, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from gravelight.core.matching import loose, suggestion, unaccented
from gravelight.story.clock import Calendar
from gravelight.story.codes import Code, Invalid
from gravelight.story.other_kinds import other_kind
from gravelight.story.references import Mention, Recorder

Value = int | bool | str | tuple[str, ...]  # a tuple is a list of names


class Names:
    """The ids of one kind of thing. An author's own match exactly."""

    code: Code = "unknown-name"  # of the fault for a name that is not among them

    def __init__(self, kind: str, ids: Iterable[str]) -> None:
        self.kind = kind
        self.ids = dict.fromkeys(ids)
        self._section, self._recorder = "", Recorder()
        self.neighbours: Mapping[str, Container[str]] = {}  # the adventure's ids, by section

    def record_uses(self, section: str, recorder: Recorder) -> None:
        """Have `resolve` record a reference, from now on."""
        self._section, self._recorder = section, recorder

    def find(self, name: str) -> str | None:
        return name if name in self.ids else None

    def resolve(self, name: str, text: str = "", part: range | None = None) -> str:
        """Return the id, or raise Invalid. The name may be that `part` of a longer `text`."""
        found = self.find(name)
        self._recorder.add(Mention(self._section, found or name, text or name, part))
        if found is None:
            hint = other_kind(name, self._section, self.neighbours) or self.hint(name)
            if not hint and self._section == "decks":
                hint = f'; write deck = "{name}" in each node that belongs to it'
            raise Invalid(self.code, f"there is no {self.kind} '{name}'{hint}")
        return found

    def use(self, name: str) -> str | None:
        """As `find`, for a key that may name other things too. What it finds is recorded."""
        return self.resolve(name) if self.find(name) else None

    def hint(self, name: str) -> str:
        return suggestion(name, self.ids)


class LooseNames(Names):
    """A system's names, which match whatever their case and punctuation, and by any alias."""

    def __init__(self, kind: str, ids: Iterable[str], aliases: Mapping[str, str] = {}) -> None:
        super().__init__(kind, ids)
        self.aliases = aliases

    @cached_property
    def _by_form(self) -> dict[str, str]:
        by_form = {loose(alias): id for alias, id in self.aliases.items()}
        by_form |= {loose(id): id for id in self.ids}
        by_form.pop("", None)  # an id of nothing but signs must be written exactly
        return by_form

    def find(self, name: str) -> str | None:
        if exact := super().find(name):
            return exact
        return self._by_form.get(loose(name)) or self._by_form.get(unaccented(name))

    def hint(self, name: str) -> str:
        return suggestion(name, self.ids, self.aliases)

    def plus(self, ids: Iterable[str]) -> "LooseNames":
        return LooseNames(self.kind, [*self.ids, *ids], self.aliases)


@dataclass(frozen=True)
class Builtin:
    """A name, often dotted, or a call with one quoted name of the kind that it `takes`."""

    returns: type
    evaluate: Callable[..., Value]
    takes: str = ""


@dataclass(frozen=True)
class Vocabulary:
    steps: Mapping[str, type[Any]] = field(default_factory=dict)
    builtins: Mapping[str, Builtin] = field(default_factory=dict)
    names: Mapping[str, LooseNames] = field(default_factory=dict)
    tables: Mapping[str, type[Any]] = field(default_factory=dict)  # e.g. [characters.ID]
    party_size: tuple[int, int] = (1, 1)
    calendar: Calendar = field(default_factory=Calendar)
    purse: Any = None  # an `engine.purse.Purse`, if the rules have money for shops to deal in


@dataclass(frozen=True)
class Context:
    """All that a file is checked against. `names` and `vocabulary.tables` share their keys."""

    vocabulary: Vocabulary
    names: Mapping[str, Names]
    variables: Mapping[str, type] = field(default_factory=dict)
    written: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # as expanded
    compiled: dict[object, Any] = field(default_factory=dict)  # what recurs is read only once
    recorder: Recorder = field(default_factory=Recorder)
    arguments: Mapping[Any, Mapping[str, Value]] = field(default_factory=dict)  # by section and id
    decks: Mapping[str, Sequence[str]] = field(default_factory=dict)  # the nodes of each
    # Given a node and the entry that names it, the copies that it stands for there.
    copies_meant: Callable[[str, Any], Sequence[str]] = lambda node, entry: [node]
    # The names that each list can ever hold. A list that can hold any is left out.
    list_names: Mapping[str, Collection[str]] = field(default_factory=dict)

    @property
    def parameters(self) -> Mapping[str, Value]:
        """The parameters of the node or routine that is being read, with their values there."""
        return self.arguments.get(self.recorder.entry, {}) if self.arguments else {}

    def means_builtin(self, name: str) -> bool:
        """Whether a bare name is a built-in. A variable hides one, so that any can be added."""
        if name in self.variables or name not in self.vocabulary.builtins:
            return False
        return not self.vocabulary.builtins[name].takes

    def other_than_a_variable(self, name: str) -> str:
        """Return the end of the message for an unknown variable, if it names something else."""
        return other_kind(name, "vars", {**self.written, "decks": self.decks})

    def raw(self, *path: object) -> Mapping[str, Any]:
        """Return another table, not yet validated; empty if there is no table there."""
        found: Any = self.written
        for key in path:
            found = found.get(key) if isinstance(found, dict) and isinstance(key, str) else None
        return found if isinstance(found, dict) else {}
