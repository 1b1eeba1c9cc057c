"""The words for companions, pronouns and memory."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from gravelight.core.registry import Registry
from gravelight.engine.people import memory, pronouns
from gravelight.engine.people.companions import Join, Leave
from gravelight.engine.people.tables import fact_name
from gravelight.story.vocabulary import Builtin, LooseNames, Vocabulary


class OpenNames(LooseNames):
    """Names that are listed nowhere. Any will do that `check` does not refuse."""

    def __init__(self, kind: str, check: Callable[[str], str]) -> None:
        super().__init__(kind, ())
        self._check = check

    def find(self, name: str) -> str | None:
        return name

    def resolve(self, name: str, text: str = "", part: range | None = None) -> str:
        return super().resolve(self._check(name), text, part)

    def plus(self, ids: Iterable[str]) -> "OpenNames":
        return OpenNames(self.kind, self._check)


def with_people(own: Vocabulary) -> Vocabulary:
    """Add the words to a system's vocabulary.

    Its table of characters must subclass `CharacterBase`, and its world must have `away`. Its
    `Careers.leave` sends home those that `homeward` returns.
    """
    steps = {step.keyword: step for step in (Join, Leave, memory.Remember)}
    recalls = Builtin(bool, memory.recalls, memory.MEMORIES)
    names = {
        memory.MEMORIES: OpenNames("fact", fact_name),
        "verbs": OpenNames("verb", pronouns.verb_form),
    }
    return replace(
        own,
        steps=Registry(steps, own.steps),
        builtins={"recalls": recalls, **pronouns.BUILTINS, **own.builtins},
        names={**own.names, **names},
    )
