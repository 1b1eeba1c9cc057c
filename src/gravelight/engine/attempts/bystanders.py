"""The [people.ID] table, for a rule system that keeps no figures for those whom the party meets."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from gravelight.engine.attempts.vocabulary import AttemptKind, with_attempts
from gravelight.engine.run import Run
from gravelight.story.validation.fields import Line
from gravelight.story.validation.tables import Table
from gravelight.story.vocabulary import LooseNames, Vocabulary

PEOPLE = "people"


class Bystander(Table):
    noun = "a person"

    name: Annotated[Line, Field(min_length=1)]


def with_bystanders(own: Vocabulary, kinds: Mapping[str, AttemptKind]) -> Vocabulary:
    """Add the attempts, and the table of people whom they can be tried on."""
    names = {**own.names, PEOPLE: LooseNames("person", ())}
    own = replace(own, names=names, tables={**own.tables, PEOPLE: Bystander})
    return with_attempts(own, kinds, [PEOPLE])


def name_of(run: Run, id: str) -> str:
    """Return their name as it reads within a sentence. An edit may have taken them away."""
    person: Bystander | None = run.adventure.system_tables.get(PEOPLE, {}).get(id)
    return person.name if person else id
