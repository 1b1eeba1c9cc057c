"""What text can ask about the pronouns of the actor, the lead and one other."""

from collections.abc import Callable, Iterator
from operator import attrgetter
from typing import Any

from gravelight.core.grammar import capitalised
from gravelight.core.pronouns import THEY, Pronouns, plural_of
from gravelight.engine.member import Member
from gravelight.engine.run import Run
from gravelight.story.codes import Invalid
from gravelight.story.vocabulary import Builtin

_FORMS = (*Pronouns._fields, "They", "Their")


def pronouns_of(member: Member, system: Any) -> Pronouns:
    """Return those that they state, or else those that the system has for their name."""
    stated = getattr(member, "pronouns", "") or getattr(system, "pronouns", {}).get(member.name)
    return Pronouns.parse(stated) if stated else THEY


def verb_form(words: str) -> str:
    """Return a verb that is written as it follows "they", or raise Invalid."""
    first = words.partition(" ")[0].lower().replace("’", "'")
    if not first.replace("'", "").replace("-", "").isalpha():
        raise Invalid("bad-value", "give one verb as it follows \"they\", as in verb('are')")
    if plural := "are" if first in ("be", "am") else plural_of(first):
        raise Invalid("bad-value", f"write the verb as it follows \"they\": '{plural}'")
    return words


def _builtins(who: str) -> Iterator[tuple[str, Builtin]]:
    member: Callable[[Run], Member] = attrgetter(who)

    def pronouns(run: Run) -> Pronouns:
        return pronouns_of(member(run), run.system)

    def form(name: str) -> Builtin:
        case: Callable[[str], str] = str if name.islower() else capitalised
        return Builtin(str, lambda run: case(getattr(pronouns(run), name.lower())))

    yield from ((f"{who}.{name}", form(name)) for name in _FORMS)
    yield f"{who}.verb", Builtin(str, lambda run, verb: pronouns(run).verb(verb), "verbs")


BUILTINS = dict([*_builtins("actor"), *_builtins("lead"), *_builtins("other")])
