"""Facts that the survivors carry into later adventures."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Annotated, Any, TypeVar

from gravelight.core.frozen import replace
from gravelight.engine.people.tables import fact_name
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Action
from gravelight.story.codes import Invalid, code_of
from gravelight.story.references import Mention
from gravelight.story.validation.expressions import Expression
from gravelight.story.validation.fields import expression, reading
from gravelight.story.validation.tables import Problem, refuse
from gravelight.story.vocabulary import Context

MEMORIES = "memories"  # the kind of name that a fact has; CHILL's [facts] are another thing
MOST_FACTS = 1000  # in one adventure: each is written into every survivor's record

M = TypeVar("M", bound=Any)


def _read_facts(raw: Any, context: Context) -> dict[str, Expression]:
    if not isinstance(raw, dict):
        name = raw if isinstance(raw, str) and raw.isidentifier() else "name"
        raise Invalid("wrong-type", f"name the fact after a dot: remember.{name} = true")
    so_far: set[str] = context.compiled.setdefault(MEMORIES, set())
    facts, problems = {}, []
    for name, value in raw.items():
        context.recorder.add(Mention(MEMORIES, name, name, is_key=True))
        try:
            facts[fact_name(name)] = _read_truth(value, context)
            if name not in so_far and len(so_far) == MOST_FACTS:
                raise Invalid(
                    "too-large", f"an adventure can remember at most {MOST_FACTS:,} facts"
                )
            so_far.add(name)
        except ValueError as error:
            problems.append(Problem((name,), str(error), code=code_of(error)))
    if problems:
        raise refuse(problems)
    return facts


def _read_truth(raw: Any, context: Context) -> Expression:
    try:
        return expression(raw, context, bool, may_roll=True)
    except Invalid as error:
        if error.code not in ("type-mismatch", "unknown-variable") or "did you" in str(error):
            raise
        raise Invalid(error.code, f"a fact holds only true or false, and {error}") from None


class Remember(Action, keyword="remember"):
    only_tells = True

    remember: Annotated[dict[str, Expression], reading(_read_facts)]

    def run(self, run: Run) -> None:
        for name, truth in self.remember.items():
            run.update(remembered={**run.state.remembered, name: truth.evaluate(run)})


def recalls(run: Run, fact: str) -> bool:
    """Say whether the fact holds: as this game has left it, or else as the party brought it."""
    if fact in run.state.remembered:
        return bool(run.state.remembered[fact])
    return any(fact in facts for facts in _brought(run))


def all_recalled(run: Run) -> list[str]:
    facts = dict.fromkeys(chain(*_brought(run), run.state.remembered))
    return [name for name in facts if run.state.remembered.get(name, True)]


def _brought(run: Run) -> Iterator[Sequence[str]]:
    """Yield the facts of each member who began the game, living or dead."""
    own = (each for each in run.members if each.id not in run.state.companions)
    return (getattr(each, "recalls", ()) for each in own)


def remembering(run: Run, member: M) -> M:
    """Return a survivor with the facts of this game added to their own."""
    if not (run.state.remembered and member.alive):
        return member
    facts = {**dict.fromkeys(member.recalls, True), **run.state.remembered}
    return replace(member, recalls=tuple(name for name, holds in facts.items() if holds))
