"""The tables of subjects and facts."""

from collections.abc import Iterator
from typing import Annotated, Any, cast

from pydantic import Field

from gravelight.engine.run import Run
from gravelight.story.validation.fields import Condition, Line, OneOrMore, Prose, naming, one_of
from gravelight.story.validation.tables import Problem, Table
from gravelight.story.vocabulary import Context
from gravelight.systems.chill import lore
from gravelight.systems.chill.tables import CreatureId, Name

SubjectId = Annotated[str, naming("subjects")]
FactId = Annotated[str, naming("facts")]
Miles = Annotated[int, Field(ge=1, le=1000)]
LUCK = "luck"


class Subject(Table):
    """Anything that a skill is used on."""

    noun = "a subject"

    title: Name
    background: Prose | None = None
    sources: OneOrMore[Line] = Field(default_factory=list)
    legend: bool = False
    obscure: bool = False
    creature: CreatureId | None = None
    miles: Miles | None = None
    trap: bool = False


class Fact(Table):
    noun = "a fact"

    subject: SubjectId
    text: Prose
    title: Name | None = None
    where: Prose | None = None
    untrue: bool = False
    when: Condition | None = None
    only: Annotated[
        str, one_of("inquire", "research", "investigate", "discover", "called shot", LUCK)
    ] = ""
    teaches: CreatureId | None = None
    about: OneOrMore[Annotated[str, one_of(*lore.TOPICS)]] = Field(default_factory=list)

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        if "about" in raw and "teaches" not in raw:
            message = "'about' needs 'teaches': the creature that it is about"
            yield Problem(("about",), message, True, code="missing-key")
        if "teaches" in raw and raw.get("untrue") is True:
            message = "an untrue fact cannot teach the bestiary"
            yield Problem(("teaches",), message, True, code="conflicting-keys")


def subjects(run: Run) -> dict[str, Subject]:
    return cast(dict[str, Subject], run.adventure.system_tables["subjects"])


def facts(run: Run) -> dict[str, Fact]:
    return cast(dict[str, Fact], run.adventure.system_tables["facts"])


def is_a_legend(run: Run, subject: str) -> bool:
    untrue = (each.untrue for each in facts(run).values() if each.subject == subject)
    return subjects(run)[subject].legend or any(untrue)
